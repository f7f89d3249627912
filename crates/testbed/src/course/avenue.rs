//! The course as recordings in format 1 know it: sixteen stations along one road.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};
use octostep_level::Level;

use super::site::{self, Paint, Site};
use super::stations::*;
use super::still;

/// Metres along the avenue for each station, from its middle to their entrances, and their depth.
const FRONTAGE: f32 = 14.0;
const HALF_AVENUE: f32 = 4.0;
const DEPTH: f32 = 18.0;

/// Left and right in turn.
const STATIONS: [Station; 16] = [
    STAIRS, RAMPS, SPIRAL, LIFT, CORNERS, TURNTABLE, LAUNCHER, CONVEYOR, TUNNEL, DOORS, TERRAIN,
    CRUSHER, LADDER, CRATES, POOL, JUMP_PAD,
];

/// Stored recordings and the pinned hash depend on every triangle of it.
pub fn avenue() -> Level {
    let mut level = Level::default();
    level.materials = site::materials();
    let half = FRONTAGE / 2.0;
    for (index, station) in STATIONS.iter().enumerate() {
        let side = if index % 2 == 0 { -1.0 } else { 1.0 };
        let position = vec3(side * HALF_AVENUE, 0.0, -FRONTAGE * ((index / 2) as f32 + 0.5));
        let mut site = Site { level: &mut level, position, yaw: -side * FRAC_PI_2 };
        if station.name != POOL.name {
            site.block(Paint::Ground, [-half, -3.5, -DEPTH], [half, 0.0, 0.0]);
        }
        site.block(Paint::Slate, [-half, -3.5, -DEPTH - 0.5], [half, 1.3, -DEPTH]);
        signpost(&mut site, station);
        if station.name == POOL.name {
            still::poolside(&mut site, half, -DEPTH..0.0);
        }
        (station.build)(&mut site);
    }
    let length = FRONTAGE * (STATIONS.len() / 2) as f32;
    let width = HALF_AVENUE + DEPTH + 0.5;
    let mut avenue = Site { level: &mut level, position: Vec3::ZERO, yaw: 0.0 };
    avenue.block(Paint::Path, [-HALF_AVENUE, -3.5, -length], [HALF_AVENUE, 0.0, 0.0]);
    avenue.block(Paint::Path, [-width, -3.5, 0.0], [width, 0.0, 10.0]);
    avenue.block(Paint::Slate, [-width, -3.5, 10.0], [width, 1.3, 10.5]);
    avenue.mark("spawn", [0.0, 0.0, 4.0]);
    let mut field = Site { level: &mut level, position: Vec3::NEG_Z * length, yaw: 0.0 };
    field.block(Paint::Grass, [-FIELD, -3.5, -2.0 * FIELD], [FIELD, 0.0, 0.0]);
    signpost(&mut field, &CROWD);
    (CROWD.build)(&mut field);
    level
}

/// The station's entrance, as a node with its name, and a board beside that.
fn signpost(site: &mut Site, station: &Station) {
    site.mark(station.name, Vec3::ZERO);
    // Toward the start of the avenue, turned a little toward its middle.
    let side = if site.position.x > 0.0 { 1.0 } else { -1.0 };
    let position =
        site.position + vec3(side * if site.position.x == 0.0 { 4.0 } else { 1.6 }, 0.0, 3.0);
    let mut post = Site { level: site.level, position, yaw: -side * 0.5 };
    post.block(Paint::Slate, [-0.05, 0.0, -0.1], [0.05, 2.2, 0.0]);
    station.board(&mut post, 2.7, 1.0);
}
