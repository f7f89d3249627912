//! The geometry of movement, in three layers. [`tick`] has one move from top to bottom.
//!
//! - [`collide`] answers questions about the capsule in the scene, and owns every cache.
//! - [`solve`] turns a move along the surfaces that it met. It knows only their normals.
//! - [`stages`] use those two to carry, push, walk, step, fall and cross triggers.

mod body;
mod collide;
mod footing;
mod motion;
mod settings;
mod shape;
mod solve;
mod stages;
pub(crate) mod tolerance;

use octostep_spatial::{LineKind, LineSink, Scene};

pub use body::{Body, Stance};
pub use footing::{Footing, Ground};
pub use motion::{Motion, Snap, SteepSlopes};
pub use settings::BodySettings;
pub(crate) use shape::CharacterShape;
pub(crate) use solve::climb;

use crate::glam::DVec3;
use crate::{Event, Report, SettingsError, StepError};
use collide::{Cache, Collision};
use stages::progress::Progress;
use stages::triggers::Crossing;
use stages::{contacts_first, crowd, depenetrate, platforms, reshape, travel, triggers};
use tolerance::HEIGHT_ROUNDING;

/// Moves characters. It holds buffers and the triangles near the last move, and no state.
///
/// One mover can serve any characters in any scenes, with the same results. One for each character
/// is several times faster, and allocates nothing once its buffers have grown.
#[derive(Clone, Debug, Default)]
pub struct Mover {
    cache: Cache,
    crossings: Vec<Crossing>,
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
        self.report.clear();
        self.prepare(settings)?;
        body.validate()?;
        motion.validate()?;
        self.tick(body, motion, scene);
        Ok(&self.report)
    }

    /// What happened in the last step.
    #[must_use]
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// How many triangles and shapes near the last step it has cached. That depends on earlier steps too.
    #[must_use]
    pub fn surfaces_tested(&self) -> usize {
        self.cache.primitives().count()
    }

    /// Gives `sink` the outlines of those surfaces.
    pub fn draw_tested(&self, sink: &mut impl LineSink) {
        for solid in self.cache.primitives().filter_map(|primitive| primitive.solid()) {
            solid.to_shape().draw(LineKind::Tested, sink);
        }
    }

    /// Checks the settings for the next [`Self::tick`], and returns their unit up.
    #[inline]
    pub(crate) fn prepare(&mut self, settings: &BodySettings) -> Result<DVec3, SettingsError> {
        self.cache.adopt(settings)
    }

    /// Makes one move, whose inputs have been checked, and adds what happened to the report.
    #[inline]
    pub(crate) fn tick(&mut self, body: &mut Body, motion: &Motion, scene: &Scene) {
        let Self { cache, crossings, report } = self;
        let world = &mut Collision::new(scene, cache, body, motion.displacement.as_dvec3());
        let is_first_in_tick = platforms::is_first_in_tick(world, body);

        // First the world acts on the character, and the capsule takes its new shape.
        let feet = platforms::carry_and_push(world, body, &mut report.turn);
        let pivot = reshape::turn(world, feet);
        let (start, feet) = (body.position + pivot, feet + pivot);
        reshape::resize(world, feet, motion.stance);
        let feet = depenetrate::depenetrate(world, feet, &mut report.events);
        report.path.push(start);
        if feet != start {
            report.path.push(feet);
            world.look_around(feet, feet - start);
        }
        let parting = crowd::keep_apart(world, body.collider, feet, motion.dt);

        // Then it makes its own move: from its contacts alone if it can, and by sweeps if not.
        let now = &mut Progress::new(feet, motion, parting, body.inherited);
        if contacts_first::try_move(world, now, &mut body.footing, motion, report).is_none() {
            travel::travel(world, now, &mut body.footing, motion, report);
        }
        if now.stepped.abs() > HEIGHT_ROUNDING {
            report.events.push(Event::Stepped { rise: now.stepped as f32 });
        }
        (body.position, body.tick) = (now.feet, world.tick());
        (body.velocity, body.inherited) = (now.velocity.as_vec3(), now.inherited.as_vec3());
        (body.up, body.stance) = (world.shape().up.as_vec3(), world.shape().stance);

        if !(world.is_all_static() && body.volumes.is_empty()) {
            let (Report { path, events, .. }, inside) = (report, &mut body.volumes);
            triggers::cross_volumes(world, path, is_first_in_tick, inside, crossings, events);
        }
    }
}
