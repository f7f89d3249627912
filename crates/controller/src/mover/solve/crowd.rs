//! Who makes way for whom, and by how much.

use super::ClipPlanes;
use crate::glam::DVec3;
use crate::mover::tolerance::{ANGLE_ROUNDING, LEANING, STANDING_CLAIM};

/// Masses within this ratio are alike, so that manners decide between them.
const ALIKE: f64 = 2.0;
/// A cosine. Two walkers whose wishes are over 150° apart meet head-on.
const HEAD_ON: f64 = -0.866;

/// The share of the `free` gap between two characters that one may use, if they last closed it at
/// the speeds `ours` and `theirs`. The two shares add up to 1.
///
/// Equal shares would halve the gap in each tick, so one who falls on another would land late.
#[inline]
pub fn gap_share(ours: f64, theirs: f64, free: f64, dt: f64) -> f64 {
    // From further off, the slower of the two may not have seen the other.
    if free <= 0.0 || free > 2.0 * ours.max(theirs) * dt {
        return 0.5;
    }
    let [ours, theirs] = [ours, theirs].map(|speed| speed.max(0.0) + STANDING_CLAIM);
    ours / (ours + theirs)
}

/// One of two characters with a mass, as both see it. See [`crate::Intent`].
#[derive(Clone, Copy, Debug)]
pub struct Contender {
    /// Breaks ties.
    pub rank: u64,
    pub mass: f64,
    pub wish: DVec3,
    pub shove: DVec3,
    pub shove_mass: f64,
}

/// How fast `shover` drives `other` back along `away`, or a speed that isn't positive if it doesn't.
///
/// That is their common speed after an inelastic collision. But a crowd that presses on like that
/// jams in a doorway, as grain does in a hopper. So of two walkers who are alike, the one in front has
/// the right of way: it isn't shoved from behind, and the other gets out of its way.
pub fn shove_speed(shover: &Contender, other: &Contender, away: DVec3) -> f64 {
    let (pressing, resisting) = (shover.shove.dot(away), -other.wish.dot(away));
    if pressing <= 0.0 || pressing + resisting <= 0.0 {
        return 0.0;
    }
    let headings = shover.wish.try_normalize().zip(other.wish.try_normalize());
    let are_alike = (1.0 / ALIKE..=ALIKE).contains(&(shover.shove_mass / other.mass));
    if let Some((first, second)) = headings.filter(|(a, b)| are_alike && a.dot(*b) > HEAD_ON) {
        let lead = -(first + second).dot(away);
        let is_in_front =
            if lead.abs() > ANGLE_ROUNDING { lead > 0.0 } else { shover.rank < other.rank };
        return if is_in_front { pressing } else { 0.0 };
    }
    (shover.shove_mass * pressing - other.mass * resisting) / (shover.shove_mass + other.mass)
}

/// A demand to move along the unit vector `away` at `speed` or more.
#[derive(Clone, Copy, Debug)]
pub struct Retreat {
    pub away: DVec3,
    pub speed: f64,
}

impl Retreat {
    /// The retreat before one who comes on at `speed` from `room` away, if any is due yet.
    ///
    /// It aims to leave a tick's move of room. The other can then use that in full while this one
    /// is still where it was published, and the two never overlap.
    pub fn before(away: DVec3, speed: f64, room: f64, dt: f64) -> Option<Self> {
        let speed = (2.0 * speed - room.max(0.0) / dt).min(speed);
        (speed > 0.0).then_some(Self { away, speed })
    }
}

/// The velocity near `wanted` that meets each retreat in turn, along `walls` where those are in the way.
pub fn make_way(wanted: DVec3, retreats: &[Retreat], walls: &ClipPlanes) -> DVec3 {
    let mut velocity = walls.clip(wanted);
    for &Retreat { away, speed } in retreats {
        let way = walls.clip(away);
        let way = if way.dot(away) > LEANING * LEANING { way } else { away };
        velocity += way * ((speed - velocity.dot(away)).max(0.0) / way.dot(away));
    }
    // Along a wall that is nearly square to a retreat, meeting it in full would be a leap.
    let fastest = retreats.iter().map(|retreat| retreat.speed).fold(wanted.length(), f64::max);
    velocity.clamp_length_max(fastest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glam::dvec3;

    fn walker(rank: u64, mass: f64, wish: DVec3) -> Contender {
        Contender { rank, mass, wish, shove: wish, shove_mass: mass }
    }

    #[test]
    fn two_shares_of_a_gap_add_up_to_it() {
        for (ours, theirs, free) in [(40.0, 0.0, 0.5), (5.0, -5.0, 0.1), (1.0, 2.0, 9.0)] {
            let [a, b] = [(ours, theirs), (theirs, ours)].map(|(a, b)| gap_share(a, b, free, 0.02));
            assert!((a + b - 1.0).abs() < 1e-12);
        }
        assert!(gap_share(40.0, 0.0, 0.5, 0.02) > 0.99);
    }

    #[test]
    fn head_on_the_heavier_wins_and_equals_hold_each_other() {
        let [east, west] = [DVec3::X * 5.0, DVec3::X * -5.0];
        assert_eq!(shove_speed(&walker(0, 120.0, east), &walker(1, 80.0, west), DVec3::X), 1.0);
        assert!(shove_speed(&walker(1, 80.0, west), &walker(0, 120.0, east), DVec3::NEG_X) < 0.0);
        assert_eq!(shove_speed(&walker(0, 80.0, east), &walker(1, 80.0, west), DVec3::X), 0.0);
    }

    #[test]
    fn of_two_who_converge_side_by_side_exactly_one_gives_way() {
        let left = walker(0, 80.0, dvec3(1.0, 0.0, -4.0));
        let right = walker(1, 80.0, dvec3(-1.0, 0.0, -4.0));
        assert_eq!(shove_speed(&left, &right, DVec3::X), 1.0);
        assert_eq!(shove_speed(&right, &left, DVec3::NEG_X), 0.0);
    }

    #[test]
    fn a_retreat_into_a_wall_goes_along_it() {
        let mut walls = ClipPlanes::new();
        walls.add(DVec3::NEG_X);
        let retreat = Retreat { away: dvec3(0.6, 0.0, 0.8), speed: 1.0 };
        let velocity = make_way(DVec3::Z * -2.0, &[retreat], &walls);
        assert!(velocity.distance(DVec3::Z * 1.25) < 1e-12);
    }
}
