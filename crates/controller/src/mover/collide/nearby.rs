//! The lists of candidates around a character, and when each is gathered again.

use arrayvec::ArrayVec;
use octostep_shapes::internal::precise::DAabb;
use octostep_spatial::internal::{Inside, PlacedInternals, SceneInternals};
use octostep_spatial::{ColliderId, Placed, Role};

use super::candidates::Candidates;
use super::gather::{Need, Reach, add_solid};
use super::moving_mesh::MovingMesh;
use super::owner::{Owner, QueryContext};
use super::platform::Platform;
use super::primitive::{Geometry, MotionType, Primitive, QueryFilter};
use super::surroundings::Surroundings;
use crate::OneWay;
use crate::glam::DVec3;

/// Meshes of the dynamic tree that each get a cache of their own. Any more are gathered in every tick.
const MAX_MOVING_MESHES: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Nearby {
    /// From the static tree, and kept from tick to tick.
    pub statics: Candidates,
    reach: Reach,
    /// A heightfield that was among them, which is usually the ground.
    pub terrain: Option<ColliderId>,
    /// The rest: shapes, one-way colliders and bisector planes, which are found afresh in each tick.
    pub dynamics: Candidates,
    /// Whether those include any that another tick wouldn't find the same, though nothing had moved.
    pub has_one_ways: bool,
    meshes: Vec<MovingMesh>,
    /// The indices of those that are near in this tick.
    near: ArrayVec<u8, MAX_MOVING_MESHES>,
}

impl Nearby {
    /// The one list that has all there is to query, if it needs no search. There usually is one: the
    /// level's, or a vehicle's.
    #[inline(always)]
    pub fn only_list(&mut self) -> Option<&mut Candidates> {
        let list = match self.near[..] {
            [] => &mut self.statics,
            [only] if self.statics.is_empty() => &mut self.meshes[usize::from(only)].list,
            _ => return None,
        };
        (list.dense.is_empty() & self.dynamics.is_empty()).then_some(list)
    }

    pub fn lists(&self) -> impl Iterator<Item = &Candidates> {
        [&self.statics, &self.dynamics].into_iter().chain(self.lists_of_meshes())
    }

    #[inline(always)]
    fn lists_of_meshes(&self) -> impl Iterator<Item = &Candidates> {
        self.near.iter().map(|&index| &self.meshes[usize::from(index)].list)
    }

    /// Visits each list that isn't empty.
    #[inline(always)]
    pub fn for_each_list(&mut self, mut visit: impl FnMut(&mut Candidates)) {
        // One loop, so that `visit` is compiled once.
        for index in 0..2 + self.near.len() {
            let list = match index {
                0 => &mut self.statics,
                1 => &mut self.dynamics,
                _ => &mut self.meshes[usize::from(self.near[index - 2])].list,
            };
            if !list.is_empty() {
                visit(list);
            }
        }
    }

    pub fn clear(&mut self) {
        self.clear_statics();
        self.clear_dynamics();
        self.meshes.iter_mut().for_each(MovingMesh::clear);
    }

    pub fn clear_statics(&mut self) {
        self.statics.clear();
        self.terrain = None;
    }

    #[inline]
    pub fn clear_dynamics(&mut self) {
        self.dynamics.clear();
        self.near.clear();
        self.has_one_ways = false;
    }

    /// Whether it has all of the dynamic tree that the capsule could touch with its feet in `region`.
    #[inline(always)]
    pub fn has_dynamics_in(&self, region: &DAabb) -> bool {
        self.dynamics.region.contains(region)
            && self.lists_of_meshes().all(|list| list.region.contains(region))
    }

    /// Fills each list that a query would read and that falls short of its `need`. A scene in which
    /// nothing moves has no `surroundings`.
    #[inline(never)]
    pub fn gather(
        &mut self,
        context: QueryContext,
        need: &Need,
        surroundings: Option<&Surroundings>,
    ) {
        let reads_statics = !matches!(
            context.filter,
            QueryFilter::InFrame | QueryFilter::InVehicle | QueryFilter::Only(_)
        );
        if reads_statics && !self.statics.region.contains(&need.region) {
            self.gather_statics(context, need);
        }
        let Some(around) = surroundings.filter(|_| *context.filter != QueryFilter::Static) else {
            return;
        };
        if !self.dynamics.region.contains(&need.region) {
            self.gather_dynamics(context, need, around);
        }
        for &index in &self.near {
            self.meshes[usize::from(index)].ensure_cached(context, need);
        }
    }

