//! Collide and slide, and the two ways of turning a move: in free space and along the ground.

use std::ops::ControlFlow;

use super::Trip;
use super::cone::Cone;
use super::figure::Figure;
use super::part::{Heed, Touch};
use super::tolerance::{MAX_PIECES, MAX_SLIDES, NO_MOVE, PROJECTION, STEEPEST_WAY_DOWN, VERTICAL};
use crate::Contact;
use crate::glam::DVec3;

/// The surfaces met so far in a move, and what they leave of it.
pub trait Deflector {
    fn allowed(&self, figure: &Figure, wanted: DVec3) -> DVec3;

    /// Takes in the surface met with the feet at `feet`, and may end the move there.
    fn meet(&mut self, trip: &mut Trip, feet: DVec3, touch: &Touch) -> ControlFlow<()>;
}

impl Deflector for Cone {
    fn allowed(&self, _: &Figure, wanted: DVec3) -> DVec3 {
        self.project(wanted)
    }

    fn meet(&mut self, _: &mut Trip, _: DVec3, touch: &Touch) -> ControlFlow<()> {
        self.add(touch.normal);
        ControlFlow::Continue(())
    }
}

/// How many pieces no longer than `longest` a move is made in.
#[inline]
pub fn pieces(wanted: DVec3, longest: f64) -> u32 {
    match wanted.length_squared() {
        0.0 => 0,
        squared if squared <= longest * longest => 1,
        squared => (squared.sqrt() / longest).ceil().min(MAX_PIECES) as u32,
    }
}

/// Where a slide ended.
#[derive(Clone, Copy, Debug)]
pub struct Slid {
    pub feet: DVec3,
    /// The share of the move that was still to make when the deflector ended it.
    pub unspent: f64,
}

impl Trip<'_> {
    /// Moves as far along `wanted` as the deflector allows, every stretch proven by a sweep.
    #[inline]
    pub(super) fn slide(
        &mut self,
        mut feet: DVec3,
        wanted: DVec3,
        heed: Heed,
        deflector: &mut impl Deflector,
    ) -> Slid {
        let mut unspent = 1.0;
        for _ in 0..MAX_SLIDES {
            let by = deflector.allowed(self.figure, wanted * unspent);
            if by.length_squared() < NO_MOVE * NO_MOVE {
                break;
            }
            let Some(block) = self.sweep(feet, by, heed) else {
                feet += by;
                break;
            };
            feet += by * block.fraction;
            unspent *= 1.0 - block.fraction;
            if deflector.meet(self, feet, &block.touch).is_break() {
                return Slid { feet, unspent };
            }
        }
        Slid { feet, unspent: 0.0 }
    }

    /// Slides with nothing but the surfaces to turn the move.
    pub(super) fn shift(&mut self, feet: DVec3, wanted: DVec3, heed: Heed) -> DVec3 {
        self.slide(feet, wanted, heed, &mut Cone::open()).feet
    }

    pub(super) fn record(&mut self, touch: &Touch) {
        self.report.contacts.push(Contact {
            point: touch.point.as_vec3(),
            normal: touch.normal.as_vec3(),
            face_normal: touch.face_normal.as_vec3(),
            speed: (-touch.normal.dot(self.wished_velocity)).max(0.0) as f32,
            target: touch.target,
        });
    }
}

/// Each floor makes a wall with each obstacle, and half the surfaces may be either.
const MAX_WALLS: usize = MAX_SLIDES.div_ceil(2) * (MAX_SLIDES / 2 + 1);

/// Turns a level move along the ground. Floors lift it, which keeps its heading and its speed.
/// Anything else stops it at the line where that meets the floor, so nothing steep is climbed.
#[derive(Clone, Debug, Default)]
pub struct Footway {
    floors: Cone,
    obstacles: Cone,
    pub walls: Cone<MAX_WALLS>,
}

impl Footway {
    #[inline]
    pub fn on(floor: DVec3) -> Self {
        let mut footway = Self::default();
        footway.floors.add(floor);
        footway
    }

    #[inline]
    pub fn allowed(&self, figure: &Figure, wanted: DVec3) -> DVec3 {
        let across = self.walls.project(wanted);
        let climbs = self.floors.normals().iter().map(|&floor| figure.climb(floor, across));
        across + figure.up * climbs.fold(f64::MIN, |most, it| if it > most { it } else { most })
    }

    /// Leads down from a steep edge with this normal.
    pub fn down_from(figure: &Figure, edge: DVec3) -> Self {
        let mut footway = Self::default();
        footway.add_way_down(
            figure,
            figure.level(edge) + figure.up * figure.rise(edge).max(STEEPEST_WAY_DOWN),
        );
        footway
    }

    /// Adds a steep surface that may be followed down, and never up.
    pub fn add_way_down(&mut self, figure: &Figure, steep: DVec3) {
        self.add_floor(figure, steep);
        self.walls.add(figure.level(steep).normalize_or_zero());
    }

    pub fn has_met_a_ceiling(&self, figure: &Figure) -> bool {
        self.obstacles.normals().iter().any(|&normal| figure.rise(normal) < -VERTICAL)
    }

    pub fn add_floor(&mut self, figure: &Figure, floor: DVec3) {
        self.floors.add(floor);
        for &obstacle in self.obstacles.normals() {
            add_wall(&mut self.walls, figure, floor, obstacle);
        }
    }

    pub fn add_obstacle(&mut self, figure: &Figure, obstacle: DVec3) {
        self.obstacles.add(obstacle);
        for &floor in self.floors.normals() {
            add_wall(&mut self.walls, figure, floor, obstacle);
        }
    }
}

fn add_wall(walls: &mut Cone<MAX_WALLS>, figure: &Figure, floor: DVec3, obstacle: DVec3) {
    let wall = figure.level(obstacle - floor * (figure.rise(obstacle) / figure.rise(floor)));
    if wall.length_squared() > PROJECTION * PROJECTION {
        walls.add(wall.normalize());
    }
}
