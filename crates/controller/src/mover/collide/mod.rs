//! The mover's only door to the scene. [`Collision`] answers questions about one capsule, and alone
//! knows what is cached.

mod cache;
mod candidates;
mod contact;
mod neighbor;
mod plane;
mod platform;
mod primitive;
mod sweep;

use octostep_shapes::internal::precise::{
    self, Convex, DAabb, DHit, DRay, QueryShape, Segment, Separation,
};
use octostep_spatial::internal::SceneInternals;
use octostep_spatial::{ColliderId, Region, Scene, StartOverlap, Target};

pub use cache::Cache;
pub use contact::{Contact, ContactKind};
pub use neighbor::Neighbor;
pub use platform::Platform;
pub use primitive::QueryFilter;
pub use sweep::SweepHit;

use super::shape::CharacterShape;
use super::tolerance::{CONTACT_GAP, EDGE_CLEARANCE, OVERLAP, SAME_EDGE, SKIN, SWEEP_TOLERANCE};
use crate::glam::DVec3;
use crate::{Body, Stance};
use plane::SeparatingPlane;
use primitive::{Geometry, MotionType, Primitive};
use sweep::Sweep;

/// The scene as one character's capsule meets it during one move. Positions are of the feet.
///
/// Queries take `&mut self` only to update the cache. Their answers don't depend on it.
pub struct Collision<'a> {
    scene: &'a Scene,
    cache: &'a mut Cache,
    /// The move that was asked for, which says how far and which way to look.
    displacement: DVec3,
    edge_clearance: f64,
}

impl<'a> Collision<'a> {
    /// For a move of `body`, whose settings `cache` has [adopted](Cache::adopt).
    #[inline(always)]
    pub fn new(scene: &'a Scene, cache: &'a mut Cache, body: &Body, displacement: DVec3) -> Self {
        if (cache.own_collider, cache.shape.stance) != (body.collider, body.stance) {
            cache.own_collider = body.collider;
            cache.shape = CharacterShape::new(&cache.settings, body.stance);
            cache.clear();
        }
        Self { scene, cache, displacement, edge_clearance: EDGE_CLEARANCE }
    }

    #[inline(always)]
    pub fn shape(&self) -> &CharacterShape {
        &self.cache.shape
    }

    /// The shape that the capsule would have in another stance.
    pub fn shape_in(&self, stance: Stance) -> CharacterShape {
        CharacterShape::new(&self.cache.settings, stance).with_up(self.shape().up)
    }

    /// Makes all later queries use another capsule, which is at `feet`.
    pub fn set_shape(&mut self, shape: CharacterShape, feet: DVec3) {
        self.cache.shape = shape;
        self.cache.clear();
        self.look_around(feet, DVec3::ZERO);
    }

    /// Finds the pushers, neighbours and volumes that could bear on the move, if the world has
    /// taken the capsule from `feet` by `carry` before it starts.
    #[inline(always)]
    pub fn look_around(&mut self, feet: DVec3, carry: DVec3) {
        self.cache.refresh(self.scene, feet, carry, self.displacement);
    }

    /// Lets sweeps pass edges as closely as `gap`. Otherwise a capsule in a slot with no room for
    /// its skin would be stopped by every seam.
    #[inline]
    pub fn allow_gap(&mut self, gap: f64) {
        self.edge_clearance = EDGE_CLEARANCE.min(gap - OVERLAP / 2.0);
    }

    /// Where a straight move is first stopped, with the skin left between.
    #[inline(always)]
    pub fn sweep(&mut self, from: DVec3, by: DVec3, filter: QueryFilter) -> Option<SweepHit> {
        self.ensure_cached(from, from + by);
        let Cache { shape, statics, dynamics, .. } = &mut *self.cache;
        Sweep { shape, from, by, edge_clearance: self.edge_clearance }
            .first_hit([statics, dynamics], filter)
    }

