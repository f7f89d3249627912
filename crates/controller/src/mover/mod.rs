//! The geometry of movement, in three layers. [`tick`] has one move from top to bottom.
//!
//! - [`collide`] answers questions about the capsule in the scene, and owns every cache.
//! - [`solve`] turns a move along the surfaces that it met. It knows only their normals.
//! - [`stages`] use those two to carry, push, walk, step, fall and cross triggers.

mod body;
mod carrier;
mod collide;
mod footing;
mod intent;
mod motion;
mod settings;
mod shape;
mod solve;
mod stages;
pub(crate) mod tolerance;

use octostep_shapes::internal::{prefetch, with_avx2};
use octostep_spatial::internal::SceneInternals;
use octostep_spatial::{ColliderId, LineKind, LineSink, Scene};

pub use body::{Body, Stance};
pub use carrier::Carrier;
pub use footing::{Footing, Ground};
pub use intent::Intent;
pub use motion::{Motion, OneWay, Snap, SteepSlopes};
pub use settings::{BodySettings, PlatformMomentum};
pub(crate) use shape::CharacterShape;
pub(crate) use solve::climb;
pub(crate) use stages::carry::board_what_is_below;

use crate::glam::DVec3;
use crate::{Event, Report, SettingsError, StepError};
pub(crate) use collide::{Burial, Workspace};
use collide::{Cache, Collision, Platform};
use stages::drop_through::drop_through;
use stages::progress::Progress;
use stages::triggers::Crossing;
use stages::{
    carry, contacts_first, crowd, depenetrate, pushers, reshape, travel, triggers, unbury,
};
use tolerance::HEIGHT_ROUNDING;

/// Moves characters. It holds buffers and the triangles near the last move, and no state.
///
/// One mover can serve any characters in any scenes, with the same results. One for each character
/// is several times faster, and allocates nothing once its buffers have grown, except in a heap of
/// characters at one point.
#[derive(Clone, Debug, Default)]
pub struct Mover {
    cache: Cache,
    crossings: Vec<Crossing>,
    /// For moves that aren't reported.
    scratch: Box<Report>,
    pub(crate) spare_volumes: Vec<ColliderId>,
    pub(crate) report: Report,
}

impl Mover {
    /// A mover with empty buffers.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves `body` by `motion` as far as the scene lets it, with no motor: no gravity, no jumps.
    ///
    /// Platforms, pushers, crowds, steps, crouching and triggers all work. The body is left with
    /// its ground and with the part of the velocity that wasn't blocked.
    ///
    /// # Errors
    /// If a setting is out of range, or a value isn't finite or is absurd. The body is then unchanged.
    pub fn move_body(
        &mut self,
        settings: &BodySettings,
        body: &mut Body,
        motion: &Motion,
        scene: &Scene,
    ) -> Result<&Report, StepError> {
        self.prefetch();
        self.report.clear();
        self.prepare(settings)?;
        body.validate()?;
        motion.validate()?;
        if body.footing == Footing::Placed {
            board_what_is_below(settings, body, scene);
        }
        let carried = body.frame_velocity();
        let (displacement, velocity) =
            (motion.displacement - carried * motion.dt, motion.velocity - carried);
        body.inherited = body.relative_inherited();
        body.intent.wish = velocity.reject_from_normalized(body.up);
        self.tick(body, &Motion { displacement, velocity, ..*motion }, scene);
        Ok(&self.report)
    }

    /// What happened in the last step.
    #[must_use]
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// How many triangles and shapes near the last step it has cached. That depends on earlier steps too.
    /// Where a mesh is very detailed, it searches that mesh and caches none of it. After a step in
    /// a [`Crowd`](crate::Crowd), it leaves out moving shapes too.
    #[must_use]
    pub fn surfaces_tested(&self) -> usize {
        self.cache.primitives().count()
    }

    /// Gives `sink` the outlines of those surfaces.
    pub fn draw_tested(&self, sink: &mut impl LineSink) {
        for solid in self.cache.primitives().filter_map(|primitive| primitive.solid().copied()) {
            solid.to_shape().draw(LineKind::Tested, sink);
        }
    }

