use octostep_shapes::internal::precise::DHit;

use super::{ConvexHull, Solid};
use crate::query::{Culler, Query, Scale, Source, Triangles, Visit};
use crate::{Aabb, DynamicOctree, Face};

/// Hulls that make one collider. Their triangles are numbered through, hull after hull.
#[derive(Debug)]
pub struct Compound {
    hulls: Box<[ConvexHull]>,
    /// The number of each hull's first triangle.
    firsts: Box<[u32]>,
    /// Their indices.
    tree: DynamicOctree<usize>,
    bounds: Aabb,
}

impl Compound {
    pub fn new(hulls: Box<[ConvexHull]>) -> Self {
        let (mut firsts, mut tree, mut bounds) = (Vec::new(), DynamicOctree::new(), Aabb::EMPTY);
        let mut triangles = 0_u32;
        for (index, hull) in hulls.iter().enumerate() {
            let inserted = tree.insert(hull.bounds(), index);
            debug_assert!(inserted.is_ok(), "a hull is in range");
            firsts.push(triangles);
            triangles = triangles.saturating_add(hull.triangles().len() as u32);
            bounds = bounds.union(hull.bounds());
        }
        Self { hulls, firsts: firsts.into(), tree, bounds }
    }

    pub fn hulls(&self) -> &[ConvexHull] {
        &self.hulls
    }

    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The index of the hull that has this triangle.
    pub fn hull_of(&self, triangle: u32) -> Option<usize> {
        let hull = self.firsts.partition_point(|&first| first <= triangle).checked_sub(1)?;
        (((triangle - self.firsts[hull]) as usize) < self.hulls[hull].triangles().len())
            .then_some(hull)
    }

    /// Visits each hull whose box overlaps `bounds`.
    pub fn for_each_hull(&self, bounds: Aabb, mut visit: impl FnMut(&ConvexHull)) {
        self.tree.for_each_in_box(bounds, |_, &hull| visit(&self.hulls[hull]));
    }

    fn numbered(&self, hull: usize, face: Face) -> Face {
        Face { index: self.firsts[hull].saturating_add(face.index), ..face }
    }

    /// As [`Source::search`], with one hit for each hull.
    ///
    /// If that hit is on a face that the caller doesn't admit, the hull is open there, and so is hollow.
    #[inline(never)]
    pub fn search(
        &self,
        query: &impl Query,
        scale: Scale,
        limit: f64,
        admits: &dyn Fn(Face) -> bool,
        visit: &mut dyn FnMut(&DHit, Face) -> f64,
    ) {
        let mut try_hull = |hull: usize, mut limit| {
            let solid = Solid(&self.hulls[hull], scale);
            match solid.hit(query, limit).map(|(hit, face)| (hit, self.numbered(hull, face))) {
                Some((hit, face)) if admits(face) => limit = visit(&hit, face),
                Some(_) => solid.surface().search(query, limit, |hit, face| {
                    limit = visit(hit, self.numbered(hull, face));
                    limit
                }),
                None => {}
            }
            limit
        };
        if self.hulls.len() == 1 {
            // The scene has tested its box already.
            try_hull(0, limit);
        } else {
            self.tree.traverse(&scale.culler(query.culler()), limit, |_, &hull, limit| {
                try_hull(hull, limit)
            });
        }
    }
}

impl Triangles for Compound {
    fn for_each_passed(&self, culler: &impl Culler, limit: f64, visit: &mut Visit) {
        self.tree.traverse(culler, limit, |_, &hull, mut limit| {
            self.hulls[hull].surface().for_each_passed(culler, limit, &mut |face, triangle, _| {
                limit = visit(self.numbered(hull, face), triangle, limit);
                limit
            });
            limit
        });
    }
}
