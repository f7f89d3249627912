//! The short cut that most ticks take: one stride over one floor, or through the air, touching nothing else.
//!
//! It rests on planes that earlier ticks left, so it must give the very bits that the long way would.
//! The tests that compare warm movers with cold ones hold it to that.

use octostep_spatial::Target;

use super::Trip;
use super::bound::Bound;
use super::ground::Hold;
use super::slide::pieces;
use super::span::Span;
use super::tolerance::{CLEAR, NO_MOVE, SAME_EDGE, TOO_CLOSE, TOUCHING};
use crate::glam::{DVec3, Vec3};
use crate::{Body, Footing, Motion};

impl Trip<'_> {
    /// Makes the whole move if it can take the short cut, and says whether it did.
    #[inline(always)]
    pub(super) fn try_short_cut(&mut self, body: &mut Body, motion: &Motion) -> bool {
        let near = &*self.near;
        let is_undisturbed = (near.surveyed_at == Some(body.position))
            & (near.survey.clearance >= TOO_CLOSE)
            & (motion.stance == body.stance)
            & near.changing.parts.is_empty()
            & near.neighbors.is_empty();
        is_undisturbed
            && match body.footing {
                Footing::Airborne => self.try_open_air(body, motion),
                _ => self.try_open_floor(body),
            }
    }

    #[inline(always)]
    fn try_open_floor(&mut self, body: &mut Body) -> bool {
        let figure = self.figure;
        let from = body.position;
        let near = &*self.near;
        let (Footing::Grounded(ground), Hold::Support(floor)) =
            (&mut body.footing, &near.survey.hold)
        else {
            return false;
        };
        let wish = figure.level(self.heading);
        let is_plain = (floor.normal == floor.face_normal)
            & (floor.target == ground.target)
            & (ground.normal == floor.normal.as_vec3())
            & (ground.face_normal == ground.normal)
            & figure.is_walkable(floor.normal)
            & (figure.rise(self.heading) <= 0.0)
            & (wish.length_squared() > 4.0 * NO_MOVE * NO_MOVE)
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
        self.near.survey.clearance = gap;
        self.near.surveyed_at = Some(to);
        (body.position, body.tick) = (to, self.scene.tick());
        body.velocity = figure.level(figure.level(self.wished_velocity)).as_vec3();
        self.report.path.push(to);
        true
    }

    #[inline(always)]
    fn try_open_air(&mut self, body: &mut Body, motion: &Motion) -> bool {
        let from = body.position;
        let to = from + self.heading;
        let near = &*self.near;
        let is_plain = (self.heading.length_squared() > 4.0 * NO_MOVE * NO_MOVE)
            & near.fixed.span.contains(&Span::between(to, to));
        if !is_plain || pieces(self.heading, self.figure.radius) != 1 {
            return false;
        }
        for bound in &near.fixed.bounds {
            if bound.least_gap(from, to) < TOUCHING + SAME_EDGE {
                return false;
            }
        }
        self.near.survey.clearance = TOUCHING;
        self.near.survey.hold = Hold::Nothing;
        self.near.surveyed_at = Some(to);
        body.position = to;
        body.velocity = motion.velocity;
        body.tick = self.scene.tick();
        body.inherited = self.figure.level(body.inherited.as_dvec3()).as_vec3();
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
