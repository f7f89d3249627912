use hecs::Entity;
use octostep_spatial::SceneError;

use crate::StepError;

/// What went wrong in a system. Every other entity was still served.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SystemError {
    /// A character's step was refused. Of several, this is the lowest entity.
    #[error("character {0:?}: {1}")]
    Step(Entity, StepError),
    /// The scene refused an entity's collider. Of several, this is the lowest entity.
    #[error("collider of {0:?}: {1}")]
    Collider(Entity, SceneError),
    /// A track would have taken an attached collider out of range, so that move was left out.
    #[error("a track: {0}")]
    Track(SceneError),
    /// The tick couldn't begin, and nothing was changed.
    #[error(transparent)]
    Tick(StepError),
}

/// The failure of the lowest entity.
#[derive(Default)]
pub struct Failure(Option<(Entity, SceneError)>);

impl Failure {
    pub fn note(&mut self, entity: Entity, result: Result<(), SceneError>) {
        if let Err(error) = result
            && self.0.is_none_or(|(lowest, _)| entity < lowest)
        {
            self.0 = Some((entity, error));
        }
    }

    pub fn into_result(self) -> Result<(), SystemError> {
        self.0.map_or(Ok(()), |(entity, error)| Err(SystemError::Collider(entity, error)))
    }
}
