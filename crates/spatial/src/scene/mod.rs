//! Colliders at poses, in two layers: those that have never moved, and the rest.

mod collider;
mod edit;
mod filter;
mod hull;
mod id;
mod placed;
mod queries;
mod region;
mod snapshot;
mod track;

use std::collections::HashMap;
use std::hash::BuildHasherDefault;
use std::sync::atomic::{AtomicU64, Ordering};

pub use collider::{Collider, Layers, Role, VolumeKind};
pub use filter::{Filter, Target};
pub use id::ColliderId;
use id::IdHasher;
pub use placed::Placed;
pub use region::{FlatRegion, Region};
pub use snapshot::SceneSnapshot;
pub use track::{Easing, InvalidTrack, Keyframe, Repeat, Track};

use crate::{DynamicOctree, Handle, LineKind, LineSink, MAX_COORDINATE, Octree, Pose, SimdTier};

/// Why a [`Scene`] refused a change. It is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SceneError {
    #[error("the scene has no {0}")]
    NoSuchCollider(ColliderId),
    #[error("the scene already has {0}")]
    IdInUse(ColliderId),
    #[error("a pose must be finite, with a rotation that isn't zero")]
    InvalidPose,
    #[error("a collider's shape and surface velocity must be finite, with no negative size")]
    InvalidCollider,
    #[error("a collider is over {MAX_COORDINATE} m from the origin: recentre or rescale the level")]
    OutOfRange,
    #[error("a time step must be finite and not negative")]
    InvalidTime,
    #[error("{0} isn't a character")]
    NotACharacter(ColliderId),
    #[error("the snapshot is damaged")]
    DamagedSnapshot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layer {
    /// Solids that have never moved. What is near a character here can be kept between ticks.
    Fixed,
    Changing,
}

/// A world of colliders. One moves only through the scene, so the next query sees it there.
///
/// A tick runs in this order: [`Scene::begin_tick`], moves of colliders, the characters' steps,
/// then the characters' new poses.
///
/// ```
/// use octostep_spatial::{Aabb, Collider, Filter, Pose, Ray, Scene, glam::{Vec3, vec3}};
///
/// let mut scene = Scene::new();
/// let panel = Aabb::from_center(Vec3::ZERO, vec3(1.0, 1.0, 0.1));
/// let door = scene.insert(Collider::solid(panel), Pose::IDENTITY)?;
/// let sight = Ray::new(vec3(0.0, 0.0, 5.0), Vec3::NEG_Z);
/// assert_eq!(scene.cast_ray(sight, &Filter::ALL).unwrap().target.collider, door);
///
/// scene.move_to(door, vec3(2.0, 0.0, 0.0))?;
/// assert!(!scene.blocks_ray(sight, &Filter::ALL));
/// # Ok::<(), octostep_spatial::SceneError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    fixed: DynamicOctree<Placed>,
    changing: DynamicOctree<Placed>,
    /// Only ever looked up, so its order can't matter.
    homes: HashMap<ColliderId, (Layer, Handle), BuildHasherDefault<IdHasher>>,
    tracks: Vec<(ColliderId, Track)>,
    next_id: u64,
    fixed_revision: u64,
    clock: Clock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Clock {
    tick: u64,
    time: f64,
    dt: f32,
}

impl Scene {
    /// An empty scene.
    #[must_use]
    pub fn new() -> Self {
        Self::with_simd(SimdTier::detect())
    }

    /// An empty scene that finds colliders with the instruction set `simd`. Meshes keep their own.
    #[must_use]
    pub fn with_simd(simd: SimdTier) -> Self {
        Self {
            fixed: DynamicOctree::with_simd(simd),
            changing: DynamicOctree::with_simd(simd),
            homes: HashMap::default(),
            tracks: Vec::new(),
            next_id: ColliderId::FIRST_AUTOMATIC,
            fixed_revision: new_revision(),
            clock: Clock::default(),
        }
    }

    /// The collider with this id, and where it is.
    #[inline]
    #[must_use]
    pub fn get(&self, id: ColliderId) -> Option<&Placed> {
        let &(layer, handle) = self.homes.get(&id)?;
        self.layer(layer).get(handle)
    }

    /// Every collider, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = &Placed> {
        self.fixed.iter().chain(self.changing.iter()).map(|(_, placed)| placed)
    }

    /// The number of colliders.
    #[must_use]
    pub fn len(&self) -> usize {
        self.homes.len()
    }

    /// Whether there are no colliders.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.homes.is_empty()
    }

    /// How many ticks have begun.
    #[inline]
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.clock.tick
    }

    /// The sum of their lengths, in seconds. Tracks run on this clock.
    #[must_use]
    pub fn time(&self) -> f64 {
        self.clock.time
    }

    /// The length of this tick, in seconds.
    #[inline]
    #[must_use]
    pub fn dt(&self) -> f32 {
        self.clock.dt
    }

    /// Where a collider was when this tick began, or where it has since been teleported to.
    #[must_use]
    pub fn previous_pose(&self, id: ColliderId) -> Option<Pose> {
        self.get(id).map(|placed| placed.pose_before(self.tick()))
    }

    /// Gives `sink` the cells and boxes of the colliders that move.
    pub fn draw_dynamic_tree(&self, sink: &mut impl LineSink) {
        self.changing.draw(sink);
    }

    /// Gives `sink` the outlines of the volumes that are switched on.
    pub fn draw_volumes(&self, sink: &mut impl LineSink) {
        for placed in self.iter().filter(|placed| placed.is_enabled()) {
            if let Some(region) = placed.collider().region() {
                region.for_each_part(|part| {
                    part.transformed(&placed.transform()).to_shape().draw(LineKind::Volume, sink);
                });
            }
        }
    }

    /// Differs between any two states of the fixed layer, in any scenes.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn fixed_revision(&self) -> u64 {
        self.fixed_revision
    }

    /// Whether there is any collider that [`Self::fixed_revision`] doesn't cover.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn has_changing(&self) -> bool {
        !self.changing.is_empty()
    }

    #[inline]
    fn layer(&self, layer: Layer) -> &DynamicOctree<Placed> {
        match layer {
            Layer::Fixed => &self.fixed,
            Layer::Changing => &self.changing,
        }
    }

    #[inline]
    fn layer_mut(&mut self, layer: Layer) -> &mut DynamicOctree<Placed> {
        match layer {
            Layer::Fixed => {
                self.fixed_revision = new_revision();
                &mut self.fixed
            }
            Layer::Changing => &mut self.changing,
        }
    }
}

fn new_revision() -> u64 {
    static REVISIONS: AtomicU64 = AtomicU64::new(1);
    REVISIONS.fetch_add(1, Ordering::Relaxed)
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

/// A scene with one mesh, where it was built.
impl From<Octree> for Scene {
    fn from(mesh: Octree) -> Self {
        let mut scene = Self::new();
        let inserted = scene.insert(Collider::mesh(mesh), Pose::IDENTITY);
        debug_assert!(inserted.is_ok(), "an octree is valid and in range");
        scene
    }
}
