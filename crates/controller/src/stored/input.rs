use serde::{Deserialize, Serialize};

use crate::glam::Vec3;
use crate::{Ability, Button, Gait, Input, OneWay, Wish};

/// An input has no format number, and one is sent in every tick. So all beyond its wish, jump and
/// gait goes in a variant of the wish: logs of plain inputs read in every release, and stay small.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Input")]
pub struct StoredInput {
    wish: StoredWish,
    jump: Button,
    gait: Gait,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Wish")]
enum StoredWish {
    Direction(Vec3),
    Velocity(Vec3),
    Extended { wish: Wish, ability: Option<Ability>, acceleration: Vec3, one_way: OneWay },
}

impl From<Input> for StoredInput {
    fn from(input: Input) -> Self {
        let Input { wish, jump, gait, ability, acceleration, one_way } = input;
        let wish = match wish {
            _ if input.has_extras() => {
                StoredWish::Extended { wish, ability, acceleration, one_way }
            }
            Wish::Direction(direction) => StoredWish::Direction(direction),
            Wish::Velocity(velocity) => StoredWish::Velocity(velocity),
        };
        Self { wish, jump, gait }
    }
}

impl From<StoredInput> for Input {
    fn from(StoredInput { wish, jump, gait }: StoredInput) -> Self {
        match wish {
            StoredWish::Direction(direction) => {
                Self::toward(direction).with_jump(jump).with_gait(gait)
            }
            StoredWish::Velocity(velocity) => {
                Self::at_velocity(velocity).with_jump(jump).with_gait(gait)
            }
            StoredWish::Extended { wish, ability, acceleration, one_way } => {
                Self { wish, jump, gait, ability, acceleration, one_way }
            }
        }
    }
}
