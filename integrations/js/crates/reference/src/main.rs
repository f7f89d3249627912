//! `reference LEVEL SCALE` is a server for one client, which `test/bits.test.js` predicts.
//!
//! Each message is postcard's bytes, in hexadecimal. It reads a line with the settings and one with the state, and then
//! one with an input for each tick. Before the first tick and after each, it writes a line with the state and the scene.

use std::error::Error;

use octostep_controller::{Input, Mover, Settings, State};
use octostep_level::{Level, LoadOptions};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const DT: f32 = 1.0 / 60.0;

fn main() -> Result {
    let [_, path, scale] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: reference LEVEL SCALE".into());
    };
    let level = Level::load_with(path, &LoadOptions::default().with_scale(scale.parse()?))?;
    let (mut scene, mut mover) = (level.to_scene()?.0, Mover::new());
    let lines = std::io::stdin().lines().collect::<std::io::Result<Vec<_>>>()?;
    let [settings, state, inputs @ ..] = &lines[..] else { return Err("too few lines".into()) };
    let (settings, mut state): (Settings, State) = (receive(settings)?, receive(state)?);

    for input in [None].into_iter().chain(inputs.iter().map(Some)) {
        if let Some(input) = input {
            scene.begin_tick(DT)?;
            mover.step(&settings, &mut state, &receive::<Input>(input)?, &scene, DT)?;
        }
        state.body.publish(&settings.body, &mut scene)?;
        scene.end_tick();
        println!("{} {}", send(&state)?, send(&scene.snapshot())?);
    }
    Ok(())
}

fn receive<T: serde::de::DeserializeOwned>(line: &str) -> Result<T> {
    Ok(postcard::from_bytes(&hex::decode(line)?)?)
}

fn send(message: &impl serde::Serialize) -> Result<String> {
    Ok(hex::encode(postcard::to_allocvec(message)?))
}
