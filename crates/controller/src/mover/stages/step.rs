//! Stepping up and snapping down.

use super::ground::find_ground;
use super::slide::{Slide, slide};
use super::walk::{Trial, slide_along_ground};
use crate::glam::DVec3;
use crate::mover::collide::{Collision, Contact, QueryFilter};
use crate::mover::solve::{ClipPlanes, GroundConstraints};
use crate::mover::tolerance::{HEIGHT_ROUNDING, MOST_DRIFT, SAME_EDGE, SKIN, WORTHWHILE};

/// Shares of the full lift. The smaller ones fit under a lintel.
const LIFTS: [f64; 3] = [1.0, 0.5, 0.25];

/// Metres. Most drops are shorter, so they needn't gather all that a long one could meet.
const SHORT_DROP: f64 = 0.1;

/// Up, across and down from `start`, if that gets further along `wish` than `progress`.
pub fn step_up(
    world: &mut Collision,
    start: DVec3,
    ground: &Contact,
    wish: DVec3,
    heading: DVec3,
    mut progress: f64,
) -> Option<(Trial, Contact)> {
    let shape = *world.shape();
    let full_lift = shape.vertical(ground.point - start) + shape.step_height + 2.0 * SKIN;
    let mut best = None;
    for lift in LIFTS.map(|share| share * full_lift) {
        let raised = slide(world, start, shape.up * lift, QueryFilter::All);
        let mut trial = Trial::new(raised, GroundConstraints::on(shape.up, shape.up), *ground);
        // Nothing is stepped onto from up here.
        trial.has_met_a_step = true;
        slide_along_ground(world, &mut trial, wish - shape.horizontal(raised - start), heading);
        let has_hit_its_head = trial.highest_obstacle + lift > shape.radius + shape.axis_length;
        let enough = progress + WORTHWHILE * wish.length_squared();
        let gets_further = |feet: DVec3| (feet - start).dot(wish) > enough;
        if gets_further(trial.feet)
            && let Some((feet, support)) = snap_down(world, start, ground, trial.feet, wish)
            && gets_further(feet)
        {
            progress = (feet - start).dot(wish);
            trial.feet = feet;
            best = Some((trial, support));
        }
        if !has_hit_its_head {
            break;
        }
    }
    best
}

/// The support under `feet`, if a substep of `wish` from `start` may end on it.
pub fn snap_down(
    world: &mut Collision,
    start: DVec3,
    ground: &Contact,
    feet: DVec3,
    wish: DVec3,
) -> Option<(DVec3, Contact)> {
    let shape = *world.shape();
    let (_, over_ground) = ground.heights_of(&shape, feet);
    let (landed, support) = descend(world, feet, over_ground + shape.snap_distance + shape.radius)?;
    let (least, most) = ground.heights_of(&shape, support.point);
    // Sliding off something steep on the way down must neither add speed nor undo the substep.
    let keeps_its_pace = shape.horizontal(landed - start).length() <= wish.length() + SAME_EDGE
        && shape.horizontal(landed - feet).length() <= wish.length() * MOST_DRIFT;
    (least <= shape.step_height + HEIGHT_ROUNDING
        && -most <= shape.snap_distance + HEIGHT_ROUNDING
        && keeps_its_pace)
        .then_some((landed, support))
}

/// The first support within `depth` below.
pub fn descend(world: &mut Collision, mut feet: DVec3, depth: f64) -> Option<(DVec3, Contact)> {
    for drop in [depth.min(SHORT_DROP), depth - SHORT_DROP].into_iter().filter(|&drop| drop > 0.0) {
        let mut slide = Slide::new(feet, world.shape().up * -drop, QueryFilter::All);
        let mut planes = ClipPlanes::new();
        while let Some(contact) = slide.next_hit(world, |rest| planes.clip(rest)) {
            if let Some(support) = find_ground(world, slide.feet).support() {
                return Some((slide.feet, support));
            }
            planes.add(contact.normal);
        }
        feet = slide.feet;
    }
    None
}
