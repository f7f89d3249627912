//! A hecs game on a glTF level: the player waits for the lift, rides it, and walks into a trigger.

use octostep_controller::{Event, Input, Mover, Settings, State, ecs, glam::Vec3, hecs::World};
use octostep_level::Level;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level =
        Level::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/level/assets/sample.gltf"))?;
    let (mut scene, colliders) = level.to_scene()?;
    let lift = level.find("Lift").and_then(|node| colliders.of_node(node));
    let (mut world, mut links) = (World::new(), ecs::Links::default());
    let player =
        world.spawn(ecs::character(Settings::default(), State::at(level.spawns()[0].position)));

    while scene.time() < 20.0 {
        ecs::tick(&mut world, &mut scene, &mut links, 1.0 / 60.0)?;
        let (state, mover, input) = world.query_one_mut::<(&State, &Mover, &mut Input)>(player)?;
        for event in &mover.report().events {
            if let Event::Entered(volume) = event
                && let Some(message) = colliders
                    .node(*volume)
                    .and_then(|node| level.nodes[node].properties.get("message"))
            {
                println!("{message:?} after {:.1} s", scene.time());
                return Ok(());
            }
        }
        let is_riding = state.body.ground().map(|ground| ground.target.collider) == lift;
        let waits = is_riding && state.position().z < -6.0 && state.position().y < 2.9;
        *input = Input::toward(if waits { Vec3::ZERO } else { Vec3::NEG_Z });
    }
    Err("the player never reached the goal".into())
}
