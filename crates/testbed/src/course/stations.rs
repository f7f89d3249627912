//! What the course is made of, wherever it stands.

use glam::Vec3;
use octostep_level::Property;

use super::site::{Paint, Site, set};
use super::{moves, moving, still, vehicles};

/// Metres from the field's middle to its edge.
pub const FIELD: f32 = 45.0;

/// Its parts lie from 3 to 16 m behind its entrance.
pub struct Station {
    pub name: &'static str,
    pub hint: &'static str,
    /// Metres, with room to walk round.
    pub width: f32,
    pub build: fn(&mut Site),
}

const fn station(
    name: &'static str,
    hint: &'static str,
    width: f32,
    build: fn(&mut Site),
) -> Station {
    Station { name, hint, width, build }
}

pub const STAIRS: Station =
    station("Stairs", "steps up to 40\u{a0}cm are climbed", 13.0, still::stairs);
pub const RAMPS: Station = station("Ramps", "the slope limit is 50 degrees", 13.0, still::ramps);
pub const SPIRAL: Station = station("Spiral", "no snags, up or down", 9.0, still::spiral);
pub const LIFT: Station = station("Lift", "carries you and the crate", 11.0, moving::lift);
pub const CORNERS: Station = station("Corners", "push in: nothing shakes", 13.0, still::corners);
pub const TURNTABLE: Station = station("Turntable", "turns your view too", 9.0, moving::turntable);
pub const LAUNCHER: Station =
    station("Launcher", "300 m/s at a wall of no thickness", 11.0, still::launcher);
pub const CONVEYOR: Station =
    station("Conveyor", "jump off and keep its speed", 9.0, moving::conveyor);
pub const TUNNEL: Station = station("Tunnel", "crouch to get through", 8.0, still::tunnel);
pub const DOORS: Station = station("Doors", "use them with E", 14.0, moving::doors);
pub const TERRAIN: Station =
    station("Terrain", "stay on the ground at a sprint", 13.0, still::rough_ground);
pub const CRUSHER: Station =
    station("Crusher", "never pushes you through the floor", 7.0, moving::crusher);
pub const LADDER: Station = station("Ladder", "walk into it", 8.0, still::ladder);
pub const CRATES: Station =
    station("Crates", "push them, or pick one up with E", 11.0, moving::crates);
pub const POOL: Station = station("Pool", "swim, float and climb out", 12.0, still::pool);
pub const JUMP_PAD: Station =
    station("Jump pad", "an impulse from a trigger", 11.0, still::jump_pad);
pub const TRAIN: Station = station("Train", "get on, and jump at 100 km/h", 10.0, vehicles::train);
pub const SHIP: Station = station("Ship", "climb the mast as it rolls", 8.0, vehicles::ship);
pub const MANTLE: Station =
    station("Mantle", "hold forward and jump at a ledge", 13.0, moves::mantle);
pub const ICE: Station = station("Ice", "and mud beside it", 13.0, moves::ice);
pub const ONE_WAY: Station =
    station("One-way", "jump up through, and drop with X", 7.0, moves::one_way);
pub const WIND: Station = station("Wind", "an acceleration from a trigger", 13.0, moves::wind);
pub const CROWD: Station = station("Crowd", "press + for more, up to 4,000", 2.0 * FIELD, field);

fn field(site: &mut Site) {
    site.mark("crowd", [0.0, 0.0, -FIELD]).scale = Vec3::splat(FIELD - 1.0);
}

impl Station {
    /// Its name and hint, on a board whose middle is at `height`. At a `scale` of 1 that is 3.2 m by 1 m.
    pub fn board(&self, site: &mut Site, height: f32, scale: f32) {
        let (across, up) = (1.6 * scale, 0.5 * scale);
        site.block(Paint::Slate, [-across, height - up, -0.1], [across, height + up, 0.0]);
        let text = site.mark("sign", [0.0, height, 0.01]);
        set(text, "signWidth", Property::Number(3.1 * f64::from(scale)));
        set(text, "sign", Property::Text(format!("{}\n{}", self.name, self.hint)));
    }
}
