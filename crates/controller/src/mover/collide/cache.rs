//! The primitives near a character, kept from one query and one tick to the next.
//!
//! What is cached, and when it was gathered, changes the cost of a step but never its result.

use octostep_shapes::internal::precise::{Convex, DAabb};
use octostep_spatial::internal::{PlacedInternals, SceneInternals};
use octostep_spatial::{ColliderId, Placed, Pose, Role, Scene};

use super::candidates::Candidates;
use super::contact_set::ContactSet;
use super::platform::Platform;
use super::primitive::{Geometry, MotionType, Primitive};
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::SKIN;
use crate::{Body, BodySettings, Footing, SettingsError, Stance};

/// Metres that a gather of static primitives reaches beyond what is needed, so that it lasts some ticks.
const MARGIN: f64 = 0.2;
/// It also reaches this many moves ahead,
const MOVES_AHEAD: f64 = 20.0;
/// but no further than this many metres.
const MAX_AHEAD: f64 = 1.6;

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

    /// From the static tree, and kept from tick to tick.
    pub(super) statics: Candidates,
    /// The last collider gathered from it, and its pose. In most levels that is the ground.
    pub(super) static_pose: Option<(ColliderId, Pose)>,
    /// The index of the primitive that last blocked a ray. It is only a hint.
    pub(super) last_ray_blocker: usize,
    /// From the dynamic tree, and found afresh in each tick, as are the next three.
    pub(super) dynamics: Candidates,
    /// The solids that moved in this tick, lowest id first.
    pub(super) pushers: Vec<ColliderId>,
    /// The capsules of other characters, lowest id first.
    pub(super) neighbors: Vec<Primitive>,
    /// Where the feet can be without touching a volume.
    pub(super) free_of_volumes: DAabb,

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

    #[cold]
    fn replace_settings(&mut self, settings: &BodySettings) -> Result<(), SettingsError> {
        settings.validate()?;
        self.settings.clone_from(settings);
        let shape = CharacterShape::new(settings, self.shape.stance);
        self.up = shape.up;
        self.set_shape(shape);
        Ok(())
    }

    /// Gives the shape the stance and the up that `body` has before its move.
    #[inline(always)]
    pub(super) fn fit_to(&mut self, body: &Body) {
        // The body's up is rounded, so it stands for the settings' own whenever it can.
        let is_upright = body.up == self.up.as_vec3() || body.footing == Footing::Placed;
        if !is_upright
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
        self.static_pose = None;
        self.contacts.feet = None;
        self.clear_dynamics();
    }

    #[inline]
    fn clear_dynamics(&mut self) {
        if !self.dynamics.primitives.is_empty() {
            self.contacts.feet = None;
        }
        self.dynamics.clear();
        self.neighbors.clear();
        self.pushers.clear();
    }

    /// Drops what the scene's changes have outdated, and finds the dynamic colliders that could
    /// bear on a move by `displacement` from anywhere within `carry` of `feet`.
    #[inline(always)]
    pub(super) fn refresh(
        &mut self,
        scene: &Scene,
        feet: DVec3,
        carry: DVec3,
        displacement: DVec3,
    ) {
        if self.static_revision != scene.static_revision() {
            self.static_revision = scene.static_revision();
            self.clear();
        }
        if !self.dynamics.region.is_empty() {
            self.clear_dynamics();
        }
        if scene.has_dynamic() {
            self.find_dynamics(scene, feet, carry, displacement);
        }
    }

    #[inline(never)]
    fn find_dynamics(&mut self, scene: &Scene, feet: DVec3, carry: DVec3, displacement: DVec3) {
        // Twice as far as the move can go, because a neighbour has half of any gap.
        let steps = self.shape.up.abs() * self.shape.step_reach();
        let reach = (steps + displacement.length() + 2.0 * SKIN) * 2.0 + carry.abs();
        let region = DAabb::between(feet, feet).expanded(reach);
        (self.dynamics.region, self.free_of_volumes) = (region, region);
        scene.for_each_dynamic(self.shape.bounds(&region), |placed| {
            if !self.admits(placed) {
                return;
            }
            match placed.collider().role() {
                Role::Solid => {
                    if Platform::new(scene, placed).is_moving() {
                        self.pushers.push(placed.id());
                    }
                    self.add_solid(scene, placed, |cache| &mut cache.dynamics);
                }
                Role::Character if self.settings.ignores(placed.collider().tag) => {}
                Role::Character => self.neighbors.extend(neighbor(scene, placed)),
                _ => self.free_of_volumes = DAabb::EMPTY,
            }
        });
        self.dynamics.find_planes(&self.shape, feet, scene.simd());
        self.pushers.sort_unstable();
        self.neighbors.sort_unstable_by_key(|neighbor| neighbor.target.collider);
        if !self.dynamics.primitives.is_empty() {
            self.contacts.feet = None;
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
    ) {
        let needed = DAabb::between(from, to);
        if !self.statics.region.contains(&needed) {
            self.gather_statics(scene, needed, from, displacement);
        }
        if scene.has_dynamic() && !self.dynamics.region.contains(&needed) {
            self.gather_dynamics(scene, needed, from);
        }
    }

    #[inline(never)]
    fn gather_statics(&mut self, scene: &Scene, needed: DAabb, feet: DVec3, displacement: DVec3) {
        let ahead = (displacement * MOVES_AHEAD).clamp_length_max(MAX_AHEAD);
        let mut region = needed.union(needed.translated(ahead)).expanded(DVec3::splat(MARGIN));
        // A step looks both up and down. Keeping the old heights saves trading one for the other
        // in every tick.
        let old = self.statics.region;
        if old.contains(&DAabb::between(feet, feet)) {
            let column = region.expanded(self.shape.up.abs() * self.shape.step_reach());
            region = region.union(old.intersection(column));
        }
        self.statics.clear();
        self.statics.region = region;
        scene.for_each_static(self.shape.bounds(&region), |placed| {
            if self.admits(placed) {
                self.static_pose = Some((placed.id(), placed.pose()));
                self.add_solid(scene, placed, |cache| &mut cache.statics);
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
            if placed.collider().role() == Role::Solid && self.admits(placed) {
                self.add_solid(scene, placed, |cache| &mut cache.dynamics);
            }
        });
        self.dynamics.find_planes(&self.shape, feet, scene.simd());
    }

    #[inline]
    fn add_solid(
        &mut self,
        scene: &Scene,
        placed: &Placed,
        list: impl Fn(&mut Self) -> &mut Candidates,
    ) {
        let motion_type = Platform::new(scene, placed).motion_type();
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

/// Another character, where it stood when the tick began. So the order of their steps can't matter.
fn neighbor(scene: &Scene, placed: &Placed) -> Option<Primitive> {
    let Convex::Capsule { axis, radius } = placed.collider().shape()?.into() else { return None };
    let mut axis = axis.transformed(&placed.transform());
    // Its own step will carry it with its platform.
    if let Some(platform) = placed.riding().and_then(|id| scene.get(id)) {
        axis = axis.translated(Platform::new(scene, platform).surface_motion(axis.start));
    }
    let geometry = Geometry::Solid(Convex::Capsule { axis, radius });
    Some(Primitive { geometry, target: placed.target(None), motion_type: MotionType::Moving })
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
            pushers: Vec::new(),
            neighbors: Vec::new(),
            free_of_volumes: DAabb::EMPTY,
            contacts: ContactSet::default(),
            static_pose: None,
            last_ray_blocker: 0,
            is_tilted: false,
        }
    }
}
