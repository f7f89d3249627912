//! The stations where something moves.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3;
use octostep_level::Property;

use super::site::{Paint, Site, bob, set, vector};
use crate::kit;

pub fn lift(site: &mut Site) {
    let car = site.add(
        "lift",
        Paint::Amber,
        kit::block([-1.5, -0.2, -1.5], [1.5, 0.1, 1.5]),
        [0.0, 0.0, -7.5],
    );
    bob(car, &[(0.0, 0.0), (2.0, 0.0), (4.5, 3.9), (6.5, 3.9), (9.0, 0.0)]);
    site.block(Paint::Stone, [-4.0, 0.0, -15.0], [4.0, 4.0, -9.05]);
    site.mark("crate", [1.0, 0.7, -8.4]);
}

pub fn turntable(site: &mut Site) {
    let posts = [2.6, -3.0].map(|x| kit::block([x, 0.2, -0.2], [x + 0.4, 1.3, 0.2])).concat();
    let mesh = [kit::cylinder(4.0, 0.0, 0.2, 32), posts].concat();
    let disc = site.add("turntable", Paint::Blue, mesh, [0.0, 0.0, -9.0]);
    let quarter = |count: u8| {
        (2.0 * f64::from(count), disc.pose.turned(Vec3::Y, FRAC_PI_2 * f32::from(count % 4)))
    };
    disc.keyframes = (0..=4).map(quarter).collect();
}

pub fn conveyor(site: &mut Site) {
    for (x, speed, paint) in [(-1.5, -3.0, Paint::Green), (1.5, 3.0, Paint::Red)] {
        let belt = site.add(
            "belt-dynamic",
            paint,
            kit::block([-1.0, 0.0, -5.0], [1.0, 0.15, 5.0]),
            [x, 0.0, -9.0],
        );
        set(belt, "conveyor", vector([0.0, 0.0, speed]));
    }
}

pub fn doors(site: &mut Site) {
    for (from, to) in [(-6.5, -3.5), (-1.5, 1.5), (3.5, 6.5)] {
        site.block(Paint::Stone, [from, 0.0, -8.25], [to, 2.5, -7.75]);
    }
    site.block(Paint::Stone, [-6.5, 2.5, -8.25], [6.5, 3.2, -7.75]);
    let panel = || kit::block([0.02, 0.02, -0.06], [1.98, 2.48, 0.06]);
    set(
        site.add("sliding-dynamic", Paint::Blue, panel(), [-3.5, 0.0, -8.0]),
        "slide",
        vector([1.9, 0.0, 0.0]),
    );
    set(
        site.add("swinging-dynamic", Paint::Amber, panel(), [1.5, 0.0, -8.0]),
        "swing",
        Property::Number(95.0),
    );
}

pub fn crusher(site: &mut Site) {
    site.block(Paint::Stone, [-2.6, 0.0, -11.0], [-1.55, 5.0, -7.0]);
    site.block(Paint::Stone, [1.55, 0.0, -11.0], [2.6, 5.0, -7.0]);
    let ram = site.add(
        "crusher",
        Paint::Red,
        kit::block([-1.5, 3.2, -1.5], [1.5, 4.8, 1.5]),
        [0.0, 0.0, -9.0],
    );
    bob(ram, &[(0.0, 0.0), (2.5, 0.0), (3.0, -3.0), (3.5, -3.0), (5.0, 0.0)]);
}

pub fn crates(site: &mut Site) {
    for at in [
        [0.0, 0.5, -5.0],
        [-2.5, 0.5, -7.0],
        [2.5, 0.5, -7.0],
        [2.5, 1.4, -7.0],
        [-3.0, 2.1, -12.5],
    ] {
        site.mark("crate", at);
    }
    site.block(Paint::Stone, [-5.0, 0.0, -15.0], [5.0, 1.6, -11.0]);
}
