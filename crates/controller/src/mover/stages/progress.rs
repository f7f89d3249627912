use octostep_spatial::ColliderId;

use super::moving_surface::MovingSurface;
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact};
use crate::mover::shape::CharacterShape;
use crate::{Body, Motion, Report};

/// How far the character's own move has got.
///
/// Vectors that are filled together are kept apart. Side by side they get SIMD loads that straddle two
/// recent stores, and each of those stalls the processor.
#[repr(C)]
pub struct Progress {
    pub feet: DVec3,
    /// The displacement that is still to make.
    pub remaining: DVec3,
    /// The height gained by steps so far, less that lost by them.
    pub stepped: f64,
    /// On the ground it is relative to that ground, and in the air to the frame.
    pub velocity: DVec3,
    /// The ground that it has last left in this move.
    pub departed: Option<ColliderId>,
    /// The part of the velocity that a platform or an impulse handed over.
    pub inherited: DVec3,
}

impl Progress {
    /// The start of a body's `motion`.
    #[inline(always)]
    pub fn new(body: &Body, motion: &Motion) -> Self {
        let (velocity, inherited) = (motion.velocity.as_dvec3(), body.inherited.as_dvec3());
        Self { velocity, inherited, ..Self::at(body.position, motion.displacement.as_dvec3()) }
    }

    /// The start of a move that has no velocity.
    #[inline(always)]
    pub fn at(feet: DVec3, remaining: DVec3) -> Self {
        let (velocity, inherited) = (DVec3::ZERO, DVec3::ZERO);
        Self { feet, remaining, velocity, inherited, stepped: 0.0, departed: None }
    }

    /// Drops the vertical part of the move, since on the ground the ground decides that.
    #[inline(always)]
    pub fn flatten(&mut self, shape: &CharacterShape) {
        self.remaining = shape.horizontal(self.remaining);
        self.velocity = shape.horizontal(self.velocity);
    }

    /// Takes the end of a substep of `wish` along the ground, and reports it.
    #[inline(always)]
    pub fn finish_substep(&mut self, wish: DVec3, feet: DVec3, report: &mut Report) {
        self.feet = feet;
        self.remaining -= wish;
        report.path.push(feet);
    }

    /// Takes the `clipped` velocity that the `contacts` of such a substep leave, and reports them.
    #[inline]
    pub fn meet(
        &mut self,
        world: &Collision,
        clipped: DVec3,
        contacts: &[Contact],
        motion: &Motion,
        report: &mut Report,
    ) {
        let wanted = std::mem::replace(&mut self.velocity, clipped);
        for contact in contacts {
            report.contacts.push(contact.to_report(motion.velocity));
            if !world.is_all_static()
                && let Some(surface) = MovingSurface::beside(world, self.feet, contact)
            {
                self.velocity = surface.correct(wanted, self.velocity);
            }
        }
    }
}
