use glam::DVec3;

use super::{Convex, DHit, DTriangle, QueryShape, Sweep, Transform};
use crate::tolerance::{EDGE_OVERLAP, PARALLEL, TOUCH};
use crate::{Ray, Side, StartOverlap};

/// A [`Ray`] in `f64`, with a unit direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DRay {
    pub origin: DVec3,
    /// A unit vector.
    pub direction: DVec3,
    pub length: f64,
}

impl DRay {
    #[inline]
    pub fn try_new(ray: &Ray) -> Option<Self> {
        let direction = ray.direction.as_dvec3().try_normalize()?;
        let unit =
            Self { origin: ray.origin.as_dvec3(), direction, length: ray.max_distance.into() };
        (ray.origin.is_finite() && ray.max_distance >= 0.0).then_some(unit)
    }

    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Self {
        Self {
            origin: transform.point(self.origin),
            direction: transform.vector(self.direction),
            ..*self
        }
    }

    /// The first hit within `limit`.
    #[inline]
    pub fn hit(&self, obstacle: &Convex, limit: f64) -> Option<DHit> {
        if let Convex::Triangle(triangle) = obstacle {
            let distance = self.distance_to_triangle(&triangle.corners, limit)?;
            return Some(self.hit_on(triangle, distance));
        }
        let sweep = Sweep {
            shape: QueryShape::point(self.origin),
            direction: self.direction,
            length: self.length,
            start_overlap: StartOverlap::Hit,
        };
        let hit = sweep.hit(obstacle, limit)?;
        Some(DHit { side: if hit.depth > 0.0 { Side::Back } else { Side::Front }, ..hit })
    }

    /// Whether there is any hit. For a triangle that is less work than finding it.
    #[inline]
    pub fn hits(&self, obstacle: &Convex) -> bool {
        match obstacle {
            Convex::Triangle(triangle) => {
                self.distance_to_triangle(&triangle.corners, self.length).is_some()
            }
            _ => self.hit(obstacle, self.length).is_some(),
        }
    }

    /// The Möller–Trumbore test, with edges widened by their rounding so that no ray slips between
    /// two triangles.
    #[inline(always)]
    pub fn distance_to_triangle(&self, &[a, b, c]: &[DVec3; 3], limit: f64) -> Option<f64> {
        let offset = self.origin - a;
        let first = b - a;
        let second = c - a;
        let normal = first.cross(second);
        let moment = offset.cross(self.direction);
        let facing = -normal.dot(self.direction);
        let sign = 1.0_f64.copysign(facing);
        let whole = facing.abs();
        // Barycentric weights and the distance, all times `whole`.
        let u = second.dot(moment) * sign;
        let v = -first.dot(moment) * sign;
        let scaled_distance = offset.dot(normal) * sign;
        let size = (first.abs() + second.abs()).element_sum();
        let slack = EDGE_OVERLAP * size * (size + offset.abs().element_sum());
        let inside = (u >= -slack) & (v >= -slack) & (u + v <= whole + slack);
        let crosses = (whole > PARALLEL * normal.abs().element_sum()) & (whole > slack);
        if !(inside & crosses & (scaled_distance >= -TOUCH * whole)) {
            return None;
        }
        let distance = if scaled_distance > 0.0 { scaled_distance / whole } else { 0.0 };
        (distance <= limit).then_some(distance)
    }

    /// The hit that [`Self::distance_to_triangle`] found.
    #[inline(always)]
    pub fn hit_on(&self, triangle: &DTriangle, distance: f64) -> DHit {
        let (normal, side) = match triangle.normal.dot(self.direction) {
            lean if lean > 0.0 => (-triangle.normal, Side::Back),
            lean if lean < 0.0 => (triangle.normal, Side::Front),
            _ => (-self.direction, Side::Front),
        };
        let point = self.origin + self.direction * distance;
        DHit { distance, depth: 0.0, point, normal, face_normal: normal, side }
    }
}