    #[inline(never)]
    fn gather_statics(&mut self, QueryContext { scene, owner, .. }: QueryContext, need: &Need) {
        let region = self.reach.next_region(&self.statics, need, &owner.shape);
        let bounds = owner.shape.bounds(&region);
        self.clear_statics();
        self.statics.region = region;
        scene.for_each_static(bounds, |placed| {
            if owner.admits(placed) {
                if placed.inside() == Some(Inside::Below) {
                    self.terrain = Some(placed.id());
                }
                add_solid(&mut self.statics, owner, placed, MotionType::Static, bounds);
            }
        });
        self.statics.find_planes(&owner.shape, need.feet, scene.simd());
    }

    #[inline(never)]
    fn gather_dynamics(&mut self, context: QueryContext, need: &Need, around: &Surroundings) {
        let QueryContext { scene, owner, .. } = context;
        let region = need.swept_region().expanded(DVec3::splat(owner.shape.step_reach()));
        // Bisector planes aren't in the scene, so they must be kept.
        self.dynamics.primitives.retain(|primitive| primitive.solid().is_none());
        self.dynamics.dense.clear();
        self.dynamics.region = region;
        self.near.clear();
        scene.for_each_dynamic(owner.shape.bounds(&region), |placed| {
            let solid = Platform::new(scene, placed);
            match solid.role() {
                _ if !owner.admits(placed) => {}
                Role::Solid => self.add_dynamic(owner, placed, around.motion_type(solid), &region),
                Role::OneWay => self.add_one_way(owner, placed, solid, around),
                _ => {}
            }
        });
        self.dynamics.find_planes(&owner.shape, need.feet, scene.simd());
    }

    /// Adds a `solid` of the dynamic tree, for feet within `region`.
    pub fn add_dynamic(
        &mut self,
        owner: &Owner,
        solid: &Placed,
        motion_type: MotionType,
        region: &DAabb,
    ) {
        if solid.collider().shape().is_some() || self.near.is_full() {
            let bounds = owner.shape.bounds(region);
            return add_solid(&mut self.dynamics, owner, solid, motion_type, bounds);
        }
        let known = self.meshes.iter().position(|mesh| mesh.holds(solid));
        let index = known.unwrap_or_else(|| self.spare_mesh());
        self.meshes[index].follow(solid, motion_type, &owner.shape);
        self.near.push(index as u8);
    }

    /// The index of a cache for another mesh: a vacant one, or else the one that a mesh which has
    /// yet to be found near holds.
    #[cold]
    fn spare_mesh(&mut self) -> usize {
        if self.meshes.len() < MAX_MOVING_MESHES && !self.meshes.iter().any(MovingMesh::is_vacant) {
            self.meshes.push(MovingMesh::vacant());
        }
        let unused = (0..self.meshes.len()).filter(|&index| !self.near.contains(&(index as u8)));
        unused.min_by_key(|&index| !self.meshes[index].is_vacant()).unwrap_or(0)
    }

    /// Adds those of a one-way collider's primitives that block the character in this step.
    #[cold]
    fn add_one_way(
        &mut self,
        owner: &Owner,
        placed: &Placed,
        solid: Platform,
        around: &Surroundings,
    ) {
        self.has_one_ways = true;
        if around.one_ways.request == OneWay::DropThrough {
            return;
        }
        let cap = around.lower_cap(&owner.shape, solid);
        let blocks = around.one_ways.rule_for(&cap, placed);
        let motion_type = around.motion_type(solid);
        placed.for_each_primitive(owner.shape.bounds(&self.dynamics.region), |convex, target| {
            if !owner.settings.ignores(target.tag) && blocks(&convex) {
                let geometry = Geometry::Solid(convex);
                self.dynamics.primitives.push(Primitive { geometry, target, motion_type });
            }
        });
    }
}
