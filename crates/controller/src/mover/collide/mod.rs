//! The mover's only door to the scene. [`Collision`] answers questions about one capsule, and alone
//! knows what is cached.

mod burial;
mod burial_memory;
mod cache;
mod candidates;
mod contact;
mod contact_set;
mod frame;
mod neighbors;
mod one_way;
mod overlap;
mod platform;
mod primitive;
mod surroundings;
mod sweep;

use octostep_shapes::internal::precise::{
    self, Convex, DAabb, DHit, DRay, QueryShape, Segment, Separation,
};
use octostep_spatial::internal::SceneInternals;
use octostep_spatial::{ColliderId, Placed, Region, Role, Scene, StartOverlap, Target};

pub use burial::Burial;
pub use cache::Cache;
pub use contact::{Contact, ContactKind};
pub use contact_set::ContactSet;
pub use frame::Frame;
pub use neighbors::Neighbor;
pub use platform::Platform;
pub use primitive::QueryFilter;
pub use surroundings::Surroundings;
pub use sweep::SweepHit;

use super::shape::CharacterShape;
use super::tolerance::{CONTACT_GAP, EDGE_CLEARANCE, GAP_ROUNDING, SKIN, SWEEP_TOLERANCE};
use crate::glam::DVec3;
use crate::{Body, BodySettings, Ground, OneWay, Stance};
use one_way::OneWays;
use overlap::{add_any_contacts, add_contacts, for_each_within};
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
    filter: QueryFilter,
}

impl<'a> Collision<'a> {
    /// For a move of `body`, whose settings `cache` has [adopted](Cache::adopt).
    #[inline(always)]
    pub fn new(scene: &'a Scene, cache: &'a mut Cache, body: &Body, displacement: DVec3) -> Self {
        cache.fit_to(body);
        cache.refresh(scene);
        let (edge_clearance, filter) = (EDGE_CLEARANCE, QueryFilter::All);
        Self { scene, cache, displacement, edge_clearance, filter }
    }

