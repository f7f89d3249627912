//! Bad input is reported once, by name, and all else goes on.

use std::sync::Mutex;

use bevy_asset::RenderAssetUsages;
use bevy_mesh::{Indices, PrimitiveTopology};
use bevy_octostep::{Cause, Fault};

use crate::game::*;

struct Errors(Mutex<Vec<String>>);

static ERRORS: Errors = Errors(Mutex::new(Vec::new()));

impl log::Log for Errors {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

fn bare(topology: PrimitiveTopology) -> Mesh {
    Mesh::new(topology, RenderAssetUsages::default())
}

fn triangle(corner: f32) -> Mesh {
    let positions = vec![[corner, 1.0, 0.0], [0.0, 1.0, 4.0], [4.0, 1.0, 0.0]];
    bare(PrimitiveTopology::TriangleList)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

#[test]
fn a_bad_mesh_logs_one_error_that_names_its_entity_and_the_rest_goes_on() {
    log::set_logger(&ERRORS).unwrap();
    log::set_max_level(log::LevelFilter::Error);
    let mut taken = triangle(0.0);
    taken.take_gpu_data().unwrap();
    let wire = bare(PrimitiveTopology::LineList)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![[0.0_f32; 3]; 2]);
    let bad = [
        ("Torn", triangle(0.0).with_inserted_indices(Indices::U16(vec![0, 1, 9])), "uses vertex 9"),
        ("Unreal", triangle(f32::NAN), "isn't finite"),
        ("Vast", triangle(1e9), "recentre or rescale"),
        ("Blank", bare(PrimitiveTopology::TriangleList), "no positions"),
        ("Wire", wire, "lines or points"),
        ("Taken", taken, "MAIN_WORLD"),
    ];
    let mut game = Game::on_a_floor();
    let spawned = bad.map(|(name, mesh, says)| {
        let mesh = game.mesh(mesh);
        (game.add((Collider::Mesh, mesh, Name::new(name))), name, says)
    });
    let walker = game.walker(Vec3::ZERO, Vec3::X);
    game.run(64);
    assert!(game.feet(walker).x > 4.0);
    let faults = Vec::from_iter(game.heard::<Fault>().into_iter().map(|fault| fault.entity));
    assert_eq!(faults, spawned.map(|(entity, ..)| entity));
    for (entity, name, says) in spawned {
        let errors = ERRORS.0.lock().unwrap();
        let own = Vec::from_iter(
            errors.iter().filter(|error| error.starts_with(&format!("{name:?} ({entity}): "))),
        );
        assert!(matches!(own[..], [error] if error.contains(says)), "{name}: {errors:?}");
    }
}

#[test]
fn a_bad_mesh_in_a_level_leaves_the_others_and_collides_once_it_is_mended() {
    let mut game = Game::new();
    let (good, bad) = (game.mesh(triangle(0.0)), game.mesh(triangle(f32::NAN)));
    let level = game.add((ColliderHierarchy, children![(good, at(10.0, 0.0, 0.0))]));
    let broken = game.add((bad.clone(), ChildOf(level)));
    game.run(2);
    assert!(matches!(game.heard::<Fault>()[..], [Fault { entity, .. }] if entity == broken));
    assert_eq!([game.top_at(11.0, 1.0), game.top_at(1.0, 1.0)], [Some(1.0), None]);
    game.resource_mut::<Assets<Mesh>>().insert(&bad, triangle(0.0)).unwrap();
    game.run(1);
    assert_eq!(game.top_at(1.0, 1.0), Some(1.0));
}

#[test]
fn a_transform_that_is_not_finite_leaves_the_collider_where_it_was() {
    for bad in [at(f32::NAN, 0.0, 0.0), at(1e9, 0.0, 0.0), Transform::from_scale(Vec3::NAN)] {
        let mut game = Game::new();
        let block = game.add(Collider::cuboid(2.0, 2.0, 2.0));
        game.run(1);
        *game.edit(block) = bad;
        game.run(10);
        assert_eq!((game.heard::<Fault>().len(), game.top_at(0.0, 0.0)), (1, Some(1.0)), "{bad:?}");
        *game.edit(block) = at(0.0, 1.0, 0.0);
        game.run(1);
        assert_eq!(game.top_at(0.0, 0.0), Some(2.0));

        let born_bad = game.add((Collider::cuboid(2.0, 2.0, 2.0), bad));
        game.run(10);
        let faults = game.heard::<Fault>();
        assert_eq!(faults.len(), 1, "{bad:?}: {faults:?}");
        *game.edit(born_bad) = at(9.0, 0.0, 0.0);
        game.run(1);
        assert_eq!(game.top_at(9.0, 0.0), Some(1.0));
    }
}

#[test]
fn a_refused_step_is_reported_once_and_stops_nobody_else() {
    let mut game = Game::on_a_floor();
    let [bad, good] = [0.0, 5.0].map(|z| game.walker(Vec3::Z * z, Vec3::X));
    game.run(1);
    let before = game.feet(bad);
    game.edit::<CharacterSettings>(bad).motor.speed = f32::NAN;
    game.run(64);
    assert!(
        matches!(game.heard::<Fault>()[..], [Fault { entity, cause: Cause::Step(_), .. }] if entity == bad)
    );
    assert!(game.feet(bad) == before && game.feet(good).x > 4.0);
    game.edit::<CharacterSettings>(bad).motor.speed = 5.0;
    game.run(64);
    assert!(game.feet(bad).x > 4.0);
}

#[test]
fn a_character_keeps_its_place_if_its_transform_is_not_finite() {
    let mut game = Game::on_a_floor();
    let walker = game.walker(Vec3::X, Vec3::ZERO);
    game.run(2);
    game.edit::<Transform>(walker).translation.y = f32::NAN;
    game.run(2);
    assert_near(game.drawn(walker), Vec3::X, 0.01);
    assert_eq!(game.heard::<Fault>().len(), 1);
}

#[test]
fn a_misplaced_component_says_what_is_wrong() {
    let mut game = Game::on_a_floor();
    game.add((Collider::sphere(1.0), Transform::from_scale(vec3(1.0, 2.0, 1.0))));
    game.add((Character, Collider::sphere(1.0)));
    game.add(Collider::Mesh);
    game.add(FirstPersonCamera::default());
    game.run(5);
    let causes = Vec::from_iter(game.heard::<Fault>().into_iter().map(|fault| fault.cause));
    let no_mesh = Cause::Mesh(bevy_octostep::MeshError::Missing);
    assert_eq!(
        causes,
        [Cause::OutOfRound, Cause::ColliderOnCharacter, no_mesh, Cause::CameraWithoutCharacter]
    );
}

#[test]
fn a_loop_of_parents_is_refused() {
    let mut game = Game::new();
    let first = game.add((ColliderHierarchy, Collider::sphere(1.0)));
    let second = game.add((Collider::sphere(1.0), ChildOf(first)));
    game.run(1);
    game.entity_mut(first).insert((ChildOf(second), at(1.0, 0.0, 0.0)));
    game.run(2);
    assert!(matches!(game.heard::<Fault>()[..], [Fault { cause: Cause::TooDeep, .. }]));
}
