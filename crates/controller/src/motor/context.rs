//! Plans one step: what the character asks of the mover, and what becomes of the motor's state.

use octostep_spatial::{Filter, Placed, Role, Scene, Target, VolumeKind};

use super::steer::Trajectory;
use crate::glam::{DVec3, Vec3};
use crate::mover::pending_carry;
use crate::{
    Body, BodySettings, Button, Gait, Input, Mode, Motion, MotorSettings, MotorState, Settings,
    Snap, Stance, Wish,
};

/// The inputs of one step, and the velocity and motor state as they are being worked out.
///
/// Velocities are relative to the carrier, so that on a vehicle all is as when it is parked.
pub struct MotorContext<'a> {
    pub settings: &'a MotorSettings,
    pub body_settings: &'a BodySettings,
    pub body: &'a Body,
    pub input: &'a Input,
    pub scene: &'a Scene,
    pub up: DVec3,
    pub dt: f64,
    /// The wished velocity.
    pub wish: DVec3,
    pub state: MotorState,
    pub velocity: DVec3,
    pub inherited: DVec3,
    pub has_jumped: bool,
    /// Whether an impulse has just thrown it upward.
    pub is_launched: bool,
}

pub struct Plan {
    pub motion: Motion,
    pub state: MotorState,
    pub inherited: Vec3,
    pub has_jumped: bool,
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
            body,
            input,
            scene,
            up,
            dt: dt.into(),
            wish: wished_velocity(&settings.motor, body.stance, input),
            state,
            velocity: velocity.as_dvec3(),
            inherited: inherited.as_dvec3(),
            has_jumped: false,
            is_launched: false,
        }
    }

    /// Whether a character has nothing to do but run or fall: no jump, impulse, volume or noclip.
    #[inline(always)]
    pub fn only_runs(body: &Body, state: &MotorState, input: &Input) -> bool {
        (state.mode == Mode::Running)
            & !state.noclip
            & (state.impulse == Vec3::ZERO)
            & (state.buffer_timer == 0.0)
            & (input.jump != Button::Pressed)
            & body.volumes.is_empty()
    }

    /// What [`Self::plan`] comes to for one who [only runs](Self::only_runs). With no call to anything
    /// else, the compiler keeps the context in registers.
    #[inline(always)]
    pub fn plan_run(mut self) -> Plan {
        self.run_timers();
        let trajectory = self.run();
        self.finish(trajectory, Snap::ToGround)
    }

    #[inline(never)]
    pub fn plan(mut self) -> Plan {
        self.run_timers();
        self.take_impulse();
        let (trajectory, snap) = match self.move_freely() {
            Some(trajectory) => (trajectory, Snap::Off),
            None => {
                self.try_jump();
                (self.run(), Snap::ToGround)
            }
        };
        self.finish(trajectory, snap)
    }

    #[inline(always)]
    fn finish(self, trajectory: Trajectory, snap: Snap) -> Plan {
        let mut motion =
            Motion::at_velocity(trajectory.velocity.as_vec3(), self.dt as f32).with_snap(snap);
        motion.displacement = trajectory.displacement.as_vec3();
        motion.stance = self.input.gait.stance();
        Plan {
            motion,
            state: self.state,
            inherited: self.inherited.as_vec3(),
            has_jumped: self.has_jumped,
        }
    }

    #[inline]
    fn take_impulse(&mut self) {
        let impulse = std::mem::take(&mut self.state.impulse).as_dvec3();
        if impulse == DVec3::ZERO {
            return;
        }
        self.velocity += impulse;
        // Steering that applies at once would otherwise cancel it.
        if self.settings.air_acceleration == f32::INFINITY {
            self.inherited += self.horizontal(impulse);
        }
        let least_to_leave = f64::from(self.settings.gravity) * self.dt;
        self.is_launched = impulse.dot(self.up) > least_to_leave;
        if self.is_launched {
            self.state.coyote_timer = 0.0;
        }
    }

    /// The trajectory, if gravity doesn't apply: in noclip, on a ladder or in water.
    #[inline(always)]
    fn move_freely(&mut self) -> Option<Trajectory> {
        let mut free = None;
        if self.state.noclip {
            free = Some((Trajectory::steady(self.wish, self.dt), Mode::Running));
        } else if !self.body.volumes.is_empty() && self.state.release_timer == 0.0 {
            free = self.climb_or_swim();
        }
        if let Some((_, mode)) = free {
            self.state.mode = mode;
            self.state.air_jumps_used = 0;
            self.inherited = DVec3::ZERO;
        } else if self.state.mode != Mode::Jumping {
            self.state.mode = Mode::Running;
        }
        free.map(|(trajectory, _)| trajectory)
    }

    #[cold]
    fn climb_or_swim(&mut self) -> Option<(Trajectory, Mode)> {
        match self.climb() {
            Some(trajectory) => Some((trajectory, Mode::Climbing)),
            None if self.has_jumped => None,
            None => self.swim().map(|trajectory| (trajectory, Mode::Swimming)),
        }
    }

    pub fn volumes(&self, kind: VolumeKind) -> impl Iterator<Item = &'a Placed> + use<'a> {
        let scene = self.scene;
        let touched = self.body.volumes.iter().filter_map(|&id| scene.get(id));
        touched.filter(move |placed| placed.collider().role() == Role::Volume(kind))
    }

    /// How far its carrier has moved on without it. The scene is there already, so add this to any
    /// place of the body's before asking the scene about it.
    pub fn pending_carry(&self) -> DVec3 {
        pending_carry(self.body_settings, self.body, self.scene)
    }

    /// Runs a scene query on what blocks the character, other than characters. Those are no wall to
    /// climb along or out onto, and are published where their own carriers have since left them.
    pub fn query_solids<T>(&self, query: impl FnOnce(&Scene, &Filter) -> T) -> T {
        let scene = self.scene;
        let is_solid = |target: &Target| {
            scene.get(target.collider).is_some_and(|placed| placed.collider().role() == Role::Solid)
        };
        query(scene, &self.body.filter(self.body_settings).matching(&is_solid))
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
