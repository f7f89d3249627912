//! The stations that are ridden in.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use octostep_level::{Pose, Property};

use super::site::{Paint, Site, set};
use crate::kit::block;

/// Metres from the middle of the line to its edge.
const HALF_GAUGE: f32 = 2.2;
/// Metres behind the entrance at which the line leaves the station's own ground.
pub const LINE_START: f32 = 18.0;
/// Metres that the train runs, and the seconds that it takes. It peaks at 28 m/s.
const LINE: f32 = 125.0;
const RUN_TIME: f32 = 7.0;
/// Seconds that it waits at the station.
const STOP_TIME: f32 = 5.0;
/// Keyframes for each second of a curved motion.
const KEY_RATE: f32 = 20.0;

/// A carriage with a door at the back, on a viaduct out of the course.
pub fn train(site: &mut Site) {
    site.block(Paint::Ground, [-HALF_GAUGE, -3.5, -LINE - 20.0], [HALF_GAUGE, 0.0, -LINE_START]);
    for post in 0..14_u8 {
        let z = -22.0 - 9.0 * f32::from(post);
        for x in [-HALF_GAUGE, HALF_GAUGE - 0.3] {
            site.block(Paint::Amber, [x, 0.0, z], [x + 0.3, 4.5, z + 0.3]);
        }
    }
    let mut parts = vec![
        block([-1.6, 0.02, -4.0], [1.6, 0.25, 4.0]),
        block([-1.6, 3.4, -4.0], [1.6, 3.5, 4.0]),
        block([-1.6, 0.25, -4.0], [1.6, 1.5, -3.9]),
    ];
    for side in [-1.0_f32, 1.0] {
        let across = |a: f32, b: f32| [(a * side).min(b * side), (a * side).max(b * side)];
        let ([left, right], [jamb, corner]) = (across(1.5, 1.6), across(0.6, 1.5));
        parts.push(block([left, 0.25, -3.9], [right, 1.5, 4.0]));
        parts.push(block([jamb, 0.25, 3.9], [corner, 3.4, 4.0]));
        parts.extend([-4.0, -1.4, 1.2, 3.8].map(|z| block([left, 1.5, z], [right, 3.4, z + 0.2])));
    }
    let ahead = site.pose(Vec3::NEG_Z).translation - site.pose(Vec3::ZERO).translation;
    let carriage = site.add("carriage", Paint::Blue, parts.concat(), [0.0, 0.0, -9.0]);
    let home = carriage.pose;
    carriage.keyframes = keyframes(STOP_TIME + 2.0 * RUN_TIME, |time| {
        let share = (1.0 - libm::cosf(PI * (time - STOP_TIME).max(0.0) / RUN_TIME)) / 2.0;
        Pose { translation: home.translation + ahead * LINE * share, ..home }
    });
    set(carriage, "interior", Property::Number(1.0));
}

/// A deck that heaves, rolls and swings at its mooring, with a ladder up its mast.
pub fn ship(site: &mut Site) {
    /// Seconds for one swell.
    const SWELL: f32 = 8.0;
    const AT: [f32; 3] = [0.0, 0.6, -10.0];
    site.block(Paint::Stone, [-1.0, 0.0, -5.2], [1.0, 0.3, -3.5]);
    let rails = [-2.5, 2.35].map(|x| block([x, 0.0, -4.5], [x + 0.15, 0.9, 4.5]));
    let hull =
        [block([-2.5, -0.25, -4.5], [2.5, 0.0, 4.5]), block([-0.9, 0.0, -2.6], [0.9, 3.5, -0.8])];
    let rungs = (1..12_u8)
        .map(|rung| 0.3 * f32::from(rung))
        .map(|y| block([-0.4, y, -0.8], [0.4, y + 0.05, -0.72]));
    let home = site.pose(AT);
    let afloat = |offset: Vec3| {
        keyframes(SWELL, |time| {
            let (sin, cos) = libm::sincosf(TAU * time / SWELL);
            let swell = Pose::at(vec3(0.4 * cos, 0.1 * sin, 0.0)).turned(Vec3::Z, 0.12 * sin);
            home.compose(&swell.turned(Vec3::Y, 0.1 * cos)).compose(&offset.into())
        })
    };
    let hull = [hull.concat(), rails.concat()].concat();
    site.add("ship", Paint::Red, hull, AT).keyframes = afloat(Vec3::ZERO);
    site.add("ship rungs-nocol", Paint::Amber, rungs.flatten().collect(), AT).keyframes =
        afloat(Vec3::ZERO);
    let middle = vec3(0.0, 1.75, -0.7);
    let ladder = site.mark("ship-ladder", Vec3::from(AT) + middle);
    (ladder.scale, ladder.keyframes) = (vec3(0.45, 1.75, 0.1), afloat(middle));
}

fn keyframes(seconds: f32, pose_at: impl Fn(f32) -> Pose) -> Vec<(f64, Pose)> {
    let times = (0..=(seconds * KEY_RATE) as u16).map(|key| f32::from(key) / KEY_RATE);
    times.map(|time| (time.into(), pose_at(time))).collect()
}
