//! What is known of a character's surroundings, kept from one query and one tick to the next.
//!
//! What is cached, and when it was gathered, changes the cost of a step but never its result.

use octostep_shapes::internal::precise::DAabb;
use octostep_shapes::internal::prefetch;
use octostep_spatial::internal::{Journal, PlacedInternals, Revision, SceneInternals};
use octostep_spatial::{Aabb, ColliderId, Placed, Pose, Role, Scene};

use super::burial_memory::BurialMemory;
use super::clearing::Clearing;
use super::contact_set::ContactSet;
use super::nearby::Nearby;
use super::neighbors::NeighborSearch;
use super::owner::Owner;
use super::platform::Platform;
use super::primitive::Primitive;
use super::surroundings::Surroundings;
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::SKIN;
use crate::{Body, BodySettings, Footing, SettingsError};

/// All that a [`Collision`](super::Collision) keeps between ticks.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    pub(super) owner: Owner,
    pub(super) nearby: Nearby,
    /// The answer to the last query for contacts. A tick usually starts where the last one ended.
    pub(super) contacts: ContactSet,
    /// The revision of the static tree that all this is true of.
    statics_seen: Revision,
    /// The same for the dynamic tree.
    dynamics_seen: Revision,
    /// Whether the scene has more than lone, still solids.
    pub(super) has_dynamic: bool,
    /// Whether a step has looked around since the surroundings were last emptied.
    pub(super) has_looked_around: bool,
    /// The collider whose pose was last asked for, and that pose if it is static. It is usually the ground.
    static_pose: Option<(ColliderId, Option<Pose>)>,
    /// The index of the static primitive that last blocked a ray. It is only a hint.
    pub(super) last_ray_blocker: usize,
    clearing: Clearing,
    /// Found afresh in each tick.
    pub(super) surroundings: Box<Surroundings>,
    pub(super) burial: BurialMemory,
}

impl Cache {
    /// Makes this the cache of a character with these settings, and returns their unit up.
    ///
    /// Settings are validated only when they change. If they are refused, so is the change.
    #[inline]
    pub fn adopt(&mut self, settings: &BodySettings) -> Result<DVec3, SettingsError> {
        if !self.owner.settings.is_same_as(settings) {
            self.replace_settings(settings)?;
        }
        Ok(self.owner.up)
    }

