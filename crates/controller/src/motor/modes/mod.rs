//! The modes of movement. Each is a file with one function, `plan`, which says whether the mode
//! applies in this step and, if it does, how the character moves.

mod climb;
mod fly;
mod mantle;
mod noclip;
pub mod run;
mod swim;

use super::context::MotorContext;
use super::jump;
use super::trajectory::Trajectory;
use crate::glam::DVec3;
use crate::{Mode, Snap, Stance, SteepSlopes};

/// The modes that gravity has no hold on. The first that applies has the step.
const MODES: [fn(&mut MotorContext) -> Option<Movement>; 5] =
    [noclip::plan, fly::plan, climb::plan, mantle::plan, swim::plan];

/// What a mode asks of the mover.
#[derive(Clone, Copy)]
pub struct Movement {
    pub mode: Mode,
    pub trajectory: Trajectory,
    pub snap: Snap,
    pub steep_slopes: SteepSlopes,
    /// The stance, if it isn't the input's to choose.
    pub stance: Option<Stance>,
    /// The part of the velocity that steering is to leave alone, should it be in the air next.
    inherited: DVec3,
}

impl Movement {
    /// A movement that doesn't follow the ground down, and so carries on level over a crest.
    #[inline(always)]
    fn new(mode: Mode, trajectory: Trajectory) -> Self {
        let (snap, steep_slopes) = (Snap::Off, SteepSlopes::Block);
        Self { mode, trajectory, snap, steep_slopes, stance: None, inherited: DVec3::ZERO }
    }
}

/// Plans the step in the first mode that applies. A character that has none runs, jumps or falls.
pub fn plan(motor: &mut MotorContext) -> Movement {
    let movement = MODES.iter().find_map(|plan| plan(motor));
    if movement.is_none_or(|movement| movement.mode != Mode::Mantling) {
        motor.state.mantle = None;
    }
    if let Some(movement) = movement {
        (motor.state.air_jumps_used, motor.inherited) = (0, movement.inherited);
        // An impulse may be about to throw it into the air.
        motor.inherit(motor.knockback().velocity);
        return movement;
    }
    if motor.state.mode != Mode::Jumping {
        motor.state.mode = Mode::Running;
    }
    jump::try_jump(motor);
    run::plan(motor)
}
