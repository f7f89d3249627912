//! The primitives near a character, kept from one query and one tick to the next.
//!
//! What is cached, and when it was gathered, changes the cost of a step but never its result.

use octostep_shapes::internal::precise::DAabb;
use octostep_shapes::internal::prefetch;
use octostep_spatial::internal::{Inside, PlacedInternals, SceneInternals};
use octostep_spatial::{ColliderId, Placed, Pose, Role, Scene};

use super::burial_memory::BurialMemory;
use super::candidates::Candidates;
use super::contact_set::ContactSet;
use super::neighbors::NeighborSearch;
use super::platform::Platform;
use super::primitive::{Geometry, MotionType, Primitive, QueryFilter};
use super::surroundings::Surroundings;
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::SKIN;
use crate::{Body, BodySettings, Footing, OneWay, SettingsError, Stance};

/// Metres that a gather of static primitives reaches beyond what is needed, so that it lasts some ticks.
const MARGIN: f64 = 0.2;
/// It also reaches this many moves ahead,
const MOVES_AHEAD: f64 = 20.0;
/// but no further than this many metres.
const MAX_AHEAD: f64 = 1.6;
/// All three are scaled by a reach within these limits. It grows after a gather of fewer primitives
/// than the usual count, and shrinks after one of more.
const MIN_REACH: f64 = 0.7;
const MAX_REACH: f64 = 2.5;
const USUAL_COUNT: f64 = 8.0;

/// All that a [`Collision`](super::Collision) keeps between ticks.
#[derive(Clone, Debug)]
pub struct Cache {
    // Whose surroundings these are. When any of it changes, the rest is dropped.
    pub(super) settings: BodySettings,
    /// The settings' up, as a unit vector.
    pub(super) up: DVec3,
    pub(super) own_collider: Option<ColliderId>,
    pub(super) shape: CharacterShape,
    /// Whether the shape's up differs from the settings'.
    pub(super) is_tilted: bool,
    static_revision: u64,
    /// Whether the scene has a dynamic tree.
    pub(super) has_dynamic: bool,
    pub(super) burial: BurialMemory,

    /// From the static tree, and kept from tick to tick.
    pub(super) statics: Candidates,
    /// The scale of the next gather's margins.
    reach: f64,
    /// The last collider gathered from it, and its pose. In most levels that is the ground.
    pub(super) static_pose: Option<(ColliderId, Pose)>,
    /// The index of the primitive that last blocked a ray. It is only a hint.
    pub(super) last_ray_blocker: usize,
    /// From the dynamic tree, and found afresh in each tick, as are the surroundings.
    pub(super) dynamics: Candidates,
    pub(super) surroundings: Box<Surroundings>,

    /// The answer to the last query for contacts. A tick usually starts where the last one ended.
    pub(super) contacts: ContactSet,
}

impl Cache {
    /// Makes this the cache of a character with these settings, and returns their unit up.
    ///
    /// Settings are validated only when they change. If they are refused, so is the change.
    #[inline]
    pub fn adopt(&mut self, settings: &BodySettings) -> Result<DVec3, SettingsError> {
        if !self.settings.is_same_as(settings) {
            self.replace_settings(settings)?;
        }
        Ok(self.up)
    }

