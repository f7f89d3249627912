//! The parts of glTF's JSON that bear on collision. The rest isn't looked at, so it can't be wrong.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// Accessors, by a name such as `POSITION`.
pub type Attributes = BTreeMap<String, usize>;

macro_rules! objects {
    ($($name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name { $($(#[$meta])* pub $field: $type,)* }
    )*};
}

objects! {
    Header {
        asset: Asset,
    }
    Asset {
        version: String,
        min_version: Option<String>,
    }
    Document {
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        materials: Vec<Material>,
        animations: Vec<Animation>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
    }
    Scene {
        nodes: Vec<usize>,
    }
    Node {
        name: Option<String>,
        children: Vec<usize>,
        mesh: Option<usize>,
        skin: Option<usize>,
        matrix: Option<[f64; 16]>,
        translation: Option<[f64; 3]>,
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
        weights: Option<Vec<f64>>,
        extras: Value,
        extensions: NodeExtensions,
    }
    NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        instancing: Instancing,
        #[serde(rename = "KHR_node_visibility")]
        visibility: NodeVisibility,
    }
    Instancing {
        attributes: Attributes,
    }
    NodeVisibility {
        visible: Option<bool>,
    }
    Skin {
        joints: Vec<usize>,
        inverse_bind_matrices: Option<usize>,
    }
    Mesh {
        primitives: Vec<Primitive>,
        weights: Vec<f64>,
        extras: Value,
    }
    Primitive {
        attributes: Attributes,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        targets: Vec<Attributes>,
        #[cfg(feature = "draco")]
        extensions: PrimitiveExtensions,
    }
    Material {
        name: Option<String>,
        pbr_metallic_roughness: Pbr,
    }
    Pbr {
        base_color_factor: Vec<f32>,
    }
    Animation {
        name: Option<String>,
        channels: Vec<Channel>,
        samplers: Vec<Sampler>,
    }
    ChannelTarget {
        node: Option<usize>,
        path: String,
        extensions: TargetExtensions,
    }
    TargetExtensions {
        #[serde(rename = "KHR_animation_pointer")]
        animation_pointer: AnimationPointer,
    }
    AnimationPointer {
        pointer: String,
    }
    Buffer {
        uri: Option<String>,
        byte_length: u64,
    }
}

#[cfg(feature = "draco")]
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draco {
    pub buffer_view: usize,
    pub attributes: Attributes,
}

#[cfg(feature = "draco")]
#[derive(Default, Deserialize)]
pub struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Draco>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: usize,
    pub target: ChannelTarget,
}

#[derive(Deserialize)]
pub struct Sampler {
    pub input: usize,
    pub output: usize,
    #[serde(default)]
    pub interpolation: Interpolation,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Interpolation {
    #[default]
    Linear,
    Step,
    CubicSpline,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<usize>,
    #[serde(default)]
    pub byte_offset: usize,
    pub component_type: u32,
    #[serde(default)]
    pub normalized: bool,
    pub count: usize,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Sparse>,
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: usize,
    pub indices: SparseData,
    pub values: SparseData,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseData {
    pub buffer_view: usize,
    #[serde(default)]
    pub byte_offset: usize,
    #[serde(default)]
    pub component_type: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BufferView {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
    #[cfg(feature = "meshopt")]
    #[serde(default)]
    pub extensions: super::meshopt::ViewExtensions,
}
