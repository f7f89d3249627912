//! Runs a query on each collider that a filter admits.

use octostep_shapes::internal::precise::{Convex, DHit, Transform};

use super::PlacedInternals;
use super::geometry::Geometry;
use crate::query::{Culler, Query, Source};
use crate::{Filter, Placed, Pose, Scene, Target};

pub struct Filtered<'a>(pub &'a Scene, pub &'a Filter<'a>);

impl Filtered<'_> {
    /// Gives `visit` each collider that `culler` passes, and its pose. `visit` returns the new limit,
    /// and a negative one ends the search.
    #[inline]
    pub fn for_each_collider(
        &self,
        culler: &impl Culler,
        mut limit: f64,
        mut visit: impl FnMut(&Placed, &Pose, f64) -> f64,
    ) {
        let Self(scene, filter) = self;
        if filter.only.is_some() || filter.past.is_some() {
            return self.for_each_at_another_pose(limit, &mut visit);
        }
        for tree in scene.trees() {
            if limit >= 0.0 {
                tree.traverse(culler, limit, |_, placed, _| {
                    if filter.admits_collider(placed) {
                        limit = visit(placed, &placed.placement.pose, limit);
                    }
                    limit
                });
            }
        }
    }

    /// The trees only know where colliders are now, so this goes through a list.
    #[cold]
    fn for_each_at_another_pose(
        &self,
        mut limit: f64,
        visit: &mut dyn FnMut(&Placed, &Pose, f64) -> f64,
    ) {
        let Self(scene, filter) = self;
        let mut offer = |placed: &Placed, pose: Pose| {
            let is_sound = pose.is_valid() && placed.collider.validate().is_ok();
            if limit >= 0.0 && is_sound && filter.admits_collider(placed) {
                limit = visit(placed, &pose, limit);
            }
        };
        if let Some((id, pose)) = filter.only {
            let placed = match filter.past {
                Some(past) => past.get(id).and_then(|saved| saved.in_scene(scene)),
                None => scene.get(id).cloned(),
            };
            if let Some(placed) = placed {
                offer(&placed, pose);
            }
        } else if let Some(past) = filter.past {
            for placed in past.colliders.iter().filter_map(|saved| saved.in_scene(scene)) {
                offer(&placed, placed.pose());
            }
        }
    }
}

impl Source for Filtered<'_> {
    type Target = Target;

    fn search(&self, query: &impl Query, limit: f64, mut visit: impl FnMut(&DHit, Target) -> f64) {
        self.for_each_collider(&query.culler(), limit, |placed, pose, mut limit| {
            let transform = (*pose != Pose::IDENTITY).then(|| Transform::from(pose));
            let local = transform.map_or(*query, |to_world| query.transformed(&to_world.inverse()));
            let start = limit;
            let mut report = |hit: &DHit, face| {
                let target = placed.target(face);
                if self.1.admits_surface(&target) {
                    limit = visit(
                        &transform.map_or(*hit, |to_world| hit.transformed(&to_world)),
                        target,
                    );
                }
                limit
            };
            match &placed.collider.geometry {
                Geometry::Mesh(mesh) => {
                    mesh.search(&local, start, |hit, face| report(hit, Some(face)));
                }
                Geometry::Instance(instance) => {
                    let admits = |face| self.1.admits_surface(&placed.target(Some(face)));
                    instance
                        .search(&local, start, &admits, &mut |hit, face| report(hit, Some(face)));
                }
                Geometry::Shape(shape) => {
                    if let Some(hit) = local.hit(&Convex::from(shape), start) {
                        report(&hit, None);
                    }
                }
                Geometry::Region(_) => {}
            }
            limit
        });
    }
}
