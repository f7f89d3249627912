//! All that the modes of movement may read and change while a step is planned.

use octostep_spatial::{Filter, Placed, Role, Scene, VolumeKind};

use super::forces::Forces;
use super::steering::Steering;
use super::trajectory::Trajectory;
use crate::glam::{DVec3, Vec3};
use crate::mover::pending_carry;
use crate::{
    Body, BodySettings, Event, Gait, Input, MotorSettings, MotorState, Settings, Stance, Surface,
    Wish,
};

/// The inputs of one step, and the velocity and motor state as they are being worked out.
///
/// Velocities are relative to the carrier, so that on a vehicle all is as when it is parked.
pub struct MotorContext<'a> {
    pub settings: &'a MotorSettings,
    pub body_settings: &'a BodySettings,
    pub surfaces: &'a [Surface],
    pub body: &'a Body,
    pub input: &'a Input,
    pub scene: &'a Scene,
    pub up: DVec3,
    pub dt: f64,
    /// The wished velocity.
    pub wish: DVec3,
    pub state: MotorState,
    pub velocity: DVec3,
    /// The part of the velocity that steering in the air leaves alone.
    pub inherited: DVec3,
    pub forces: Option<Forces>,
    /// Whether those have just thrown it upward.
    pub is_launched: bool,
    /// What to report of the plan: a jump, or a mantle.
    pub event: Option<Event>,
}

impl<'a> MotorContext<'a> {
    #[inline(always)]
    pub fn new(
        settings: &'a Settings,
        body: &'a Body,
        state: MotorState,
        input: &'a Input,
        scene: &'a Scene,
        up: DVec3,
        dt: f32,
    ) -> Self {
        let (velocity, inherited) = match body.carrier {
            Some(carrier) if carrier.velocity != Vec3::ZERO => {
                (body.relative_velocity(), body.relative_inherited())
            }
            _ => (body.velocity, body.inherited),
        };
        Self {
            settings: &settings.motor,
            body_settings: &settings.body,
            surfaces: &settings.surfaces,
            body,
            input,
            scene,
            up,
            dt: dt.into(),
            wish: wished_velocity(&settings.motor, body.stance, input),
            state,
            velocity: velocity.as_dvec3(),
            inherited: inherited.as_dvec3(),
            forces: None,
            is_launched: false,
            event: None,
        }
    }

    #[inline(always)]
    pub fn has_jumped(&self) -> bool {
        matches!(self.event, Some(Event::Jumped))
    }

    pub fn knockback(&self) -> Trajectory {
        self.forces.map_or(Trajectory::default(), |forces| forces.knockback)
    }

    pub fn knockback_speed(&self) -> f64 {
        self.forces.map_or(0.0, |forces| forces.knockback_speed)
    }

    /// Keeps steering in the air from cancelling this part of the velocity at once, if it could.
    pub fn inherit(&mut self, velocity: DVec3) {
        if Steering::new(self.settings.air_acceleration, 0.0).is_instant() {
            self.inherited += self.horizontal(velocity);
        }
    }

    pub fn volumes(&self, kind: VolumeKind) -> impl Iterator<Item = &'a Placed> + use<'a> {
        let scene = self.scene;
        let touched = self.body.volumes.iter().filter_map(|&id| scene.get(id));
        touched.filter(move |placed| placed.collider().role() == Role::Volume(kind))
    }

    pub fn ground_role(&self) -> Option<Role> {
        Some(self.scene.get(self.body.ground()?.target.collider)?.collider().role())
    }

    /// How far its carrier has moved on without it.
    pub fn pending_carry(&self) -> DVec3 {
        pending_carry(self.body_settings, self.body, self.scene)
    }

    /// Where the carrier is about to put the feet. The scene is there already, so ask it about this place.
    pub fn feet(&self) -> DVec3 {
        self.body.position + self.pending_carry()
    }

    pub fn query_solids<T>(&self, query: impl FnOnce(&Scene, &Filter) -> T) -> T {
        self.body.query_solids(self.body_settings, self.scene, |solids| query(self.scene, solids))
    }

    #[inline]
    pub fn horizontal(&self, vector: DVec3) -> DVec3 {
        vector - self.up * vector.dot(self.up)
    }
}

#[inline(always)]
pub fn wished_velocity(settings: &MotorSettings, stance: Stance, input: &Input) -> DVec3 {
    let speed = || match (input.gait, stance) {
        (Gait::Crouch, _) | (_, Stance::Crouched) => settings.crouch_speed,
        (Gait::Sprint, _) => settings.sprint_speed,
        (Gait::Run, _) => settings.speed,
    };
    match input.wish {
        Wish::Direction(way) => way.as_dvec3().clamp_length_max(1.0) * f64::from(speed()),
        Wish::Velocity(velocity) => velocity.as_dvec3(),
    }
}
