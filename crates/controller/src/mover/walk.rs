//! Moving along the ground, a stride at a time.

use std::ops::ControlFlow;

use super::figure::Figure;
use super::footway::Footway;
use super::part::Heed;
use super::slide::{Deflector, pieces};
use super::tolerance::{LEEWAY, NO_MOVE, STEEPEST_WAY_DOWN, TREAD};
use super::touch::{Touch, Toucher};
use super::{Progress, Trip};
use crate::glam::DVec3;
use crate::{Event, Snap};

/// A capsule at rest on something.
#[derive(Clone, Copy, Debug)]
pub struct Stand {
    pub feet: DVec3,
    pub support: Touch,
}

/// One level move along the ground.
pub struct Stride {
    pub footway: Footway,
    /// The last floor met, from which heights are measured.
    base: Touch,
    pub has_met_a_step: bool,
    /// The greatest height over the feet at which an obstacle was met.
    pub highest_obstacle: f64,
}

impl Stride {
    #[inline]
    pub fn new(floor: DVec3, base: Touch) -> Self {
        Self { footway: Footway::on(floor), base, has_met_a_step: false, highest_obstacle: 0.0 }
    }
}

impl Deflector for Stride {
    #[inline]
    fn allowed(&self, figure: &Figure, wanted: DVec3) -> DVec3 {
        self.footway.allowed(figure, wanted)
    }

    fn meet(&mut self, trip: &mut Trip, feet: DVec3, touch: &Touch) -> ControlFlow<()> {
        let figure = trip.figure;
        trip.record(touch);
        let (height, _) = self.base.heights_of(figure, touch.point);
        let is_solid = touch.kind == Toucher::Solid;
        let is_in_reach = is_solid && height <= figure.step_height + LEEWAY;
        if figure.is_walkable(touch.normal) && (is_in_reach || is_solid && touch.is_on_face()) {
            self.footway.add_floor(figure, touch.normal);
            self.base = *touch;
            return ControlFlow::Continue(());
        }
        let falls_away = figure.level(touch.normal).dot(trip.heading) > 0.0;
        if is_solid && falls_away && figure.rise(touch.normal) > STEEPEST_WAY_DOWN {
            self.footway.add_way_down(figure, touch.normal);
            return ControlFlow::Continue(());
        }
        self.footway.add_obstacle(figure, touch.normal);
        self.highest_obstacle = self.highest_obstacle.max(figure.rise(touch.point - feet));
        if is_in_reach && !self.has_met_a_step {
            let room = if touch.is_on_face() { trip.room_over(height) } else { TREAD };
            self.has_met_a_step = trip.is_low(feet, touch, height, room);
        }
        ControlFlow::Continue(())
    }
}

impl Trip<'_> {
    /// Walks the rest of the move, or as much of it as there is ground for.
    #[inline]
    pub(super) fn walk(&mut self, now: &mut Progress, support: Touch, snap: Snap) -> Option<Touch> {
        let figure = self.figure;
        now.left = figure.level(now.left);
        now.velocity = figure.level(now.velocity);
        // Short enough that no stride can pass over a stair without resting on it.
        let strides = pieces(now.left, figure.radius / 2.0);
        let wish = if strides > 1 { now.left / f64::from(strides) } else { now.left };
        let mut stand = Stand { feet: now.feet, support };
        let mut stepped = 0.0;
        let mut is_grounded = true;
        for _ in 0..strides {
            let (feet, support) = self.stride(&stand, wish, &mut now.velocity, snap);
            (now.feet, now.left) = (feet, now.left - wish);
            self.report.path.push(feet);
            let Some(support) = support else {
                is_grounded = false;
                break;
            };
            let (before, after) = (stand, Stand { feet, support });
            stepped += unexplained_rise(figure, &before, &after);
            stand = after;
            if before.feet.distance_squared(feet) < NO_MOVE * NO_MOVE {
                break;
            }
        }
        if stepped.abs() > LEEWAY {
            self.report.events.push(Event::Stepped { rise: stepped as f32 });
        }
        is_grounded.then_some(stand.support)
    }

    #[inline]
    fn stride(
        &mut self,
        start: &Stand,
        wish: DVec3,
        velocity: &mut DVec3,
        snap: Snap,
    ) -> (DVec3, Option<Touch>) {
        let figure = self.figure;
        let normal = start.support.normal;
        let floor = if figure.is_walkable(normal) { normal } else { figure.up };
        let mut stride = Stride::new(floor, start.support);
        let earlier = self.report.contacts.len();
        let mut feet = self.slide(start.feet, wish, Heed::All, &mut stride).feet;
        if floor != normal && stride.footway.has_met_a_ceiling(figure) && normal.dot(wish) > 0.0 {
            // Hanging on an edge under something low, the only way on may be down.
            stride = Stride { footway: Footway::down_from(figure, normal), ..stride };
            self.report.contacts.truncate(earlier);
            feet = self.slide(start.feet, wish, Heed::All, &mut stride).feet;
        }
        let met = earlier..self.report.contacts.len();
        if stride.has_met_a_step
            && let Some((stand, footway)) =
                self.step_over(start, wish, (feet - start.feet).dot(wish))
        {
            self.report.contacts.drain(met);
            *velocity = footway.walls.project(*velocity);
            return (stand.feet, Some(stand.support));
        }
        *velocity = stride.footway.walls.project(*velocity);
        let stand = match self.survey(feet).support() {
            Some(support) => Some(Stand { feet, support }),
            None if snap == Snap::ToGround => self.snap_down(start, feet, wish),
            None => None,
        };
        stand.map_or((feet, None), |stand| (stand.feet, Some(stand.support)))
    }
}

/// How much more or less a stride rose than the faces at its two ends would have it.
#[inline]
fn unexplained_rise(figure: &Figure, before: &Stand, after: &Stand) -> f64 {
    if before.support.face_normal == after.support.normal
        && before.support.target == after.support.target
    {
        return 0.0;
    }
    let moved = after.feet - before.feet;
    let expected = |Stand { support: Touch { face_normal, .. }, .. }: &Stand| {
        if figure.is_walkable(*face_normal) {
            figure.climb(*face_normal, figure.level(moved))
        } else {
            0.0
        }
    };
    let first = expected(before);
    let second = expected(after);
    let rise = figure.rise(moved);
    rise - rise.max(first.min(second)).min(first.max(second))
}
