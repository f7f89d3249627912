//! The candidates of one mesh of the dynamic tree, which are kept from tick to tick as it moves.

use octostep_shapes::internal::precise::{DAabb, Transform};
use octostep_spatial::internal::{MeshToWorld, PlacedInternals, PlacedMesh, SceneInternals};
use octostep_spatial::{Aabb, ColliderId, Placed, Pose};

use super::candidates::Candidates;
use super::dense::DenseMesh;
use super::gather::{Need, Reach, add_mesh};
use super::local_triangles::LocalTriangles;
use super::owner::QueryContext;
use super::primitive::MotionType;
use crate::glam::{DMat3, DVec3};
use crate::mover::shape::CharacterShape;
use crate::mover::tolerance::CONTACT_GAP;

#[derive(Clone, Debug)]
pub struct MovingMesh {
    pub list: Candidates,
    id: ColliderId,
    /// Its [serial](PlacedInternals::serial), which changes with its geometry.
    serial: Option<u64>,
    motion_type: MotionType,
    pose: Pose,
    transform: Transform,
    /// In the mesh's own space, the box that the list was gathered from.
    gathered: Aabb,
    reach: Reach,
}

impl MovingMesh {
    /// One that holds no mesh yet.
    pub fn vacant() -> Self {
        let (pose, motion_type) = (Pose::IDENTITY, MotionType::Pusher);
        let mut list = Candidates::default();
        list.local = Some(Box::new(LocalTriangles::new()));
        let (transform, gathered, reach) = (Transform::from(&pose), Aabb::EMPTY, Reach::default());
        Self {
            list,
            id: ColliderId(0),
            serial: None,
            motion_type,
            pose,
            transform,
            gathered,
            reach,
        }
    }

    pub fn is_vacant(&self) -> bool {
        self.serial.is_none()
    }

    pub fn holds(&self, placed: &Placed) -> bool {
        self.serial == Some(placed.serial())
    }

    pub fn clear(&mut self) {
        self.list.clear();
        (self.serial, self.gathered) = (None, Aabb::EMPTY);
    }

    /// Makes this the cache of `placed`, at the pose that it has now.
    pub fn follow(&mut self, placed: &Placed, motion_type: MotionType, shape: &CharacterShape) {
        if !self.holds(placed) || self.list.is_worn() {
            self.clear();
        } else if (self.pose, self.motion_type) == (placed.pose(), motion_type) {
            return;
        }
        let (pose, transform) = (placed.pose(), placed.transform());
        if pose.rotation == self.pose.rotation {
            let translation = transform.translation - self.transform.translation;
            self.list.move_planes(&Transform { rotation: DMat3::IDENTITY, translation }, shape);
            self.list.region = self.list.region.translated(translation);
        } else {
            let motion = transform.after(&self.transform.inverse());
            self.list.move_planes(&motion, shape);
            self.list.region = turned(&self.list.region, &motion, shape);
        }
        if let Some(local) = &mut self.list.local {
            local.move_to(MeshToWorld::new(&pose, transform), motion_type);
        }
        self.list.dense.iter_mut().for_each(|dense| *dense = DenseMesh::new(placed, motion_type));
        (self.id, self.serial, self.motion_type) =
            (placed.id(), Some(placed.serial()), motion_type);
        (self.pose, self.transform) = (pose, transform);
    }

    #[inline(always)]
    pub fn ensure_cached(&mut self, context: QueryContext, need: &Need) {
        if !self.list.region.contains(&need.region)
            && context.filter.admits_collider(self.id, self.motion_type)
        {
            self.extend(context, need);
        }
    }

    #[inline(never)]
    fn extend(&mut self, QueryContext { scene, owner, .. }: QueryContext, need: &Need) {
        /// Metres around a move in which the rest of the step is likely to stay.
        const LEEWAY: f64 = 0.05;
        let to_local = self.transform.inverse();
        let local_bounds = |region: &DAabb| to_local.bounds(&owner.shape.bounds(region));
        for region in [need.swept_region().expanded(DVec3::splat(LEEWAY)), need.region] {
            if self.gathered.contains(&local_bounds(&region)) {
                self.list.region = region;
                return;
            }
        }
        let region = self.reach.next_region(&self.list, need, &owner.shape);
        self.list.clear();
        (self.list.region, self.gathered) = (region, local_bounds(&region));
        if let Some(local) = &mut self.list.local {
            local.clear();
        }
        if let Some(placed) = scene.get(self.id)
            && let Some(mesh) = PlacedMesh::of(placed)
        {
            add_mesh(&mut self.list, owner, (placed, &mesh), self.motion_type, self.gathered);
        }
        self.list.find_planes(&owner.shape, need.feet, scene.simd());
    }
}

/// What is left of a `region` of feet once what is cached for it has made a `motion`. It is a box in
/// the world, which can't turn, so it shrinks by as much as its corners have swung.
#[inline]
fn turned(region: &DAabb, motion: &Transform, shape: &CharacterShape) -> DAabb {
    if region.is_empty() {
        return DAabb::EMPTY;
    }
    let (min, max) = (region.min + shape.extent.min, region.max + shape.extent.max);
    let (center, half_size) = ((min + max) / 2.0, (max - min) / 2.0 + 2.0 * CONTACT_GAP);
    let swing = (motion.rotation.transpose() - DMat3::IDENTITY).abs() * half_size;
    region.translated(motion.point(center) - center).expanded(-swing)
}
