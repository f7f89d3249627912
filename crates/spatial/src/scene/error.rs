use crate::{ColliderId, HeightfieldError, InvalidTrack, MAX_COORDINATE};

/// Why a [`Scene`](crate::Scene) refused a change. It is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// This id was never added, or has been removed.
    #[error("the scene has no {0}")]
    NoSuchCollider(ColliderId),
    /// Another collider has this id.
    #[error("the scene already has {0}")]
    IdInUse(ColliderId),
    /// A pose isn't [valid](crate::Pose::is_valid).
    #[error("a pose must be finite, with a rotation that isn't zero")]
    InvalidPose,
    /// A shape isn't [valid](crate::Shape::is_valid), or a surface velocity isn't finite.
    #[error("a collider's shape and surface velocity must be finite, with no negative size")]
    InvalidCollider,
    /// A track starts at a time that isn't finite, or was read from damaged data.
    #[error(transparent)]
    InvalidTrack(#[from] InvalidTrack),
    /// A collider would reach beyond [`MAX_COORDINATE`].
    #[error("a collider is over {MAX_COORDINATE} m from the origin: recentre or rescale the level")]
    OutOfRange,
    /// A tick's length is negative, or isn't finite.
    #[error("a time step must be finite and not negative")]
    InvalidTime,
    /// A character was to have this id, but another kind of collider has it.
    #[error("{0} isn't a character")]
    NotACharacter(ColliderId),
    /// A character can't be published, because this setting of its body is out of range.
    #[error("the character's setting `{0}` is out of range")]
    InvalidSetting(&'static str),
    /// One of the two is a character, or parents would form a loop or be over 32 deep.
    #[error(
        "{child} can't be attached to {parent}: neither may be a character, and parents may not form a loop or be over 32 deep"
    )]
    CannotAttach {
        /// The collider that was to be attached.
        child: ColliderId,
        /// What it was to be attached to.
        parent: ColliderId,
    },
    /// A snapshot holds what no scene could have saved.
    #[error("the snapshot is damaged")]
    DamagedSnapshot,
    /// A collider's [scale](crate::Collider::with_scale) is zero or isn't finite, or would stretch a
    /// sphere or a capsule.
    #[error(
        "a scale must be finite and not zero, and the same size on every axis for a sphere or capsule"
    )]
    InvalidScale,
    /// A heightfield was to be edited, but this is another kind of collider.
    #[error("{0} isn't a heightfield")]
    NotAHeightfield(ColliderId),
    /// A heightfield refused an edit.
    #[error(transparent)]
    InvalidEdit(#[from] HeightfieldError),
}
