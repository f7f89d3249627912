//! One machine, and what it does when it is set off.

use glam::Vec3;
use octostep_spatial::Aabb;

use super::slider::Slider;
use super::train::Train;

/// Seconds for which a teleporter that has a name works, once it is set off.
const TELEPORTER_TIME: f64 = 0.2;

pub struct Machine {
    pub works: Works,
    /// Where the player sets it off.
    pub field: Option<Aabb>,
    /// Its `targetname`.
    pub name: Option<String>,
    pub target: Option<String>,
    /// Seconds from when it is set off until its target is.
    pub delay: f64,
    pub fires_at: Option<f64>,
}

pub enum Works {
    /// With the doors that touch it, which open together with it.
    Door(Slider, Vec<usize>),
    Button(Slider),
    Lift(Slider),
    Train(Train),
    /// It waits for `wait` seconds between one firing and the next.
    Trigger {
        wait: f64,
        ready_at: f64,
    },
    Counter {
        left: u32,
    },
    Teleporter {
        to: Destination,
        works_until: f64,
    },
    Push(Vec3),
}

#[derive(Clone, Copy)]
pub struct Destination {
    pub feet: Vec3,
    pub facing: Vec3,
}

impl Works {
    pub fn slider(&mut self) -> Option<&mut Slider> {
        match self {
            Self::Door(slider, _) | Self::Button(slider) | Self::Lift(slider) => Some(slider),
            _ => None,
        }
    }

    /// Says whether to pass the signal on.
    pub fn set_off(&mut self, now: f64) -> bool {
        match self {
            Self::Lift(lift) if lift.is_held() => lift.close(),
            Self::Door(slider, _) | Self::Button(slider) | Self::Lift(slider) => {
                return slider.open(now);
            }
            Self::Train(train) => train.start(now),
            Self::Trigger { wait, ready_at } if now >= *ready_at => {
                *ready_at = now + *wait;
                return true;
            }
            Self::Counter { left: left @ 1.. } => {
                *left -= 1;
                return *left == 0;
            }
            Self::Teleporter { works_until, .. } => {
                *works_until = works_until.max(now + TELEPORTER_TIME)
            }
            Self::Trigger { .. } | Self::Counter { .. } | Self::Push(_) => {}
        }
        false
    }
}
