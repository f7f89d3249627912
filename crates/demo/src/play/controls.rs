//! Turns what is held and pressed in each frame into a command for each tick.

use glam::{Vec2, Vec3};
use octostep_controller::{Button, Gait, Input, OneWay, State, Status, View};

use crate::game::{Action, Command};

const NOCLIP_SPEED: f32 = 12.0;

#[derive(Default)]
pub struct Controls {
    pub view: View,
    /// Right and forward.
    pub walk: Vec2,
    pub holds_jump: bool,
    pub holds_crouch: bool,
    pub holds_sprint: bool,
    // These wait for the next tick, which may be some frames away.
    pub has_pressed_jump: bool,
    pub has_pressed_drop: bool,
    pub actions: Vec<Action>,
}

impl Controls {
    pub fn take_command(&mut self, state: &State) -> Command {
        let jump = match (std::mem::take(&mut self.has_pressed_jump), self.holds_jump) {
            (true, _) => Button::Pressed,
            (false, true) => Button::Held,
            (false, false) => Button::Released,
        };
        let drops = std::mem::take(&mut self.has_pressed_drop);
        let one_way = if drops { OneWay::DropThrough } else { OneWay::Land };
        Command {
            input: self.movement(state).with_jump(jump).with_one_way(one_way),
            view: self.view,
            actions: std::mem::take(&mut self.actions),
        }
    }

    fn movement(&self, state: &State) -> Input {
        let rise = f32::from(self.holds_jump) - f32::from(self.holds_crouch);
        let flying = self.view.flying_wish(self.walk, Vec3::Y) + Vec3::Y * rise;
        let walking = Input::toward(self.view.wish(self.walk, Vec3::Y));
        let gait = if self.holds_sprint { Gait::Sprint } else { Gait::Run };
        match state.status() {
            _ if state.motor.noclip => Input::at_velocity(
                flying * NOCLIP_SPEED * if self.holds_sprint { 4.0 } else { 1.0 },
            ),
            Status::Flying => Input::toward(flying).with_gait(gait),
            Status::Swimming => Input::toward(flying),
            _ if self.holds_crouch => walking.with_gait(Gait::Crouch),
            _ => walking.with_gait(gait),
        }
    }
}
