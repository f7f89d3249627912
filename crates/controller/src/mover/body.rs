use octostep_spatial::{
    Capsule, Collider, ColliderId, MAX_COORDINATE, Pose, Scene, SceneError, Target,
};

use crate::glam::{DVec3, Vec3};
use crate::{BodySettings, StepError};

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

/// What is under a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Ground {
    /// The point that holds it.
    pub point: Vec3,
    /// The unit direction from there to the capsule's axis. On an edge it isn't the face's.
    pub normal: Vec3,
    /// The normal of the face.
    pub face_normal: Vec3,
    /// The collider, triangle and tag.
    pub target: Target,
    /// Where the collider was. The character is carried by the change from this.
    pub pose: Pose,
}

impl Ground {
    /// Ground with these parts, for state that arrives in a format of your own.
    #[must_use]
    pub const fn new(
        point: Vec3,
        normal: Vec3,
        face_normal: Vec3,
        target: Target,
        pose: Pose,
    ) -> Self {
        Self { point, normal, face_normal, target, pose }
    }
}

/// What holds a character up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Footing {
    /// Not known yet: it has just been put here. Within 2 cm of ground, it starts on it.
    Placed,
    /// It stands on this.
    Grounded(Ground),
    /// It leans on this, which is too steep to stand on.
    Sliding(Ground),
    /// Nothing.
    Airborne,
}

/// The part of a character's state that the mover keeps.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Body {
    #[cfg(feature = "serde")]
    format: octostep_shapes::Format<1>,
    /// The feet. `f32` would lose a slow step whole at 10 km.
    pub position: DVec3,
    /// The last move's velocity, less what was blocked. On ground it is level and relative to
    /// that ground; otherwise it is relative to the world.
    pub velocity: Vec3,
    /// The level part of `velocity` that a platform or an impulse gave it since it left the ground.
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
            format: octostep_shapes::Format,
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

    /// Puts it at `position`, at rest. It passes through nothing on the way, triggers included.
    pub fn teleport(&mut self, position: impl Into<DVec3>) {
        (self.position, self.footing) = (position.into(), Footing::Placed);
        (self.velocity, self.inherited) = (Vec3::ZERO, Vec3::ZERO);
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
        let (capsule, pose) = (self.local_capsule(settings), Pose::at(self.position.as_vec3()));
        let collider = || Collider::character(capsule).with_layers(settings.layers);
        let id = match self.collider {
            Some(id) => id,
            None => *self.collider.insert(scene.insert(collider(), pose)?),
        };
        match scene.get(id).map(|placed| placed.collider()) {
            None => scene.insert_as(id, collider(), pose)?,
            Some(old) if old.layers != settings.layers && old.role() == collider().role() => {
                scene.replace(id, old.clone().with_layers(settings.layers))?;
            }
            Some(_) => {}
        }
        scene.place_character(id, capsule, pose, self.ground().map(|it| it.target.collider))
    }

    #[inline]
    fn local_capsule(&self, settings: &BodySettings) -> Capsule {
        let up = if self.footing == Footing::Placed { settings.up.normalize() } else { self.up };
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
