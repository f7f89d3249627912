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
    /// An animation changes the weights of a mesh's morph targets, which a collider can't follow.
    #[error("{node:?} has animated morph targets; it keeps its default weights")]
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
    /// A name has one of the [marks](crate::Class) in a place or a form that doesn't count.
    #[error(
        "{node:?} has a mark that is ignored: marks end the name, as in \"Wall-nocol-layer3\", and layers go up to 31"
    )]
    BadName {
        /// The node's name.
        node: String,
    },
    /// A level has no spawn, but an empty's name suggests that it was meant for one.
    #[error("{node:?} isn't a spawn: name it \"spawn\", or end its name in \"-spawn\"")]
    NotASpawn {
        /// The node's name.
        node: String,
    },
    /// A mark that is for meshes is on a node that has none, and none among its children.
    #[error("{node:?} is marked, but has no faces; its mark does nothing")]
    NothingToMark {
        /// The node's name.
        node: String,
    },
    /// An empty that is marked as a volume could be a box, or a group of volumes.
    #[error(
        "the empty {node:?} has children outside its box, so each of them is a volume and it isn't; mark them \"-nocol\" or \"-col\" if it should be"
    )]
    GroupOfVolumes {
        /// The node's name.
        node: String,
    },
    /// A mesh with a dent has Godot's mark for a convex hull, which here leaves a mesh as it is.
    #[error(
        "{node:?} is concave, and \"-convcol\" leaves it so; mark it \"-convex\" for a solid hull"
    )]
    ConcaveConvcol {
        /// The node's name.
        node: String,
    },
    /// A mesh that is to be a solid hull encloses no space.
    #[error("{node:?} is too flat for a solid hull; it collides as a mesh")]
    FlatHull {
        /// The node's name.
        node: String,
    },
    /// Several animations move one node, and no property chooses among them.
    #[error(
        "{node:?} plays the action {taken:?}, and not {others:?}; to choose, set its property \"action\""
    )]
    SeveralActions {
        /// The node's name.
        node: String,
        /// The name of the animation that it plays.
        taken: String,
        /// The names of the rest.
        others: Vec<String>,
    },
    /// A node's `repeat` has no effect, because the ancestor that moves it repeats in another way.
    #[error("the property \"repeat\" of {node:?} is ignored; set it on the node that is animated")]
    IgnoredRepeat {
        /// The node's name.
        node: String,
    },
    /// The animations of a node and of its ancestors never come round together.
    #[error(
        "{node:?} has an animation whose laps don't fit its parent's; both start again after {seconds:.2} s"
    )]
    UnevenLaps {
        /// The node's name.
        node: String,
        /// The length of the lap that is used.
        seconds: f64,
    },
    /// An animation shows or hides a node.
    #[error("{node:?} has an animated visibility; it stays as it is at rest")]
    AnimatedVisibility {
        /// The node's name.
        node: String,
    },
    /// A glTF file describes physics or behaviour in an extension that isn't read.
    #[error(
        "the extension {name} isn't read; mark colliders and triggers by name or property instead"
    )]
    IgnoredExtension {
        /// The extension's name.
        name: String,
    },
    /// Some faces of an OBJ file have under three corners.
    #[error("line {line}: a face needs three corners; it is left out ({count} in all)")]
    ShortFaces {
        /// The line of the first.
        line: usize,
        /// How many.
        count: usize,
    },
    /// An OBJ file has Bézier or NURBS surfaces.
    #[error("line {line}: a free-form surface is left out ({count} in all); export it as polygons")]
    FreeForm {
        /// The line of the first.
        line: usize,
        /// How many.
        count: usize,
    },
    /// The planes of a map's brush enclose no solid.
    #[error("line {line}: the brush {fault}; it is left out")]
    BadBrush {
        /// The line that it starts on.
        line: usize,
        /// What is wrong with it.
        fault: BrushFault,
    },
    /// A key that places a map's entity isn't the numbers that it should be.
    #[error("line {line}: the entity's {key:?} isn't understood; it is ignored")]
    BadKey {
        /// The line that the entity starts on.
        line: usize,
        /// The key.
        key: String,
    },
}

/// Why a brush is no solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BrushFault {
    /// A side is missing, so it goes on for ever.
    #[error("is open on one side")]
    Open,
    /// All its planes face inward.
    #[error("is inside out")]
    InsideOut,
    /// Nothing is behind all its planes.
    #[error("has no volume")]
    Empty,
}
