//! The triangles of a collider, as the controller reads them.

use std::ops::ControlFlow;

use octostep_shapes::internal::precise::{DTriangle, Transform};

use super::PlacedInternals;
use super::capsule_search::Search;
use super::geometry::{Geometry, Instance};
use crate::glam::DVec3;
use crate::query::{Scale, Triangles};
use crate::{Aabb, Face, Placed, Pose, Triangle};

/// From a mesh's own space, with its scale applied, to the world.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshToWorld(Option<Transform>);

impl MeshToWorld {
    /// For a mesh at `pose`, which is `transform`. Most levels are where they were built, and need none.
    #[inline]
    pub fn new(pose: &Pose, transform: Transform) -> Self {
        Self((*pose != Pose::IDENTITY).then_some(transform))
    }

    /// The corners are moved first, so that the normal is found only once.
    #[inline(always)]
    pub fn triangle(&self, triangle: &Triangle) -> DTriangle {
        let (a, b, c) = (DVec3::from(triangle.a), DVec3::from(triangle.b), DVec3::from(triangle.c));
        DTriangle::new(match &self.0 {
            Some(to_world) => [to_world.point(a), to_world.point(b), to_world.point(c)],
            None => [a, b, c],
        })
    }

    /// A box in the mesh's space around one in the world.
    #[inline]
    pub fn local_bounds(&self, bounds: Aabb) -> Aabb {
        self.0.as_ref().map_or(bounds, |to_world| to_world.inverse().bounds(&bounds))
    }
}

/// A collider in a scene that is made of triangles: a mesh, hulls or a heightfield.
#[derive(Clone, Copy)]
pub struct PlacedMesh<'a> {
    geometry: &'a Geometry,
    /// Where it is.
    pub to_world: MeshToWorld,
}

impl<'a> PlacedMesh<'a> {
    /// `None` for a shape or a volume.
    #[inline]
    pub fn of(placed: &'a Placed) -> Option<Self> {
        let geometry = &placed.collider.geometry;
        matches!(geometry, Geometry::Mesh(_) | Geometry::Instance(_)).then(|| Self {
            geometry,
            to_world: MeshToWorld::new(&placed.pose(), placed.transform()),
        })
    }

    /// Visits at least each triangle whose box overlaps `bounds`, until `visit` breaks. Both are in
    /// the mesh's space.
    #[inline]
    pub fn try_for_each_in(
        &self,
        bounds: Aabb,
        mut visit: impl FnMut(Face, Triangle) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        let mut offer = |face, triangle, limit| {
            flow = visit(face, triangle);
            if flow.is_break() { -1.0 } else { limit }
        };
        match self.geometry {
            Geometry::Mesh(mesh) => mesh.for_each_passed(&bounds, 0.0, &mut offer),
            Geometry::Instance(instance) => instance.visit_near(bounds, offer),
            Geometry::Shape(_) | Geometry::Region(_) => {}
        }
        flow
    }

    /// Visits at least each triangle that `search` finds within `limit`. Both are in the world.
    /// `visit` returns the new limit, and a negative one ends the search.
    pub fn search(
        &self,
        search: &Search,
        limit: f64,
        visit: &mut dyn FnMut(Face, DTriangle) -> f64,
    ) {
        let local = self.to_world.0.map_or(*search, |it| search.transformed(&it.inverse()));
        match self.geometry {
            Geometry::Mesh(mesh) => {
                local.run(&**mesh, Scale::ONE, limit, &mut |face, triangle, _| {
                    visit(face, self.to_world.triangle(&triangle))
                })
            }
            Geometry::Instance(Instance { model, scale }) => {
                local.run(model, *scale, limit, &mut |face, triangle, _| {
                    visit(face, self.to_world.triangle(&scale.triangle(triangle)))
                });
            }
            Geometry::Shape(_) | Geometry::Region(_) => {}
        }
    }
}
