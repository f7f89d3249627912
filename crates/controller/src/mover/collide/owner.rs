use octostep_spatial::{ColliderId, Placed, Scene};

use super::primitive::QueryFilter;
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::{BodySettings, Stance};

/// The character that a cache is for. When any of this changes, all that is cached is dropped.
#[derive(Clone, Debug)]
pub struct Owner {
    pub settings: BodySettings,
    /// The settings' up, as a unit vector.
    pub up: DVec3,
    pub collider: Option<ColliderId>,
    pub shape: CharacterShape,
    /// Whether the shape's up differs from the settings'.
    pub is_tilted: bool,
}

impl Owner {
    /// Whether it meets this collider at all.
    #[inline]
    pub fn admits(&self, placed: &Placed) -> bool {
        self.settings.collides_with(placed) && Some(placed.id()) != self.collider
    }
}

impl Default for Owner {
    fn default() -> Self {
        let settings = BodySettings::default();
        let shape = CharacterShape::new(&settings, Stance::Standing);
        Self { up: shape.up, settings, collider: None, shape, is_tilted: false }
    }
}

/// Who makes a query, of which scene, and through which filter.
#[derive(Clone, Copy)]
pub struct QueryContext<'a> {
    pub scene: &'a Scene,
    pub owner: &'a Owner,
    pub filter: &'a QueryFilter,
}
