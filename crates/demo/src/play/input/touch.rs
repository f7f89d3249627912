//! Touch controls: a stick under the left thumb, a drag to look, and buttons that stand for keys.

use std::collections::BTreeMap;

use egui::{Pos2, Rect, Vec2, vec2};
use macroquad::miniquad::{KeyCode, TouchPhase};

use super::events::Edge;

/// Points from the stick's middle to a full run. Twice as far is a sprint.
pub const STICK_RADIUS: f32 = 48.0;
/// Points up from the bottom of the screen that the stick and the buttons take.
pub const CONTROLS_HEIGHT: f32 = 160.0;

pub struct Button {
    pub name: &'static str,
    pub radius: f32,
    key: KeyCode,
    /// From the bottom right corner.
    offset: Vec2,
}

pub const BUTTONS: [Button; 4] = [
    Button { name: "Jump", radius: 40.0, key: KeyCode::Space, offset: vec2(-56.0, -56.0) },
    Button { name: "Crouch", radius: 30.0, key: KeyCode::C, offset: vec2(-134.0, -44.0) },
    Button { name: "Use", radius: 26.0, key: KeyCode::E, offset: vec2(-114.0, -110.0) },
    Button { name: "Ball", radius: 26.0, key: KeyCode::B, offset: vec2(-50.0, -130.0) },
];

impl Button {
    pub fn center(&self, screen: Rect) -> Pos2 {
        screen.right_bottom() + self.offset
    }
}

/// A finger keeps the job that it came down on, wherever it goes.
#[derive(Clone, Copy, PartialEq)]
enum Job {
    Stick { middle: Pos2 },
    Look,
    Button(KeyCode),
}

#[derive(Default)]
pub struct Touch {
    fingers: BTreeMap<u64, (Job, Pos2)>,
    /// Points dragged to look since it was last taken.
    drag: Vec2,
}

impl Touch {
    /// Returns the key that it presses or lets go, if it is on a button.
    pub fn feel(
        &mut self,
        finger: u64,
        phase: TouchPhase,
        at: Pos2,
        screen: Rect,
    ) -> Option<(KeyCode, Edge)> {
        let (job, edge) = match phase {
            TouchPhase::Started => {
                let job = self.job_at(at, screen);
                self.fingers.insert(finger, (job, at));
                (job, Edge::Down)
            }
            TouchPhase::Moved => {
                let (job, last) = self.fingers.get_mut(&finger)?;
                if *job == Job::Look {
                    self.drag += at - *last;
                }
                *last = at;
                return None;
            }
            TouchPhase::Ended | TouchPhase::Cancelled => {
                (self.fingers.remove(&finger)?.0, Edge::Up)
            }
        };
        if let Job::Button(key) = job { Some((key, edge)) } else { None }
    }

    fn job_at(&self, at: Pos2, screen: Rect) -> Job {
        // Thumbs miss by a little.
        let is_hit = |button: &&Button| button.center(screen).distance(at) < button.radius + 4.0;
        match BUTTONS.iter().find(is_hit) {
            Some(button) => Job::Button(button.key),
            None if at.x < screen.center().x && self.stick().is_none() => Job::Stick { middle: at },
            None => Job::Look,
        }
    }

    /// Its middle, and how far it is pushed right and down, in radii.
    pub fn stick(&self) -> Option<(Pos2, Vec2)> {
        self.fingers.values().find_map(|&(job, at)| match job {
            Job::Stick { middle } => Some((middle, (at - middle) / STICK_RADIUS)),
            _ => None,
        })
    }

    pub fn is_held(&self, button: &Button) -> bool {
        self.fingers.values().any(|&(job, _)| job == Job::Button(button.key))
    }

    pub fn take_drag(&mut self) -> Vec2 {
        std::mem::take(&mut self.drag)
    }
}
