//! The engines that walk, behind one trait.

mod jolt;
mod ours;
mod rapier;
mod runner;
mod spheres;

use glam::{DVec3, Vec3};
use octostep_controller::{Button, Input};

pub use jolt::{Jolt, position as jolt_position};
pub use ours::Ours;
pub use rapier::Rapier;
pub use runner::{Runner, interleave};
pub use spheres::Spheres;

pub const DT: f32 = 1.0 / 60.0;
pub const RADIUS: f32 = 0.3;
pub const HEIGHT: f32 = 1.8;
const STEP: f32 = 0.4;
const MAX_SLOPE: f32 = 50.0_f32.to_radians();
const GRAVITY: f32 = 30.0;
const JUMP_SPEED: f32 = 8.0;

/// Whether a peer does extra work so as not to catch on the edges between a mesh's triangles.
#[derive(Clone, Copy, PartialEq)]
pub enum InternalEdges {
    Ignored,
    Fixed,
}

/// Where a character is.
#[derive(Clone, Copy)]
pub struct Stance {
    pub feet: DVec3,
    pub is_grounded: bool,
}

pub trait Engine {
    /// Steps every character by its input.
    fn tick(&mut self, inputs: &[Input]) -> anyhow::Result<()>;
    fn stance(&self, character: usize) -> anyhow::Result<Stance>;
    fn respawn(&mut self, character: usize, feet: Vec3) -> anyhow::Result<()>;
}

/// An engine whose steps can be measured one at a time.
pub trait Stepwise: Engine {
    fn step(&mut self, character: usize, input: &Input) -> anyhow::Result<()>;
}

/// For an engine with no motor: a tick's mean velocity, given and updating the rising speed.
fn motor(input: &Input, is_grounded: bool, rise: &mut f32) -> Vec3 {
    let wish = input.wish.vector();
    if input.jump == Button::Pressed {
        *rise = JUMP_SPEED;
    } else if is_grounded && *rise <= 0.0 {
        *rise = 0.0;
        return wish;
    }
    *rise -= GRAVITY * DT;
    wish.with_y(*rise + GRAVITY * DT / 2.0)
}
