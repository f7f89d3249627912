//! What the plugin costs, as a ratio to the plain API in the same scene: 5,000 still rocks on a floor.
//!
//! The two take turns, and the median of each is compared, so that a noisy machine slows both alike.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy_math::{Vec3, vec3};
use bevy_mesh::prelude::*;
use bevy_octostep::controller::{Mover, State};
use bevy_octostep::prelude::*;
use bevy_octostep::spatial::{self, Aabb, Octree, Pose, Scene, Triangle};
use bevy_shape::Sphere;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

const ROCKS: usize = 5000;
const DT: f32 = 1.0 / 64.0;
const FLOOR: Vec3 = vec3(400.0, 1.0, 400.0);
const ROUNDS: usize = 61;
/// In a round. Then each character turns.
const TICKS: u32 = 32;

fn rock() -> Mesh {
    Sphere::new(1.0).mesh().ico(1).expect("one subdivision is few enough")
}

fn rock_at(index: usize) -> Transform {
    let (column, row) = ((index % 71) as f32 - 35.0, (index / 71) as f32 - 35.0);
    let turn = Pose::IDENTITY.turned(Vec3::Y, index as f32).rotation;
    Transform::from_xyz(column * 4.0, 0.0, row * 4.0).with_rotation(turn).with_scale(vec3(
        1.2,
        0.4 + (index % 5) as f32 * 0.2,
        0.9,
    ))
}

fn start(index: usize) -> Vec3 {
    vec3((index % 32) as f32 * 4.0 - 62.0, 0.0, (index / 32) as f32 * 4.0 - 62.0)
}

fn input(index: usize, round: usize) -> Input {
    Input::toward(
        Pose::IDENTITY.turned(Vec3::Y, index as f32 + round as f32 * 0.7).transform_vector(Vec3::X),
    )
}

struct Plain {
    scene: Scene,
    settings: Settings,
    characters: Vec<(Mover, State, Input)>,
}

impl Plain {
    fn new(count: usize) -> Result<Self> {
        let (mut scene, settings) = (Scene::new(), Settings::default());
        scene.insert(
            spatial::Collider::solid(Aabb::from_center(Vec3::ZERO, FLOOR / 2.0)),
            Vec3::NEG_Y * 0.5,
        )?;
        let tree = Arc::new(Octree::new(&Vec::from_iter(
            rock().triangles()?.map(|it| Triangle::from(it.vertices)),
        ))?);
        for at in (0..ROCKS).map(rock_at) {
            scene.insert(
                spatial::Collider::mesh(tree.clone()).with_scale(at.scale),
                Pose::new(at.translation, at.rotation),
            )?;
        }
        let characters = (0..count)
            .map(|index| (Mover::new(), State::at(start(index)), Input::default()))
            .collect();
        let mut plain = Self { scene, settings, characters };
        plain.publish()?;
        Ok(plain)
    }

    fn tick(&mut self) -> Result {
        self.scene.begin_tick(DT)?;
        for (mover, state, input) in &mut self.characters {
            black_box(mover.step(&self.settings, state, input, &self.scene, DT)?);
        }
        self.publish()?;
        self.scene.end_tick();
        Ok(())
    }

    fn publish(&mut self) -> Result {
        for (_, state, _) in &mut self.characters {
            state.body.publish(&self.settings.body, &mut self.scene)?;
        }
        Ok(())
    }
}

/// What runs a schedule's systems.
#[derive(PartialEq)]
enum Executor {
    SingleThreaded,
    /// Bevy's default. Whole frames aren't timed with it, because waking threads for Bevy's own systems would hide the rest.
    MultiThreaded,
}

/// The same world in Bevy, with the plugin or without it.
fn app(count: usize, plugin: Option<OctostepPlugin>, executor: Executor) -> (App, Vec<Entity>) {
    let mut app = App::new();
    app.add_plugins((
        // The plain API's loop has one thread too.
        TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) },
        TimePlugin,
        TransformPlugin,
        AssetPlugin::default(),
        bevy_mesh::MeshPlugin,
    ));
    if let Some(plugin) = plugin {
        app.add_plugins(plugin);
    }
    if executor == Executor::SingleThreaded {
        for schedule in [FixedUpdate.intern(), PostUpdate.intern(), Last.intern()] {
            app.edit_schedule(schedule, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
        }
    }
    let world = app.world_mut();
    let rock = Mesh3d(world.resource_mut::<Assets<Mesh>>().add(rock()));
    world.spawn((
        Collider::cuboid(FLOOR.x, FLOOR.y, FLOOR.z),
        Transform::from_translation(Vec3::NEG_Y * 0.5),
    ));
    world.spawn_batch((0..ROCKS).map(|index| (Collider::Mesh, rock.clone(), rock_at(index))));
    let characters = (0..count)
        .map(|index| world.spawn((Character, Transform::from_translation(start(index)))).id())
        .collect();
    world.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(DT)));
    app.update();
    (app, characters)
}

/// Microseconds for one of a round's ticks.
fn time(mut tick: impl FnMut()) -> f64 {
    let begun = Instant::now();
    (0..TICKS).for_each(|_| tick());
    begun.elapsed().as_secs_f64() * 1e6 / f64::from(TICKS)
}

fn main() -> Result {
    println!(
        "| characters | plain API | `FixedUpdate` | ratio | with the single-threaded executor | a whole frame adds |\n|---|---|---|---|---|---|"
    );
    for count in [1, 2, 4, 16, 100, 1000] {
        let mut plain = Plain::new(count)?;
        let mut apps = [
            app(count, Some(OctostepPlugin), Executor::SingleThreaded),
            app(count, Some(OctostepPlugin), Executor::MultiThreaded),
            app(count, Some(OctostepPlugin), Executor::SingleThreaded),
            app(count, None, Executor::SingleThreaded),
        ];
        let mut times: [Vec<f64>; 5] = Default::default();
        for round in 0..ROUNDS {
            for index in 0..count {
                plain.characters[index].2 = input(index, round);
                for (app, characters) in &mut apps {
                    app.world_mut()
                        .entity_mut(characters[index])
                        .insert(CharacterInput(input(index, round)));
                }
            }
            let [(ticks, _), (threaded, _), (frames, _), (bare, _)] = &mut apps;
            times[0].push(time(|| plain.tick().expect("every step is valid")));
            times[1].push(time(|| ticks.world_mut().run_schedule(FixedUpdate)));
            times[2].push(time(|| threaded.world_mut().run_schedule(FixedUpdate)));
            times[3].push(time(|| frames.update()));
            times[4].push(time(|| bare.update()));
        }
        for (app, characters) in &apps[..3] {
            let states = characters
                .iter()
                .map(|&it| app.world().get::<CharacterState>(it).map(|state| &state.0));
            assert!(
                states.eq(plain.characters.iter().map(|(_, state, _)| Some(state))),
                "they did other work"
            );
        }
        let [plain, tick, threaded, frame, bare] =
            times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1);
        let (ratio, added) = (threaded / plain, frame - bare);
        println!(
            "| {count} | {plain:.1} µs | {threaded:.1} µs | {ratio:.2} | {tick:.1} µs | {added:.1} µs |"
        );
    }
    Ok(())
}
