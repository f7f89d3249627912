//! Colliders at poses, in three trees: for solids that have never moved, for characters, and for the rest.

mod capsule_search;
mod collider;
mod draw;
mod edit;
mod error;
mod filter;
mod geometry;
mod hierarchy;
mod id;
pub(crate) mod inside;
mod internals;
mod journal;
mod layers;
mod moves;
mod placed;
mod placed_mesh;
mod presence;
mod publication;
mod queries;
mod region;
mod restore;
pub(crate) mod search;
mod snapshot;
#[cfg(feature = "serde")]
mod stored;
mod target;
mod track;
mod twins;

use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasherDefault;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

pub use capsule_search::Search;
pub use collider::{Collider, Role, VolumeKind};
pub use error::SceneError;
pub use filter::Filter;
use hierarchy::Hierarchy;
pub use id::ColliderId;
use id::IdHasher;
use inside::Census;
pub use internals::SceneInternals;
pub use journal::{Journal, Journals, Revision};
pub use layers::Layers;
use placed::Placement;
pub use placed::{Placed, PlacedInternals};
pub use placed_mesh::{MeshToWorld, PlacedMesh};
pub use presence::Presence;
pub use publication::{
    Appearance, CharacterBoxes, CharacterColliders, CharacterHandle, Publication, Publishing,
};
pub use region::{FlatRegion, Region, RegionInternals};
pub use snapshot::SceneSnapshot;
pub use target::Target;
pub use track::{Easing, InvalidTrack, Repeat, Track};
use twins::Twins;

use crate::glam::Vec3;
use crate::{DynamicOctree, Handle, Octree, Pose, SimdTier};

/// Which of a scene's trees holds a collider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TreeKind {
    /// Solids that have never moved, though they may have been teleported or switched off.
    Static,
    /// Solids that have moved, conveyors and volumes.
    Dynamic,
    /// Apart from those, so that a search for a lift or a trigger doesn't wade through a crowd.
    Characters,
}

impl TreeKind {
    /// It follows from the collider alone, so a restored scene is sorted as the original was.
    #[inline]
    fn of(collider: &Collider, placement: &Placement) -> Self {
        let is_still = placement.moved_at.is_none() && collider.surface_velocity == Vec3::ZERO;
        match collider.role() {
            Role::Solid if is_still => Self::Static,
            Role::Character => Self::Characters,
            _ => Self::Dynamic,
        }
    }
}

/// A world of colliders. One moves only through the scene, so the next query sees it there.
///
/// A tick runs in this order: [`Scene::begin_tick`], moves of colliders, the characters' steps,
/// the characters' new poses, then [`Scene::end_tick`].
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
    static_tree: DynamicOctree<Placed>,
    dynamic_tree: DynamicOctree<Placed>,
    character_tree: DynamicOctree<Placed>,
    /// Made when a step first meets a heap, and dropped when any character changes.
    twins: OnceLock<Box<Twins>>,
    /// Only ever looked up, so its order can't matter.
    handles: HashMap<ColliderId, (TreeKind, Handle), BuildHasherDefault<IdHasher>>,
    tracks: BTreeMap<ColliderId, Track>,
    hierarchy: Hierarchy,
    /// A buffer for the new placements of a collider and of all that is attached to it.
    family: Vec<(ColliderId, Placement)>,
    next_id: u64,
    census: Census,
    /// Tells this scene and its clones from any other scene.
    lineage: u64,
    journals: Box<Journals>,
    /// How often it has been restored.
    restores: u64,
    clock: Clock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Clock {
    tick: u64,
    time: f64,
    dt: f32,
    /// Whether the tick has been ended, so that moves belong to the next one.
    is_over: bool,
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
            static_tree: DynamicOctree::with_simd(simd),
            dynamic_tree: DynamicOctree::with_simd(simd),
            character_tree: DynamicOctree::with_simd(simd),
            twins: OnceLock::new(),
            handles: HashMap::default(),
            tracks: BTreeMap::new(),
            hierarchy: Hierarchy::default(),
            family: Vec::new(),
            next_id: ColliderId::FIRST_AUTOMATIC,
            census: Census::default(),
            lineage: unique_number(),
            journals: Box::new(Journals::new()),
            restores: 0,
            clock: Clock::default(),
        }
    }

    /// The collider with this id, and where it is.
    #[inline]
    #[must_use]
    pub fn get(&self, id: ColliderId) -> Option<&Placed> {
        let &(tree, handle) = self.handles.get(&id)?;
        self.tree(tree).get(handle)
    }

    /// Every collider, in no set order.
    pub fn iter(&self) -> impl Iterator<Item = &Placed> {
        self.trees().into_iter().flat_map(DynamicOctree::iter).map(|(_, placed)| placed)
    }

    /// The number of colliders.
    #[must_use]
    pub fn len(&self) -> usize {
        self.handles.len()
    }

    /// Whether there are no colliders.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.handles.is_empty()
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

    #[inline]
    fn trees(&self) -> [&DynamicOctree<Placed>; 3] {
        [&self.static_tree, &self.dynamic_tree, &self.character_tree]
    }

    #[inline]
    fn tree(&self, tree: TreeKind) -> &DynamicOctree<Placed> {
        match tree {
            TreeKind::Static => &self.static_tree,
            TreeKind::Dynamic => &self.dynamic_tree,
            TreeKind::Characters => &self.character_tree,
        }
    }

    #[inline]
    fn tree_mut(&mut self, tree: TreeKind) -> &mut DynamicOctree<Placed> {
        match tree {
            TreeKind::Static => &mut self.static_tree,
            TreeKind::Dynamic => &mut self.dynamic_tree,
            TreeKind::Characters => {
                self.twins.take();
                &mut self.character_tree
            }
        }
    }
}

fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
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
