use glam::DVec3;

use super::{Separation, Transform};
use crate::tolerance::{PARALLEL, TOUCH};

/// The points from `start` to `start + along`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub start: DVec3,
    pub along: DVec3,
}

/// `numerator / denominator` held within 0 to 1, and 0 where both are zero.
#[inline]
pub(super) fn unit_ratio(numerator: f64, denominator: f64) -> f64 {
    within_unit(numerator / denominator)
}

#[inline]
fn within_unit(ratio: f64) -> f64 {
    let ratio = if ratio > 0.0 { ratio } else { 0.0 };
    if ratio < 1.0 { ratio } else { 1.0 }
}

impl Segment {
    #[inline]
    pub fn between(start: DVec3, end: DVec3) -> Self {
        Self { start, along: end - start }
    }

    #[inline]
    pub fn at(&self, fraction: f64) -> DVec3 {
        self.start + self.along * fraction
    }

    #[inline]
    pub fn end(&self) -> DVec3 {
        self.start + self.along
    }

    #[inline]
    pub fn translated(&self, offset: DVec3) -> Self {
        Self { start: self.start + offset, along: self.along }
    }

    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Self {
        Self { start: transform.point(self.start), along: transform.vector(self.along) }
    }

    #[inline]
    pub fn nearest_to(&self, point: DVec3) -> DVec3 {
        self.at(unit_ratio((point - self.start).dot(self.along), self.along.length_squared()))
    }

    /// The nearest pair of points: this segment's, then `other`'s.
    #[inline(always)]
    pub fn nearest_pair(&self, other: &Self) -> (DVec3, DVec3) {
        let offset = other.start - self.start;
        let alignment = self.along.dot(other.along);
        let on_ours = offset.dot(self.along);
        let on_theirs = offset.dot(other.along);
        if (on_theirs >= 0.0) & (on_theirs >= alignment) {
            // This whole segment is behind the other's start, as the ground is under a capsule.
            // So that start is the other's nearest point.
            return (self.at(unit_ratio(on_ours, self.along.length_squared())), other.start);
        }
        // The cross product keeps its digits for nearly parallel lines; a Gram determinant doesn't.
        let across = self.along.cross(other.along);
        let inverse_ours = self.along.length_squared().recip();
        let inverse_theirs = other.along.length_squared().recip();
        let ours = unit_ratio(offset.cross(other.along).dot(across), across.length_squared());
        let theirs = within_unit((ours * alignment - on_theirs) * inverse_theirs);
        (self.at(within_unit((theirs * alignment + on_ours) * inverse_ours)), other.at(theirs))
    }

    /// The separation of a capsule's `axis` from this segment.
    #[inline]
    pub fn separation(&self, axis: &Self) -> Separation {
        let (point, on_axis) = self.nearest_pair(axis);
        let gap = on_axis.distance(point);
        let normal =
            if gap > TOUCH { (on_axis - point) * gap.recip() } else { self.perpendicular_to(axis) };
        Separation { gap, normal, point }
    }

    /// The separation of `axis` from the capsule of `radius` around this segment.
    pub fn capsule_separation(&self, radius: f64, axis: &Self) -> Separation {
        let core = self.separation(axis);
        Separation { point: core.point + core.normal * radius, ..core.inflated(radius) }
    }

    /// A direction square to both segments.
    #[cold]
    fn perpendicular_to(&self, other: &Self) -> DVec3 {
        unit_cross(self.along, other.along).unwrap_or_else(|| {
            let shared = self.along.try_normalize().or(other.along.try_normalize());
            shared.map_or(DVec3::Y, |direction| direction.any_orthonormal_vector())
        })
    }
}

/// The unit vector square to both, unless they are parallel.
#[inline]
pub(super) fn unit_cross(a: DVec3, b: DVec3) -> Option<DVec3> {
    let cross = a.cross(b);
    let length_squared = cross.length_squared();
    let noise = PARALLEL * PARALLEL * a.length_squared() * b.length_squared();
    (length_squared > noise).then(|| cross * length_squared.sqrt().recip())
}
