use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use crate::glam::Vec3;
use crate::{Aabb, Format, Kind, Playback, Pose, Property, Triangle, Visibility, Warning};

/// A level as open data, in metres with Y up. An importer of your own can fill one from its default.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Every node of the default scene, empty ones included, each after its parent.
    pub nodes: Vec<Node>,
    /// By surface tag. A loaded level's first is for triangles that name none.
    pub materials: Vec<Material>,
    /// What the designer may want to know.
    pub warnings: Vec<Warning>,
    /// The files that were read, to watch for changes.
    pub sources: Vec<PathBuf>,
    /// What it was read from. `None` if it was built by hand.
    pub format: Option<Format>,
}

/// One object of a level, one instance of an object, or one entity of a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// As the file has it. May be empty, and needn't be unique.
    pub name: String,
    /// Its other names, which carry marks too: each word of an OBJ group's line.
    pub aliases: Vec<String>,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// In the world, at rest.
    pub pose: Pose,
    /// In the world. An empty node that is a [box](crate::Form::Box) reaches this far from its centre.
    pub scale: Vec3,
    /// Its custom properties: glTF's `extras`, or an entity's keys.
    pub properties: BTreeMap<String, Property>,
    /// In the world, at rest.
    pub triangles: Vec<Triangle>,
    /// For each triangle, its index in [`Level::materials`]. Missing ones are 0.
    pub tags: Vec<u16>,
    /// The triangles of each convex solid, if it is made of brushes.
    pub brushes: Vec<Range<usize>>,
    /// Seconds and world poses, if it or an ancestor is animated. A skin's bare joints have none.
    pub keyframes: Vec<(f64, Pose)>,
    /// What follows the last keyframe. With `None`, its own property `repeat` decides.
    pub playback: Option<Playback>,
    /// Its part, if the format itself says, as an entity's class name does. Its name isn't read for marks then.
    pub kind: Option<Kind>,
    /// Whether the format itself hides it, with all its children.
    pub visibility: Visibility,
}

/// What a surface looks like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// As the file has it.
    pub name: String,
    /// Linear red, green, blue and alpha.
    pub base_color: [f32; 4],
    /// Whether to draw its triangles. A map's `clip`, `skip` and sky textures are hidden.
    pub visibility: Visibility,
}

impl Level {
    /// Every triangle as it was read, whether it collides or not.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.nodes.iter().flat_map(|node| node.triangles.iter().copied())
    }

    /// The smallest box around [`Self::triangles`].
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.triangles().fold(Aabb::EMPTY, |bounds, triangle| bounds.union(triangle.bounds()))
    }

    /// The index of the first node with this name, or else with this alias.
    #[must_use]
    pub fn find(&self, name: &str) -> Option<usize> {
        let has_alias = |node: &Node| node.aliases.iter().any(|alias| alias == name);
        let named = self.nodes.iter().position(|node| node.name == name);
        named.or_else(|| self.nodes.iter().position(has_alias))
    }

    /// The surface tag of the first material with this name.
    #[must_use]
    pub fn tag_of(&self, material: &str) -> Option<u16> {
        self.materials.iter().position(|known| known.name == material)?.try_into().ok()
    }

    /// A node's parent. One that doesn't come before it doesn't count, so there can be no cycle.
    pub(crate) fn parent_of(&self, node: usize) -> Option<usize> {
        self.nodes[node].parent.filter(|&parent| parent < node)
    }
}

impl Node {
    /// An empty node at the origin.
    #[must_use]
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            aliases: Vec::new(),
            parent: None,
            pose: Pose::IDENTITY,
            scale: Vec3::ONE,
            properties: BTreeMap::new(),
            triangles: Vec::new(),
            tags: Vec::new(),
            brushes: Vec::new(),
            keyframes: Vec::new(),
            playback: None,
            kind: None,
            visibility: Visibility::Shown,
        }
    }

    /// The custom property with this name, in any case.
    #[must_use]
    pub fn property(&self, name: &str) -> Option<&Property> {
        let in_any_case = || self.properties.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        self.properties.get(name).or_else(|| Some(in_any_case()?.1))
    }

    /// The smallest box around its triangles, in the world and at rest.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(self.triangles.iter().flat_map(Triangle::corners))
    }

    /// Each triangle with its tag.
    pub fn tagged_triangles(&self) -> impl Iterator<Item = (Triangle, u16)> {
        self.triangles.iter().copied().zip(self.tags.iter().copied().chain(std::iter::repeat(0)))
    }
}

impl Material {
    /// The material with these parts.
    #[must_use]
    pub fn new(name: impl Into<String>, base_color: [f32; 4]) -> Self {
        Self { name: name.into(), base_color, visibility: Visibility::Shown }
    }
}

/// White, with no name.
impl Default for Material {
    fn default() -> Self {
        Self::new("", [1.0; 4])
    }
}