    /// Runs `queries` on only what `filter` admits.
    pub fn only<T>(&mut self, filter: QueryFilter, queries: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.filter, filter);
        // Contacts that were found through another filter are no answer.
        self.cache.contacts.feet = None;
        let result = queries(self);
        (self.filter, self.cache.contacts.feet) = (outer, None);
        result
    }

    #[inline(always)]
    pub fn shape(&self) -> &CharacterShape {
        &self.cache.shape
    }

    #[inline]
    pub fn settings(&self) -> &BodySettings {
        &self.cache.settings
    }

    /// The settings' up, if the capsule hasn't turned to it yet.
    #[inline]
    pub fn pending_up(&self) -> Option<DVec3> {
        self.cache.is_tilted.then_some(self.cache.up)
    }

    /// The shape that the capsule would have in another stance.
    pub fn shape_in(&self, stance: Stance) -> CharacterShape {
        CharacterShape::new(&self.cache.settings, stance).with_up(self.shape().up)
    }

    /// Makes all later queries use another capsule, which is at `feet`.
    pub fn set_shape(&mut self, shape: CharacterShape, feet: DVec3) {
        self.cache.set_shape(shape);
        self.look_around(feet);
    }

    /// Makes the step one in `frame`, which may move within a `vehicle`. Call [`Self::look_around`] next.
    pub fn enter(&mut self, frame: Frame, vehicle: Option<Frame>) {
        (self.cache.surroundings.frame, self.cache.surroundings.vehicle) = (frame, vehicle);
    }

    /// Sets the step's rule for one-way colliders. Call it before [`Self::look_around`].
    pub fn treat_one_ways(&mut self, request: OneWay, body: &Body) {
        let ground = body.ground().map(|ground| ground.target.collider);
        self.cache.surroundings.one_ways = OneWays { request, ground, is_passing: false };
    }

    /// Has searches allow for a move by `displacement`. Says whether that is longer than they did.
    pub fn expect_move(&mut self, displacement: DVec3) -> bool {
        let is_longer = displacement.length_squared() > self.displacement.length_squared();
        if is_longer {
            self.displacement = displacement;
        }
        is_longer
    }

    /// Finds the pushers, neighbours and volumes that could bear on the move from `feet`.
    pub fn look_around(&mut self, feet: DVec3) {
        self.cache.look_around(self.scene, feet, self.displacement);
    }

    /// Lets sweeps pass edges as closely as `gap`. Otherwise a capsule in a slot with no room for
    /// its skin would be stopped by every seam.
    #[inline]
    pub fn allow_gap(&mut self, gap: f64) {
        self.edge_clearance = EDGE_CLEARANCE.min(gap - GAP_ROUNDING / 2.0);
    }

    /// Where a straight move is first stopped, with the skin left between.
    #[inline]
    pub fn sweep(&mut self, from: DVec3, by: DVec3) -> Option<SweepHit> {
        // A long sweep is mostly stopped early, as one down to the ground is. Trying its start alone
        // first spares gathering and measuring all that lies beyond.
        let near = self.shape().radius / 2.0;
        if by.length_squared() > 4.0 * near * near {
            let share = near / by.length();
            if let Some(hit) = self.sweep_share(from, by, share).filter(|hit| hit.fraction < share)
            {
                return Some(hit);
            }
        }
        self.sweep_share(from, by, 1.0)
    }

    /// The first hit among at least all that the first `share` of the move comes near.
    #[inline(never)]
    fn sweep_share(&mut self, from: DVec3, by: DVec3, share: f64) -> Option<SweepHit> {
        self.ensure_cached(from, from + by * share);
        let Cache { shape, statics, dynamics, .. } = &mut *self.cache;
        Sweep { shape, from, by, edge_clearance: self.edge_clearance }.first_hit(
            [statics, dynamics],
            share,
            self.filter,
        )
    }

    /// All that the capsule touches at `feet`. Asking again costs nothing.
    #[inline(always)]
    pub fn contacts_at(&mut self, feet: DVec3) -> &ContactSet {
        if self.cache.contacts.feet != Some(feet) {
            self.find_contacts(feet);
        }
        &self.cache.contacts
    }

    /// The same contacts, from the flattest to the steepest.
    pub fn sorted_contacts_at(&mut self, feet: DVec3) -> &[Contact] {
        self.contacts_at(feet);
        let Cache { shape, contacts, .. } = &mut *self.cache;
        contacts.all.sort_unstable_by(|a, b| a.compare_flatness(b, shape));
        &contacts.all
    }

    /// The contacts that were last asked for, again. This lets the shape be read beside them.
    #[inline(always)]
    pub fn last_contacts(&self) -> &ContactSet {
        &self.cache.contacts
    }

    /// Whether a straight move touches nothing on its way or at its end.
    #[inline(always)]
    pub fn is_open(&mut self, from: DVec3, by: DVec3) -> bool {
        let to = from + by;
        self.ensure_cached(from, to);
        let Cache { statics, dynamics, contacts, .. } = &mut *self.cache;
        if statics.is_clear(from, to, CONTACT_GAP) && dynamics.is_clear(from, to, CONTACT_GAP) {
            contacts.restart_at(to);
            return true;
        }
        self.contacts_at(to).all.is_empty() && self.sweep(from, by).is_none()
    }

    #[inline(never)]
    fn find_contacts(&mut self, feet: DVec3) {
        self.ensure_cached(feet, feet);
        let Cache { shape, statics, dynamics, contacts, .. } = &mut *self.cache;
        contacts.restart_at(feet);
        if matches!(self.filter, QueryFilter::All) && dynamics.primitives.is_empty() {
            return add_contacts(statics, QueryFilter::All, shape, feet, contacts);
        }
        add_any_contacts([statics, dynamics], self.filter, shape, feet, contacts);
    }

    /// Visits all that is within `max_gap` of the capsule at `feet`, in no set order.
    pub fn for_each_contact_within(
        &mut self,
        feet: DVec3,
        max_gap: f64,
        mut visit: impl FnMut(&CharacterShape, &Contact),
    ) {
        self.ensure_cached(feet - (max_gap - CONTACT_GAP), feet + (max_gap - CONTACT_GAP));
        let Cache { shape, statics, dynamics, .. } = &mut *self.cache;
        for_each_within([statics, dynamics], self.filter, shape, feet, max_gap, |primitive, at| {
            visit(shape, &primitive.contact(shape, feet, at));
        });
    }

    /// The contact with the least gap, if that is under `max_gap`.
    pub fn deepest_contact(&mut self, feet: DVec3, max_gap: f64) -> Option<Contact> {
        self.ensure_cached(feet, feet);
        let Cache { shape, statics, dynamics, .. } = &mut *self.cache;
        let mut deepest = None::<(Separation, Primitive)>;
        for_each_within([statics, dynamics], self.filter, shape, feet, max_gap, |primitive, at| {
            let is_deeper = |(rival, other): &(Separation, Primitive)| {
                (at.gap, primitive.target) < (rival.gap, other.target)
            };
            if deepest.as_ref().is_none_or(is_deeper) {
                deepest = Some((*at, *primitive));
            }
        });
        let (mut at, primitive) = deepest?;
        // An axis that pierces a triangle has no nearest point, and its shortest way out may be
        // through the floor. The side that the centre is on is the safe one.
        if at.gap < SWEEP_TOLERANCE - shape.radius
            && let Some(face) = primitive.face_plane(shape, feet)
        {
            (at.normal, at.gap) = face;
        }
        Some(primitive.contact(shape, feet, &at))
    }

    /// Whether the capsule's centre would pass through a surface between two places. Still surfaces
    /// that start within `exempt_within` of the centre don't count.
    pub fn center_crosses(&mut self, from: DVec3, to: DVec3, exempt_within: f64) -> bool {
        self.ensure_cached(from, to);
        let center = self.shape().center(from);
        let center = Segment::between(center, center);
        // A small sphere and not a ray, which could slip through the crack at a T-junction.
        let sphere = QueryShape::Capsule { axis: center, radius: SKIN };
        let sweep = precise::Sweep::new(sphere, to - from, StartOverlap::IgnoreIfLeaving);
        self.cache.primitives().filter(|primitive| self.filter.admits(primitive)).any(|primitive| {
            let Some(solid) = primitive.solid() else { return false };
            let exempt_within =
                if primitive.motion_type == MotionType::Pusher { 0.0 } else { exempt_within };
            sweep.hit(solid, sweep.length).is_some()
                && solid.separation(&center).gap >= exempt_within.max(SWEEP_TOLERANCE)
        })
    }

    /// The first solid that a short ray meets, from inside or beside the capsule at `feet`.
    pub fn cast_ray(&mut self, feet: DVec3, ray: &DRay) -> Option<DHit> {
        let mut first = None::<(DHit, Target)>;
        self.for_each_solid_along(feet, ray, |_, solid, target| {
            if let Some(hit) = ray.hit(solid, ray.length)
                && first
                    .is_none_or(|(rival, other)| (hit.distance, *target) < (rival.distance, other))
            {
                first = Some((hit, *target));
            }
        });
        first.map(|(hit, _)| hit)
    }

    /// Whether such a ray meets any solid.
    pub fn blocks_ray(&mut self, feet: DVec3, ray: &DRay) -> bool {
        // A wall is probed in every tick that it is pressed against, so try the last blocker first.
        let last = self.cache.statics.primitives.get(self.cache.last_ray_blocker);
        if last
            .filter(|last| self.filter.admits(last))
            .and_then(Primitive::solid)
            .is_some_and(|solid| ray.hits(solid))
        {
            return true;
        }
        let mut blocker = None;
        self.for_each_solid_along(feet, ray, |index, solid, _| {
            if blocker.is_none() && ray.hits(solid) {
                blocker = Some(index);
            }
        });
        blocker.inspect(|&index| self.cache.last_ray_blocker = index).is_some()
    }

    #[inline(always)]
    fn for_each_solid_along(
        &mut self,
        feet: DVec3,
        ray: &DRay,
        mut visit: impl FnMut(usize, &Convex, &Target),
    ) {
        let (start, end) = (ray.origin, ray.origin + ray.direction * ray.length);
        let extent = self.shape().extent;
        // The feet need go only so far that the capsule's box holds the ray.
        self.ensure_cached(
            feet.min(start.min(end) - extent.min),
            feet.max(start.max(end) - extent.max),
        );
        let Cache { shape, statics, dynamics, .. } = &mut *self.cache;
        for list in [statics, dynamics] {
            list.for_each_on_segment(start, end, shape, |list, index| {
                let primitive = &list.primitives[index];
                if let Some(solid) = primitive.solid().filter(|_| self.filter.admits(primitive)) {
                    visit(index, solid, &primitive.target);
                }
            });
        }
    }

    #[inline(always)]
    fn ensure_cached(&mut self, from: DVec3, to: DVec3) {
        self.cache.ensure_cached(self.scene, from, to, self.displacement, self.filter);
    }

    /// The scene's tick.
    #[inline]
    pub fn tick(&self) -> u64 {
        self.scene.tick()
    }

    /// The length of that tick, which is the same for every character.
    #[inline]
    pub fn tick_length(&self) -> f64 {
        self.scene.dt().into()
    }

    /// Whether the scene is nothing but solids that have never moved.
    #[inline(always)]
    pub fn is_all_static(&self) -> bool {
        !self.cache.has_dynamic
    }

    /// Whether any collider could bury a character.
    #[inline(always)]
    pub fn has_insides(&self) -> bool {
        !self.scene.census().is_empty()
    }

    /// The solids that could bury `body`.
    pub fn burial<'b>(&'b self, body: &'b Body) -> Burial<'b> {
        Burial::new(self.scene, self.settings(), self.shape(), body)
    }

    /// Whether earlier steps prove that `body` isn't buried at `feet`. Ask at the start of each.
    #[inline(always)]
    pub fn is_known_unburied(&mut self, body: &Body, feet: DVec3) -> bool {
        let Cache { settings, shape, burial: memory, .. } = &mut *self.cache;
        memory.begin(&Burial::new(self.scene, settings, shape, body), feet)
    }

    /// Says whether the rest of this step can be relied on to leave the character unburied.
    #[inline(always)]
    pub fn set_unburied(&mut self, is_clear: bool) {
        self.cache.burial.is_clear = is_clear;
    }

    /// The heightfield that `body` has gone under, now that its step has ended at `feet`.
    #[inline(always)]
    pub fn terrain_gone_under(&mut self, body: &Body, feet: DVec3) -> Option<ColliderId> {
        let Cache { settings, shape, burial: memory, .. } = &mut *self.cache;
        memory.end(&Burial::new(self.scene, settings, shape, body), feet)
    }

    /// Whether `solid` moves into the character, or its carrier takes the character through that.
    pub fn is_pusher(&self, solid: &Placed) -> bool {
        let (solid, frame) = (Platform::new(self.scene, solid), self.frame());
        self.surroundings().motion_type(solid) == MotionType::Pusher
            && (frame.is_held || solid.has_moved_since(frame.last_step))
    }

    /// Whether any static collider is within a step of the capsule at `feet`, by its box.
    pub fn is_near_static(&self, feet: DVec3) -> bool {
        let region = DAabb::between(feet, feet + self.displacement);
        let bounds = self.shape().bounds(&region.expanded(DVec3::splat(self.shape().step_reach())));
        let mut is_near = false;
        self.scene.for_each_static(bounds, |placed| is_near |= self.cache.admits(placed));
        is_near
    }

    /// Whether any solid that is still in the frame is within `reach` of the capsule, by its box.
    pub fn is_near_frame(&self, feet: DVec3, reach: f64) -> bool {
        let bounds = self.shape().bounds(&DAabb::between(feet, feet).expanded(DVec3::splat(reach)));
        let mut is_near = false;
        self.scene.for_each_dynamic(bounds, |placed| {
            is_near = is_near
                || matches!(placed.collider().role(), Role::Solid | Role::OneWay)
                    && self.frame().holds(Platform::new(self.scene, placed));
        });
        is_near
    }

    /// The collider with this id, if it is in the scene and blocks the character.
    #[inline]
    pub fn platform(&self, id: ColliderId) -> Option<Platform<'a>> {
        let placed = self.scene.get(id).filter(|placed| self.cache.admits(placed))?;
        Some(Platform::new(self.scene, placed))
    }

    /// A contact as the body keeps it, with the pose that its collider has now.
    #[inline(always)]
    pub fn ground(&self, contact: &Contact) -> Ground {
        let Contact { point, normal, face_normal, target, .. } = *contact;
        let pose = match self.cache.static_pose {
            Some((id, pose)) if id == target.collider => pose,
            _ => self.scene.get(target.collider).map(Placed::pose).unwrap_or_default(),
        };
        Ground::new(point.as_vec3(), normal.as_vec3(), face_normal.as_vec3(), target, pose)
    }

    /// What the last [look around](Self::look_around) found.
    #[inline(always)]
    pub fn surroundings(&self) -> &Surroundings {
        &self.cache.surroundings
    }

    #[inline(always)]
    pub fn frame(&self) -> &Frame {
        &self.cache.surroundings.frame
    }

    /// What a collider is attached to, at the top.
    #[inline]
    pub fn vehicle_of(&self, id: ColliderId) -> Option<Platform<'a>> {
        let above = std::iter::successors(self.scene.parent(id), |&id| self.scene.parent(id));
        Platform::get(self.scene, above.last()?)
    }

    /// The character's own collider, as others see it.
    pub fn own(&self) -> Option<Platform<'a>> {
        Platform::get(self.scene, self.cache.own_collider?)
    }

    /// How fast a collider moves beside the capsule at `feet`, relative to the frame. That leaves
    /// out its conveyor belt, and for a character it includes its own walk.
    pub fn velocity_of(&self, platform: Platform, feet: DVec3) -> DVec3 {
        let cap = self.shape().cap(feet);
        if platform.role() != Role::Character {
            return self.frame().velocity_of(platform, cap);
        }
        let carried = self.frame().velocity_of(platform.carrier().unwrap_or(platform), cap);
        carried + platform.presence().velocity.as_dvec3()
    }

    /// For the rest of the move, blocks the way to a neighbour with a plane that is `gap` from the
    /// capsule at `feet`. `real` is the separation from the neighbour itself.
    pub fn add_bisector(&mut self, feet: DVec3, gap: f64, real: Separation, neighbor: usize) {
        let Neighbor { axis, radius, target, .. } = self.surroundings().neighbors[neighbor];
        let offset = real.normal.dot(feet) - gap;
        let geometry = Geometry::Bisector { real, offset, axis, radius };
        let primitive = Primitive { geometry, target, motion_type: MotionType::Pusher };
        self.cache.dynamics.push(primitive, &Separation { gap, ..real }, feet);
        self.cache.contacts.feet = None;
    }

    /// Visits at least each volume that the capsule could touch with its feet in `region`.
    #[inline]
    pub fn for_each_volume(&self, region: &DAabb, mut visit: impl FnMut(Platform, &Region)) {
        if self.surroundings().free_of_volumes.contains(region) {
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
