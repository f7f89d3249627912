//! Stations for the moves that games add.

use glam::Vec3;
use octostep_level::Property;

use super::site::{Paint, Site, bob, set, vector};
use crate::kit;

pub fn mantle(site: &mut Site) {
    for (x, height) in [(-5.0, 0.8), (-2.5, 1.6), (0.0, 2.5)] {
        site.block(Paint::Blue, [x - 1.0, 0.0, -10.0], [x + 1.0, height, -7.0]);
        site.label(&format!("{height} m"), [x, height + 0.4, -7.0]);
    }
    site.block(Paint::Amber, [1.5, 0.0, -10.0], [3.5, 1.3, -7.0]);
    site.block(Paint::Amber, [1.5, 2.45, -10.0], [3.5, 3.0, -7.0]);
    site.label("low", [2.5, 3.4, -7.0]);
    let block = kit::block([-1.0, -1.5, -1.5], [1.0, 0.0, 1.5]);
    let moving = site.add("ledge", Paint::Violet, block, [5.0, 1.2, -8.5]);
    bob(moving, &[(0.0, 0.0), (2.0, 1.0), (4.0, 0.0)]);
}

pub fn ice(site: &mut Site) {
    let sheet = || kit::block([-2.75, 0.0, -6.0], [2.75, 0.03, 6.0]);
    set(
        site.add("ice-dynamic", Paint::Ice, sheet(), [-3.25, 0.0, -10.0]),
        "grip",
        Property::Number(0.1),
    );
    let mud = site.add("mud-dynamic", Paint::Mud, sheet(), [3.25, 0.0, -10.0]);
    set(mud, "speedFactor", Property::Number(0.4));
    site.label("ice", [-3.25, 1.0, -6.0]);
    site.label("mud", [3.25, 1.0, -6.0]);
}

pub fn one_way(site: &mut Site) {
    for height in [0.9, 1.8, 2.7, 3.6] {
        let shelf = kit::block([-2.0, -0.08, -1.5], [2.0, 0.0, 1.5]);
        let shelf = site.add("shelf-dynamic", Paint::Green, shelf, [0.0, height, -9.0]);
        set(shelf, "oneWay", Property::Bool(true));
    }
    for [x, z] in [[-2.1, -7.5], [2.0, -7.5], [-2.1, -10.6], [2.0, -10.6]] {
        site.block(Paint::Slate, [x, 0.0, z], [x + 0.1, 3.6, z + 0.1]);
    }
}

pub fn wind(site: &mut Site) {
    for (x, half_width, height, wind) in
        [(-3.0, 3.0, 3.0, [15.0, 0.0, 0.0]), (3.5, 1.2, 4.0, [0.0, 45.0, 0.0])]
    {
        let air = kit::block([-half_width, 0.0, -1.2], [half_width, height, 1.2]);
        set(site.add("wind-trigger", Paint::Water, air, [x, 0.0, -9.0]), "wind", vector(wind));
        let grate = kit::block([x - half_width, 0.0, -10.2], [x + half_width, 0.02, -7.8]);
        site.add("grate", Paint::Ice, grate, Vec3::ZERO);
    }
    site.label("crosswind", [-3.0, 1.5, -7.8]);
    site.label("updraught", [3.5, 1.5, -7.8]);
    site.block(Paint::Stone, [2.0, 0.0, -14.0], [5.0, 4.0, -10.4]);
}
