use octostep_spatial::{ColliderId, Filter, Scene};

use super::figure::Figure;
use super::nearby::Nearby;
use super::span::Span;
use super::tolerance::GLANCE;
use crate::glam::DVec3;
use crate::{Body, BodySettings, Footing, Motion, Report, Stance};

/// Settings that have been checked, and what follows from them.
#[derive(Clone, Debug)]
pub struct Prepared {
    pub settings: BodySettings,
    pub stance: Stance,
    pub own_collider: Option<ColliderId>,
    pub standing: Figure,
    pub crouched: Figure,
}

impl Prepared {
    #[inline]
    pub fn figure(&self, stance: Stance) -> &Figure {
        match stance {
            Stance::Standing => &self.standing,
            Stance::Crouched => &self.crouched,
        }
    }

    #[inline]
    pub fn filter(&self) -> Filter<'_> {
        self.settings.filter(&self.own_collider)
    }
}

/// All that one move works with.
pub struct Trip<'a> {
    pub scene: &'a Scene,
    pub prepared: &'a Prepared,
    pub figure: &'a Figure,
    /// The motion's displacement.
    pub heading: DVec3,
    pub wished_velocity: DVec3,
    /// Whether this is the character's first move since the world moved.
    pub is_new_tick: bool,
    /// Where pushers, neighbours and volumes have been looked for.
    pub looked_at: Span,
    /// Whether the last survey cast a ray.
    pub has_probed: bool,
    /// How closely an edge may be passed: less than usual where there is no room for the skin.
    pub glance: f64,
    /// The platform that has carried it, and how far it would have with nothing in the way.
    pub carried: Option<(ColliderId, DVec3)>,
    pub near: &'a mut Nearby,
    pub report: &'a mut Report,
}

impl<'a> Trip<'a> {
    #[inline]
    pub fn new(
        prepared: &'a Prepared,
        body: &Body,
        motion: &Motion,
        scene: &'a Scene,
        near: &'a mut Nearby,
        report: &'a mut Report,
    ) -> Self {
        Self {
            scene,
            prepared,
            figure: prepared.figure(body.stance),
            heading: motion.displacement.as_dvec3(),
            wished_velocity: motion.velocity.as_dvec3(),
            is_new_tick: body.tick != scene.tick() && body.footing != Footing::Placed,
            looked_at: Span::default(),
            has_probed: false,
            glance: GLANCE,
            carried: None,
            near,
            report,
        }
    }
}

/// How far a move has got.
pub struct Progress {
    pub feet: DVec3,
    /// The displacement still to make.
    pub left: DVec3,
    pub velocity: DVec3,
    pub inherited: DVec3,
}
