//! The walk of `test/support/course.js`, line for line. Both must give the hash in `test/pinned.json`.

use octostep_controller::glam::{Quat, Vec2, Vec3, vec3};
use octostep_controller::spatial::{
    Aabb, Collider, Easing, Heightfield, Octree, Pose, Repeat, Scene, Track, VolumeKind,
};
use octostep_controller::{
    Button, Gait, Input, Mantle, Mover, SIMULATION_VERSION, Settings, State,
};

const DT: f32 = 1.0 / 60.0;

fn block(min: [f32; 3], max: [f32; 3]) -> Aabb {
    Aabb::new(min.into(), max.into())
}

fn course() -> Scene {
    let mut scene = Scene::new();
    let mut add = |collider, at: [f32; 3]| scene.insert(collider, Vec3::from(at)).unwrap();
    let heights = Vec::from_iter((0..33 * 33).map(|index: u16| f32::from(index * 7 % 5) / 16.0));
    add(
        Collider::heightfield(Heightfield::new(&heights, 33, Vec2::splat(2.0)).unwrap()),
        [-32.0, -0.25, -32.0],
    );
    for stair in 1..=6_u8 {
        let top = 0.25 * f32::from(stair);
        add(Collider::solid(block([0.0, 0.0, -2.0], [0.5, top, 2.0])), [2.0 + 2.0 * top, 0.0, 0.0]);
    }
    let ramp =
        [[0.0, 0.0, -2.0], [-4.0, 2.0, -2.0], [-4.0, 2.0, 2.0], [0.0, 0.0, 2.0]].map(Vec3::from);
    add(
        Collider::mesh(Octree::from_indexed(&ramp, &[[0, 1, 2], [0, 2, 3]]).unwrap()),
        [-3.0, 0.0, 0.0],
    );
    let rock = Collider::convex(&[Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_ONE]).unwrap();
    add(rock.with_scale(vec3(2.0, 1.5, 2.0)), [4.0, 0.0, 5.0]);
    add(Collider::volume(VolumeKind::Water, block([-8.0, -1.0, 3.0], [-2.0, 2.0, 8.0])), [0.0; 3]);
    add(Collider::volume(VolumeKind::Ladder, block([5.5, 0.0, -2.0], [6.0, 2.0, 2.0])), [0.0; 3]);
    let lift = add(Collider::solid(block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0])), [0.0; 3]);
    let turned = Pose::new(vec3(0.0, 1.0, -2.0), Quat::from_xyzw(0.0, 0.6, 0.0, 0.8));
    let track = Track::new([(0.0, Pose::IDENTITY), (2.0, turned)]).unwrap();
    scene.set_track(lift, track.with_easing(Easing::Smooth).with_repeat(Repeat::PingPong)).unwrap();
    scene
}

#[test]
fn rust_gives_the_bits_that_javascript_does() {
    let (mut scene, mut settings) = (course(), Settings::default());
    (settings.body.mass, settings.motor.mantle) = (Some(80.0), Some(Mantle::default()));
    let character = |index: u8| {
        let mut state =
            State::at(vec3(f32::from(index % 6) - 2.5, 3.0, f32::from(index / 6) - 2.5));
        state.body.publish(&settings.body, &mut scene).unwrap();
        (state, Input::default(), Mover::new())
    };
    let mut characters = Vec::from_iter((0..36).map(character));
    let (mut random, mut hash) = (1_u64, 0x811c_9dc5_u32);
    let mut below = |count: u64| {
        random = random * 48_271 % 2_147_483_647;
        random % count
    };
    let mut add = |bytes: Vec<u8>| {
        hash = bytes
            .iter()
            .fold(hash, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    };
    for tick in 0..600 {
        scene.begin_tick(DT).unwrap();
        for (state, input, mover) in &mut characters {
            if tick % 40 == 0 {
                let direction = vec3(below(9) as f32 - 4.0, 0.0, below(9) as f32 - 4.0);
                *input = Input::toward(direction)
                    .with_gait([Gait::Run, Gait::Sprint, Gait::Crouch][below(3) as usize]);
            }
            input.jump = if below(50) == 0 { Button::Pressed } else { Button::Released };
            mover.step(&settings, state, input, &scene, DT).unwrap();
        }
        for (state, ..) in &mut characters {
            state.body.publish(&settings.body, &mut scene).unwrap();
            add(postcard::to_allocvec(state).unwrap());
        }
        scene.end_tick();
    }
    add(postcard::to_allocvec(&scene.snapshot()).unwrap());
    let found = format!(r#"{{ "simulationVersion": {SIMULATION_VERSION}, "hash": "{hash:08x}" }}"#);
    assert_eq!(found, include_str!("../../../test/pinned.json").trim());
}
