//! Stepping up and snapping down.

use std::ops::ControlFlow;

use super::Trip;
use super::cone::Cone;
use super::figure::Figure;
use super::footway::Footway;
use super::part::Heed;
use super::slide::Deflector;
use super::tolerance::{LEEWAY, MOST_DRIFT, SAME_EDGE, SKIN, WORTHWHILE};
use super::touch::Touch;
use super::walk::{Stand, Stride};
use crate::glam::DVec3;

/// Shares of the full lift. The smaller ones fit under a lintel.
const LIFTS: [f64; 3] = [1.0, 0.5, 0.25];

/// Metres. Most drops are shorter, so they needn't gather all that a long one could meet.
const SHORT_DROP: f64 = 0.1;

/// Slides down until something supports the capsule.
struct Descent {
    cone: Cone,
    support: Option<Touch>,
}

impl Deflector for Descent {
    fn allowed(&self, _: &Figure, wanted: DVec3) -> DVec3 {
        self.cone.project(wanted)
    }

    fn meet(&mut self, trip: &mut Trip, feet: DVec3, touch: &Touch) -> ControlFlow<()> {
        self.cone.add(touch.normal);
        self.support = trip.survey(feet).support();
        if self.support.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Trip<'_> {
    /// Up, across and down from `start`, if that gets further along `wish` than `progress`.
    pub(super) fn step_over(
        &mut self,
        start: &Stand,
        wish: DVec3,
        mut progress: f64,
    ) -> Option<(Stand, Footway)> {
        let figure = self.figure;
        let full_lift =
            figure.rise(start.support.point - start.feet) + figure.step_height + 2.0 * SKIN;
        let mut best = None;
        let earlier = self.report.contacts.len();
        for lift in LIFTS.map(|share| share * full_lift) {
            let raised = self.shift(start.feet, figure.up * lift, Heed::All);
            let mut stride = Stride::new(figure.up, start.support);
            let kept = self.report.contacts.len();
            // Nothing is stepped onto from up here.
            stride.has_met_a_step = true;
            let rest = wish - figure.level(raised - start.feet);
            let across = self.slide(raised, rest, Heed::All, &mut stride).feet;
            let enough = progress + WORTHWHILE * wish.length_squared();
            let gets_further = |feet: DVec3| (feet - start.feet).dot(wish) > enough;
            if gets_further(across)
                && let Some(stand) = self.snap_down(start, across, wish)
                && gets_further(stand.feet)
            {
                progress = (stand.feet - start.feet).dot(wish);
                best = Some((stand, stride.footway));
                self.report.contacts.drain(earlier..kept);
            } else {
                self.report.contacts.truncate(kept);
            }
            let has_hit_its_head = stride.highest_obstacle + lift > figure.radius + figure.length;
            if !has_hit_its_head {
                break;
            }
        }
        best
    }

    /// The support under `feet`, if a stride of `wish` from `start` may end on it.
    pub(super) fn snap_down(&mut self, start: &Stand, feet: DVec3, wish: DVec3) -> Option<Stand> {
        let figure = self.figure;
        let (_, over_support) = start.support.heights_of(figure, feet);
        let stand = self.descend(feet, over_support + figure.snap_distance + figure.radius)?;
        let (least, most) = start.support.heights_of(figure, stand.support.point);
        // Sliding off something steep on the way down must neither add speed nor undo the stride.
        let keeps_its_pace = figure.level(stand.feet - start.feet).length()
            <= wish.length() + SAME_EDGE
            && figure.level(stand.feet - feet).length() <= wish.length() * MOST_DRIFT;
        (least <= figure.step_height + LEEWAY
            && -most <= figure.snap_distance + LEEWAY
            && keeps_its_pace)
            .then_some(stand)
    }

    /// The first support within `depth` below.
    pub(super) fn descend(&mut self, mut feet: DVec3, depth: f64) -> Option<Stand> {
        for leg in [depth.min(SHORT_DROP), depth - SHORT_DROP].into_iter().filter(|&leg| leg > 0.0)
        {
            let mut descent = Descent { cone: Cone::open(), support: None };
            feet = self.slide(feet, self.figure.up * -leg, Heed::All, &mut descent).feet;
            if let Some(support) = descent.support {
                return Some(Stand { feet, support });
            }
        }
        None
    }
}
