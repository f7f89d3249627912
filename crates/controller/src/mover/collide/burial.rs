//! Whether a capsule is inside a hull or a closed mesh, or under a heightfield.
//!
//! Triangles can't tell: a capsule that is deep inside touches none. No move takes it there, so this
//! comes only of an edit to the scene, a spawn or a teleport.

use octostep_shapes::internal::precise::DRay;
use octostep_spatial::internal::{self, Inside, PlacedInternals, SceneInternals};
use octostep_spatial::{ColliderId, Filter, Placed, Ray, Role, Scene, Target};

use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::{ANY_DEPTH, HEIGHT_ROUNDING};
use crate::{Body, BodySettings, Footing};

/// The solids with an inside, as one character meets them.
pub struct Burial<'a> {
    pub scene: &'a Scene,
    pub settings: &'a BodySettings,
    pub shape: &'a CharacterShape,
    pub body: &'a Body,
    /// Which of them can bury it.
    pub admits: &'a dyn Fn(&Placed) -> bool,
}

impl<'a> Burial<'a> {
    #[inline(always)]
    pub fn new(
        scene: &'a Scene,
        settings: &'a BodySettings,
        shape: &'a CharacterShape,
        body: &'a Body,
    ) -> Self {
        Self { scene, settings, shape, body, admits: &|_| true }
    }

    /// If the capsule is buried at `feet`, how far above the centre of its lower cap the surface is.
    ///
    /// A slab that cuts through the capsule buries it too. But one who was placed there is left to
    /// depenetration, so that a spawn with its head in a ceiling doesn't come out upstairs.
    pub fn depth(&self, feet: DVec3) -> Option<f64> {
        let reach = if self.body.footing == Footing::Placed { 0.0 } else { self.shape.axis_length };
        let enclosed = self.exit(self.shape.cap(feet), self.shape.up, reach);
        let terrain =
            self.terrain_overhead(feet).filter(|&(id, depth)| !self.is_in_cave(feet, id, depth));
        enclosed.into_iter().chain(terrain.map(|(_, depth)| depth)).reduce(f64::max)
    }

    /// How far it is along `direction` out of the hulls and closed meshes that `origin` is in, or that
    /// end within `reach`.
    pub fn exit(&self, origin: DVec3, direction: DVec3, reach: f64) -> Option<f64> {
        let (ray, census) = (DRay { origin, direction, length: reach }, self.scene.census());
        let mut farthest = None::<f64>;
        if census.closed_meshes > 0 {
            let length = if self.winding_number(origin) > 0 { f64::INFINITY } else { reach };
            farthest = self
                .nearest_exit(Inside::ClosedMesh, &DRay { length, ..ray })
                .map(|(_, distance)| distance);
        }
        if census.hulls > 0 {
            self.for_each(Inside::Hulls, &ray, |placed| {
                farthest =
                    farthest.into_iter().chain(self.exit_from(placed, &ray)).reduce(f64::max);
            });
        }
        farthest
    }

    /// The nearest heightfield that the lower cap is under, and how far.
    pub fn terrain_overhead(&self, feet: DVec3) -> Option<(ColliderId, f64)> {
        let ray =
            DRay { origin: self.shape.cap(feet), direction: self.shape.up, length: f64::INFINITY };
        (self.scene.census().below > 0).then(|| self.nearest_exit(Inside::Below, &ray))?
    }

    /// Its ground, if that is a heightfield.
    pub fn terrain_underfoot(&self) -> Option<ColliderId> {
        let ground = self.scene.get(self.body.ground()?.target.collider)?;
        (ground.inside() == Some(Inside::Below)).then_some(ground.id())
    }

    /// Whether the line from the centre of the lower cap `along` a vector meets a solid that `counts`.
    pub fn meets_solid(
        &self,
        feet: DVec3,
        along: DVec3,
        counts: impl Fn(&Placed) -> bool + Sync,
    ) -> bool {
        let Self { scene, settings, body, .. } = *self;
        let ray = Ray::new(self.shape.cap(feet).as_vec3(), along.as_vec3())
            .with_max_distance(along.length() as f32);
        let counts = |target: &Target| scene.get(target.collider).is_some_and(&counts);
        body.query_solids(settings, scene, |filter| {
            scene.blocks_ray(ray, &filter.matching(&counts))
        })
    }

    /// Whether it belongs `depth` under the heightfield `terrain`: it went there by a hole or round the
    /// edge, or it is in a room of its own.
    fn is_in_cave(&self, feet: DVec3, terrain: ColliderId, depth: f64) -> bool {
        let Self { scene, shape, body, .. } = *self;
        let (height, ground) = (shape.height(), self.terrain_underfoot());
        if body.terrain_overhead == Some(terrain) {
            return true;
        }
        if ground == Some(terrain) || depth < height - shape.radius - HEIGHT_ROUNDING {
            return false;
        }
        // Its ground may be the next tile, and have been raised as well.
        let is_still_there = |ground: ColliderId| {
            let (is_ground, reach) =
                (|target: &Target| target.collider == ground, shape.step_reach() as f32);
            scene
                .closest_point(
                    self.shape.cap(feet).as_vec3(),
                    reach,
                    &Filter::ALL.matching(&is_ground),
                )
                .is_some()
        };
        let meets = |along: DVec3| self.meets_solid(feet, along, |placed| placed.id() != terrain);
        ground.is_some_and(is_still_there)
            || meets(-shape.up * ANY_DEPTH) && meets(shape.up * depth)
            || body.footing == Footing::Placed && meets(-shape.up * height)
    }

    fn winding_number(&self, point: DVec3) -> i64 {
        let (ray, mut winding) = (internal::winding_ray(point, self.shape.up), 0);
        self.for_each(Inside::ClosedMesh, &ray, |placed| {
            winding += internal::winding_number(placed, &ray, &|tag| !self.settings.ignores(tag));
        });
        winding
    }

    fn nearest_exit(&self, inside: Inside, ray: &DRay) -> Option<(ColliderId, f64)> {
        let mut nearest = None::<(ColliderId, f64)>;
        self.for_each(inside, ray, |placed| {
            if let Some(distance) = self.exit_from(placed, ray)
                && nearest.is_none_or(|(other, rival)| (distance, placed.id()) < (rival, other))
            {
                nearest = Some((placed.id(), distance));
            }
        });
        nearest
    }

    fn exit_from(&self, placed: &Placed, ray: &DRay) -> Option<f64> {
        internal::exit(placed, ray, &|tag| !self.settings.ignores(tag))
    }

    fn for_each(&self, inside: Inside, ray: &DRay, mut visit: impl FnMut(&Placed)) {
        internal::for_each_along(self.scene, ray, |placed| {
            if placed.inside() == Some(inside)
                && placed.collider().role() == Role::Solid
                && self.settings.collides_with(placed)
                && (self.admits)(placed)
            {
                visit(placed);
            }
        });
    }
}
