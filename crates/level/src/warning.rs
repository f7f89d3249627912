/// Something about a level that isn't an error, but may not be what its designer meant.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// A mesh has a skin.
    #[error("{node:?} is skinned; it is taken at rest")]
    Skinned {
        /// The node's name.
        node: String,
    },
    /// A mesh has morph targets.
    #[error("{node:?} has morph targets; it is taken without them")]
    Morphed {
        /// The node's name.
        node: String,
    },
    /// An animation changes a size, which a collider can't do.
    #[error("{node:?} has an animated scale; it keeps its size at rest")]
    AnimatedScale {
        /// The node's name.
        node: String,
    },
    /// An OBJ file names a library that can't be read.
    #[error("the material library {file:?} can't be read; its materials are white")]
    MissingMaterials {
        /// As the level names it.
        file: String,
    },
    /// Some triangles are lines or points.
    #[error("{count} triangles have no area, and were dropped from collision")]
    Degenerate {
        /// How many.
        count: usize,
    },
    /// A volume has a dent.
    #[error("the volume {node:?} isn't convex; its convex hull is used")]
    NotConvex {
        /// The node's name.
        node: String,
    },
    /// A volume is only a surface.
    #[error("the volume {node:?} is flat; it is made {thickness} m thick")]
    FlatVolume {
        /// The node's name.
        node: String,
        /// In metres.
        thickness: f32,
    },
    /// A custom property is one of the [marks](crate::Class), but its value means nothing.
    #[error("{node:?} has a value for {property:?} that isn't understood; it is ignored")]
    BadProperty {
        /// The node's name.
        node: String,
        /// The property's name.
        property: String,
    },
}
