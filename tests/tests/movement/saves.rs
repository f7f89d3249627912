//! Saved state: it replays exactly, and what a release stored still loads.

use glam::{Vec3, vec3};
use octostep_controller::{Ability, Button, Input, Mantle, Mover, OneWay, Settings, State, Status};
use octostep_spatial::{
    Aabb, Collider, ColliderId, Octree, Pose, Ray, Repeat, Scene, SceneSnapshot, Track,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use testbed::kit::{floor, stairs};
use tests::rig::*;

type Save = (SceneSnapshot, State, Settings);

const AS_TEXT: &str = include_str!("../../fixtures/state-1.json");
const AS_BYTES: &[u8] = include_bytes!("../../fixtures/state-1.postcard");

/// Stairs up to a lift, added in the given order.
fn stairs_and_lift(order: [usize; 3]) -> Scene {
    let lift = Collider::solid(Aabb::new(vec3(-2.0, -0.2, -9.0), vec3(2.0, 0.0, -1.7)));
    let [ground, flight] = [floor(30.0), stairs(4.0, 6, 0.18, 0.28)]
        .map(|mesh| Collider::mesh(Octree::new(&mesh).unwrap()));
    let colliders = [ground, flight, lift];
    let mut scene = Scene::new();
    for index in order {
        scene
            .insert_as(ColliderId(index as u64), colliders[index].clone(), Pose::IDENTITY)
            .unwrap();
    }
    scene
}

fn play(scene: &mut Scene, state: &mut State, ticks: std::ops::Range<u16>) -> Vec<State> {
    let mut mover = Mover::new();
    let settings = Settings::default();
    let tick = |tick: u16| {
        let input: Input = ahead(2.0, f32::from(tick % 40) - 20.0);
        scene.begin_tick(1.0 / 60.0).unwrap();
        mover
            .step(
                &settings,
                state,
                &if tick == 130 { jumping(input) } else { input },
                scene,
                1.0 / 60.0,
            )
            .unwrap();
        state.clone()
    };
    ticks.map(tick).collect()
}

/// The scene and the character after 100 ticks.
fn halfway() -> (Scene, State) {
    let mut scene = stairs_and_lift([0, 1, 2]);
    let mut state = State::at(Vec3::Z * 0.5);
    let track = Track::new([(0.0, Vec3::ZERO), (4.0, Vec3::Y * 3.0)])
        .unwrap()
        .with_repeat(Repeat::PingPong);
    scene.set_track(ColliderId(2), track).unwrap();
    play(&mut scene, &mut state, 0..100);
    assert_eq!(state.body.ground().unwrap().target.collider, ColliderId(2));
    (scene, state)
}

#[test]
fn a_save_replays_to_the_same_bits_in_a_world_built_in_another_order() {
    let (mut scene, mut state) = halfway();
    let saved = serde_json::to_string(&(scene.snapshot(), &state, Settings::default())).unwrap();
    let expected = play(&mut scene, &mut state, 100..200);

    let (snapshot, mut state, _): Save = serde_json::from_str(&saved).unwrap();
    let mut other = stairs_and_lift([2, 1, 0]);
    other.restore(&snapshot).unwrap();
    assert_eq!(play(&mut other, &mut state, 100..200), expected);
}

#[test]
fn format_1_still_loads_as_text_and_as_bytes() {
    let save: Save = serde_json::from_str(AS_TEXT).unwrap();
    assert_eq!(postcard::from_bytes::<Save>(AS_BYTES).unwrap(), save);

    let (snapshot, state, settings) = save;
    let mut scene = stairs_and_lift([1, 2, 0]);
    scene.restore(&snapshot).unwrap();
    assert_eq!(scene.tick(), 100);
    assert_eq!(state.body.ground().unwrap().pose, scene.get(ColliderId(2)).unwrap().pose());
    assert_eq!((settings.body.radius, settings.motor.air_speed), (0.3, f32::INFINITY));
}

#[test]
fn a_plain_input_is_stored_as_every_release_has_stored_it() {
    let input = jumping(Input::toward(Vec3::X));
    let bytes = [0, 0, 0, 0x80, 0x3f, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0];
    assert_eq!(postcard::to_allocvec(&input).unwrap(), bytes);
    assert_eq!(postcard::from_bytes::<Input>(&bytes).unwrap(), input);
}

#[test]
fn a_save_in_any_tick_of_a_mantle_a_blow_a_drop_or_a_flight_replays_to_the_same_bits() {
    let mut rig = Rig::new(Frame::at(Vec3::X, 1.0), &crate::ledges::ledge(1.5));
    let shelf = Aabb::new(vec3(-9.0, 2.3, -9.0), vec3(9.0, 2.4, -1.0));
    rig.add(Collider::solid(shelf).one_way(), Pose::IDENTITY);
    rig.settings.motor.mantle = Some(Mantle::default());
    rig.stand([0.0, 0.0, 0.5]);
    let mut seen = Vec::new();
    for tick in 0..200 {
        let input = match tick {
            0 | 80 => jumping(ahead(2.0, 0.0)),
            130 => idle().with_one_way(OneWay::DropThrough),
            _ => ahead(2.0, 0.0).with_jump(Button::Held),
        };
        match tick {
            60 => rig.state.add_impulse(Vec3::X * 9.0),
            170 => rig.state.start_flying(),
            _ => {}
        }
        let saved = postcard::to_allocvec(&(&rig.state, rig.input_to_world(input))).unwrap();
        rig.tick(input);
        let (mut state, input): (State, Input) = postcard::from_bytes(&saved).unwrap();
        Mover::new().step(&rig.settings, &mut state, &input, &rig.scene, rig.dt).unwrap();
        assert_eq!(state, rig.state);
        seen.push((state.status(), rig.feet().y > 2.39));
    }
    let expected = [(Status::Mantling, false), (Status::Grounded, true), (Status::Flying, false)];
    assert!(expected.iter().all(|it| seen.contains(it)));
}

#[test]
fn each_part_of_a_newer_format_says_so_and_a_cut_one_is_an_error() {
    let refusal = |text: &str| serde_json::from_str::<Save>(text).unwrap_err().to_string();
    let places: Vec<_> = AS_TEXT.match_indices(r#""format":1"#).collect();
    assert_eq!(places.len(), 4);
    for (start, field) in places {
        let mut newer = AS_TEXT.to_owned();
        newer.replace_range(start..start + field.len(), r#""format":3"#);
        assert!(refusal(&newer).contains("format 3 is newer"));
    }
    assert!(refusal(&AS_TEXT[..200]).contains("EOF"));
    assert!(postcard::from_bytes::<Save>(&AS_BYTES[..200]).is_err());
}

#[test]
fn limits_that_are_infinite_can_be_stored() {
    fn assert_survives<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
        let text = serde_json::to_string(&value).unwrap();
        assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value);
        let bytes = postcard::to_allocvec(&value).unwrap();
        assert_eq!(postcard::from_bytes::<T>(&bytes).unwrap(), value);
    }
    let mut settings = Settings::default();
    settings.motor = settings.motor.instant();
    settings.motor.terminal_speed = f32::INFINITY;
    settings.body.ledge_overhang = f32::INFINITY;
    assert_survives(settings);
    assert_survives(
        idle().with_ability(Ability::replace(Vec3::X)).with_one_way(OneWay::DropThrough),
    );
    assert_survives(idle().with_acceleration(Vec3::X));
    assert_survives(Ray::new(Vec3::ZERO, Vec3::X));
}

#[test]
fn settings_written_by_hand_need_only_what_differs_and_a_misspelling_is_an_error() {
    let misspelt = serde_json::from_str::<Settings>(r#"{"motor": {"sped": 7}}"#).unwrap_err();
    assert!(misspelt.to_string().contains("unknown field `sped`"));
    let settings: Settings = serde_json::from_str(r#"{"motor": {"air_speed": 7}}"#).unwrap();
    assert_eq!((settings.motor.air_speed, settings.motor.speed), (7.0, 5.0));
}
