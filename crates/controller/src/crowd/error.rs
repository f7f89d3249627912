use octostep_spatial::SceneError;

use crate::StepError;

/// What went wrong in a [`Crowd`](crate::Crowd)'s step. Every other member was still served.
///
/// The number counts the members in the order in which they were given. Of several failures this is
/// the first member's, and a refused step goes before any refused collider.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// A member's step was refused.
    #[error("crowd member {0}: {1}")]
    Step(usize, StepError),
    /// The scene refused a member's collider.
    #[error("collider of crowd member {0}: {1}")]
    Collider(usize, SceneError),
}
