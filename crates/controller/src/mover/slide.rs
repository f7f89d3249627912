//! Collide and slide.

use std::ops::ControlFlow;

use super::Trip;
use super::cone::Cone;
use super::figure::Figure;
use super::part::Heed;
use super::tolerance::{MAX_PIECES, MAX_SLIDES, NO_MOVE};
use super::touch::Touch;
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

/// How many pieces a move is made in, each at most `longest`.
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
