//! An independent check of a character's moves, in `f64`. It calls nothing in the libraries.

pub mod geometry;
mod tree;

use glam::{DVec3, Vec3};

use geometry::{
    Corners, nearest_on_triangle, passes_through, segment_to_triangle, swept_segment_to_triangle,
};
use tree::Tree;

/// Metres of overlap that count as penetration, within `FAR` of the origin and beyond it.
const DEPTHS: (f64, f64) = (0.001, 0.005);
const FAR: f64 = 1000.0;
/// Metres from the lower cap within which a grounded character must have something.
const HOVER: f64 = 0.02;
/// Metres nearer to things than it already is that a move may come and still be clear.
const CLEAR: f64 = 1e-5;
/// Metres further from the cap than the nearest thing under it, beyond which a surface isn't touched.
const BESIDE: f64 = 0.005;
/// Radians by which a slope that was built at the limit may be steeper, once rounded.
const SLOPE_ROUNDING: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// Deeper than 1 mm into a triangle; 5 mm beyond 1 km from the origin.
    Penetration,
    /// The centre's path passed through a triangle.
    Crossing,
    /// Grounded, with nothing within 2 cm of the lower cap.
    Hovering,
    /// Grounded and making under half the wished progress, though that move along the ground is clear.
    Snag,
    /// Unable to move 1 cm in any of 16 directions, or to jump.
    Trapped,
}

impl Fault {
    pub const ALL: [Self; 5] =
        [Self::Penetration, Self::Crossing, Self::Hovering, Self::Snag, Self::Trapped];

    pub fn name(self) -> &'static str {
        ["penetration", "crossing", "hovering", "snag", "trapped"][self as usize]
    }
}

/// One tick of one character, as any engine can describe it.
#[derive(Clone, Copy, Debug)]
pub struct Move<'a> {
    /// The feet: the start, the ends of any sub-moves, and the end.
    pub path: &'a [DVec3],
    pub up: DVec3,
    pub radius: f64,
    pub height: f64,
    /// The steepest slope that it stands on, in radians.
    pub max_slope: f64,
    pub step_height: f64,
    /// Whether it ended on the checked triangles.
    pub is_grounded: bool,
    /// The level displacement that it wished, if it stood throughout and met nothing else.
    pub wish: Option<DVec3>,
}

pub struct Checker(Tree);

impl Checker {
    pub fn new(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Self {
        Self(Tree::new(triangles.into_iter().map(|corners| corners.map(Vec3::as_dvec3)).collect()))
    }

    /// The worst thing that is wrong with a move.
    pub fn fault(&self, tick: &Move) -> Option<Fault> {
        let &start = tick.path.first()?;
        let &end = tick.path.last()?;
        let allowed = if end.length() > FAR { DEPTHS.1 } else { DEPTHS.0 };
        let is_short = start.distance(end) <= 2.0 * tick.radius;
        let path = if is_short { &[start, end] } else { tick.path };
        if path.windows(2).any(|leg| self.crosses(tick.center(leg[0]), tick.center(leg[1]))) {
            Some(Fault::Crossing)
        } else if !end.is_finite() || self.gap(tick, end) < -allowed {
            Some(Fault::Penetration)
        } else if tick.is_grounded && self.under(tick, end).is_empty() {
            Some(Fault::Hovering)
        } else {
            // The ground may have dropped toward an obstacle that a level move would pass over.
            let is_clear_throughout =
                |&wish: &DVec3| [start, end].iter().all(|&feet| self.is_clear(tick, feet, wish));
            let is_slow = |wish: &DVec3| (end - start).dot(*wish) < wish.length_squared() / 2.0;
            tick.wish.filter(is_slow).filter(is_clear_throughout).map(|_| Fault::Snag)
        }
    }

    /// The least gap between the capsule and any triangle, up to 2 cm.
    pub fn gap(&self, tick: &Move, feet: DVec3) -> f64 {
        let (low, high) = tick.axis(feet);
        let near = self.0.near(&[low, high], tick.radius + HOVER);
        near.into_iter()
            .map(|triangle| segment_to_triangle((low, high), triangle) - tick.radius)
            .fold(HOVER, f64::min)
    }

    fn crosses(&self, from: DVec3, to: DVec3) -> bool {
        self.0.near(&[from, to], 0.0).into_iter().any(|triangle| passes_through(from, to, triangle))
    }

    /// From each point near the lower cap to the cap's centre.
    fn under(&self, tick: &Move, feet: DVec3) -> Vec<DVec3> {
        let cap = tick.axis(feet).0;
        let reach = tick.radius + HOVER;
        let offsets = self
            .0
            .near(&[cap], reach)
            .into_iter()
            .map(|triangle: Corners| cap - nearest_on_triangle(cap, triangle));
        offsets.filter(|offset| offset.length() <= reach && offset.dot(tick.up) >= 0.0).collect()
    }

    /// Whether the wish, lifted to the plane of the ground, comes no nearer to anything than the
    /// ground is, or than that thing already is.
    fn is_clear(&self, tick: &Move, feet: DVec3, wish: DVec3) -> bool {
        // Ground steeper than the limit is an edge that the capsule rests on, and not a slope.
        let cos_limit = libm::cos(tick.max_slope + SLOPE_ROUNDING);
        let mut under = self.under(tick, feet);
        // A walkable face that the cap isn't on is no way up the steep slope that it is on.
        let touched = under.iter().map(|offset| offset.length()).fold(f64::MAX, f64::min);
        under.retain(|offset| offset.length() < touched + BESIDE);
        // An edge isn't ground if it is more than a step above something else that the cap is on.
        let lowest = under.iter().map(|offset| offset.dot(tick.up)).fold(0.0, f64::max);
        let slopes = under.into_iter().filter(|offset| {
            offset.normalize().dot(tick.up) > cos_limit
                && lowest - offset.dot(tick.up) <= tick.step_height
        });
        let nearest = slopes.min_by(|a, b| a.length().total_cmp(&b.length()));
        let skin = nearest.map_or(self.gap(tick, feet) + tick.radius, DVec3::length);
        let ground = nearest.unwrap_or(tick.up);
        // Ground that is further off than the nearest surface lifts the capsule only once it is reached.
        let closing = -ground.dot(wish);
        let level_share =
            if closing > 0.0 { ((skin - touched) / closing).clamp(0.0, 1.0) } else { 0.0 };
        let lifted = wish + tick.up * (closing / ground.dot(tick.up));
        let legs = [wish * level_share, lifted * (1.0 - level_share)];
        let (low, high) = tick.axis(feet);
        let end = legs[0] + legs[1];
        let near = self.0.near(&[low, high, low + end, high + end], tick.radius + HOVER);
        near.into_iter().all(|triangle| {
            let least = segment_to_triangle((low, high), triangle).min(skin).min(touched) - CLEAR;
            swept_segment_to_triangle((low, high), legs[0], triangle) >= least
                && swept_segment_to_triangle((low + legs[0], high + legs[0]), legs[1], triangle)
                    >= least
        })
    }
}

impl Move<'_> {
    fn axis(&self, feet: DVec3) -> (DVec3, DVec3) {
        (feet + self.up * self.radius, feet + self.up * (self.height - self.radius))
    }

    fn center(&self, feet: DVec3) -> DVec3 {
        feet + self.up * (self.height / 2.0)
    }
}
