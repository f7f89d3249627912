//! What, of all that a capsule touches, it can stand on.

use std::cmp::Ordering;

use octostep_shapes::internal::precise::Line;
use octostep_spatial::internal::SceneInternals;

use super::Trip;
use super::bound::Bound;
use super::cone::Cone;
use super::figure::Figure;
use super::part::Heed;
use super::tolerance::{
    LEANING, LEEWAY, LONGEST_RUN, MAX_WEDGE_FACES, SAME_EDGE, TOUCHING, TREAD, VERTICAL,
};
use super::touch::{Touch, Toucher};
use crate::glam::DVec3;

/// What holds a capsule up.
#[derive(Clone, Copy, Debug)]
pub enum Hold {
    Support(Touch),
    Steep(Touch),
    Nothing,
}

/// How a capsule lies at one place.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    /// The least gap to any solid, up to [`TOUCHING`].
    pub clearance: f64,
    pub hold: Hold,
}

impl Survey {
    #[inline]
    pub fn support(&self) -> Option<Touch> {
        if let Hold::Support(touch) = self.hold { Some(touch) } else { None }
    }
}

impl Default for Survey {
    fn default() -> Self {
        Self { clearance: TOUCHING, hold: Hold::Nothing }
    }
}

impl Trip<'_> {
    #[inline(always)]
    pub(super) fn survey(&mut self, feet: DVec3) -> &Survey {
        if self.near.surveyed_at != Some(feet) || !self.near.changing.parts.is_empty() {
            self.survey_afresh(feet);
        }
        &self.near.survey
    }

    fn survey_afresh(&mut self, feet: DVec3) {
        self.cover(feet, feet);
        let figure = self.figure;
        let mut touches = std::mem::take(&mut self.near.touches);
        touches.clear();
        let mut clearance = TOUCHING;
        self.near.scan(
            Heed::All,
            |bound| bound.gap(feet) < TOUCHING + SAME_EDGE,
            |part, bound| {
                let at = part.separation(figure, feet);
                *bound = Bound::at_gap(at.normal, at.gap, feet);
                if at.gap < TOUCHING {
                    clearance = if at.gap < clearance { at.gap } else { clearance };
                    touches.push(part.touch(figure, &at));
                }
            },
        );
        self.has_probed = false;
        self.near.survey.clearance = clearance;
        self.near.survey.hold = match &touches[..] {
            [] => Hold::Nothing,
            [only]
                if only.kind == Toucher::Solid
                    && only.is_on_face()
                    && figure.is_walkable(only.normal) =>
            {
                Hold::Support(*only)
            }
            _ => self.hold(feet, &mut touches),
        };
        self.near.touches = touches;
        // A probe reaches further than the next tick will have looked for things that move.
        let is_all_fixed =
            self.near.changing.bounds.iter().all(|bound| bound.gap(feet) >= TOUCHING)
                && !(self.has_probed && self.scene.has_changing());
        self.near.surveyed_at = is_all_fixed.then_some(feet);
    }

    #[inline(never)]
    fn hold(&mut self, feet: DVec3, touches: &mut [Touch]) -> Hold {
        let figure = self.figure;
        // In `f32`, so that a tread comes before the riser that shares its edge.
        let flatness = |touch: &Touch| {
            (figure.rise(touch.normal) as f32, figure.rise(touch.face_normal) as f32)
        };
        touches.sort_unstable_by(|a, b| {
            let flattest = flatness(b).partial_cmp(&flatness(a));
            flattest.unwrap_or(Ordering::Equal).then_with(|| a.target.cmp(&b.target))
        });
        let is_real = |touch: &&Touch| {
            touch.kind != Toucher::Fence && !touches.iter().any(|other| touch.is_hidden_by(other))
        };
        let mut below =
            touches.iter().filter(|touch| figure.rise(touch.normal) > VERTICAL).filter(is_real);
        let Some(flattest) = below.next() else { return Hold::Nothing };
        if let Some(support) =
            [flattest].into_iter().chain(below).find(|touch| self.supports(feet, touch))
        {
            return Hold::Support(*support);
        }
        match wedge_normal(figure, touches.iter().filter(is_real)) {
            Some(normal) => Hold::Support(Touch { normal, face_normal: normal, ..*flattest }),
            None if figure.rise(flattest.normal) > LEANING => Hold::Steep(*flattest),
            None => Hold::Nothing,
        }
    }

    #[inline]
    fn supports(&mut self, feet: DVec3, touch: &Touch) -> bool {
        let figure = self.figure;
        let has_top = figure.is_walkable(touch.face_normal) || figure.is_walkable(touch.normal);
        if touch.is_on_face() && (has_top || touch.kind != Toucher::Solid) {
            return has_top;
        }
        if has_top {
            let mut overhang = figure.level(feet - touch.point).length();
            if figure.is_walkable(touch.normal) && figure.is_walkable(touch.face_normal) {
                // On a slope the axis is off to one side before it reaches any edge.
                overhang = overhang.min(
                    figure.level(touch.normal - touch.face_normal).length()
                        * (figure.radius + touch.gap),
                );
            }
            let stair = figure.step_height.max(figure.snap_distance).max(TREAD);
            return overhang <= figure.ledge_overhang
                || self.floor_below(feet, touch, stair).is_some();
        }
        // The bevel of a stair, or a steep kerb.
        let depth = self.floor_below(feet, touch, figure.step_height);
        depth.is_some_and(|depth| self.is_low(feet, touch, depth, self.room_over(depth)))
    }

    /// How far below the touched point there is walkable floor on the capsule's side, within `limit`.
    fn floor_below(&mut self, feet: DVec3, touch: &Touch, limit: f64) -> Option<f64> {
        self.has_probed = true;
        let figure = self.figure;
        let to_axis = figure.level(feet - touch.point);
        let just_outside = to_axis.normalize_or_zero() * (TREAD / 2.0);
        [to_axis, just_outside, to_axis * 1.5].into_iter().find_map(|offset| {
            let origin = touch.point + offset;
            let hit =
                self.probe(feet, &Line { origin, direction: -figure.up, length: limit + LEEWAY })?;
            figure.is_walkable(hit.normal).then_some(hit.distance)
        })
    }

    /// Whether, at step height, there is `room` beyond a point touched `height` over the floor.
    pub(super) fn is_low(&mut self, feet: DVec3, touch: &Touch, height: f64, room: f64) -> bool {
        let figure = self.figure;
        let to_axis = figure.level(feet - touch.point);
        let Some(outward) = to_axis.try_normalize() else { return false };
        let origin = touch.point + to_axis + figure.up * (figure.step_height + LEEWAY - height);
        let line = Line { origin, direction: -outward, length: to_axis.length() + room };
        !self.is_blocked(feet, &line)
    }

    /// The room that tells a low obstacle from the foot of a slope that is too steep.
    pub(super) fn room_over(&self, height: f64) -> f64 {
        (self.figure.step_height - height).max(0.0) * self.figure.run_per_rise.min(LONGEST_RUN)
            + TREAD
    }
}

/// The way that several steep surfaces push together, if they hold a body as walkable ground would.
fn wedge_normal<'a>(figure: &Figure, touches: impl Iterator<Item = &'a Touch>) -> Option<DVec3> {
    let mut cone = Cone::<MAX_WEDGE_FACES>::open();
    for touch in touches {
        // One finely cut wall mustn't fill the cone.
        if cone.normals().iter().all(|known| known.dot(touch.normal) < 1.0 - VERTICAL) {
            cone.add(touch.normal);
        }
    }
    let normal = (cone.project(-figure.up) + figure.up).try_normalize()?;
    let is_shared = cone.normals().iter().all(|one| one.dot(normal) < 1.0 - VERTICAL);
    (is_shared && figure.is_walkable(normal)).then_some(normal)
}
