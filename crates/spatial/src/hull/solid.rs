//! A hull as one solid, which a query hits once.
//!
//! From outside, that is the nearest hit on its triangles. Once a shape is in it, a triangle can't tell
//! the way out, so that comes from the separating axis test on the whole hull.

use octostep_shapes::internal::precise::{DHit, DRay, QueryShape, Sweep, TOUCH};

use super::{ConvexHull, HullFace};
use crate::glam::DVec3;
use crate::query::{Overlap, Proximity, Query, Scale, Scaled, Source};
use crate::{Aabb, Face, Octree, Side, StartOverlap};

/// A hull at a scale.
#[derive(Clone, Copy)]
pub struct Solid<'a>(pub &'a ConvexHull, pub Scale);

impl<'a> Solid<'a> {
    pub fn bounds(self) -> Aabb {
        self.1.bounds(self.0.bounds())
    }

    /// Its triangles, which are hit from both sides.
    pub fn surface(self) -> Scaled<'a, Octree> {
        Scaled(self.0.surface(), self.1)
    }

    /// Whether `point` is inside: whether it can be seen from the centre. On the surface, either may do.
    pub fn contains(self, point: DVec3) -> bool {
        let (hull, point) = (&self.0.0, self.1.undo(point));
        let (direction, length) = (point - hull.center).normalize_and_length();
        hull.surface.bounds().contains_point(point.as_vec3())
            && !hull.surface.any(Some(DRay { origin: hull.center, direction, length }))
    }

    /// How far `point` is under the surface, or minus how far it is outside.
    pub fn depth_of(self, point: DVec3) -> f64 {
        let nearest = self.surface().nearest(&Proximity::around(point), f64::INFINITY);
        match nearest.map_or(f64::INFINITY, |(hit, _)| hit.distance) {
            distance if distance <= TOUCH => 0.0,
            distance if self.contains(point) => distance,
            distance => -distance,
        }
    }

    pub fn touches(self, shape: &QueryShape) -> bool {
        self.contains(shape.center()) || self.surface().any(Some(Overlap(*shape)))
    }

    #[inline]
    pub fn hit(self, query: &impl Query, limit: f64) -> Option<(DHit, Face)> {
        let start = query.start();
        if start.bounds().overlaps(&self.bounds())
            && let Some((overlap, face)) = self.overlap(&start)
        {
            return Some((query.hit_at_start(overlap)?, face));
        }
        Outside(self.surface()).nearest(query, limit)
    }

    /// The shortest push that takes `shape` out, if it is in and doesn't only touch.
    #[inline(never)]
    fn overlap(self, shape: &QueryShape) -> Option<(DHit, Face)> {
        let outside = Outside(self.surface());
        if !self.contains(shape.center()) {
            let deepest = self.surface().nearest(&Overlap(*shape), 0.0);
            let (contact, _) = deepest.filter(|(contact, _)| contact.depth > 0.0)?;
            if matches!(shape, QueryShape::Capsule { radius, .. } if contact.depth < radius - TOUCH)
            {
                return outside.nearest(&Overlap(*shape), 0.0);
            }
        }
        let (depth, normal) = self.least_overlap(shape);
        if depth <= TOUCH {
            return None;
        }
        // Coming back from outside, the shape shows where on the surface it left.
        let back =
            Sweep::new(shape.translated(normal * (depth + 1.0)), normal * -2.0, StartOverlap::Hit);
        let (touch, face) = outside.nearest(&back, back.length).or_else(|| {
            // A point that leaves by a corner can miss it on the way back.
            self.surface()
                .nearest(&Proximity::around(shape.center() + normal * depth), f64::INFINITY)
        })?;
        Some((DHit { distance: 0.0, depth, normal, side: Side::Front, ..touch }, face))
    }

    /// The separating axis test: the least depth along the normal of any face of the Minkowski sum.
    fn least_overlap(self, shape: &QueryShape) -> (f64, DVec3) {
        let (faces, factors) = (&self.0.0.faces, self.1.factors().as_dvec3());
        let corners = |face: &HullFace| face.triangle.corners().map(|at| at.as_dvec3() * factors);
        let mut least = (f64::INFINITY, DVec3::Y);
        let mut try_plane = |normal: DVec3, point: DVec3| {
            let Some(normal) = normal.try_normalize() else { return };
            let depth = normal.dot(point - shape.center()) + shape.reach(normal);
            if depth < least.0 - TOUCH {
                least = (depth, normal);
            }
        };
        faces.iter().for_each(|face| try_plane(self.outward(face), corners(face)[0]));
        let axes: &[DVec3] = match shape {
            QueryShape::Capsule { axis, .. } if axis.along == DVec3::ZERO => &[],
            QueryShape::Capsule { axis, .. } => &[axis.along],
            QueryShape::Cuboid(cuboid) => &cuboid.axis_list(),
        };
        if matches!(shape, QueryShape::Cuboid(_)) {
            for way in axes.iter().flat_map(|&axis| [axis, -axis]) {
                let all = faces.iter().flat_map(corners);
                try_plane(way, all.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap_or(way));
            }
        }
        // An edge counts only where it is on the hull's outline, as seen along one of the shape's.
        for (&axis, face) in axes.iter().flat_map(|axis| faces.iter().map(move |face| (axis, face)))
        {
            let ours = self.outward(face);
            if ours.dot(axis) > 0.0 {
                for (corner, neighbor) in corners(face).into_iter().zip(face.neighbors) {
                    let theirs = self.outward(&faces[neighbor as usize]);
                    if theirs.dot(axis) < 0.0 {
                        try_plane(theirs * ours.dot(axis) - ours * theirs.dot(axis), corner);
                    }
                }
            }
        }
        least
    }

    /// A face's normal, of any length. It is made before the scale, whose rounding could turn a sliver.
    fn outward(self, face: &HullFace) -> DVec3 {
        let [a, b, c] = face.triangle.corners().map(DVec3::from);
        self.1.undo((b - a).cross(c - a))
    }
}

/// A hull's triangles, as a query that starts outside it meets them.
struct Outside<'a>(Scaled<'a, Octree>);

impl Source for Outside<'_> {
    type Target = Face;

    #[inline]
    fn search(
        &self,
        query: &impl Query,
        mut limit: f64,
        mut visit: impl FnMut(&DHit, Face) -> f64,
    ) {
        self.0.search(query, limit, |hit, face| {
            limit = match hit.side {
                Side::Front => visit(hit, face),
                // A ray that starts on the surface and leaves it.
                Side::Back if hit.normal == hit.face_normal => limit,
                // A sharp edge can be met from behind the plane of one of its faces.
                Side::Back => {
                    visit(&DHit { face_normal: -hit.face_normal, side: Side::Front, ..*hit }, face)
                }
            };
            limit
        });
    }
}
