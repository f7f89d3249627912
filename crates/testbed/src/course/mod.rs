//! The built-in course: an avenue of signposted stations, and a field for a crowd at its end.
//!
//! It is an ordinary [`Level`]. What the demo adds is marked by node names and custom properties.

mod moves;
mod moving;
mod site;
mod still;
mod vehicles;

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, vec3};
use octostep_level::{Level, Property};

use site::{Paint, Site, set};

/// Metres along the avenue for each station, from its middle to their entrances, and their depth.
const FRONTAGE: f32 = 14.0;
const HALF_AVENUE: f32 = 4.0;
const DEPTH: f32 = 18.0;
/// Metres from the field's middle to its edge.
pub const FIELD: f32 = 45.0;

type Station = (&'static str, &'static str, fn(&mut Site));

/// Left and right in turn.
const STATIONS: [Station; 22] = [
    ("Stairs", "steps up to 40 cm are climbed", still::stairs),
    ("Ramps", "the slope limit is 50 degrees", still::ramps),
    ("Spiral", "no snags, up or down", still::spiral),
    ("Lift", "carries you and the crate", moving::lift),
    ("Corners", "push in: nothing shakes", still::corners),
    ("Turntable", "turns your view too", moving::turntable),
    ("Launcher", "300 m/s at a wall of no thickness", still::launcher),
    ("Conveyor", "jump off and keep its speed", moving::conveyor),
    ("Tunnel", "hold C to crouch", still::tunnel),
    ("Doors", "press E to open", moving::doors),
    ("Terrain", "stay on the ground at a sprint", still::rough_ground),
    ("Crusher", "never pushes you through the floor", moving::crusher),
    ("Ladder", "walk into it", still::ladder),
    ("Crates", "push them, or pick one up with E", moving::crates),
    ("Pool", "swim, float and climb out", still::pool),
    ("Jump pad", "an impulse from a trigger", still::jump_pad),
    ("Train", "get on, and jump at 100 km/h", vehicles::train),
    ("Ship", "climb the mast as it rolls", vehicles::ship),
    ("Mantle", "hold W and Space at a ledge", moves::mantle),
    ("Ice", "and mud beside it", moves::ice),
    ("One-way", "jump up through, and drop with X", moves::one_way),
    ("Wind", "an acceleration from a trigger", moves::wind),
];

pub fn course() -> Level {
    let mut level = Level::default();
    level.materials = site::materials();
    for (index, (name, hint, build)) in STATIONS.into_iter().enumerate() {
        let side = if index % 2 == 0 { -1.0 } else { 1.0 };
        let position = vec3(side * HALF_AVENUE, 0.0, -FRONTAGE * ((index / 2) as f32 + 0.5));
        let mut site = Site { level: &mut level, position, yaw: -side * FRAC_PI_2 };
        if name != "Pool" {
            site.block(Paint::Ground, [-FRONTAGE / 2.0, -3.5, -DEPTH], [FRONTAGE / 2.0, 0.0, 0.0]);
        }
        // The train leaves through the back of its station.
        let gap = if name == "Train" { vehicles::HALF_GAUGE } else { 0.0 };
        for (from, to) in [(-FRONTAGE / 2.0, -gap), (gap, FRONTAGE / 2.0)] {
            site.block(Paint::Slate, [from, -3.5, -DEPTH - 0.5], [to, 1.3, -DEPTH]);
        }
        signpost(&mut site, name, hint);
        build(&mut site);
    }
    let length = FRONTAGE * (STATIONS.len() / 2) as f32;
    let width = HALF_AVENUE + DEPTH + 0.5;
    let mut avenue = Site { level: &mut level, position: Vec3::ZERO, yaw: 0.0 };
    avenue.block(Paint::Path, [-HALF_AVENUE, -3.5, -length], [HALF_AVENUE, 0.0, 0.0]);
    avenue.block(Paint::Path, [-width, -3.5, 0.0], [width, 0.0, 10.0]);
    avenue.block(Paint::Slate, [-width, -3.5, 10.0], [width, 1.3, 10.5]);
    avenue.mark("spawn", [0.0, 0.0, 4.0]);
    field(&mut Site { level: &mut level, position: Vec3::NEG_Z * length, yaw: 0.0 });
    level
}

fn field(site: &mut Site) {
    site.block(Paint::Grass, [-FIELD, -3.5, -2.0 * FIELD], [FIELD, 0.0, 0.0]);
    signpost(site, "Crowd", "press + for more, up to 4,000");
    site.mark("crowd", [0.0, 0.0, -FIELD]).scale = Vec3::splat(FIELD - 1.0);
}

/// The station's entrance, as a node with its name, and a board beside that.
fn signpost(site: &mut Site, name: &str, hint: &str) {
    site.mark(name, Vec3::ZERO);
    // Toward the start of the avenue, turned a little toward its middle.
    let side = if site.position.x > 0.0 { 1.0 } else { -1.0 };
    let position =
        site.position + vec3(side * if site.position.x == 0.0 { 4.0 } else { 1.6 }, 0.0, 3.0);
    let mut post = Site { level: site.level, position, yaw: -side * 0.5 };
    post.block(Paint::Slate, [-0.05, 0.0, -0.1], [0.05, 2.2, 0.0]);
    post.block(Paint::Slate, [-1.6, 2.2, -0.1], [1.6, 3.2, 0.0]);
    let board = post.mark("sign", [0.0, 2.7, 0.01]);
    set(board, "sign", Property::Text(format!("{name}\n{hint}")));
}

/// The names of the nodes at the stations' entrances. Each faces into its station.
pub fn station_names() -> impl Iterator<Item = &'static str> {
    STATIONS.iter().map(|station| station.0).chain(["Crowd"])
}
