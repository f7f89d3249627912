//! Finding a ledge that a character could climb onto.

use octostep_spatial::{Capsule, Cast, Filter, Hit, Ray, Scene, StartOverlap, Target};

use crate::error::check;
use crate::glam::{DVec3, Vec3};
use crate::mover::tolerance::{HEIGHT_ROUNDING, SKIN};
use crate::mover::{CharacterShape, pending_carry};
use crate::{Body, BodySettings, SettingsError, Stance};

/// A cosine. A wall must be faced within 60°.
const FACING: f32 = 0.5;
/// In radii beyond the wall, in the order tried: wholly on top, on a rail or a shelf, and further
/// back for a wall that leans away.
const DEPTHS: [f32; 5] = [1.0, 0.15, 2.0, 3.0, 4.0];
/// In radii over the place to stand, in the order tried: for a flat top, and for ones that fall away
/// behind a lip.
const CLEARANCES: [f32; 4] = [0.0, 0.25, 0.5, 1.0];

/// Where to look for a [`Ledge`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[non_exhaustive]
pub struct LedgeSearch {
    /// 0.45 m over the feet. Under the step height, it finds stairs.
    pub min_height: f32,
    /// 1.7 m over the feet. A jump adds to what can be reached.
    pub max_height: f32,
    /// 0.35 m from the capsule to the wall. Too far grabs from mid-air; too near needs a bump first.
    pub reach: f32,
}

impl Default for LedgeSearch {
    fn default() -> Self {
        Self { min_height: 0.45, max_height: 1.7, reach: 0.35 }
    }
}

impl LedgeSearch {
    /// Checks that each value is in range.
    ///
    /// # Errors
    /// The first that isn't.
    pub fn validate(&self) -> Result<(), SettingsError> {
        check("search.min_height", self.min_height, 0.0..=100.0)?;
        check("search.max_height", self.max_height, self.min_height..=100.0)?;
        check("search.reach", self.reach, 0.0..=100.0)
    }
}

/// A place to stand on top of a wall. The way there is free: straight up, and then straight across.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ledge {
    /// Where the feet would stand.
    pub feet: DVec3,
    /// Metres from the character's feet up to the surface there.
    pub height: f32,
    /// Metres over [`Self::feet`] at which the way across is free.
    pub clearance: f32,
    /// The tallest stance that there is room for.
    pub stance: Stance,
    /// The wall's unit normal, made horizontal.
    pub wall_normal: Vec3,
    /// The surface to stand on.
    pub target: Target,
}

impl Body {
    /// The lowest ledge in the horizontal `direction` that it has room to climb onto, and to stand or
    /// crouch on. Other characters can take up the room, but are never ledges.
    ///
    /// Call it before the character's step in a tick, or after: its carrier's move is allowed for.
    /// `None` too if an argument isn't valid.
    #[must_use]
    pub fn find_ledge(
        &self,
        settings: &BodySettings,
        scene: &Scene,
        direction: Vec3,
        search: &LedgeSearch,
    ) -> Option<Ledge> {
        settings.validate().and(search.validate()).ok()?;
        self.validate().ok()?;
        let up = self.axis(settings);
        let ahead = direction.reject_from_normalized(up).try_normalize()?;
        let feet = self.position + pending_carry(settings, self, scene);
        self.query_solids(settings, scene, |solids| {
            let climber = Climber { body: self, settings, scene, solids, search, up, feet };
            climber.find_ledge(ahead)
        })
    }
}

struct Climber<'a> {
    body: &'a Body,
    settings: &'a BodySettings,
    scene: &'a Scene,
    solids: &'a Filter<'a>,
    search: &'a LedgeSearch,
    up: Vec3,
    feet: DVec3,
}

impl Climber<'_> {
    fn find_ledge(mut self, ahead: Vec3) -> Option<Ledge> {
        let (radius, up) = (self.settings.radius, self.up);
        let wall = self.find_wall(ahead)?;
        let outward = wall.normal.reject_from_normalized(up).try_normalize()?;
        if -outward.dot(ahead) < FACING {
            return None;
        }
        // A wall that moves may have come into the capsule, and is about to push it back.
        self.feet += (outward * wall.depth).as_dvec3();

        let LedgeSearch { min_height, max_height, .. } = *self.search;
        let slack = HEIGHT_ROUNDING as f32;
        let foot = wall.point - up * self.height_of(wall.point);
        let mut tops = Vec::new();
        DEPTHS.into_iter().find_map(|depth| {
            let over = foot - outward * (radius * depth) + up * (max_height + slack);
            let ray = Ray::new(over, -up).with_max_distance(max_height - min_height + 2.0 * slack);
            self.scene.cast_ray_all(ray, self.solids, &mut tops);
            let mut lowest_first = tops.iter().rev().filter(|top| !top.is_overlap());
            lowest_first.find_map(|top| self.climb_onto(top, outward))
        })
    }

    /// What the capsule meets ahead. Its lowest part is left out, so that a kerb or a ramp doesn't
    /// hide the wall behind it.
    fn find_wall(&self, ahead: Vec3) -> Option<Hit<Target>> {
        let (radius, top) = (self.settings.radius, self.settings.height_in(self.body.stance));
        let lift = (self.search.min_height - radius).clamp(0.0, top - 2.0 * radius);
        let capsule =
            Capsule::standing(self.feet.as_vec3() + self.up * lift, self.up, top - lift, radius);
        let cast = Cast::new(capsule, ahead * (self.search.reach + SKIN as f32));
        let hit =
            self.scene.cast(cast.with_start_overlap(StartOverlap::IgnoreIfLeaving), self.solids)?;
        let shape = CharacterShape::new(self.settings, self.body.stance);
        let is_ramp = hit.normal.dot(self.up) as f64 >= shape.cos_slope_limit;
        (!is_ramp).then_some(hit)
    }

    fn climb_onto(&self, top: &Hit<Target>, wall_normal: Vec3) -> Option<Ledge> {
        [Stance::Standing, Stance::Crouched].into_iter().find_map(|stance| {
            let mut body = Body::at(self.feet);
            (body.stance, body.collider) = (stance, self.body.collider);
            let feet = body.stand_on(top, self.settings, self.scene)?;
            let mut clearances = CLEARANCES.map(|radii| radii * self.settings.radius).into_iter();
            let clearance = clearances.find(|&clearance| {
                self.is_way_free(&body, feet + (self.up * clearance).as_dvec3())
            })?;
            let (height, target) = (self.height_of(top.point), top.target);
            Some(Ledge { feet, height, clearance, stance, wall_normal, target })
        })
    }

    /// Whether `body` could go straight up and then straight across to `goal`.
    fn is_way_free(&self, body: &Body, goal: DVec3) -> bool {
        // It starts a skin from the wall and ends a skin from the top, and a move may use that up.
        let mut capsule = body.capsule(self.settings);
        capsule.radius -= SKIN as f32;
        let way = (goal - self.feet).as_vec3();
        let rise = self.up * way.dot(self.up);
        let legs = [Cast::new(capsule, rise), Cast::new(capsule.translated(rise), way - rise)];
        let is_free = |it: &Filter| legs.iter().all(|&leg| self.scene.cast(leg, it).is_none());
        body.query_obstacles(self.settings, self.scene, |_| false, is_free)
    }

    fn height_of(&self, point: Vec3) -> f32 {
        (point.as_dvec3() - self.feet).as_vec3().dot(self.up)
    }
}