    /// All that the capsule touches at `feet`, flattest first. Asking again costs nothing.
    #[inline(always)]
    pub fn contacts_at(&mut self, feet: DVec3) -> &[Contact] {
        if self.cache.contacts_are_at != Some(feet) {
            self.find_contacts(feet);
        }
        &self.cache.contacts
    }

    fn find_contacts(&mut self, feet: DVec3) {
        self.ensure_cached(feet, feet);
        let Cache { shape, statics, dynamics, contacts, contacts_are_at, .. } = &mut *self.cache;
        contacts.clear();
        let visit = |primitive: &Primitive, plane: &mut SeparatingPlane| {
            let at = primitive.separation(shape, feet);
            *plane = SeparatingPlane::at_gap(at.normal, at.gap, feet);
            if at.gap < CONTACT_GAP {
                contacts.push(primitive.contact(shape, &at));
            }
        };
        Cache::for_each_within(
            [statics, dynamics],
            feet,
            CONTACT_GAP + SAME_EDGE,
            QueryFilter::All,
            visit,
        );
        // In `f32`, so that rounding doesn't put a riser before the tread that shares its edge.
        let flatness = |contact: &Contact| {
            [contact.normal, contact.face_normal].map(|normal| shape.vertical(normal) as f32)
        };
        contacts.sort_unstable_by(|a, b| {
            let flattest = flatness(b).partial_cmp(&flatness(a));
            flattest.unwrap_or(std::cmp::Ordering::Equal).then_with(|| a.target.cmp(&b.target))
        });
        *contacts_are_at = Some(feet);
    }

    /// The contact with the least gap, if that is under `max_gap`.
    pub fn deepest_contact(
        &mut self,
        feet: DVec3,
        max_gap: f64,
        filter: QueryFilter,
    ) -> Option<Contact> {
        self.ensure_cached(feet, feet);
        let Cache { shape, statics, dynamics, .. } = &mut *self.cache;
        let mut deepest = None::<(Separation, Primitive)>;
        let visit = |primitive: &Primitive, _: &mut SeparatingPlane| {
            let at = primitive.separation(shape, feet);
            let is_deeper = |(rival, other): (Separation, Primitive)| {
                (at.gap, primitive.target) < (rival.gap, other.target)
            };
            if at.gap < max_gap && deepest.is_none_or(is_deeper) {
                deepest = Some((at, *primitive));
            }
        };
        Cache::for_each_within([statics, dynamics], feet, max_gap + SAME_EDGE, filter, visit);
        let (mut at, primitive) = deepest?;
        // An axis that pierces a triangle has no nearest point, and its shortest way out may be
        // through the floor. The side that the centre is on is the safe one.
        if at.gap < SWEEP_TOLERANCE - shape.radius
            && let Some(face) = primitive.face_plane(shape, feet)
        {
            (at.normal, at.gap) = (face.normal, face.gap(feet));
        }
        Some(primitive.contact(shape, &at))
    }

    /// Whether the capsule's centre would pass through a surface between two places. Static surfaces
    /// that start within `exempt_within` of the centre don't count.
    pub fn center_crosses(
        &mut self,
        from: DVec3,
        to: DVec3,
        exempt_within: f64,
        filter: QueryFilter,
    ) -> bool {
        self.ensure_cached(from, to);
        let center = self.shape().center(from);
        let center = Segment::between(center, center);
        // A small sphere and not a ray, which could slip through the crack at a T-junction.
        let sphere = QueryShape::Capsule { axis: center, radius: SKIN };
        let sweep = precise::Sweep::new(sphere, to - from, StartOverlap::IgnoreIfLeaving);
        self.cache.primitives().filter(|primitive| filter.admits(primitive)).any(|primitive| {
            let Some(solid) = primitive.solid() else { return false };
            let exempt_within =
                if primitive.motion_type == MotionType::Static { exempt_within } else { 0.0 };
            sweep.hit(solid, sweep.length).is_some()
                && solid.separation(&center).gap >= exempt_within.max(SWEEP_TOLERANCE)
        })
    }

