use std::ops::ControlFlow;

use octostep_shapes::internal::precise::{Convex, Transform};

use super::geometry::Geometry;
use super::inside::Inside;
use super::{PlacedMesh, Presence, TreeKind, unique_number};
use crate::glam::{DVec3, Vec3};
use crate::tolerance::{RANGE, RANGE_MARGIN};
use crate::{Aabb, Collider, ColliderId, Face, Pose, SceneError, Target};

/// The part of a collider that changes during play, and that a snapshot saves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Placement {
    pub pose: Pose,
    /// Its pose at the start of the tick `moved_at`, or where it was teleported to in that tick.
    pub previous: Pose,
    pub moved_at: Option<u64>,
    pub teleported_at: Option<u64>,
    pub is_enabled: bool,
    /// For a character, its carrier.
    pub riding: Option<ColliderId>,
}

impl Placement {
    pub fn at(pose: Pose) -> Self {
        Self {
            pose,
            previous: pose,
            moved_at: None,
            teleported_at: None,
            is_enabled: true,
            riding: None,
        }
    }

    #[inline]
    pub fn pose_before(&self, tick: u64) -> Pose {
        if self.moved_at == Some(tick) { self.previous } else { self.pose }
    }

    /// The box around a collider's `bounds` at both poses, so that what it passed can find it.
    #[inline]
    pub fn swept(&self, bounds: &Aabb) -> Result<Aabb, SceneError> {
        let at = |pose: &Pose| {
            if !pose.is_valid() {
                return Err(SceneError::InvalidPose);
            }
            within_range(Transform::from(pose).bounds(bounds))
        };
        let now = at(&self.pose)?;
        Ok(if self.previous == self.pose { now } else { now.union(at(&self.previous)?) })
    }
}

/// Refuses a box that reaches beyond where a collider may be.
#[inline]
pub(super) fn within_range(bounds: Aabb) -> Result<Aabb, SceneError> {
    RANGE.expanded(RANGE_MARGIN).contains(&bounds).then_some(bounds).ok_or(SceneError::OutOfRange)
}

/// A collider in a scene.
#[derive(Clone, Debug)]
pub struct Placed {
    pub(super) id: ColliderId,
    pub(super) collider: Collider,
    pub(super) placement: Placement,
    pub(super) presence: Presence,
    pub(super) serial: u64,
}

impl Placed {
    pub(super) fn new(id: ColliderId, collider: Collider, placement: Placement) -> Self {
        Self { id, collider, placement, presence: Presence::default(), serial: unique_number() }
    }

    /// Its id.
    #[inline]
    #[must_use]
    pub fn id(&self) -> ColliderId {
        self.id
    }

    /// What it is.
    #[inline]
    #[must_use]
    pub fn collider(&self) -> &Collider {
        &self.collider
    }

    /// Where it is.
    #[inline]
    #[must_use]
    pub fn pose(&self) -> Pose {
        self.placement.pose
    }

    /// Whether it is switched on.
    #[inline]
    #[must_use]
    pub fn is_enabled(&self) -> bool {
        self.placement.is_enabled
    }

    /// A box around it, in the world.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.transform().bounds(&self.collider.bounds())
    }
}

/// What the controller needs of a [`Placed`].
#[doc(hidden)]
pub trait PlacedInternals {
    /// A number that it keeps until it is replaced, and that only its copies in cloned scenes share.
    fn serial(&self) -> u64;

    /// Whether it is in the static tree.
    fn is_static(&self) -> bool;

    /// Its pose, in `f64`.
    fn transform(&self) -> Transform;

    /// Where it was when the current tick, which is `tick`, began.
    fn pose_before(&self, tick: u64) -> Pose;

    /// The tick of its last move. Teleports don't count.
    fn moved_at(&self) -> Option<u64>;

    /// The velocity with which it arrived at `point` in the current tick, which lasts `dt`.
    fn velocity_at(&self, point: DVec3, tick: u64, dt: f64) -> DVec3;

    /// How fast its conveyor belt runs, in the world.
    fn belt_velocity(&self) -> DVec3;

    /// For a character, what it shows its neighbours.
    fn presence(&self) -> &Presence;

    /// The tick of its last teleport.
    fn teleported_at(&self) -> Option<u64>;

    /// For a character, its carrier.
    fn riding(&self) -> Option<ColliderId>;

    /// Where its inside is, if it is made of triangles and has one.
    fn inside(&self) -> Option<Inside>;

    /// The target to report for a hit on it, or on this face of it.
    fn target(&self, face: Option<Face>) -> Target;

    /// Visits at least each convex primitive of a solid that is within `bounds`, in world space.
    fn for_each_primitive(&self, bounds: Aabb, visit: impl FnMut(Convex, Target));
}

impl PlacedInternals for Placed {
    #[inline]
    fn serial(&self) -> u64 {
        self.serial
    }

    #[inline]
    fn is_static(&self) -> bool {
        TreeKind::of(&self.collider, &self.placement) == TreeKind::Static
    }

    #[inline]
    fn transform(&self) -> Transform {
        Transform::from(&self.placement.pose)
    }

    #[inline]
    fn pose_before(&self, tick: u64) -> Pose {
        self.placement.pose_before(tick)
    }

    #[inline]
    fn moved_at(&self) -> Option<u64> {
        self.placement.moved_at
    }

    #[inline]
    fn velocity_at(&self, point: DVec3, tick: u64, dt: f64) -> DVec3 {
        let previous = self.pose_before(tick);
        if previous == self.pose() || dt == 0.0 {
            return DVec3::ZERO;
        }
        (point - Transform::from(&previous).point(self.transform().inverse().point(point))) / dt
    }

    #[inline]
    fn belt_velocity(&self) -> DVec3 {
        match self.collider.surface_velocity {
            local if local == Vec3::ZERO => DVec3::ZERO,
            local => self.transform().vector(local.as_dvec3()),
        }
    }

    #[inline]
    fn presence(&self) -> &Presence {
        &self.presence
    }

    #[inline]
    fn teleported_at(&self) -> Option<u64> {
        self.placement.teleported_at
    }

    #[inline]
    fn riding(&self) -> Option<ColliderId> {
        self.placement.riding
    }

    #[inline]
    fn inside(&self) -> Option<Inside> {
        Inside::of(&self.collider)
    }

    #[inline]
    fn target(&self, face: Option<Face>) -> Target {
        let has_own_tag = |face: &Face| self.collider.octree().is_some() || face.tag != 0;
        Target {
            collider: self.id,
            triangle: face.map(|face| face.index),
            tag: face.filter(has_own_tag).map_or(self.collider.tag, |face| face.tag),
            user_data: self.collider.user_data,
        }
    }

    #[inline]
    fn for_each_primitive(&self, bounds: Aabb, mut visit: impl FnMut(Convex, Target)) {
        if let Geometry::Shape(shape) = &self.collider.geometry {
            visit(Convex::from(shape).transformed(&self.transform()), self.target(None));
        } else if let Some(mesh) = PlacedMesh::of(self) {
            _ = mesh.try_for_each_in(mesh.to_world.local_bounds(bounds), |face, triangle| {
                visit(Convex::Triangle(mesh.to_world.triangle(&triangle)), self.target(Some(face)));
                ControlFlow::Continue(())
            });
        }
    }
}