    /// Starts loading the buffers that a step is going to read. A game steps many characters, or does much
    /// else between steps, so none of them is still in the nearest cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        self.cache.prefetch();
        prefetch(self.report.path.as_ptr(), 1);
    }

    /// Runs a `step` with the buffers of `workspace` in place of its own.
    #[inline(always)]
    pub(crate) fn working_in<T>(
        &mut self,
        workspace: &mut Workspace,
        step: impl FnOnce(&mut Self) -> T,
    ) -> T {
        workspace.swap_with(&mut self.cache);
        let result = step(self);
        workspace.swap_with(&mut self.cache);
        result
    }

    /// Checks the settings for the next [`Self::tick`], and returns their unit up.
    #[inline]
    pub(crate) fn prepare(&mut self, settings: &BodySettings) -> Result<DVec3, SettingsError> {
        self.cache.adopt(settings)
    }

    /// Makes one move, whose inputs have been checked, and adds what happened to the report.
    ///
    /// `motion` and the body's inherited velocity are relative to its carrier.
    #[inline(never)]
    pub(crate) fn tick(&mut self, body: &mut Body, motion: &Motion, scene: &Scene) {
        with_avx2(
            scene.simd(),
            #[inline(always)]
            || self.run_stages(body, motion, scene),
        );
    }

    #[inline(always)]
    fn run_stages(&mut self, body: &mut Body, motion: &Motion, scene: &Scene) {
        let Self { cache, crossings, scratch, report, .. } = self;
        let world = &mut Collision::new(scene, cache, body, motion.displacement.as_dvec3());
        let (now, dt) = (&mut Progress::new(body, motion), f64::from(motion.dt));
        let is_dynamic = carry::is_needed(world, body);
        let has_insides = world.has_insides();

        // First the world acts on the character, and the capsule takes its new shape.
        let pushes = if is_dynamic {
            world.treat_one_ways(motion.one_way, body);
            report.turn += carry::enter_frame(world, body, now, dt);
            Some(pushers::resolve_pushers(world, body, now, scratch))
        } else {
            None
        };
        let start = body.position + reshape::turn(world, body, &mut now.feet);
        reshape::resize(world, now.feet, motion.stance);
        if has_insides {
            unbury::unbury(world, body, &mut now.feet, &mut report.events);
        }
        depenetrate::depenetrate(world, &mut now.feet, &mut body.crushed_by, &mut report.events);
        report.begin_path(start, now.feet);
        if let Some(pushes) = &pushes {
            pushes.check_passage(world, now.feet, &mut body.crushed_by);
            if motion.one_way == OneWay::DropThrough {
                drop_through(world, &mut body.footing, now);
            }
            crowd::keep_apart(world, body, now, pushes, dt, &mut report.events);
        }
        if let Some(pusher) = body.crushed_by {
            report.events.push(Event::Crushed { pusher });
        }

        // Then it makes its own move: from its contacts alone if it can, and by sweeps if not.
        if contacts_first::try_move(world, now, &mut body.footing, motion, report).is_none() {
            travel::travel(world, now, &mut body.footing, motion, report);
            carry::remember_ground(world, body, now);
        }
        body.inherited = now.inherited.as_vec3();
        if now.stepped.abs() > HEIGHT_ROUNDING {
            report.events.push(Event::Stepped { rise: now.stepped as f32 });
        }
        body.velocity = now.velocity.as_vec3();
        (body.up, body.stance) = (world.shape().up.as_vec3(), world.shape().stance);
        body.terrain_overhead =
            has_insides.then(|| world.terrain_gone_under(body, now.feet)).flatten();
        if is_dynamic {
            triggers::cross_volumes(world, &report.path, body, crossings, &mut report.events);
            carry::leave_frame(world, body, now, start, dt);
        } else {
            carry::watch_carrier(world, body);
        }
        (body.position, body.tick) = (now.feet, world.tick());
    }
}

/// How far a body's carrier is going to take it at the start of its next step.
pub(crate) fn pending_carry(settings: &BodySettings, body: &Body, scene: &Scene) -> DVec3 {
    let cap = body.position + (body.up * settings.radius).as_dvec3();
    let carry = |(id, pose)| Some(Platform::get(scene, id)?.carry_since(pose, body.tick, cap));
    body.carrier_and_pose().and_then(carry).unwrap_or(DVec3::ZERO)
}
