//! An input's record: the wish's kind and vector, the jump, the gait, the rule for one-way colliders, an
//! acceleration, and an ability's blend if there is one, with its velocity and exit speed.

use octostep_controller::{Ability, Blend, Button, Gait, Input, OneWay, Wish};
use wasm_bindgen::prelude::*;

use crate::stored;
use common::error::Result;
use common::wire::Wire;

const BUTTONS: [Button; 3] = [Button::Released, Button::Pressed, Button::Held];
const GAITS: [Gait; 3] = [Gait::Run, Gait::Sprint, Gait::Crouch];
const ONE_WAYS: [OneWay; 2] = [OneWay::Land, OneWay::DropThrough];
const BLENDS: [Option<Blend>; 4] =
    [None, Some(Blend::Replace), Some(Blend::ReplaceHorizontal), Some(Blend::Add)];

pub fn take(wire: &mut Wire) -> Input {
    let wish = wire.choice([Input::toward, Input::at_velocity]);
    let input = wish(wire.vector())
        .with_jump(wire.choice(BUTTONS))
        .with_gait(wire.choice(GAITS))
        .with_one_way(wire.choice(ONE_WAYS))
        .with_acceleration(wire.vector());
    let Some(blend) = wire.choice(BLENDS) else { return input };
    let mut ability = Ability::replace(wire.vector()).with_exit_speed(wire.float());
    ability.blend = blend;
    input.with_ability(ability)
}

/// Gives the record of a stored input.
#[wasm_bindgen]
pub fn load_input(bytes: &[u8]) -> Result {
    fn index<T: PartialEq>(options: &[T], value: T) -> u8 {
        options.iter().position(|option| *option == value).unwrap_or(0) as u8
    }
    let input: Input = stored::load(bytes, "an input")?;
    let wire = &mut Wire::default();
    wire.put(matches!(input.wish, Wish::Velocity(_))).put_vector(input.wish.vector());
    wire.put(index(&BUTTONS, input.jump)).put(index(&GAITS, input.gait));
    wire.put(index(&ONE_WAYS, input.one_way)).put_vector(input.acceleration);
    wire.put(index(&BLENDS, input.ability.map(|ability| ability.blend)));
    if let Some(ability) = input.ability {
        wire.put_vector(ability.velocity).put(ability.exit_speed);
    }
    Ok(())
}
