//! Rays, casts and overlaps that name entities.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Isometry3d, Vec3};
use bevy_shape::{Capsule3d, Cuboid, Ray3d, Sphere};

use crate::CollisionScene;
use crate::spatial::{
    self, Capsule, Cast, Filter, Layers, OrientedBox, Pose, Probe, Ray, Tag, Target,
};

/// Where a query met a surface, and whose that is.
pub type Hit = spatial::Hit<HitTarget>;

/// What a query hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HitTarget {
    /// The collider's entity, or the character. In a glTF level it is the node, and not one of its primitives.
    pub entity: Entity,
    /// The index of the triangle, if the collider has any.
    pub triangle: Option<u32>,
    /// The surface's tag.
    pub tag: Tag,
}

/// What a query may hit. Each method narrows it further.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpatialFilter {
    layers: Layers,
    excluded: Vec<Entity>,
}

impl SpatialFilter {
    /// Everything.
    pub const ALL: Self = Self { layers: Layers::ALL, excluded: Vec::new() };

    /// Of these, only what is on one of `layers`.
    #[must_use]
    pub fn on_layers(self, layers: Layers) -> Self {
        Self { layers: self.layers & layers, ..self }
    }

    /// Of these, not `entity`: the character who shoots, say.
    #[must_use]
    pub fn without(mut self, entity: Entity) -> Self {
        self.excluded.push(entity);
        self
    }
}

impl Default for SpatialFilter {
    fn default() -> Self {
        Self::ALL
    }
}

/// A shape of Bevy's that can be cast or overlapped: a [`Sphere`], a [`Capsule3d`] or a [`Cuboid`].
pub trait Primitive {
    /// As a shape of the plain API.
    fn to_probe(&self, at: Isometry3d) -> Probe;
}

impl Primitive for Sphere {
    fn to_probe(&self, at: Isometry3d) -> Probe {
        spatial::Sphere::new(at.translation.into(), self.radius).into()
    }
}

impl Primitive for Capsule3d {
    fn to_probe(&self, at: Isometry3d) -> Probe {
        let pose = Pose::new(at.translation.into(), at.rotation);
        let [a, b] = [-1.0, 1.0].map(|end| pose.transform_point(Vec3::Y * end * self.half_length));
        Capsule::new(a, b, self.radius).into()
    }
}

impl Primitive for Cuboid {
    fn to_probe(&self, at: Isometry3d) -> Probe {
        OrientedBox::new(at.translation.into(), self.half_size, at.rotation).into()
    }
}

/// Queries on the solids and characters, as they were after the last tick. One with a value that isn't finite finds nothing.
#[derive(SystemParam)]
pub struct SpatialQuery<'w> {
    scene: Res<'w, CollisionScene>,
}

impl SpatialQuery<'_> {
    /// The first surface that `ray` meets. One that starts inside a solid hits it at distance zero.
    #[must_use]
    pub fn cast_ray(&self, ray: Ray3d, max_distance: f32, filter: &SpatialFilter) -> Option<Hit> {
        self.name(
            self.with(filter, |filter| self.scene.cast_ray(limited(ray, max_distance), filter))?,
        )
    }

    /// Every surface that `ray` meets, nearest first.
    #[must_use]
    pub fn cast_ray_all(&self, ray: Ray3d, max_distance: f32, filter: &SpatialFilter) -> Vec<Hit> {
        self.all(filter, |filter, hits| {
            self.scene.cast_ray_all(limited(ray, max_distance), filter, hits)
        })
    }

    /// Whether nothing is between two points.
    #[must_use]
    pub fn has_line_of_sight(&self, from: Vec3, to: Vec3, filter: &SpatialFilter) -> bool {
        !self.with(filter, |filter| self.scene.blocks_ray(Ray::between(from, to), filter))
    }

    /// The first surface that `shape` touches as it moves by `motion`, without turning.
    #[must_use]
    pub fn cast_shape(
        &self,
        shape: &impl Primitive,
        from: impl Into<Isometry3d>,
        motion: Vec3,
        filter: &SpatialFilter,
    ) -> Option<Hit> {
        let cast = Cast::new(shape.to_probe(from.into()), motion);
        self.name(self.with(filter, |filter| self.scene.cast(cast, filter))?)
    }

    /// Whether `shape` touches anything.
    #[must_use]
    pub fn overlaps(
        &self,
        shape: &impl Primitive,
        at: impl Into<Isometry3d>,
        filter: &SpatialFilter,
    ) -> bool {
        self.with(filter, |filter| self.scene.overlaps(shape.to_probe(at.into()), filter))
    }

    /// Every surface that `shape` touches, deepest first. A mesh gives one for each triangle.
    #[must_use]
    pub fn contacts(
        &self,
        shape: &impl Primitive,
        at: impl Into<Isometry3d>,
        filter: &SpatialFilter,
    ) -> Vec<Hit> {
        self.all(filter, |filter, hits| {
            self.scene.contacts(shape.to_probe(at.into()), filter, hits)
        })
    }

    /// The nearest point of any surface, if there is one `within` that distance.
    #[must_use]
    pub fn closest_point(&self, point: Vec3, within: f32, filter: &SpatialFilter) -> Option<Hit> {
        self.name(self.with(filter, |filter| self.scene.closest_point(point, within, filter))?)
    }

    /// The volumes that a point is in. No other query finds a volume.
    #[must_use]
    pub fn volumes_at(&self, point: Vec3, filter: &SpatialFilter) -> Vec<Entity> {
        let mut volumes = Vec::new();
        self.with(filter, |filter| self.scene.volumes_at(point, filter, &mut volumes));
        volumes.into_iter().filter_map(|volume| self.scene.entity(volume)).collect()
    }

    fn with<T>(&self, filter: &SpatialFilter, query: impl FnOnce(&Filter) -> T) -> T {
        let excluded = Vec::from_iter(
            filter.excluded.iter().filter_map(|&entity| self.scene.collider(entity)),
        );
        query(&Filter::ALL.on_layers(filter.layers).without(&excluded))
    }

    fn all(
        &self,
        filter: &SpatialFilter,
        query: impl FnOnce(&Filter, &mut Vec<spatial::Hit<Target>>),
    ) -> Vec<Hit> {
        let mut hits = Vec::new();
        self.with(filter, |filter| query(filter, &mut hits));
        hits.into_iter().filter_map(|hit| self.name(hit)).collect()
    }

    fn name(&self, hit: spatial::Hit<Target>) -> Option<Hit> {
        let Target { collider, triangle, tag, .. } = hit.target;
        Some(hit.with_target(HitTarget { entity: self.scene.entity(collider)?, triangle, tag }))
    }
}

fn limited(ray: Ray3d, max_distance: f32) -> Ray {
    Ray::new(ray.origin, *ray.direction).with_max_distance(max_distance)
}
