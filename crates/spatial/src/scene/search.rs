//! Runs a query on each collider that a filter admits.

use octostep_shapes::internal::precise::{Convex, DHit, Transform};

use super::PlacedInternals;
use super::geometry::Geometry;
use crate::query::{Culler, Query, Source};
use crate::{DynamicOctree, Filter, Placed, Pose, Scene, Target};

pub struct Filtered<'a>(pub &'a Scene, pub &'a Filter<'a>);

impl Filtered<'_> {
    /// Gives `visit` each collider that `culler` passes, and its pose. `visit` returns the new limit,
    /// and a negative one ends the search.
    #[inline]
    pub fn for_each_collider(
        &self,
        culler: &impl Culler,
        limit: f64,
        visit: impl FnMut(&Placed, &Pose, f64) -> f64,
    ) {
        self.for_each_in(self.0.trees(), culler, limit, visit);
    }

    /// The same, but it may give `visit` a collider that `culler` wouldn't pass.
    ///
    /// Often the level is the only static collider. It tests its own boxes, so that tree saves nothing.
    #[inline(always)]
    fn for_each_candidate(
        &self,
        culler: &impl Culler,
        mut limit: f64,
        mut visit: impl FnMut(&Placed, &Pose, f64) -> f64,
    ) {
        let Self(scene, filter) = self;
        match only_collider(&scene.static_tree).filter(|_| !filter.has_other_poses()) {
            Some(level) => {
                if limit >= 0.0 && filter.admits_collider(level) {
                    limit = visit(level, &level.placement.pose, limit);
                }
                self.for_each_in(
                    [&scene.dynamic_tree, &scene.character_tree],
                    culler,
                    limit,
                    visit,
                );
            }
            None => self.for_each_collider(culler, limit, visit),
        }
    }

    #[inline(always)]
    fn for_each_in<const N: usize>(
        &self,
        trees: [&DynamicOctree<Placed>; N],
        culler: &impl Culler,
        mut limit: f64,
        mut visit: impl FnMut(&Placed, &Pose, f64) -> f64,
    ) {
        if self.1.has_other_poses() {
            return self.for_each_at_another_pose(limit, &mut visit);
        }
        for tree in trees {
            if limit >= 0.0 && !tree.is_empty() {
                limit = self.for_each_in_tree(tree, culler, limit, &mut visit);
            }
        }
    }

    /// Returns the new limit.
    #[inline(never)]
    fn for_each_in_tree(
        &self,
        tree: &DynamicOctree<Placed>,
        culler: &impl Culler,
        mut limit: f64,
        visit: &mut impl FnMut(&Placed, &Pose, f64) -> f64,
    ) -> f64 {
        tree.traverse(culler, limit, |_, placed, _| {
            if self.1.admits_collider(placed) {
                limit = visit(placed, &placed.placement.pose, limit);
            }
            limit
        });
        limit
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

/// The collider of a tree that has room for just one. A tree that once held more may have many
/// vacant slots to look through, and the iterator's upper bound counts those.
#[inline]
fn only_collider(tree: &DynamicOctree<Placed>) -> Option<&Placed> {
    let mut colliders = tree.iter();
    if colliders.size_hint().1 == Some(1) {
        colliders.next().map(|(_, placed)| placed)
    } else {
        None
    }
}

impl Source for Filtered<'_> {
    type Target = Target;

    #[inline(always)]
    fn search(&self, query: &impl Query, limit: f64, mut visit: impl FnMut(&DHit, Target) -> f64) {
        // The closure borrows a copy, so that the culler is made from registers and not from memory.
        let (culler, query) = (query.culler(), &{ *query });
        self.for_each_candidate(&culler, limit, |placed, pose, mut limit| {
            // Most levels are a mesh that is where it was built, and can share the query's culler.
            let (Geometry::Mesh(mesh), true) = (&placed.collider.geometry, *pose == Pose::IDENTITY)
            else {
                return self.search_in_own_space(
                    query,
                    (placed, pose),
                    limit,
                    &mut |hit, target| visit(hit, target),
                );
            };
            mesh.search_with(
                query,
                &culler,
                limit,
                #[inline(always)]
                |hit, face| {
                    let target = placed.target(Some(face));
                    if self.1.admits_surface(&target) {
                        limit = visit(hit, target);
                    }
                    limit
                },
            );
            limit
        });
    }
}

impl Filtered<'_> {
    /// Searches any collider at any pose, and returns the new limit.
    #[inline(never)]
    fn search_in_own_space(
        &self,
        query: &impl Query,
        (placed, pose): (&Placed, &Pose),
        mut limit: f64,
        visit: &mut dyn FnMut(&DHit, Target) -> f64,
    ) -> f64 {
        let transform = (*pose != Pose::IDENTITY).then(|| Transform::from(pose));
        let local = transform.map_or(*query, |to_world| query.transformed(&to_world.inverse()));
        let start = limit;
        let mut report = |hit: &DHit, face| {
            let target = placed.target(face);
            if self.1.admits_surface(&target) {
                limit =
                    visit(&transform.map_or(*hit, |to_world| hit.transformed(&to_world)), target);
            }
            limit
        };
        match &placed.collider.geometry {
            Geometry::Mesh(mesh) => mesh.search(&local, start, |hit, face| report(hit, Some(face))),
            Geometry::Instance(instance) => {
                let admits = |face| self.1.admits_surface(&placed.target(Some(face)));
                instance.search(&local, start, &admits, &mut |hit, face| report(hit, Some(face)));
            }
            Geometry::Shape(shape) => {
                if let Some(hit) = local.hit(&Convex::from(shape), start) {
                    report(&hit, None);
                }
            }
            Geometry::Region(_) => {}
        }
        limit
    }
}
