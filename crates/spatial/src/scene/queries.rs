use octostep_shapes::internal::precise::{DRay, QueryShape, Sweep, Transform};

use super::geometry::Geometry;
use super::search::Filtered;
use super::{PlacedInternals, RegionInternals};
use crate::query::{Overlap, Proximity, Source};
use crate::tolerance::{RANGE, RANGE_MARGIN};
use crate::{
    Aabb, Capsule, Cast, ColliderId, Filter, Hit, Probe, Ray, Scene, Shape, Target, Triangle,
};

/// Queries. Where several surfaces are met at once, the deepest wins, then the one that faces the
/// query most squarely, then the lowest [`Target`].
impl Scene {
    /// The first surface that `ray` meets. A ray that starts inside a solid hits it at distance zero.
    #[must_use]
    pub fn cast_ray(&self, ray: Ray, filter: &Filter) -> Option<Hit<Target>> {
        Filtered(self, filter).first(DRay::try_new(&ray))
    }

    /// Whether `ray` meets anything. Quicker than [`Self::cast_ray`], for lines of sight.
    #[must_use]
    pub fn blocks_ray(&self, ray: Ray, filter: &Filter) -> bool {
        Filtered(self, filter).any(DRay::try_new(&ray))
    }

    /// Replaces `hits` with every surface that `ray` meets, nearest first, then by target.
    pub fn cast_ray_all(&self, ray: Ray, filter: &Filter, hits: &mut Vec<Hit<Target>>) {
        Filtered(self, filter).all(DRay::try_new(&ray), hits);
    }

    /// The first surface that a moving capsule, sphere or box touches.
    #[must_use]
    pub fn cast(&self, cast: Cast, filter: &Filter) -> Option<Hit<Target>> {
        Filtered(self, filter).first(Sweep::try_new(&cast))
    }

    /// Whether a capsule, sphere or box touches anything.
    #[must_use]
    pub fn overlaps(&self, probe: impl Into<Probe>, filter: &Filter) -> bool {
        Filtered(self, filter).any(QueryShape::try_new(&probe.into()).map(Overlap))
    }

    /// Replaces `hits` with every surface that `probe` touches, deepest first, then by target.
    pub fn contacts(&self, probe: impl Into<Probe>, filter: &Filter, hits: &mut Vec<Hit<Target>>) {
        Filtered(self, filter).all(QueryShape::try_new(&probe.into()).map(Overlap), hits);
    }

    /// The deepest of [`Self::contacts`].
    #[must_use]
    pub fn deepest_contact(&self, probe: impl Into<Probe>, filter: &Filter) -> Option<Hit<Target>> {
        Filtered(self, filter).first(QueryShape::try_new(&probe.into()).map(Overlap))
    }

    /// The nearest point to a point, sphere or capsule, if there is one `within` that distance.
    #[must_use]
    pub fn closest_point(
        &self,
        from: impl Into<Capsule>,
        within: f32,
        filter: &Filter,
    ) -> Option<Hit<Target>> {
        Filtered(self, filter).first(Proximity::try_new(from.into(), within))
    }

    /// Gives `visit` each solid triangle that touches `bounds`, in world space and in no set order.
    /// Use it to feed a navmesh builder, decals or another physics engine.
    ///
    /// It may also give a triangle that passes close by, if its bounding box overlaps `bounds`.
    /// A box collider counts as twelve triangles. Spheres, capsules and volumes have none.
    ///
    /// ```
    /// use octostep_spatial::{Aabb, Collider, Filter, Scene, glam::{Vec3, vec3}};
    ///
    /// let mut scene = Scene::new();
    /// scene.insert(Collider::solid(Aabb::from_center(Vec3::ZERO, Vec3::ONE)), vec3(0.0, 9.0, 0.0))?;
    ///
    /// let mut lid = Vec::new();
    /// let around = Aabb::from_center(vec3(0.0, 10.0, 0.0), Vec3::splat(0.5));
    /// scene.for_each_triangle_in_box(around, &Filter::ALL, |_, triangle| lid.push(triangle));
    /// assert_eq!(lid.len(), 2);
    /// # Ok::<(), octostep_spatial::SceneError>(())
    /// ```
    pub fn for_each_triangle_in_box(
        &self,
        bounds: Aabb,
        filter: &Filter,
        mut visit: impl FnMut(Target, Triangle),
    ) {
        // Nothing lies beyond the range, and a larger box could overflow when it is rotated.
        let range = RANGE.expanded(RANGE_MARGIN);
        let within = Aabb::new(bounds.min.max(range.min), bounds.max.min(range.max));
        if !(bounds.min.is_finite() && bounds.max.is_finite() && within.min.cmple(within.max).all())
        {
            return;
        }
        Filtered(self, filter).for_each_collider(&within, 0.0, |placed, pose, limit| {
            let to_world = Transform::from(pose);
            let mut offer = |face, local: Triangle| {
                let corners =
                    local.corners().map(|corner| to_world.point(corner.as_dvec3()).as_vec3());
                let (target, triangle) = (placed.target(face), Triangle::from(corners));
                if triangle.bounds().overlaps(&within) && filter.admits_surface(&target) {
                    visit(target, triangle);
                }
            };
            match &placed.collider.geometry {
                Geometry::Mesh(mesh) => {
                    let local = to_world.inverse().bounds(&within);
                    mesh.for_each_near(local, |face, triangle| offer(Some(face), triangle));
                }
                Geometry::Instance(instance) => {
                    let local = to_world.inverse().bounds(&within);
                    instance.for_each_triangle(local, |face, triangle| offer(Some(face), triangle));
                }
                Geometry::Shape(Shape::Triangle(triangle)) => offer(None, *triangle),
                Geometry::Shape(Shape::Box(cuboid)) => {
                    cuboid.triangles().into_iter().for_each(|triangle| offer(None, triangle));
                }
                Geometry::Shape(_) | Geometry::Region(_) => {}
            }
            limit
        });
    }

    /// Replaces `volumes` with those that a point or shape is at least partly in, lowest id first.
    pub fn volumes_at(
        &self,
        probe: impl Into<Probe>,
        filter: &Filter,
        volumes: &mut Vec<ColliderId>,
    ) {
        volumes.clear();
        let Some(shape) = QueryShape::try_new(&probe.into()) else { return };
        Filtered(self, filter).for_each_collider(&shape.bounds(), 0.0, |placed, pose, limit| {
            if let Some(region) = placed.collider.region()
                && filter.admits_surface(&placed.target(None))
                && region.touches(&shape.transformed(&Transform::from(pose).inverse()))
            {
                volumes.push(placed.id);
            }
            limit
        });
        volumes.sort_unstable();
    }
}
