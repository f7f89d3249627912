use octostep_spatial::internal::{
    Appearance, CharacterHandle, PlacedInternals, Presence, Publication, Publishing,
};
use octostep_spatial::{
    Capsule, Collider, ColliderId, Filter, MAX_COORDINATE, Placed, Pose, Role, Scene, SceneError,
    Target,
};

use super::tolerance::MAX_SPEED;
use crate::glam::{DVec3, Vec3};
use crate::{BodySettings, Carrier, Footing, Ground, Intent, StepError};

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
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Body {
    #[cfg(feature = "serde")]
    pub(crate) format: octostep_spatial::internal::Format<2>,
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
    /// What carries it, unless that is its ground. [`Self::carried_by`] covers both.
    pub carrier: Option<Carrier>,
    /// What its carrier is [attached](Scene::attach) to, at the top. The carrier never presses it out of that.
    pub vehicle: Option<Carrier>,
    /// What crushed it in its last step.
    pub crushed_by: Option<ColliderId>,
    /// What other characters see of its last step. It is kept only while it has a collider.
    pub intent: Intent,
    /// The heightfield that it has gone under, by a hole or round the edge. Under any other, it is buried.
    pub terrain_overhead: Option<ColliderId>,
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
            carrier: None,
            vehicle: None,
            crushed_by: None,
            intent: Intent::default(),
            terrain_overhead: None,
        }
    }

    /// What it stands on.
    #[inline]
    #[must_use]
    pub fn ground(&self) -> Option<&Ground> {
        if let Footing::Grounded(ground) = &self.footing { Some(ground) } else { None }
    }

    /// The collider in whose frame it moves: what it stands on, climbs or swims in, or last did.
    #[inline]
    #[must_use]
    pub fn carried_by(&self) -> Option<ColliderId> {
        self.carrier_and_pose().map(|(id, _)| id)
    }

    /// Its velocity relative to what carries it. On a vehicle, that is what an animation should show.
    #[inline]
    #[must_use]
    pub fn relative_velocity(&self) -> Vec3 {
        self.velocity - self.frame_velocity()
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

    /// Runs a query on the solids that block it. Other characters are no wall to climb along or onto,
    /// and are published where their own carriers have since left them.
    pub(crate) fn query_solids<T>(
        &self,
        settings: &BodySettings,
        scene: &Scene,
        query: impl FnOnce(&Filter) -> T,
    ) -> T {
        let is_solid = |target: &Target| role_of(scene, target) == Some(Role::Solid);
        query(&self.filter(settings).matching(&is_solid))
    }

    /// Runs a query on all that blocks it, and of one-way colliders only those that `admits`.
    pub(crate) fn query_obstacles<T>(
        &self,
        settings: &BodySettings,
        scene: &Scene,
        admits: impl Fn(ColliderId) -> bool + Sync,
        query: impl FnOnce(&Filter) -> T,
    ) -> T {
        let blocks = |target: &Target| {
            role_of(scene, target) != Some(Role::OneWay) || admits(target.collider)
        };
        query(&self.filter(settings).matching(&blocks))
    }

    /// Puts it at `position`, at rest. It passes through nothing on the way, triggers included.
    pub fn teleport(&mut self, position: impl Into<DVec3>) {
        self.position = position.into();
        self.footing = Footing::Placed;
        self.velocity = Vec3::ZERO;
        self.inherited = Vec3::ZERO;
        self.forget_surroundings();
    }

    /// Drops what its last step learned, after a move that passed through everything.
    pub(crate) fn forget_surroundings(&mut self) {
        (self.carrier, self.vehicle, self.crushed_by, self.intent) = Default::default();
        self.terrain_overhead = None;
    }

    /// Puts it at rest in the frame of `vehicle`, with its feet at `position` in the world as the
    /// scene is now. Use it to spawn a character on something that is moving.
    ///
    /// # Errors
    /// If the scene has no such collider.
    pub fn board(
        &mut self,
        scene: &Scene,
        vehicle: ColliderId,
        position: impl Into<DVec3>,
    ) -> Result<(), SceneError> {
        let pose = scene.get(vehicle).ok_or(SceneError::NoSuchCollider(vehicle))?.pose();
        self.teleport(position);
        (self.carrier, self.tick) = (Some(Carrier::new(vehicle, pose, Vec3::ZERO)), scene.tick());
        Ok(())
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
        let appearance = self.appearance(settings, scene)?;
        let known = self.collider.and_then(|id| scene.character_handle(id));
        let handle = match known.filter(|&handle| is_on_its_layers(settings, handle, scene)) {
            Some(handle) => handle,
            None => self.make_collider(settings, &appearance, scene)?,
        };
        scene.publish(&Publication::new(handle, appearance)?);
        Ok(())
    }

    /// What [`Self::publish`] would write to its collider, which may be at `hint`. `None` if that would
    /// fail, or would do more.
    #[inline(always)]
    pub(crate) fn publication(
        &self,
        settings: &BodySettings,
        hint: Option<CharacterHandle>,
        scene: &Scene,
    ) -> Option<Publication> {
        let id = self.collider?;
        let is_own = |&handle: &_| scene.character(handle).is_some_and(|placed| placed.id() == id);
        let handle = hint.filter(is_own).or_else(|| scene.character_handle(id))?;
        if !is_on_its_layers(settings, handle, scene) {
            return None;
        }
        Publication::new(handle, self.appearance(settings, scene).ok()?).ok()
    }

    /// Adds its collider, or puts that on the settings' layers.
    #[cold]
    fn make_collider(
        &mut self,
        settings: &BodySettings,
        &Appearance { capsule, position, .. }: &Appearance,
        scene: &mut Scene,
    ) -> Result<CharacterHandle, SceneError> {
        let collider = || Collider::character(capsule).with_layers(settings.layers);
        let id = match self.collider {
            Some(id) => id,
            None => *self.collider.insert(scene.insert(collider(), position)?),
        };
        match scene.get(id).map(Placed::collider) {
            None => scene.insert_as(id, collider(), position)?,
            Some(old) if old.layers != settings.layers && old.role() == Role::Character => {
                scene.replace(id, old.clone().with_layers(settings.layers))?;
            }
            Some(_) => {}
        }
        scene.character_handle(id).ok_or(SceneError::NotACharacter(id))
    }

    #[inline(always)]
    fn appearance(&self, settings: &BodySettings, scene: &Scene) -> Result<Appearance, SceneError> {
        settings.validate().map_err(|error| SceneError::InvalidSetting(error.name))?;
        let presence = self.presence(settings, scene);
        if !presence.is_valid() {
            return Err(SceneError::InvalidPose);
        }
        let (capsule, position) = (self.local_capsule(settings), self.position.as_vec3());
        Ok(Appearance { capsule, position, riding: self.carried_by(), presence })
    }

    #[inline(always)]
    fn presence(&self, settings: &BodySettings, scene: &Scene) -> Presence {
        let Intent { velocity, forced, wish, shove, shove_mass } = self.intent;
        let (carrier, carrier_pose) = self.carrier_and_pose().unzip();
        let carried = carrier.and_then(|id| scene.get(id)).map_or(DVec3::ZERO, |carrier| {
            carrier.velocity_at(self.position, scene.tick(), scene.dt().into())
        });
        let faster = |a: Vec3, b: Vec3| if a.length_squared() < b.length_squared() { b } else { a };
        // Others make way from two ticks off.
        let lead = (faster(faster(velocity, forced), shove) * 2.0 + carried.as_vec3()) * scene.dt();
        Presence {
            tick: self.tick,
            is_held: self.is_held(),
            carrier_pose: carrier_pose.unwrap_or_default(),
            lead: lead.min(Vec3::splat(Presence::MAX_LEAD)).max(Vec3::splat(-Presence::MAX_LEAD)),
            mass: settings.mass,
            velocity,
            forced,
            wish,
            shove,
            shove_mass,
        }
    }

    /// What carries it, and where that was at its last step.
    #[inline]
    pub(crate) fn carrier_and_pose(&self) -> Option<(ColliderId, Pose)> {
        let ground = || self.ground().map(|ground| (ground.target.collider, ground.pose));
        self.carrier.map(|carrier| (carrier.collider, carrier.pose)).or_else(ground)
    }

    /// The part of [`Self::velocity`] that is its carrier's.
    #[inline(always)]
    pub(crate) fn frame_velocity(&self) -> Vec3 {
        match &self.carrier {
            Some(carrier) if self.ground().is_none() => carrier.velocity,
            _ => Vec3::ZERO,
        }
    }

    /// [`Self::inherited`], less the part that is its carrier's.
    #[inline(always)]
    pub(crate) fn relative_inherited(&self) -> Vec3 {
        match self.carrier {
            Some(_) => self.inherited - self.frame_velocity().reject_from_normalized(self.up),
            None => self.inherited,
        }
    }

    /// Whether it follows every turn and change of speed of its carrier. In free flight it doesn't.
    pub(crate) fn is_held(&self) -> bool {
        let is_inside = |carrier: Carrier| self.volumes.contains(&carrier.collider);
        matches!(self.footing, Footing::Grounded(_) | Footing::Placed)
            || self.carrier.is_some_and(is_inside)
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

    #[inline(always)]
    pub(crate) fn validate(&self) -> Result<(), StepError> {
        // One sum, because any term that isn't finite spoils it.
        let mut terms = self.velocity + self.inherited;
        if let Footing::Grounded(ground) | Footing::Sliding(ground) = &self.footing {
            terms += ground.normal + ground.face_normal;
        }
        let is_sound =
            |carrier: &Carrier| carrier.velocity.abs().cmple(Vec3::splat(MAX_SPEED)).all();
        let is_sound = terms.element_sum().is_finite()
            && self.up.is_normalized()
            && self.carrier.as_ref().is_none_or(is_sound);
        if is_sound && self.position.abs().cmple(DVec3::splat(MAX_COORDINATE.into())).all() {
            Ok(())
        } else if is_sound && self.position.is_finite() {
            Err(StepError::OutOfRange)
        } else {
            Err(StepError::InvalidState)
        }
    }
}

#[inline]
fn is_on_its_layers(settings: &BodySettings, handle: CharacterHandle, scene: &Scene) -> bool {
    scene.character(handle).is_some_and(|placed| placed.collider().layers == settings.layers)
}

fn role_of(scene: &Scene, target: &Target) -> Option<Role> {
    scene.get(target.collider).map(|placed| placed.collider().role())
}
