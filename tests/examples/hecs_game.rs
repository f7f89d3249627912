//! A hecs game on a glTF level: the player walks onto the lift, rides it, and walks into a trigger.

use octostep_controller::{Event, Input, Mover, Settings, State, ecs, glam::Vec3, hecs::World};
use octostep_level::Level;

const LEVEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/level/assets/sample.gltf");
const DT: f32 = 1.0 / 60.0;
/// Metres: the middle of the lift, and the deck that it rises to.
const LIFT_Z: f32 = -6.0;
const DECK_Y: f32 = 2.9;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The lift is animated in the file, and the trigger is marked there.
    let level = Level::load(LEVEL)?;
    let (mut scene, colliders) = level.to_scene()?;
    let collider_of = |name| colliders.of_node(level.find(name)?);
    let lift = collider_of("Lift").ok_or("there is no lift")?;
    let goal = collider_of("Goal").ok_or("there is no goal")?;

    let mut world = World::new();
    let mut links = ecs::Links::default();
    let spawn = level.spawns()[0].position;
    let player = world.spawn(ecs::character(Settings::default(), State::at(spawn)));

    while scene.time() < 20.0 {
        ecs::tick(&mut world, &mut scene, &mut links, DT)?;
        let (state, mover, input) = world.query_one_mut::<(&State, &Mover, &mut Input)>(player)?;
        if mover.report().events.contains(&Event::Entered(goal)) {
            println!("reached the goal after {:.1} s", scene.time());
            return Ok(());
        }
        let is_riding = state.body.ground().is_some_and(|ground| ground.target.collider == lift);
        let waits = is_riding && state.position().z < LIFT_Z && state.position().y < DECK_Y;
        *input = Input::toward(if waits { Vec3::ZERO } else { Vec3::NEG_Z });
    }
    Err("the player never reached the goal".into())
}
