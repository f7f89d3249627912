//! The mover's only door to the scene. [`Collision`] answers questions about one capsule, and alone
//! knows what is cached.

mod burial;
mod burial_memory;
mod cache;
mod candidates;
mod clearing;
mod contact;
mod contact_set;
mod dense;
mod frame;
mod gather;
mod local_triangles;
mod moving_mesh;
mod nearby;
mod neighbors;
mod one_way;
mod overlap;
mod owner;
mod platform;
mod primitive;
mod rays;
mod surroundings;
mod sweep;
mod workspace;

use octostep_shapes::internal::precise::{DAabb, DHit, DRay, Separation};
use octostep_shapes::internal::with_avx2;
use octostep_spatial::internal::{Presence, SceneInternals};
use octostep_spatial::{ColliderId, Placed, Pose, Region, Role, Scene, SimdTier};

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
pub use workspace::Workspace;

use super::shape::CharacterShape;
use super::tolerance::{CONTACT_GAP, EDGE_CLEARANCE, GAP_ROUNDING};
use crate::glam::DVec3;
use crate::{Body, BodySettings, OneWay, Stance};
use gather::Need;
use nearby::Nearby;
use one_way::OneWays;
use overlap::IfBlocked;
use owner::QueryContext;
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
        &self.cache.owner.shape
    }

    #[inline]
    pub fn settings(&self) -> &BodySettings {
        &self.cache.owner.settings
    }

    /// The settings' up, if the capsule hasn't turned to it yet.
    #[inline]
    pub fn pending_up(&self) -> Option<DVec3> {
        self.cache.owner.is_tilted.then_some(self.cache.owner.up)
    }

    /// The shape that the capsule would have in another stance.
    pub fn shape_in(&self, stance: Stance) -> CharacterShape {
        CharacterShape::new(&self.cache.owner.settings, stance).with_up(self.shape().up)
    }

    /// Makes all later queries use another capsule, which is at `feet`.
    pub fn set_shape(&mut self, shape: CharacterShape, feet: DVec3) {
        self.cache.set_shape(shape);
        self.look_around(feet);
    }

    /// Makes the step one in `frame`, which may move within a `vehicle`. Call [`Self::look_around`] next.
    #[inline(always)]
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
    #[inline(always)]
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
        let (edge_clearance, simd) = (self.edge_clearance, self.simd());
        self.ensure_cached(from, from + by * share);
        let (nearby, context) = self.nearby();
        let sweep = Sweep { shape: &context.owner.shape, from, by, edge_clearance };
        with_avx2(
            simd,
            #[inline(always)]
            || sweep.first_hit(nearby, context, share),
        )
    }

    /// All that the capsule touches at `feet`. Asking again costs nothing.
    #[inline(always)]
    pub fn contacts_at(&mut self, feet: DVec3) -> &ContactSet {
        if self.cache.contacts.feet != Some(feet) {
            self.find_contacts(feet, IfBlocked::GoOn);
        }
        &self.cache.contacts
    }

    /// The same, unless the capsule is too close to something that it can't rise to rest on. The first
    /// such thing ends the search.
    #[inline(always)]
    pub fn contacts_unless_blocked(&mut self, feet: DVec3) -> Option<&ContactSet> {
        if self.cache.contacts.feet != Some(feet) {
            self.find_contacts(feet, IfBlocked::Stop);
        }
        self.cache.contacts.rise.map(|_| &self.cache.contacts)
    }

    /// Those that aren't ghosts, from the flattest to the steepest.
    pub fn sorted_contacts_at(&mut self, feet: DVec3) -> &[Contact] {
        self.contacts_at(feet);
        let Cache { owner, contacts, .. } = &mut *self.cache;
        contacts.sort(&owner.shape);
        contacts.real()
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
        let Cache { nearby, contacts, .. } = &mut *self.cache;
        let mut is_clear = true;
        nearby.for_each_list(|list| is_clear &= list.is_clear(from, to, CONTACT_GAP));
        if is_clear {
            contacts.restart_at(to);
            return true;
        }
        self.contacts_at(to).all.is_empty() && self.sweep(from, by).is_none()
    }

    /// Whether what is cached proves that a straight move comes near nothing of the static tree.
    #[inline]
    pub fn is_known_clear_of_statics(&self, from: DVec3, to: DVec3) -> bool {
        let statics = &self.cache.nearby.statics;
        statics.region.contains(&DAabb::between(from, to))
            && statics.is_clear(from, to, CONTACT_GAP)
    }

    #[inline(never)]
    fn find_contacts(&mut self, feet: DVec3, if_blocked: IfBlocked) {
        with_avx2(
            self.scene.simd(),
            #[inline(always)]
            || {
                self.ensure_cached(feet, feet);
                let Cache { owner, nearby, contacts, .. } = &mut *self.cache;
                let context = QueryContext { scene: self.scene, owner, filter: &self.filter };
                overlap::find_contacts(nearby, context, feet, if_blocked, contacts);
            },
        );
    }

    /// Visits what is within `max_gap` of the capsule at `feet`, in no set order. `visit` returns the
    /// gap that matters from then on.
    pub fn for_each_contact_within(
        &mut self,
        feet: DVec3,
        max_gap: f64,
        mut visit: impl FnMut(&CharacterShape, &Contact) -> f64,
    ) {
        self.ensure_cached(feet - (max_gap - CONTACT_GAP), feet + (max_gap - CONTACT_GAP));
        let (nearby, context) = self.nearby();
        let shape = &context.owner.shape;
        overlap::for_each_within(nearby, context, feet, max_gap, |primitive, at| {
            visit(shape, &primitive.contact(shape, feet, at)).min(max_gap)
        });
    }

    /// The contact with the least gap, if that is under `max_gap`.
    pub fn deepest_contact(&mut self, feet: DVec3, max_gap: f64) -> Option<Contact> {
        self.ensure_cached(feet, feet);
        let (nearby, context) = self.nearby();
        overlap::deepest_contact(nearby, context, feet, max_gap)
    }

    /// Whether the capsule overlaps anything at `feet`, which is one of many places to be tried on
    /// all sides of `middle`.
    pub fn overlaps_around(&mut self, middle: DVec3, feet: DVec3) -> bool {
        let reach = (feet - middle).abs().max_element() + CONTACT_GAP;
        self.ensure_cached(middle - reach, middle + reach);
        let ((nearby, context), mut overlaps) = (self.nearby(), false);
        overlap::for_each_within(nearby, context, feet, -GAP_ROUNDING, |_, _| {
            overlaps = true;
            f64::NEG_INFINITY
        });
        overlaps
    }

    /// Whether the capsule's centre would pass through a surface between two places. Still surfaces
    /// that start within `exempt_within` of the centre don't count.
    pub fn center_crosses(&mut self, from: DVec3, to: DVec3, exempt_within: f64) -> bool {
        self.ensure_cached(from, to);
        let (nearby, context) = self.nearby();
        rays::crosses(nearby, context, context.owner.shape.center(from), to - from, exempt_within)
    }

    /// The first solid that a short ray meets, from inside or beside the capsule at `feet`.
    pub fn cast_ray(&mut self, feet: DVec3, ray: &DRay) -> Option<DHit> {
        self.ensure_cached_along(feet, ray);
        let (nearby, context) = self.nearby();
        rays::cast_ray(nearby, context, ray)
    }

    /// Whether such a ray meets any solid.
    pub fn blocks_ray(&mut self, feet: DVec3, ray: &DRay) -> bool {
        self.ensure_cached_along(feet, ray);
        let Cache { owner, nearby, last_ray_blocker, .. } = &mut *self.cache;
        let context = QueryContext { scene: self.scene, owner, filter: &self.filter };
        rays::blocks_ray(nearby, context, ray, last_ray_blocker)
    }

    #[inline(always)]
    fn ensure_cached_along(&mut self, feet: DVec3, ray: &DRay) {
        let (start, end) = (ray.origin, ray.origin + ray.direction * ray.length);
        let extent = self.shape().extent;
        // The feet need go only so far that the capsule's box holds the ray.
        self.ensure_cached(
            feet.min(start.min(end) - extent.min),
            feet.max(start.max(end) - extent.max),
        );
    }

    /// Makes sure of having all that the capsule could touch on its way from `from` to `to`.
    #[inline(always)]
    fn ensure_cached(&mut self, from: DVec3, to: DVec3) {
        let Cache { owner, nearby, surroundings, has_dynamic, .. } = &mut *self.cache;
        let context = QueryContext { scene: self.scene, owner, filter: &self.filter };
        let region = DAabb::between(from, to);
        if !nearby.statics.region.contains(&region)
            | (*has_dynamic && !nearby.has_dynamics_in(&region))
        {
            let need = Need { region, feet: from, displacement: self.displacement };
            nearby.gather(context, &need, has_dynamic.then_some(surroundings));
        }
    }

    #[inline(always)]
    fn nearby(&mut self) -> (&mut Nearby, QueryContext<'_>) {
        let Cache { owner, nearby, .. } = &mut *self.cache;
        (nearby, QueryContext { scene: self.scene, owner, filter: &self.filter })
    }

    #[inline(always)]
    pub fn simd(&self) -> SimdTier {
        self.scene.simd()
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

    /// Whether the scene has any character.
    #[inline(always)]
    pub fn has_characters(&self) -> bool {
        self.scene.has_characters()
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
        let Cache { owner, burial: memory, .. } = &mut *self.cache;
        memory.begin(&Burial::new(self.scene, &owner.settings, &owner.shape, body), feet)
    }

    /// Says whether the rest of this step can be relied on to leave the character unburied.
    #[inline(always)]
    pub fn set_unburied(&mut self, is_clear: bool) {
        self.cache.burial.is_clear = is_clear;
    }

    /// The heightfield that `body` has gone under, now that its step has ended at `feet`.
    #[inline(always)]
    pub fn terrain_gone_under(&mut self, body: &Body, feet: DVec3) -> Option<ColliderId> {
        let Cache { owner, nearby, burial: memory, .. } = &mut *self.cache;
        let burial = Burial::new(self.scene, &owner.settings, &owner.shape, body);
        memory.end(&burial, feet, nearby.terrain)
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
        self.scene.for_each_static(bounds, |placed| is_near |= self.cache.owner.admits(placed));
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
        let placed = self.scene.get(id).filter(|placed| self.cache.owner.admits(placed))?;
        Some(Platform::new(self.scene, placed))
    }

    /// The pose of a collider that has never moved, if it is in the scene and blocks the character.
    #[inline(always)]
    pub fn static_pose(&mut self, id: ColliderId) -> Option<Pose> {
        self.cache.static_pose(self.scene, id)
    }

    /// The pose of a collider that the character touches.
    #[inline(always)]
    pub fn pose_of(&mut self, id: ColliderId) -> Pose {
        self.static_pose(id).or_else(|| self.scene.get(id).map(Placed::pose)).unwrap_or_default()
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

    /// What others see of the character, if it is published.
    #[inline]
    pub fn own_presence(&self) -> Option<Presence> {
        let look_up = || Some(*Platform::get(self.scene, self.cache.owner.collider?)?.presence());
        self.surroundings().own.or_else(look_up)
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
        let Cache { owner, nearby, contacts, .. } = &mut *self.cache;
        nearby.dynamics.push(primitive, &Separation { gap, ..real }, &owner.shape, feet);
        // Most neighbours are too far off to change what the capsule touches here.
        contacts.feet.take_if(|known| *known != feet || gap < CONTACT_GAP + GAP_ROUNDING);
    }

    /// Whether the capsule is known to touch no volume on a `path`.
    #[inline(always)]
    pub fn is_known_clear_of_volumes(&self, path: &[DVec3]) -> bool {
        let free = &self.surroundings().free_of_volumes;
        path.iter().all(|&feet| free.contains(&DAabb { min: feet, max: feet }))
    }

    /// Visits at least each volume that the capsule could touch with its feet in `region`.
    #[inline]
    pub fn for_each_volume(&self, region: &DAabb, mut visit: impl FnMut(Platform, &Region)) {
        if self.surroundings().free_of_volumes.contains(region) {
            return;
        }
        self.scene.for_each_dynamic(self.shape().bounds(region), |placed| {
            if let Some(volume) = placed.collider().region()
                && self.cache.owner.admits(placed)
                && !self.cache.owner.settings.ignores(placed.collider().tag)
            {
                visit(Platform::new(self.scene, placed), volume);
            }
        });
    }
}
