//! The geometry of movement. [`tick`] has one move from top to bottom.

mod body;
mod bound;
mod cone;
mod crowd;
mod figure;
mod fly;
mod footing;
mod footway;
mod gather;
mod ground;
mod motion;
mod nearby;
mod open;
mod part;
mod platform;
mod probe;
mod recover;
mod resize;
mod settings;
mod slide;
mod span;
mod step;
mod sweep;
mod tick;
pub(crate) mod tolerance;
mod touch;
mod travel;
mod trip;
mod volumes;
mod walk;

use octostep_spatial::{LineKind, LineSink, Scene};

pub use body::{Body, Stance};
pub(crate) use figure::Figure;
pub use footing::{Footing, Ground};
pub use motion::{Motion, Snap, SteepSlopes};
pub use settings::BodySettings;

use crate::glam::DVec3;
use crate::{Report, SettingsError, StepError};
use nearby::Nearby;
use part::Form;
use trip::{Prepared, Progress, Trip};
use volumes::Crossing;

/// Moves characters. It holds buffers and the triangles near the last move, and no state.
///
/// One mover can serve any characters in any scenes, with the same results. One for each character
/// is several times faster, and allocates nothing once its buffers have grown.
#[derive(Clone, Debug, Default)]
pub struct Mover {
    /// What `near` was gathered for.
    prepared: Option<Prepared>,
    near: Nearby,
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
        self.prepare(settings, body)?;
        body.validate()?;
        motion.validate()?;
        self.advance(body, motion, scene);
        Ok(&self.report)
    }

    /// What happened in the last step.
    #[must_use]
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// How many triangles and shapes the last step had to consider.
    #[must_use]
    pub fn surfaces_tested(&self) -> usize {
        self.near.fixed.parts.len() + self.near.changing.parts.len()
    }

    /// Gives `sink` the outlines of those surfaces.
    pub fn draw_tested(&self, sink: &mut impl LineSink) {
        for part in self.near.fixed.parts.iter().chain(&self.near.changing.parts) {
            if let Form::Solid(convex) = &part.form {
                convex.to_shape().draw(LineKind::Tested, sink);
            }
        }
    }

    /// Checks settings that it hasn't seen, and returns their unit up.
    #[inline]
    pub(crate) fn prepare(
        &mut self,
        settings: &BodySettings,
        body: &Body,
    ) -> Result<DVec3, SettingsError> {
        let (stance, own_collider) = (body.stance, body.collider);
        if let Some(known) = &self.prepared
            && (known.stance, known.own_collider) == (stance, own_collider)
            && known.settings.is_same_as(settings)
        {
            return Ok(known.standing.up);
        }
        self.prepare_afresh(settings, body)
    }

    #[cold]
    fn prepare_afresh(
        &mut self,
        settings: &BodySettings,
        body: &Body,
    ) -> Result<DVec3, SettingsError> {
        let (stance, own_collider) = (body.stance, body.collider);
        settings.validate()?;
        self.near.forget();
        let [standing, crouched] =
            [Stance::Standing, Stance::Crouched].map(|stance| Figure::new(settings, stance));
        let kept =
            self.prepared.take().map(|old| old.settings).filter(|old| old.is_same_as(settings));
        let settings = kept.unwrap_or_else(|| settings.clone());
        self.prepared = Some(Prepared { settings, stance, own_collider, standing, crouched });
        Ok(standing.up)
    }

    /// Makes a move that has been prepared and checked, and adds to the report.
    #[inline]
    pub(crate) fn advance(&mut self, body: &mut Body, motion: &Motion, scene: &Scene) {
        let Some(prepared) = &mut self.prepared else { return };
        let mut trip = Trip::new(prepared, body, motion, scene, &mut self.near, &mut self.report);
        trip.run(body, motion);
        trip.cross_volumes(&mut body.volumes, &mut self.crossings);
        prepared.stance = body.stance;
    }
}