    /// Starts loading what the next step is likely to read.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self.contacts.all.as_ptr(), 2);
        self.statics.prefetch();
    }

    #[cold]
    fn replace_settings(&mut self, settings: &BodySettings) -> Result<(), SettingsError> {
        settings.validate()?;
        self.settings.clone_from(settings);
        let shape = CharacterShape::new(settings, self.shape.stance);
        self.up = shape.up;
        self.set_shape(shape);
        Ok(())
    }

    /// Gives the shape the stance and the up that `body` has before its move. One that has just been
    /// placed starts with nothing cached.
    #[inline(always)]
    pub(super) fn fit_to(&mut self, body: &Body) {
        // The body's up is rounded, so it stands for the settings' own whenever it can.
        let is_placed = matches!(body.footing, Footing::Placed);
        let is_upright = body.up == self.up.as_vec3() || is_placed;
        if is_placed
            || !is_upright
            || self.is_tilted
            || self.shape.stance != body.stance
            || self.own_collider != body.collider
        {
            let up = if is_upright { self.up } else { body.up.as_dvec3().normalize() };
            self.own_collider = body.collider;
            self.set_shape(CharacterShape::new(&self.settings, body.stance).with_up(up));
        }
    }

    #[cold]
    pub(super) fn set_shape(&mut self, shape: CharacterShape) {
        (self.shape, self.is_tilted) = (shape, shape.up != self.up);
        self.clear();
    }

    /// The primitives that the last step considered.
    pub fn primitives(&self) -> impl Iterator<Item = &Primitive> {
        self.statics.primitives.iter().chain(&self.dynamics.primitives)
    }

    #[cold]
    fn clear(&mut self) {
        self.statics.clear();
        (self.static_pose, self.burial) = Default::default();
        self.contacts.feet = None;
        self.dynamics.clear();
    }

    /// Drops all that is cached if the static tree has changed, or the dynamic one has come or gone.
    #[inline(always)]
    pub(super) fn refresh(&mut self, scene: &Scene) {
        if self.static_revision != scene.static_revision()
            || self.has_dynamic != scene.has_dynamic()
        {
            (self.static_revision, self.has_dynamic) =
                (scene.static_revision(), scene.has_dynamic());
            (self.surroundings.frame, self.surroundings.vehicle) = Default::default();
            self.clear();
        }
    }

    /// Finds the dynamic colliders that could bear on a move by `displacement` from `feet`.
    pub(super) fn look_around(&mut self, scene: &Scene, feet: DVec3, displacement: DVec3) {
        // Twice as far as the move can go, because a neighbour may have half of any gap. Neighbours
        // in the same frame are still back where the frame was.
        let steps = self.shape.up.abs() * self.shape.step_reach();
        let reach = (steps + displacement.length() + 2.0 * SKIN) * 2.0;
        let region = DAabb::between(feet, feet - self.surroundings.frame.carry).expanded(reach);
        self.surroundings.restart(region);
        let bounds = self.shape.bounds(&region);
        scene.for_each_dynamic(bounds, |placed| match placed.collider().role() {
            _ if !self.admits(placed) => {}
            Role::Solid => self.surroundings.add_solid(Platform::new(scene, placed)),
            Role::OneWay => {
                let (solid, around) = (Platform::new(scene, placed), &mut *self.surroundings);
                around.add_solid(solid);
                around.one_ways.is_passing |= around.lower_cap(&self.shape, solid).is_in(placed);
            }
            _ => self.surroundings.free_of_volumes = DAabb::EMPTY,
        });
        self.surroundings.pushers.sort_unstable();
        let (shape, settings, own_collider) = (&self.shape, &self.settings, self.own_collider);
        let Surroundings { frame, neighbors, .. } = &mut *self.surroundings;
        NeighborSearch { scene, shape, settings, own_collider, frame, feet }.run(bounds, neighbors);

        let has_solids = self.surroundings.has_still_solid || !self.surroundings.pushers.is_empty();
        if has_solids || !self.dynamics.primitives.is_empty() {
            self.contacts.feet = None;
        }
        self.dynamics.clear();
        // The solids' primitives are gathered later, from where the capsule really goes.
        if !has_solids {
            self.dynamics.region = region;
            self.dynamics.find_planes(&self.shape, feet, scene.simd());
        }
    }

    /// Makes sure of having every primitive that the capsule could touch on its way from `from` to
    /// `to`. The tick's `displacement` says which way to look ahead.
    #[inline(always)]
    pub(super) fn ensure_cached(
        &mut self,
        scene: &Scene,
        from: DVec3,
        to: DVec3,
        displacement: DVec3,
        filter: QueryFilter,
    ) {
        let needed = DAabb::between(from, to);
        if !self.statics.region.contains(&needed)
            && !matches!(
                filter,
                QueryFilter::InFrame | QueryFilter::InVehicle | QueryFilter::Only(_)
            )
        {
            self.gather_statics(scene, needed, from, displacement);
        }
        if self.has_dynamic
            && !self.dynamics.region.contains(&needed)
            && filter != QueryFilter::Static
        {
            self.gather_dynamics(scene, needed.union(needed.translated(displacement)), from);
        }
    }

    #[inline(never)]
    fn gather_statics(&mut self, scene: &Scene, needed: DAabb, feet: DVec3, displacement: DVec3) {
        // Where there is little to gather, a large region costs no more than a small one and lasts longer.
        let (old, count) = (self.statics.region, self.statics.primitives.len() as f64);
        let suited = self.reach * (USUAL_COUNT / (count + 1.0)).sqrt();
        self.reach = if old.is_empty() { 1.0 } else { suited.clamp(MIN_REACH, MAX_REACH) };
        let ahead = (displacement * MOVES_AHEAD).clamp_length_max(MAX_AHEAD) * self.reach;
        let mut region =
            needed.union(needed.translated(ahead)).expanded(DVec3::splat(MARGIN * self.reach));
        // A step looks both up and down. Keeping the old heights saves trading one for the other
        // in every tick.
        if old.contains(&DAabb::between(feet, feet)) {
            let column = region.expanded(self.shape.up.abs() * self.shape.step_reach());
            region = region.union(old.intersection(column));
        }
        self.statics.clear();
        self.statics.region = region;
        scene.for_each_static(self.shape.bounds(&region), |placed| {
            if self.admits(placed) {
                self.static_pose = Some((placed.id(), placed.pose()));
                if placed.inside() == Some(Inside::Below) {
                    self.burial.terrain = Some(placed.id());
                }
                self.add_solid(placed, MotionType::Static, |cache| &mut cache.statics);
            }
        });
        self.statics.find_planes(&self.shape, feet, scene.simd());
    }

    #[inline(never)]
    fn gather_dynamics(&mut self, scene: &Scene, needed: DAabb, feet: DVec3) {
        let region = needed.expanded(DVec3::splat(self.shape.step_reach()));
        // Bisector planes aren't in the scene, so they must be kept.
        self.dynamics.primitives.retain(|primitive| primitive.solid().is_none());
        self.dynamics.region = region;
        scene.for_each_dynamic(self.shape.bounds(&region), |placed| {
            let solid = Platform::new(scene, placed);
            match solid.role() {
                _ if !self.admits(placed) => {}
                Role::Solid => {
                    let motion_type = self.surroundings.motion_type(solid);
                    self.add_solid(placed, motion_type, |cache| &mut cache.dynamics);
                }
                Role::OneWay => self.add_one_way(placed, solid),
                _ => {}
            }
        });
        self.dynamics.find_planes(&self.shape, feet, scene.simd());
    }

    /// Adds those of a one-way collider's primitives that block the character in this step.
    #[cold]
    fn add_one_way(&mut self, placed: &Placed, solid: Platform) {
        let Self { shape, surroundings, settings, dynamics, .. } = self;
        if surroundings.one_ways.request == OneWay::DropThrough {
            return;
        }
        let cap = surroundings.lower_cap(shape, solid);
        let blocks = surroundings.one_ways.rule_for(&cap, placed);
        let motion_type = surroundings.motion_type(solid);
        placed.for_each_primitive(shape.bounds(&dynamics.region), |convex, target| {
            if !settings.ignores(target.tag) && blocks(&convex) {
                let geometry = Geometry::Solid(convex);
                dynamics.primitives.push(Primitive { geometry, target, motion_type });
            }
        });
    }

    #[inline]
    fn add_solid(
        &mut self,
        placed: &Placed,
        motion_type: MotionType,
        list: impl Fn(&mut Self) -> &mut Candidates,
    ) {
        let region = list(self).region;
        placed.for_each_primitive(self.shape.bounds(&region), |convex, target| {
            if !self.settings.ignores(target.tag) {
                let primitive =
                    Primitive { geometry: Geometry::Solid(convex), target, motion_type };
                list(self).primitives.push(primitive);
            }
        });
    }

    #[inline]
    pub(super) fn admits(&self, placed: &Placed) -> bool {
        self.settings.collides_with(placed) && Some(placed.id()) != self.own_collider
    }
}

impl Default for Cache {
    fn default() -> Self {
        let settings = BodySettings::default();
        Self {
            shape: CharacterShape::new(&settings, Stance::Standing),
            up: settings.up.as_dvec3(),
            settings,
            own_collider: None,
            static_revision: 0,
            statics: Candidates::default(),
            dynamics: Candidates::default(),
            surroundings: Box::default(),
            has_dynamic: false,
            burial: BurialMemory::default(),
            contacts: ContactSet::default(),
            reach: 1.0,
            static_pose: None,
            last_ray_blocker: 0,
            is_tilted: false,
        }
    }
}
