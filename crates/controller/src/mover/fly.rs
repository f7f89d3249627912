//! Moving through the air, and along slopes too steep to stand on.

use std::ops::ControlFlow;

use super::cone::Cone;
use super::figure::Figure;
use super::ground::Hold;
use super::part::Heed;
use super::slide::{Deflector, pieces};
use super::tolerance::{LEANING, NO_MOVE, VERTICAL};
use super::touch::Touch;
use super::{Progress, Trip};
use crate::glam::DVec3;
use crate::{Event, SteepSlopes};

/// In radii, the longest sweep. A longer one would gather much that it passes far from.
const LEG: f64 = 4.0;

struct Flight {
    surfaces: Cone,
    /// An upright wall for each steep slope, so that level speed never turns into height.
    walls: Cone,
    steep_slopes: SteepSlopes,
    is_falling: bool,
    has_hit_a_ceiling: bool,
    landing: Option<Touch>,
}

impl Deflector for Flight {
    #[inline]
    fn allowed(&self, figure: &Figure, wanted: DVec3) -> DVec3 {
        if self.surfaces.normals().is_empty() {
            return wanted;
        }
        let level = figure.level(wanted);
        self.surfaces.project(self.walls.project(level) + (wanted - level))
    }

    fn meet(&mut self, trip: &mut Trip, feet: DVec3, touch: &Touch) -> ControlFlow<()> {
        let figure = trip.figure;
        let rise = figure.rise(touch.normal);
        trip.record(touch);
        trip.report.path.push(feet);
        if rise > VERTICAL && (self.is_falling || figure.is_walkable(touch.normal)) {
            self.landing = trip.survey(feet).support();
            if self.landing.is_some() {
                return ControlFlow::Break(());
            }
        }
        self.has_hit_a_ceiling |= rise < -LEANING && !self.is_falling;
        self.surfaces.add(touch.normal);
        if rise > 0.0
            && self.steep_slopes == SteepSlopes::Block
            && let Some(wall) = figure.level(touch.normal).try_normalize()
        {
            self.walls.add(wall);
        }
        ControlFlow::Continue(())
    }
}

impl Trip<'_> {
    /// Flies the rest of the move, or up to a landing.
    #[inline]
    pub(super) fn fly(&mut self, now: &mut Progress, steep_slopes: SteepSlopes) -> Hold {
        let figure = self.figure;

        let is_falling = figure.rise(now.left) <= NO_MOVE;
        for legs in (1..=pieces(now.left, figure.radius * LEG)).rev() {
            let mut flight = Flight {
                surfaces: Cone::open(),
                walls: Cone::open(),
                steep_slopes,
                is_falling,
                has_hit_a_ceiling: false,
                landing: None,
            };
            let leg = if legs > 1 { now.left / f64::from(legs) } else { now.left };
            let slid = self.slide(now.feet, leg, Heed::All, &mut flight);
            now.feet = slid.feet;
            now.left = flight.allowed(figure, now.left - leg * (1.0 - slid.unspent));
            now.velocity = flight.allowed(figure, now.velocity);
            now.inherited = figure.level(flight.allowed(figure, now.inherited));
            self.report.path.push(now.feet);
            if flight.has_hit_a_ceiling && !self.report.events.contains(&Event::HitCeiling) {
                self.report.events.push(Event::HitCeiling);
            }
            if let Some(support) = flight.landing {
                return Hold::Support(support);
            }
        }
        now.left = DVec3::ZERO;
        match self.survey(now.feet).hold {
            Hold::Support(_) if !is_falling => Hold::Nothing,
            hold => hold,
        }
    }
}
