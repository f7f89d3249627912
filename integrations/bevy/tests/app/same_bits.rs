//! The plugin adds nothing to the simulation, and takes nothing from it.

use std::sync::Arc;

use bevy_octostep::controller::{Button, Mover, State};
use bevy_octostep::spatial::{self, Aabb, Octree, Pose, Scene, Triangle, VolumeKind};

use crate::game::*;

/// Enough to be stepped on several threads.
const CROWD: usize = 200;
const TICKS: u64 = 160;

fn lift_at(tick: u64) -> Transform {
    at(0.0, tick as f32 * 0.004, 0.0).with_rotation(turn(Vec3::Y, tick as f32 * 0.5))
}

fn rock_at(index: usize) -> Transform {
    let scale = vec3(1.0 + index as f32, 0.5, -1.5);
    at(index as f32 * 6.0 - 9.0, 0.0, 5.0)
        .with_rotation(turn(Vec3::ONE, index as f32 * 20.0))
        .with_scale(scale)
}

fn start(index: usize) -> Vec3 {
    vec3((index % 20) as f32 - 9.5, 2.0, (index / 20) as f32 * 1.5 - 7.0)
}

fn input(index: usize, tick: u64) -> Input {
    let jump =
        if (tick + index as u64).is_multiple_of(50) { Button::Pressed } else { Button::Released };
    Input::toward(-start(index).with_y(0.0) + Vec3::X * tick as f32 * 0.05).with_jump(jump)
}

fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.body.mass = Some(80.0);
    settings
}

fn rock() -> Mesh {
    Sphere::new(1.0).mesh().ico(1).unwrap()
}

fn with_the_plain_api() -> Vec<State> {
    let (mut scene, settings) = (Scene::new(), settings());
    let pose = |it: Transform| Pose::new(it.translation, it.rotation);
    let cuboid = |x, y, z| Aabb::from_center(Vec3::ZERO, vec3(x, y, z) / 2.0);
    scene.insert(spatial::Collider::solid(cuboid(99.0, 1.0, 99.0)), Vec3::NEG_Y * 0.5).unwrap();
    let lift =
        scene.insert(spatial::Collider::solid(cuboid(6.0, 0.5, 6.0)), pose(lift_at(0))).unwrap();
    scene
        .insert(spatial::Collider::volume(VolumeKind::Water, cuboid(6.0, 6.0, 6.0)), Vec3::X * 7.0)
        .unwrap();
    let triangles =
        Vec::from_iter(rock().triangles().unwrap().map(|it| Triangle::from(it.vertices)));
    let tree = Arc::new(Octree::new(&triangles).unwrap());
    for place in (0..4).map(rock_at) {
        scene
            .insert(spatial::Collider::mesh(tree.clone()).with_scale(place.scale), pose(place))
            .unwrap();
    }
    let (mut states, mut mover) =
        (Vec::from_iter((0..CROWD).map(start).map(State::at)), Mover::new());
    for tick in 0..=TICKS {
        if tick > 0 {
            scene.begin_tick(DT).unwrap();
            scene.move_to(lift, pose(lift_at(tick))).unwrap();
            for (index, state) in states.iter_mut().enumerate() {
                mover.step(&settings, state, &input(index, tick), &scene, DT).unwrap();
            }
        }
        states.iter_mut().for_each(|state| state.body.publish(&settings.body, &mut scene).unwrap());
    }
    states
}

#[derive(Component)]
struct Member(usize);

fn with_the_plugin(frame: std::time::Duration) -> Vec<State> {
    let mut game = Game::new();
    game.add((Collider::cuboid(99.0, 1.0, 99.0), at(0.0, -0.5, 0.0)));
    let lift = game.add((Collider::cuboid(6.0, 0.5, 6.0), lift_at(0)));
    game.add((Collider::cuboid(6.0, 6.0, 6.0), Volume::Water, at(7.0, 0.0, 0.0)));
    let rock = game.mesh(rock());
    game.spawn_batch((0..4).map(|index| (Collider::Mesh, rock.clone(), rock_at(index))));
    let member = |index| {
        (
            Character,
            Member(index),
            CharacterSettings(settings()),
            Transform::from_translation(start(index)),
        )
    };
    let crowd = Vec::from_iter((0..CROWD).map(|index| game.add(member(index))));
    let play = move |scene: Res<CollisionScene>,
                     mut transforms: Query<&mut Transform>,
                     mut crowd: Query<(&Member, &mut CharacterInput)>| {
        *transforms.get_mut(lift).unwrap() = lift_at(scene.tick() + 1);
        crowd.iter_mut().for_each(|(member, mut own)| own.0 = input(member.0, scene.tick() + 1));
    };
    game.0.add_systems(FixedUpdate, play.before(OctostepSystems::Sync));
    while game.scene().tick() < TICKS {
        game.frame(frame);
    }
    crowd.into_iter().map(|member| game.read::<CharacterState>(member).0.clone()).collect()
}

#[test]
fn a_crowd_on_a_lift_among_rocks_has_the_plain_apis_bits_at_any_frame_rate() {
    let plain = with_the_plain_api();
    assert!(plain.iter().any(|state| state.status() == Status::Swimming));
    assert!(
        plain.iter().any(|state| state.body.ground().is_some_and(|it| it.pose.translation.y > 0.5))
    );
    for frame in [TICK, TICK * 4, TICK * 3 / 7] {
        for (found, wanted) in with_the_plugin(frame).iter().zip(&plain) {
            // As text, so that a zero's sign counts too.
            assert_eq!(format!("{found:?}"), format!("{wanted:?}"), "with frames of {frame:?}");
        }
    }
}
