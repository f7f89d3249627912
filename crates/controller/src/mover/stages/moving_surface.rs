//! The velocities of the surfaces that a move meets, relative to the character's frame.

use octostep_spatial::ColliderId;

use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact, ContactKind};
use crate::mover::tolerance::LEANING;

/// How fast the ground with this id moves under the capsule at `feet`, with its conveyor belt.
#[inline]
pub fn ground_velocity(world: &Collision, ground: ColliderId, feet: DVec3) -> DVec3 {
    if world.is_all_static() {
        return DVec3::ZERO;
    }
    let velocity = |ground| world.velocity_of(ground, feet) + ground.belt_velocity();
    world.platform(ground).map_or(DVec3::ZERO, velocity)
}

/// A surface that moves along its normal.
///
/// The solver takes every surface to be still. This corrects a velocity that it has clipped, so that a
/// character keeps up with what recedes and is thrown by what advances.
#[derive(Clone, Copy, Debug)]
pub struct MovingSurface {
    normal: DVec3,
    speed: f64,
}

impl MovingSurface {
    /// The surface of a contact in the air, if it moves.
    #[inline]
    pub fn of(world: &Collision, feet: DVec3, contact: &Contact) -> Option<Self> {
        if world.is_all_static() { None } else { Self::along(world, feet, contact, contact.normal) }
    }

    /// The same on the ground, where only one that recedes counts: an advance is a push.
    pub fn beside(world: &Collision, feet: DVec3, contact: &Contact) -> Option<Self> {
        let (normal, length) = world.shape().horizontal(contact.normal).normalize_and_length();
        let is_wall = length > LEANING && !contact.is_walkable(world.shape());
        Self::along(world, feet, contact, normal).filter(|surface| is_wall && surface.speed < 0.0)
    }

    fn along(world: &Collision, feet: DVec3, contact: &Contact, normal: DVec3) -> Option<Self> {
        let speed = world.velocity_of(world.platform(contact.target.collider)?, feet).dot(normal);
        let speed = match contact.kind {
            ContactKind::Solid => speed,
            // Characters block each other, and throw nobody.
            ContactKind::Character => speed.min(0.0),
            // The other character hasn't been reached, so nothing has slowed this one yet.
            ContactKind::Bisector => f64::NEG_INFINITY,
        };
        (speed != 0.0).then_some(Self { normal, speed })
    }

    /// What the surface leaves of `wanted`, which the solver has made `clipped`.
    pub fn correct(&self, wanted: DVec3, clipped: DVec3) -> DVec3 {
        clipped + self.normal * (wanted.dot(self.normal).max(self.speed) - clipped.dot(self.normal))
    }
}
