//! The short cut that most ticks take: one stride over one floor, touching nothing else.
//!
//! It rests on planes that earlier ticks left, so it must give the very bits that the long way would.
//! The tests that compare warm movers with cold ones hold it to that.

use octostep_spatial::Target;

use super::Trip;
use super::ground::Hold;
use super::part::Bound;
use super::slide::pieces;
use super::sweep::CLEAR;
use super::tolerance::{NO_MOVE, SAME_EDGE, TOO_CLOSE, TOUCHING};
use crate::glam::{DVec3, Vec3};
use crate::{Body, Footing, Motion};

impl Trip<'_> {
    /// Makes the whole move if it crosses open floor, and says whether it did.
    #[inline(always)]
    pub(super) fn try_open_floor(&mut self, body: &mut Body, motion: &Motion) -> bool {
        let (figure, from, near) = (self.figure, body.position, &*self.near);
        let (Footing::Grounded(ground), Hold::Support(floor)) =
            (&mut body.footing, &near.survey.hold)
        else {
            return false;
        };
        let wish = figure.level(self.heading);
        let is_plain = (near.surveyed_at == Some(from))
            & (near.survey.clearance >= TOO_CLOSE)
            & (floor.normal == floor.face_normal)
            & (floor.target == ground.target)
            & (ground.normal == floor.normal.as_vec3())
            & (ground.face_normal == ground.normal)
            & figure.is_walkable(floor.normal)
            & (motion.stance == body.stance)
            & (figure.rise(self.heading) <= 0.0)
            & (wish.length_squared() > 4.0 * NO_MOVE * NO_MOVE)
            & near.changing.parts.is_empty()
            & near.neighbors.is_empty()
            & (body.inherited == Vec3::ZERO);
        if !is_plain || pieces(wish, figure.radius / 2.0) != 1 {
            return false;
        }
        let (normal, target) = (floor.normal, floor.target);
        let to = from + (wish + figure.up * figure.climb(normal, wish));
        let Some((gap, point)) = self.sole_touch(from, to, normal, target) else { return false };
        ground.point = point.as_vec3();
        if let Hold::Support(floor) = &mut self.near.survey.hold {
            (floor.gap, floor.point) = (gap, point);
        }
        (self.near.survey.clearance, self.near.surveyed_at) = (gap, Some(to));
        (body.position, body.tick) = (to, self.scene.tick());
        body.velocity = figure.level(figure.level(self.wished_velocity)).as_vec3();
        self.report.path.push(to);
        true
    }

    /// The gap and point at `to` on the floor, if the way is clear and nothing else is touched there.
    #[inline(always)]
    fn sole_touch(
        &mut self,
        from: DVec3,
        to: DVec3,
        normal: DVec3,
        floor: Target,
    ) -> Option<(f64, DVec3)> {
        self.cover(from, to);
        let (figure, mut touch) = (self.figure, None);
        let list = &mut self.near.fixed;
        for (bound, part) in list.bounds.iter_mut().zip(&list.parts) {
            let (start, end) = (bound.gap(from), bound.gap(to));
            if (start >= CLEAR) & (end >= TOUCHING + SAME_EDGE) {
                continue;
            }
            let at = part.separation(figure, to);
            *bound = Bound::at_gap(at.normal, at.gap, to);
            let is_clear = start.min(end) >= CLEAR
                || bound.least_gap(from, to) >= CLEAR
                || part
                    .face_bound(figure, from)
                    .is_some_and(|face| face.least_gap(from, to) >= CLEAR);
            if !is_clear || at.gap < TOUCHING && (part.target != floor || at.normal != normal) {
                return None;
            }
            touch = touch.or((at.gap < TOUCHING).then_some((at.gap, at.point)));
        }
        touch.filter(|_| self.near.changing.parts.is_empty())
    }
}
