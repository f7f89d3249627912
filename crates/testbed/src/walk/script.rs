use glam::Vec3;
use octostep_controller::{Button, Gait, Input};

use crate::random::Random;

/// Ticks for which a direction is kept.
const LEG: u32 = 60;
/// One grounded tick in this many has a jump.
const JUMP_ODDS: usize = 120;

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
    tick: u32,
    leg: Input,
}

impl Script {
    pub fn new(random: Random, speed: f32, crouching: Crouching) -> Self {
        Self { random, speed, crouching, tick: 0, leg: Input::at_velocity(Vec3::ZERO) }
    }

    /// The next tick's input. It presses jump only if the bot `is_grounded`.
    #[inline]
    pub fn next(&mut self, is_grounded: bool) -> Input {
        if self.tick.is_multiple_of(LEG) {
            let crouches = self.random.below(3) == 0 && self.crouching == Crouching::Sometimes;
            let gait = if crouches { Gait::Crouch } else { Gait::Run };
            self.leg = Input::at_velocity(self.random.heading() * self.speed).with_gait(gait);
        }
        self.tick += 1;
        let jumps = self.random.below(JUMP_ODDS) == 0 && is_grounded;
        self.leg.with_jump(if jumps { Button::Pressed } else { Button::Released })
    }
}