    /// Starts loading what the next step is likely to read.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self.contacts.all.as_ptr(), 2);
        self.nearby.statics.prefetch();
    }

    #[cold]
    fn replace_settings(&mut self, settings: &BodySettings) -> Result<(), SettingsError> {
        settings.validate()?;
        self.owner.settings.clone_from(settings);
        let shape = CharacterShape::new(settings, self.owner.shape.stance);
        self.owner.up = shape.up;
        self.set_shape(shape);
        Ok(())
    }

    /// Gives the shape the stance and the up that `body` has before its move. One that has just been
    /// placed starts with nothing cached.
    #[inline(always)]
    pub(super) fn fit_to(&mut self, body: &Body) {
        let owner = &mut self.owner;
        // The body's up is rounded, so it stands for the settings' own whenever it can.
        let is_placed = matches!(body.footing, Footing::Placed);
        let is_upright = body.up == owner.up.as_vec3() || is_placed;
        if is_placed
            || !is_upright
            || owner.is_tilted
            || owner.shape.stance != body.stance
            || owner.collider != body.collider
        {
            let up = if is_upright { owner.up } else { body.up.as_dvec3().normalize() };
            owner.collider = body.collider;
            let shape = CharacterShape::new(&owner.settings, body.stance).with_up(up);
            self.set_shape(shape);
        }
    }

    #[cold]
    pub(super) fn set_shape(&mut self, shape: CharacterShape) {
        (self.owner.shape, self.owner.is_tilted) = (shape, shape.up != self.owner.up);
        self.nearby.clear();
        (self.contacts.feet, self.static_pose, self.clearing, self.burial) = Default::default();
    }

    /// The primitives that it lists.
    pub fn primitives(&self) -> impl Iterator<Item = Primitive> {
        self.nearby.lists().flat_map(|list| list.iter())
    }

    /// Drops what the scene's changes have put out of date. Call it at the start of a step.
    #[inline(always)]
    pub(super) fn refresh(&mut self, scene: &Scene) {
        if self.statics_seen != scene.journals().statics.latest() {
            self.catch_up_with_statics(scene);
        }
        self.has_dynamic = scene.has_dynamic() | scene.has_attachments();
        if self.has_dynamic | self.has_looked_around {
            self.catch_up_with_dynamics(scene);
        }
    }

    #[inline(never)]
    fn catch_up_with_statics(&mut self, scene: &Scene) {
        let journal = &scene.journals().statics;
        let since = std::mem::replace(&mut self.statics_seen, journal.latest());
        let region = self.nearby.statics.region;
        if region.is_empty() || !journal.is_unchanged(since, &self.owner.shape.bounds(&region)) {
            self.nearby.clear_statics();
        }
        self.check_contacts(journal, since, self.nearby.statics.region);
        self.static_pose = None;
    }

    #[inline(always)]
    fn catch_up_with_dynamics(&mut self, scene: &Scene) {
        let journal = &scene.journals().dynamics;
        if self.dynamics_seen != journal.latest() {
            let since = std::mem::replace(&mut self.dynamics_seen, journal.latest());
            self.clearing.check(scene, since);
            self.check_contacts(journal, since, self.clearing.region);
        }
        if !self.has_dynamic {
            self.forget_dynamics();
            self.surroundings.forget();
            self.has_looked_around = false;
        }
    }

    /// Drops the contacts if `journal` has a change near them. It has none in the region `unchanged`.
    #[inline(always)]
    fn check_contacts(&mut self, journal: &Journal, since: Revision, unchanged: DAabb) {
        let Some(feet) = self.contacts.feet else { return };
        let place = DAabb { min: feet, max: feet };
        if !unchanged.contains(&place)
            && !journal.is_unchanged(since, &self.owner.shape.bounds(&place))
        {
            self.contacts.feet = None;
        }
    }

    #[inline(always)]
    fn forget_dynamics(&mut self) {
        if self.nearby.has_one_ways | self.contacts.has_characters {
            self.contacts.feet = None;
        }
        self.nearby.clear_dynamics();
    }

    /// The pose of a collider of the static tree that the owner meets.
    #[inline(always)]
    pub(super) fn static_pose(&mut self, scene: &Scene, id: ColliderId) -> Option<Pose> {
        match self.static_pose {
            Some((known, pose)) if known == id => pose,
            _ => self.look_up_static_pose(scene, id),
        }
    }

    #[inline(never)]
    fn look_up_static_pose(&mut self, scene: &Scene, id: ColliderId) -> Option<Pose> {
        let placed = scene.get(id).filter(|it| it.is_static() && self.owner.admits(it));
        self.static_pose.insert((id, placed.map(Placed::pose))).1
    }

    /// Finds the dynamic colliders and the characters that could bear on a move by `displacement`
    /// from `feet`.
    #[inline(always)]
    pub(super) fn look_around(&mut self, scene: &Scene, feet: DVec3, displacement: DVec3) {
        // Twice as far as the move can go, because a neighbour may have half of any gap. Neighbours
        // in the same frame are still back where the frame was.
        let shape = &self.owner.shape;
        let steps = shape.up.abs() * shape.step_reach();
        let reach = (steps + displacement.length() + 2.0 * SKIN) * 2.0;
        let region = DAabb::between(feet, feet - self.surroundings.frame.carry).expanded(reach);
        self.has_looked_around = true;
        self.forget_dynamics();
        if self.clearing.region.contains(&region) {
            self.surroundings.restart(&self.clearing.region);
            self.nearby.dynamics.region = self.clearing.region;
        } else {
            self.search_dynamic_tree(scene, feet, region);
        }
        if scene.has_characters() {
            self.find_neighbors(scene, feet, self.owner.shape.bounds(&region));
        }
    }

    #[inline(never)]
    fn search_dynamic_tree(&mut self, scene: &Scene, feet: DVec3, region: DAabb) {
        let Self { owner, nearby, surroundings: around, contacts, .. } = self;
        around.restart(&region);
        nearby.dynamics.region = region;
        let mut is_clear = true;
        scene.for_each_dynamic(owner.shape.bounds(&region), |placed| {
            if !owner.admits(placed) {
                return;
            }
            is_clear = false;
            let solid = Platform::new(scene, placed);
            match solid.role() {
                Role::Solid => nearby.add_dynamic(owner, placed, around.add_solid(solid), &region),
                Role::OneWay => {
                    around.add_solid(solid);
                    around.one_ways.is_passing |=
                        around.lower_cap(&owner.shape, solid).is_in(placed);
                    nearby.has_one_ways = true;
                }
                _ => around.free_of_volumes = DAabb::EMPTY,
            }
        });
        around.pushers.sort_unstable();
        nearby.dynamics.find_planes(&owner.shape, feet, scene.simd());
        // What blocks of one one-way collider depends on all the others, so a query gathers them later.
        if nearby.has_one_ways {
            (nearby.dynamics.region, contacts.feet) = (DAabb::EMPTY, None);
        }
        if is_clear {
            self.clearing.try_around(scene, &self.owner, region);
        }
    }

    #[inline(never)]
    fn find_neighbors(&mut self, scene: &Scene, feet: DVec3, bounds: Aabb) {
        let Owner { settings, shape, collider, .. } = &self.owner;
        let Surroundings { frame, neighbors, own, .. } = &mut *self.surroundings;
        let search =
            NeighborSearch { scene, shape, settings, own_collider: *collider, frame, feet };
        *own = search.run(bounds, neighbors).copied();
    }
}
