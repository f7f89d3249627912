/// Something about a level that isn't an error, but may not be what its designer meant.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Warning {
    #[error("{node:?} is skinned; it is taken at rest")]
    Skinned { node: String },
    #[error("{node:?} has morph targets; it is taken without them")]
    Morphed { node: String },
    #[error("{node:?} has an animated scale; it keeps its size at rest")]
    AnimatedScale { node: String },
    #[error("the material library {file:?} can't be read; its materials are white")]
    MissingMaterials { file: String },
    #[error("{count} triangles have no area, and were dropped from collision")]
    Degenerate { count: usize },
    #[error("the volume {node:?} isn't convex; its convex hull is used")]
    NotConvex { node: String },
    #[error("the volume {node:?} is flat; it is made {thickness} m thick")]
    FlatVolume { node: String, thickness: f32 },
    #[error("{node:?} has a value for {property:?} that isn't understood; it is ignored")]
    BadProperty { node: String, property: String },
}