    /// The first solid that a short ray meets, from inside or beside the capsule at `feet`.
    pub fn cast_ray(&mut self, feet: DVec3, ray: &DRay) -> Option<DHit> {
        let hits = self
            .solids_along(feet, ray)
            .filter_map(|(solid, target)| Some((ray.hit(solid, ray.length)?, target)));
        hits.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance).then(a.1.cmp(b.1)))
            .map(|(hit, _)| hit)
    }

    /// Whether such a ray meets any solid.
    pub fn blocks_ray(&mut self, feet: DVec3, ray: &DRay) -> bool {
        self.solids_along(feet, ray).any(|(solid, _)| ray.hits(solid))
    }

    /// The solids whose separating planes don't keep them from `ray`.
    #[inline]
    fn solids_along(
        &mut self,
        feet: DVec3,
        ray: &DRay,
    ) -> impl Iterator<Item = (&Convex, &Target)> {
        let (start, end) = (ray.origin, ray.origin + ray.direction * ray.length);
        let extent = self.shape().extent;
        // The feet need go only so far that the capsule's box holds the ray.
        self.ensure_cached(
            feet.min(start.min(end) - extent.min),
            feet.max(start.max(end) - extent.max),
        );
        let Cache { shape, statics, dynamics, .. } = &*self.cache;
        let lists = [statics, dynamics].into_iter();
        lists
            .flat_map(|list| list.planes.iter().zip(&list.primitives))
            .filter(move |(plane, _)| {
                plane.least_gap(start, end) - shape.min_projection(plane.normal) <= SKIN
            })
            .filter_map(|(_, primitive)| Some((primitive.solid()?, &primitive.target)))
    }

    #[inline(always)]
    fn ensure_cached(&mut self, from: DVec3, to: DVec3) {
        self.cache.ensure_cached(self.scene, from, to, self.displacement);
    }

    /// The scene's tick.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.scene.tick()
    }

    /// Whether the scene is nothing but solids that have never moved.
    #[inline]
    pub fn is_all_static(&self) -> bool {
        !self.scene.has_dynamic()
    }

    /// The collider with this id, if it is in the scene and blocks the character.
    #[inline]
    pub fn platform(&self, id: ColliderId) -> Option<Platform<'a>> {
        let placed = self.scene.get(id).filter(|placed| self.cache.admits(placed))?;
        Some(Platform::new(self.scene, placed))
    }

    /// The solids near by that moved in this tick, lowest id first.
    #[inline]
    pub fn pushers(&self) -> &[ColliderId] {
        &self.cache.pushers
    }

    /// The other characters near by, lowest id first.
    #[inline]
    pub fn neighbors(&self) -> &[Neighbor] {
        &self.cache.neighbors
    }

    /// For the rest of the move, blocks the way to a neighbour with a plane that is `gap` from the
    /// capsule at `feet`. `real` is the separation from the neighbour itself.
    pub fn add_bisector(&mut self, feet: DVec3, gap: f64, real: Separation, target: Target) {
        let plane = SeparatingPlane::at_gap(real.normal, gap, feet);
        let geometry = Geometry::Bisector(plane, real);
        self.cache
            .dynamics
            .push(plane, Primitive { geometry, target, motion_type: MotionType::Moving });
        self.cache.contacts_are_at = None;
    }

    /// Visits at least each volume that the capsule could touch with its feet in `region`.
    #[inline]
    pub fn for_each_volume(&self, region: &DAabb, mut visit: impl FnMut(Platform, &Region)) {
        if self.is_all_static() || self.cache.free_of_volumes.contains(region) {
            return;
        }
        self.scene.for_each_dynamic(self.shape().bounds(region), |placed| {
            if let Some(volume) = placed.collider().region()
                && self.cache.admits(placed)
                && !self.cache.settings.ignores(placed.collider().tag)
            {
                visit(Platform::new(self.scene, placed), volume);
            }
        });
    }
}
