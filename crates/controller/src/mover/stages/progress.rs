use crate::glam::{DVec3, Vec3};
use crate::mover::collide::Contact;
use crate::mover::shape::CharacterShape;
use crate::{Motion, Report};

/// How far the character's own move has got.
pub struct Progress {
    pub feet: DVec3,
    /// The displacement that is still to make.
    pub remaining: DVec3,
    /// On the ground it is relative to that ground, and in the air to the world.
    pub velocity: DVec3,
    /// The part of the velocity that a platform or an impulse handed over.
    pub inherited: DVec3,
    /// The height gained by steps so far, less that lost by them.
    pub stepped: f64,
}

impl Progress {
    /// The start of `motion` from `feet`, with the move that parts it from other characters added.
    #[inline(always)]
    pub fn new(feet: DVec3, motion: &Motion, parting: DVec3, inherited: Vec3) -> Self {
        Self {
            feet,
            remaining: motion.displacement.as_dvec3() + parting,
            velocity: motion.velocity.as_dvec3(),
            inherited: inherited.as_dvec3(),
            stepped: 0.0,
        }
    }

    /// Drops the vertical part of the move, since on the ground the ground decides that.
    #[inline(always)]
    pub fn flatten(&mut self, shape: &CharacterShape) {
        self.remaining = shape.horizontal(self.remaining);
        self.velocity = shape.horizontal(self.velocity);
    }

    /// Takes the outcome of a substep of `wish` along the ground, and reports it.
    #[inline(always)]
    pub fn finish_substep(
        &mut self,
        wish: DVec3,
        feet: DVec3,
        velocity: DVec3,
        contacts: &[Contact],
        motion: &Motion,
        report: &mut Report,
    ) {
        (self.feet, self.velocity) = (feet, velocity);
        self.remaining -= wish;
        report.path.push(feet);
        for contact in contacts {
            report.contacts.push(contact.to_report(motion.velocity));
        }
    }
}
