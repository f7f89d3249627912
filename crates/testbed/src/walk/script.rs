use glam::Vec3;
use octostep_controller::{Button, Gait, Input, Wish};

use crate::random::Random;

/// Ticks for which a direction is kept.
const LEG: u32 = 60;
/// One grounded tick in this many has a jump.
const JUMP_ODDS: usize = 120;
/// Radians. The most that a bot that steers turns in one tick.
const MAX_TURN: f32 = 0.05;

/// How a bot keeps its direction for the length of a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Fixed,
    /// It turns a little on every tick, as a player with a mouse does.
    Steered,
}

/// Whether bots crouch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Crouching {
    #[default]
    Never,
    /// For one leg in three.
    Sometimes,
}

/// What a bot wishes. It doesn't depend on where the bot gets to, so any engine can follow it.
#[derive(Clone, Debug)]
pub struct Script {
    random: Random,
    speed: f32,
    crouching: Crouching,
    heading: Heading,
    tick: u32,
    leg: Input,
}

impl Script {
    pub fn new(random: Random, speed: f32, crouching: Crouching) -> Self {
        let leg = Input::at_velocity(Vec3::ZERO);
        Self { random, speed, crouching, heading: Heading::Fixed, tick: 0, leg }
    }

    pub fn with_heading(self, heading: Heading) -> Self {
        Self { heading, ..self }
    }

    /// Sends the bot back the way it came, for the rest of this leg.
    pub fn turn_around(&mut self) {
        self.leg.wish = Wish::Velocity(-self.leg.wish.vector());
    }

    /// The next tick's input. It presses jump only if the bot `is_grounded`.
    #[inline]
    pub fn next(&mut self, is_grounded: bool) -> Input {
        if self.tick.is_multiple_of(LEG) {
            let crouches = self.random.below(3) == 0 && self.crouching == Crouching::Sometimes;
            let gait = if crouches { Gait::Crouch } else { Gait::Run };
            self.leg = Input::at_velocity(self.random.heading() * self.speed).with_gait(gait);
        }
        if self.heading == Heading::Steered {
            let ahead = self.leg.wish.vector();
            let turned = ahead + ahead.cross(Vec3::Y) * self.random.between(-MAX_TURN, MAX_TURN);
            self.leg.wish = Wish::Velocity(turned.normalize_or_zero() * self.speed);
        }
        self.tick += 1;
        let jumps = self.random.below(JUMP_ODDS) == 0 && is_grounded;
        self.leg.with_jump(if jumps { Button::Pressed } else { Button::Released })
    }
}
