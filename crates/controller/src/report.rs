use octostep_spatial::{ColliderId, Target};

use crate::glam::{DVec3, Vec3};

/// Something that happened to a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It jumped: from the ground, the air, a wall, a ladder or water.
    Jumped,
    /// It came down on ground.
    Landed {
        /// How fast it was falling, relative to that ground.
        speed: f32,
    },
    /// It went up or down a stair. Rolling over one edge can take several ticks.
    Stepped {
        /// The change of height that the slope doesn't explain. Negative going down.
        rise: f32,
    },
    /// Its head hit something on the way up.
    HitCeiling,
    /// It is inside still geometry, with no free place near. Sent on every such tick.
    Stuck,
    /// It is squeezed by something that moves, or that has gone right through it. Sent on every such tick.
    Crushed {
        /// The collider that moved.
        pusher: ColliderId,
    },
    /// It began to touch a trigger, ladder or water.
    Entered(ColliderId),
    /// It stopped touching one, or that volume has been removed.
    Exited(ColliderId),
    /// It shoves this other character, by its [mass](crate::BodySettings::mass). Sent on every such tick.
    Shoved(ColliderId),
    /// This other character shoves it. Sent on every such tick.
    ShovedBy(ColliderId),
    /// It is climbing onto a ledge. Sent on every such tick.
    Mantling {
        /// How far it pulls itself up in this one.
        rise: f32,
    },
}

/// A surface that a character ran into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The point on the surface.
    pub point: Vec3,
    /// The unit direction from there to the capsule's axis.
    pub normal: Vec3,
    /// The normal of the face, on the character's side.
    pub face_normal: Vec3,
    /// How fast the character meant to move into it. Times a mass, an impulse along `-normal`.
    pub speed: f32,
    /// Whose surface it is.
    pub target: Target,
}

/// What happened in one step.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// In the order they happened, with entries and exits last.
    pub events: Vec<Event>,
    /// In the order they were met.
    pub contacts: Vec<Contact>,
    /// The corners of the feet's path, from the start to the end.
    pub path: Vec<DVec3>,
    /// How far a platform turned the character, counter-clockwise about up. Add it to the yaw.
    pub turn: f32,
}

impl Report {
    /// Starts the path at `start`, from where the world has `moved` the feet before their own move.
    #[inline(always)]
    pub(crate) fn begin_path(&mut self, start: DVec3, moved: DVec3) {
        self.path.push(start);
        if moved != start {
            self.path.push(moved);
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.events.clear();
        self.contacts.clear();
        self.path.clear();
        self.turn = 0.0;
    }
}
