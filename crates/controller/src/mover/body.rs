use octostep_spatial::internal::SceneInternals;
use octostep_spatial::{
    Capsule, Collider, ColliderId, Filter, MAX_COORDINATE, Placed, Pose, Role, Scene, SceneError,
};

use crate::glam::{DVec3, Vec3};
use crate::{BodySettings, Footing, Ground, StepError};

/// How tall a character is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stance {
    /// At its full height.
    #[default]
    Standing,
    /// At its crouch height, with its feet where they were.
    Crouched,
}

/// The part of a character's state that the mover keeps.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Body {
    #[cfg(feature = "serde")]
    format: octostep_spatial::internal::Format<1>,
    /// The feet. `f32` would lose a slow step whole at 10 km.
    pub position: DVec3,
    /// The last move's velocity, less what was blocked. On ground it is horizontal and relative to
    /// that ground; otherwise it is relative to the world.
    pub velocity: Vec3,
    /// The horizontal part of `velocity` that a platform or an impulse gave it since it left the ground.
    pub inherited: Vec3,
    /// The unit direction of its axis.
    pub up: Vec3,
    /// How tall it is.
    pub stance: Stance,
    /// What holds it up.
    pub footing: Footing,
    /// The [tick](Scene::tick) of its last move. Platforms carry and push it once a tick.
    pub tick: u64,
    /// The volumes that it touches, lowest id first.
    pub volumes: Vec<ColliderId>,
    /// Its own collider, which it doesn't hit. With one, [`Self::publish`] shows it to others.
    pub collider: Option<ColliderId>,
}

impl Body {
    /// A body at rest with its feet at `position`, a `Vec3` or a `DVec3`.
    #[must_use]
    pub fn at(position: impl Into<DVec3>) -> Self {
        Self {
            #[cfg(feature = "serde")]
            format: octostep_spatial::internal::Format,
            position: position.into(),
            velocity: Vec3::ZERO,
            inherited: Vec3::ZERO,
            up: Vec3::Y,
            stance: Stance::Standing,
            footing: Footing::Placed,
            tick: 0,
            volumes: Vec::new(),
            collider: None,
        }
    }

    /// What it stands on.
    #[inline]
    #[must_use]
    pub fn ground(&self) -> Option<&Ground> {
        if let Footing::Grounded(ground) = &self.footing { Some(ground) } else { None }
    }

    /// Its capsule, in the world.
    #[must_use]
    pub fn capsule(&self, settings: &BodySettings) -> Capsule {
        self.local_capsule(settings).translated(self.position.as_vec3())
    }

    /// What blocks it, as a filter for scene queries. That leaves out the character itself.
    #[must_use]
    pub fn filter<'a>(&'a self, settings: &'a BodySettings) -> Filter<'a> {
        settings.filter(&self.collider)
    }

    /// Puts it at `position`, at rest. It passes through nothing on the way, triggers included.
    pub fn teleport(&mut self, position: impl Into<DVec3>) {
        self.position = position.into();
        self.footing = Footing::Placed;
        self.velocity = Vec3::ZERO;
        self.inherited = Vec3::ZERO;
    }

    /// Puts its collider where it is, so that other characters and queries find it. The first call
    /// adds the collider, under [`Self::collider`] if that is set.
    ///
    /// Publish only once every character has stepped: then their order can't matter.
    ///
    /// # Errors
    /// If the settings or position are invalid, or the id is another kind of collider's.
    pub fn publish(
        &mut self,
        settings: &BodySettings,
        scene: &mut Scene,
    ) -> Result<(), SceneError> {
        let capsule = self.local_capsule(settings);
        let pose = Pose::at(self.position.as_vec3());
        let collider = || Collider::character(capsule).with_layers(settings.layers);
        let id = match self.collider {
            Some(id) => id,
            None => *self.collider.insert(scene.insert(collider(), pose)?),
        };
        match scene.get(id).map(Placed::collider) {
            None => scene.insert_as(id, collider(), pose)?,
            Some(old) if old.layers != settings.layers && old.role() == Role::Character => {
                scene.replace(id, old.clone().with_layers(settings.layers))?;
            }
            Some(_) => {}
        }
        scene.place_character(id, capsule, pose, self.ground().map(|ground| ground.target.collider))
    }

    /// Its unit up. One that has just been placed hasn't been turned to the settings' yet.
    #[inline]
    pub(crate) fn axis(&self, settings: &BodySettings) -> Vec3 {
        if self.footing == Footing::Placed { settings.up.normalize() } else { self.up }
    }

    #[inline]
    fn local_capsule(&self, settings: &BodySettings) -> Capsule {
        let up = self.axis(settings);
        Capsule::standing(Vec3::ZERO, up, settings.height_in(self.stance), settings.radius)
    }

    #[inline]
    pub(crate) fn validate(&self) -> Result<(), StepError> {
        // One sum, because any term that isn't finite spoils it.
        let mut terms = self.velocity + self.inherited + self.position.as_vec3();
        if let Footing::Grounded(ground) | Footing::Sliding(ground) = &self.footing {
            terms += ground.normal + ground.face_normal;
        }
        if !(terms.element_sum().is_finite() && self.up.is_normalized()) {
            return Err(StepError::InvalidState);
        }
        let is_in_range = self.position.abs().max_element() <= MAX_COORDINATE.into();
        if is_in_range { Ok(()) } else { Err(StepError::OutOfRange) }
    }
}
