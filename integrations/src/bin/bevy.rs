//! The controller in a `bevy_ecs` schedule: two characters walk into each other.

use bevy_ecs::prelude::*;
use octostep_controller::glam::{Vec3, vec3};
use octostep_controller::spatial::{Aabb, Collider, Pose, Scene};
use octostep_controller::{Input, Mover, Settings, State};

const DT: f32 = 1.0 / 60.0;

#[derive(Resource)]
struct Collision(Scene);

#[derive(Component)]
struct Character {
    settings: Settings,
    state: State,
    input: Input,
    mover: Mover,
}

fn begin_tick(mut scene: ResMut<Collision>) -> Result {
    Ok(scene.0.begin_tick(DT)?)
}

/// It only reads the scene, so it could as well use `par_iter_mut`.
fn step(scene: Res<Collision>, mut characters: Query<&mut Character>) -> Result {
    for mut character in &mut characters {
        let Character { settings, state, input, mover } = &mut *character;
        mover.step(settings, state, input, &scene.0, DT)?;
    }
    Ok(())
}

fn publish(mut scene: ResMut<Collision>, mut characters: Query<&mut Character>) -> Result {
    for mut character in &mut characters {
        let Character { settings, state, .. } = &mut *character;
        state.body.publish(&settings.body, &mut scene.0)?;
    }
    Ok(())
}

/// From here on, a collider that the game moves counts as moving in the next tick.
fn end_tick(mut scene: ResMut<Collision>) {
    scene.0.end_tick();
}

fn main() -> Result {
    let mut world = World::new();
    let mut scene = Scene::new();
    let mut schedule = Schedule::default();
    scene.insert(
        Collider::solid(Aabb::new(Vec3::splat(-9.0), vec3(9.0, 0.0, 9.0))),
        Pose::IDENTITY,
    )?;
    world.insert_resource(Collision(scene));
    for side in [Vec3::X, Vec3::NEG_X] {
        let state = State::at(side * 3.0);
        let input = Input::toward(-side);
        world.spawn(Character { settings: Settings::default(), state, input, mover: Mover::new() });
    }
    schedule.add_systems((begin_tick, step, publish, end_tick).chain());
    (0..120).for_each(|_| schedule.run(&mut world));
    for character in world.query::<&Character>().iter(&world) {
        assert!((character.state.position().x.abs() - 0.3).abs() < 0.01);
        println!("stopped at {:.2}", character.state.position());
    }
    Ok(())
}
