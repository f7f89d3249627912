use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::glam::Vec3;
use crate::{Aabb, Pose, Triangle, Warning};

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
}

/// One object of a level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// As the file has it. May be empty, and needn't be unique.
    pub name: String,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// In the world, at rest.
    pub pose: Pose,
    /// In the world. An empty node that is a volume is a box that reaches this far from its centre.
    pub scale: Vec3,
    /// Its custom properties: glTF's `extras`.
    pub properties: BTreeMap<String, Property>,
    /// In the world, at rest.
    pub triangles: Vec<Triangle>,
    /// For each triangle, its index in [`Level::materials`]. Missing ones are 0.
    pub tags: Vec<u16>,
    /// Seconds and world poses, if it has triangles and it or an ancestor is animated.
    pub keyframes: Vec<(f64, Pose)>,
}

/// What a surface looks like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// As the file has it.
    pub name: String,
    /// Linear red, green, blue and alpha.
    pub base_color: [f32; 4],
}

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// No value.
    Null,
    /// True or false.
    Bool(bool),
    /// A number, whole or not.
    Number(f64),
    /// A string.
    Text(String),
    /// An array, such as a vector's three numbers.
    List(Vec<Property>),
    /// Values by name.
    Map(BTreeMap<String, Property>),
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

    /// The index of the first node with this name.
    #[must_use]
    pub fn find(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|node| node.name == name)
    }

    /// The surface tag of the first material with this name.
    #[must_use]
    pub fn tag_of(&self, material: &str) -> Option<u16> {
        self.materials.iter().position(|known| known.name == material)?.try_into().ok()
    }
}

impl Node {
    /// An empty node at the origin.
    #[must_use]
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            parent: None,
            pose: Pose::IDENTITY,
            scale: Vec3::ONE,
            properties: BTreeMap::new(),
            triangles: Vec::new(),
            tags: Vec::new(),
            keyframes: Vec::new(),
        }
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
        Self { name: name.into(), base_color }
    }
}

/// White, with no name.
impl Default for Material {
    fn default() -> Self {
        Self::new("", [1.0; 4])
    }
}
