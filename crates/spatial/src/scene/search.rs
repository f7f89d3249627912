//! Runs a query on each collider that a filter admits.

use octostep_shapes::internal::precise::{Convex, Impact, Transform};

use super::collider::Geometry;
use super::{FilterInternals, PlacedInternals};
use crate::query::{Query, Source};
use crate::{Filter, Placed, Pose, Scene, Target};

pub struct Filtered<'a>(pub &'a Scene, pub &'a Filter<'a>);

impl Filtered<'_> {
    /// Gives `visit` each collider in reach, and its pose. It returns the new limit; a negative one ends the search.
    #[inline]
    pub fn for_each_collider(
        &self,
        query: &impl Query,
        mut limit: f64,
        mut visit: impl FnMut(&Placed, &Pose, f64) -> f64,
    ) {
        let Self(scene, filter) = self;
        if filter.only.is_some() || filter.past.is_some() {
            return self.for_each_out_of_place(limit, &mut visit);
        }
        let reach = query.reach();
        for shelf in [&scene.fixed, &scene.changing] {
            if limit >= 0.0 {
                shelf.walk(&reach, limit, |_, placed, _| {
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
    fn for_each_out_of_place(
        &self,
        mut limit: f64,
        visit: &mut dyn FnMut(&Placed, &Pose, f64) -> f64,
    ) {
        let Self(scene, filter) = self;
        let mut offer = |placed: &Placed, pose: Pose| {
            let is_sound = pose.is_valid() && placed.collider.is_valid();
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

    fn search(
        &self,
        query: &impl Query,
        limit: f64,
        mut visit: impl FnMut(&Impact, Target) -> f64,
    ) {
        self.for_each_collider(query, limit, |placed, pose, mut limit| {
            let transform = (*pose != Pose::IDENTITY).then(|| Transform::from(pose));
            let local = transform.map_or(*query, |to_world| query.transformed(&to_world.inverse()));
            let start = limit;
            let mut report = |impact: &Impact, face| {
                let target = placed.target(face);
                if self.1.admits_surface(&target) {
                    limit = visit(
                        &transform.map_or(*impact, |to_world| impact.transformed(&to_world)),
                        target,
                    );
                }
                limit
            };
            match &placed.collider.geometry {
                Geometry::Mesh(mesh) => {
                    mesh.search(&local, start, |impact, face| report(impact, Some(face)));
                }
                Geometry::Shape(shape) => {
                    if let Some(impact) = local.hit(&Convex::from(shape), start) {
                        report(&impact, None);
                    }
                }
                Geometry::Region(_) => {}
            }
            limit
        });
    }
}
