//! The stations where nothing moves.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2};

use super::site::{Paint, Site, set, vector};
use crate::kit::{self, on_circle};
use crate::terrain::noise;

pub fn stairs(site: &mut Site) {
    const DECK: f32 = 2.1;
    for (x, count, run, paint) in
        [(-3.5, 18, 0.3, Paint::Green), (0.0, 12, 0.28, Paint::Blue), (3.5, 6, 0.4, Paint::Amber)]
    {
        let rise = DECK / f32::from(count);
        let foot = -11.0 + run * f32::from(count);
        site.add("stairs", paint, kit::stairs(2.6, count, rise, run), [x, 0.0, foot]);
        site.label(&format!("{:.0} cm", rise * 100.0), [x, DECK + 0.7, -11.0]);
    }
    site.block(Paint::Stone, [-5.5, 0.0, -15.0], [5.5, DECK, -11.0]);
    for (x, height, paint) in [(2.4, 0.39, Paint::Green), (4.6, 0.41, Paint::Red)] {
        site.block(paint, [x - 0.7, 0.0, -5.0], [x + 0.7, height, -3.6]);
        site.label(&format!("{:.0} cm", height * 100.0), [x, 0.8, -4.3]);
    }
}

pub fn spiral(site: &mut Site) {
    const CENTER: [f32; 3] = [0.0, 0.0, -8.0];
    const RISE: f32 = 0.18;
    for stair in 0..27_u8 {
        let [from, to] =
            [stair, stair + 1].map(|edge| (90.0 + 20.0 * f32::from(edge)).to_radians());
        let outline =
            [on_circle(0.4, from), on_circle(3.0, from), on_circle(3.0, to), on_circle(0.4, to)];
        let top = RISE * f32::from(stair + 1);
        let paint = if stair % 2 == 0 { Paint::Blue } else { Paint::Stone };
        site.add("spiral", paint, kit::prism(&outline, top - RISE, top), CENTER);
    }
    site.add("column", Paint::Slate, kit::cylinder(0.5, 0.0, 6.5, 16), CENTER);
    site.block(Paint::Stone, [0.0, 26.0 * RISE, -12.0], [4.0, 27.0 * RISE, -8.4]);
}

pub fn ramps(site: &mut Site) {
    for (x, degrees) in [(-4.8, 20.0_f32), (-2.4, 35.0), (0.0, 49.0), (2.4, 51.0), (4.8, 65.0)] {
        let run = 2.5 / libm::tanf(degrees.to_radians());
        let paint = if degrees < 50.0 { Paint::Green } else { Paint::Red };
        site.add("ramp", paint, kit::ramp(2.0, run, 2.5), [x, 0.0, -11.0 + run]);
        site.label(&format!("{degrees}°"), [x, 3.2, -11.0]);
    }
    site.block(Paint::Stone, [-5.8, 0.0, -15.0], [5.8, 2.5, -11.0]);
}

pub fn corners(site: &mut Site) {
    for (x, degrees, length) in [(-4.5, 15.0_f32, 7.0), (0.0, 45.0, 4.5), (4.3, 90.0, 2.6)] {
        let [left, right] =
            [1.0, -1.0].map(|side| on_circle(length, (90.0 + side * degrees / 2.0).to_radians()));
        let (back, thick) = (vec2(0.0, -0.3), vec2(0.25, 0.0));
        for outline in
            [[Vec2::ZERO, left, left - thick, back], [Vec2::ZERO, back, right + thick, right]]
        {
            site.add("corner", Paint::Amber, kit::prism(&outline, 0.0, 2.4), [x, 0.0, -13.0]);
        }
        site.label(&format!("{degrees}°"), [x, 3.0, -13.0]);
    }
    site.add("pillar", Paint::Stone, kit::cylinder(0.5, 0.0, 3.0, 3), [2.5, 0.0, -5.0]);
    site.add("pillar", Paint::Stone, kit::cylinder(0.5, 0.0, 3.0, 24), [4.8, 0.0, -5.0]);
}

