use octostep_spatial::{ColliderId, Scene};

use crate::Body;
use crate::glam::Vec3;

/// What a character's up follows. As a hecs component it sets [`BodySettings::up`](crate::BodySettings::up)
/// before each step. Without hecs, set that from [`Self::up`], and [carry](crate::View::carry) the view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Upright {
    /// A deck, as it rolls and pitches.
    Deck {
        /// The deck's collider.
        collider: ColliderId,
        /// Which way is up in that collider's own coordinates.
        up: Vec3,
    },
    /// The surface of a planet.
    Planet {
        /// Its centre, in the world.
        center: Vec3,
    },
}

impl Upright {
    /// The unit up for `body` in this tick. `None` if the deck is gone, or there is no such direction.
    #[must_use]
    pub fn up(&self, body: &Body, scene: &Scene) -> Option<Vec3> {
        match *self {
            Self::Deck { collider, up } => scene.get(collider)?.pose().transform_vector(up),
            Self::Planet { center } => (body.position - center.as_dvec3()).as_vec3(),
        }
        .try_normalize()
    }
}
