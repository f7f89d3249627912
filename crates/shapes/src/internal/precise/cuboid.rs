use glam::{DMat3, DVec3};

use super::segment::unit_cross;
use super::{DAabb, Segment, Separation, Transform, polytope};
use crate::tolerance::{PARALLEL, TOUCH};
use crate::{Aabb, OrientedBox};

/// A solid box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    pub center: DVec3,
    pub axes: DMat3,
    pub half_extents: DVec3,
}

impl Cuboid {
    pub fn axis_list(&self) -> [DVec3; 3] {
        [self.axes.x_axis, self.axes.y_axis, self.axes.z_axis]
    }

    /// Bits 0, 1 and 2 of a corner's index say on which side it is along x, y and z.
    pub fn corners(&self) -> [DVec3; 8] {
        std::array::from_fn(|index| {
            let signs = [1, 2, 4].map(|bit| if index & bit == 0 { -1.0 } else { 1.0 });
            self.center + self.axes * (self.half_extents * DVec3::from(signs))
        })
    }

    pub fn edges(&self) -> impl Iterator<Item = Segment> + use<> {
        let corners = self.corners();
        [1, 2, 4].into_iter().flat_map(move |bit| {
            let starts = (0..8).filter(move |index| index & bit == 0);
            starts.map(move |index| Segment::between(corners[index], corners[index | bit]))
        })
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        let reach = self.axes.abs() * self.half_extents;
        DAabb { min: self.center - reach, max: self.center + reach }.to_aabb()
    }

    #[inline]
    pub fn transformed(&self, transform: &Transform) -> Self {
        Self { center: transform.point(self.center), axes: transform.rotation * self.axes, ..*self }
    }

    #[inline]
    fn to_local(self, segment: &Segment) -> Segment {
        let inverse = self.axes.transpose();
        Segment { start: inverse * (segment.start - self.center), along: inverse * segment.along }
    }

    /// The separation of a capsule's `axis` from this box. If the axis enters it, that is found by the
    /// separating axis test.
    pub fn separation(&self, axis: &Segment) -> Separation {
        let local = self.to_local(axis);
        let on_axis = local.at(self.nearest_fraction(&local));
        let on_box = self.clamp(on_axis);
        let gap = on_axis.distance(on_box);
        let point = self.center + self.axes * on_box;
        if gap > TOUCH {
            return Separation { gap, normal: self.axes * (on_axis - on_box) / gap, point };
        }
        let faces = self.axis_list();
        let across = faces.iter().filter_map(|&edge| unit_cross(edge, axis.along));
        let ends = [axis.start, axis.end()];
        let (gap, normal) =
            polytope::widest_gap(&ends, &self.corners(), faces.into_iter().chain(across));
        // Pushed out along the normal, the axis shows where on the surface it leaves.
        let outside = self.to_local(&axis.translated(normal * (1.0 - gap)));
        let point =
            self.center + self.axes * self.clamp(outside.at(self.nearest_fraction(&outside)));
        Separation { gap, normal, point }
    }

    /// Of the faces that meet where the outward direction is `normal`, the one most along `facing`.
    pub fn face_normal(&self, normal: DVec3, facing: DVec3) -> DVec3 {
        let outward = self.axis_list().map(|axis| axis * 1.0_f64.copysign(axis.dot(normal)));
        let touched = outward.into_iter().filter(|face| face.dot(normal) > PARALLEL);
        touched.max_by(|a, b| a.dot(facing).total_cmp(&b.dot(facing))).unwrap_or(normal)
    }

    fn clamp(&self, local: DVec3) -> DVec3 {
        local.max(-self.half_extents).min(self.half_extents)
    }

    /// The fraction along `local` that is nearest to the box. The derivative of the squared distance
    /// only grows, and is linear between the box's planes, so this brackets its zero and interpolates.
    fn nearest_fraction(&self, local: &Segment) -> f64 {
        let sample = |fraction: f64| {
            let point = local.at(fraction);
            (fraction, (point - self.clamp(point)).dot(local.along))
        };
        let mut falling = sample(0.0);
        let mut rising = sample(1.0);
        if falling.1 >= 0.0 {
            return 0.0;
        }
        if rising.1 < 0.0 {
            return 1.0;
        }
        let crossings =
            [-self.half_extents, self.half_extents].map(|side| (side - local.start) / local.along);
        for fraction in crossings.iter().flat_map(DVec3::to_array) {
            if fraction > falling.0 && fraction < rising.0 {
                let middle = sample(fraction);
                *(if middle.1 < 0.0 { &mut falling } else { &mut rising }) = middle;
            }
        }
        falling.0 + (rising.0 - falling.0) * falling.1 / (falling.1 - rising.1)
    }
}

impl From<&OrientedBox> for Cuboid {
    fn from(cuboid: &OrientedBox) -> Self {
        let Transform { rotation, translation } = Transform::from(&cuboid.pose());
        Self { center: translation, axes: rotation, half_extents: cuboid.half_extents.as_dvec3() }
    }
}
