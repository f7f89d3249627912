//! The course's plan: rows of stations that face the start, with a lane before each row and a path
//! up the middle.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use octostep_level::Level;

use super::site::{self, Paint, Site};
use super::stations::*;
use super::{still, vehicles};

/// Left and right of the path, from the path outward. Low ones are in front, so that the first view
/// shows the tall ones over them.
const ROWS: [[&[Station]; 2]; 3] = [
    [&[STAIRS, CRATES, ICE], &[TURNTABLE, POOL, CONVEYOR, TUNNEL]],
    [&[SPIRAL, LIFT, RAMPS, ONE_WAY], &[SHIP, JUMP_PAD, CRUSHER, TERRAIN]],
    [&[MANTLE, DOORS, CORNERS], &[LADDER, WIND, LAUNCHER]],
];
/// Metres from the middle of the path to its edge.
const HALF_PATH: f32 = 1.5;
/// Metres behind a station's entrance at which its plot starts, and ends. A lane fills the rest of a row.
const FRONT: f32 = 2.5;
const BACK: f32 = 16.5;
const ROW_DEPTH: f32 = 17.5;
/// The z of the first row's entrances, and of the wall behind the start.
const FIRST_ROW: f32 = 0.5;
const WALL: f32 = 10.0;
/// The y of the ground's underside, and of the top of a wall.
const BEDROCK: f32 = -3.5;
const PARAPET: f32 = 1.3;
/// Radians.
const SIGN_TURN: f32 = 0.7;

pub fn course() -> Level {
    let mut level = Level::default();
    level.materials = site::materials();
    let mut entrance = FIRST_ROW;
    let mut lane = WALL;
    for row in ROWS {
        let (front, back) = (entrance - FRONT, entrance - BACK);
        let mut ground = Site { level: &mut level, position: Vec3::ZERO, yaw: 0.0 };
        ground.block(Paint::Path, [-FIELD, BEDROCK, front], [FIELD, 0.0, lane]);
        ground.block(Paint::Path, [-HALF_PATH, BEDROCK, back], [HALF_PATH, 0.0, front]);
        for (stations, side) in row.into_iter().zip([-1.0, 1.0]) {
            half_row(&mut level, stations, side, entrance);
        }
        (entrance, lane) = (entrance - ROW_DEPTH, back);
    }
    let mut field = Site { level: &mut level, position: Vec3::Z * lane, yaw: 0.0 };
    field.block(Paint::Grass, [-FIELD, BEDROCK, -2.0 * FIELD], [FIELD, 0.0, 0.0]);
    open(&mut field, &CROWD, 3.0, 0.0);

    let mut park = Site { level: &mut level, position: Vec3::ZERO, yaw: 0.0 };
    park.mark("spawn", [0.0, 0.0, 4.0]);
    let gate = TRAIN.width / 2.0;
    for (from, to) in [(-FIELD, -gate), (gate, FIELD)] {
        park.block(Paint::Slate, [from, BEDROCK, WALL], [to, PARAPET, WALL + 0.5]);
    }
    for x in [-FIELD - 0.5, FIELD] {
        park.block(Paint::Slate, [x, BEDROCK, lane], [x + 0.5, PARAPET, WALL + 0.5]);
    }
    // Behind the start, because its line must run clear of the rest.
    let mut platform = Site { level: &mut level, position: Vec3::Z * (WALL - FRONT), yaw: PI };
    platform.block(Paint::Ground, [-gate, BEDROCK, -vehicles::LINE_START], [gate, 0.0, -FRONT]);
    open(&mut platform, &TRAIN, gate, 0.0);
    level
}

/// `side` is -1 for the left and 1 for the right. Grass fills what the stations leave.
fn half_row(level: &mut Level, stations: &[Station], side: f32, entrance: f32) {
    let mut edge = HALF_PATH;
    for (index, station) in stations.iter().enumerate() {
        let half = station.width / 2.0;
        let mut site =
            Site { level, position: vec3(side * (edge + half), 0.0, entrance), yaw: 0.0 };
        if station.name == POOL.name {
            still::poolside(&mut site, half, -BACK..-FRONT);
        } else {
            site.block(Paint::Ground, [-half, BEDROCK, -BACK], [half, 0.0, -FRONT]);
        }
        // A sign that is reached along a lane turns to meet whoever is coming.
        let turn = if index == 0 { 0.0 } else { -side * SIGN_TURN };
        open(&mut site, station, -side * half, turn);
        edge += station.width;
    }
    let half = (FIELD - edge) / 2.0;
    let mut rest = Site { level, position: vec3(side * (edge + half), 0.0, entrance), yaw: 0.0 };
    rest.block(Paint::Grass, [-half, BEDROCK, -BACK], [half, 0.0, -FRONT]);
}

/// Builds a station, with a node at its entrance and a sign that hangs inward from a post at `post_x`,
/// turned about that by `turn`.
fn open(site: &mut Site, station: &Station, post_x: f32, turn: f32) {
    const SCALE: f32 = 0.75;
    site.mark(station.name, Vec3::ZERO);
    site.block(Paint::Slate, [post_x - 0.05, 0.0, -FRONT - 0.1], [post_x + 0.05, 3.5, -FRONT]);
    let position = site.pose([post_x, 0.0, -FRONT]).translation;
    let mut board = Site { level: site.level, position, yaw: site.yaw + turn };
    board.position = board.pose(Vec3::NEG_X * post_x.signum() * (0.05 + 1.6 * SCALE)).translation;
    station.board(&mut board, 3.1, SCALE);
    (station.build)(site);
}

/// The names of the nodes at the stations' entrances. Each faces into its station, and from each a
/// straight walk leads to the path, which is at an x of 0.
pub fn station_names() -> impl Iterator<Item = &'static str> {
    let rows = ROWS.into_iter().flatten().flatten().map(|station| station.name);
    [TRAIN.name].into_iter().chain(rows).chain([CROWD.name])
}