fn pad(site: &mut Site, at: [f32; 3], launch: [f32; 3]) {
    site.add("pad", Paint::Violet, kit::cylinder(1.0, 0.0, 0.06, 24), at);
    set(
        site.add("pad-trigger", Paint::Violet, kit::cylinder(0.6, 0.0, 0.4, 8), at),
        "launch",
        vector(launch),
    );
}

pub fn launcher(site: &mut Site) {
    pad(site, [0.0, 0.0, -4.0], [0.0, 5.0, -300.0]);
    site.add(
        "sheet",
        Paint::Red,
        kit::wall(vec2(-5.0, 0.0), vec2(5.0, 0.0), 4.5),
        [0.0, 0.0, -14.0],
    );
}

pub fn jump_pad(site: &mut Site) {
    pad(site, [0.0, 0.0, -5.0], [0.0, 22.0, -6.0]);
    site.block(Paint::Stone, [-3.0, 0.0, -16.0], [3.0, 5.5, -9.5]);
}

pub fn tunnel(site: &mut Site) {
    site.block(Paint::Stone, [-3.0, 0.0, -12.0], [-1.0, 2.4, -5.0]);
    site.block(Paint::Stone, [1.0, 0.0, -12.0], [3.0, 2.4, -5.0]);
    site.block(Paint::Amber, [-1.0, 1.2, -12.0], [1.0, 2.4, -5.0]);
}

pub fn rough_ground(site: &mut Site) {
    let height = |x: f32, z: f32| {
        let inland = ((6.0 - x.abs().max(z.abs())) / 2.5).min(1.0);
        inland * (1.5 * noise(x / 3.0, z / 3.0) + 0.35 * noise(x * 1.2, z * 1.2)) - 0.01
    };
    site.add("terrain", Paint::Grass, kit::heightfield(24, 0.5, height), [0.0, 0.0, -9.0]);
}

pub fn ladder(site: &mut Site) {
    site.block(Paint::Stone, [-3.0, 0.0, -14.0], [3.0, 4.0, -8.0]);
    let rails = [-0.45, 0.39].map(|x| kit::block([x, 0.0, 0.0], [x + 0.06, 4.0, 0.1]));
    let rungs = (1..14_u8)
        .map(|rung| 0.3 * f32::from(rung))
        .map(|y| kit::block([-0.4, y, 0.03], [0.4, y + 0.05, 0.08]));
    site.add(
        "rungs-nocol",
        Paint::Amber,
        rails.into_iter().chain(rungs).flatten().collect(),
        [0.0, 0.0, -8.0],
    );
    site.mark("climb-ladder", [0.0, 2.0, -7.9]).scale = Vec3::new(0.45, 2.0, 0.1);
}

/// The ground of a plot, with a hole for the pool.
pub fn poolside(site: &mut Site, half_width: f32, z: Range<f32>) {
    site.block(Paint::Ground, [-half_width, -3.5, -4.0], [half_width, 0.0, z.end]);
    site.block(Paint::Ground, [-half_width, -3.5, z.start], [half_width, 0.0, -15.0]);
    site.block(Paint::Ground, [-half_width, -3.5, -15.0], [-5.0, 0.0, -4.0]);
    site.block(Paint::Ground, [5.0, -3.5, -15.0], [half_width, 0.0, -4.0]);
}

pub fn pool(site: &mut Site) {
    site.block(Paint::Stone, [-5.0, -3.5, -15.0], [5.0, -3.0, -4.0]);
    site.add("slipway", Paint::Stone, kit::ramp(2.5, 7.0, 3.0), [3.75, -3.0, -8.0]);
    site.add(
        "pool-water",
        Paint::Water,
        kit::block([-5.05, -3.2, -15.05], [5.05, -0.25, -3.95]),
        Vec3::ZERO,
    );
}
