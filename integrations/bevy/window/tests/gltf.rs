//! A file that Bevy's own glTF loader has spawned collides as it does when the level crate loads it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::asset::UnapprovedPathMode;
use bevy::gltf::GltfPlugin;
use bevy::image::{CompressedImageFormatSupport, CompressedImageFormats};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_octostep::spatial::{Filter, Ray, Role, Scene};
use bevy_octostep::{Fault, prelude::*};
use octostep_level::{Level, LoadOptions, StartOptions};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path).canonicalize().unwrap()
}

fn app() -> App {
    let mut app = App::new();
    let anywhere = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        anywhere,
        ImagePlugin::default(),
        bevy::mesh::MeshPlugin,
    ))
    .add_plugins((WorldSerializationPlugin, AnimationPlugin, GltfPlugin::default(), OctostepPlugin))
    .insert_resource(CompressedImageFormatSupport(CompressedImageFormats::NONE))
    .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app
}

/// Runs until a character that was spawned with `player` has had a step, and returns its state.
fn load(app: &mut App, path: &Path, scale: f32, player: impl Bundle) -> CharacterState {
    let scene = app
        .world()
        .resource::<AssetServer>()
        .load(GltfAssetLabel::Scene(0).from_asset(path.to_owned()));
    app.world_mut().spawn((
        WorldAssetRoot(scene),
        ColliderHierarchy,
        Transform::from_scale(Vec3::splat(scale)),
    ));
    let player = app.world_mut().spawn(player).id();
    for _ in 0..30_000 {
        app.update();
        let state = app.world().get::<CharacterState>(player).unwrap();
        if state.status() != Status::Spawned {
            return state.clone();
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("the character still waits for {}", path.display());
}

/// The height and the layers of the ground at a place, and the kinds of volume a little above that.
fn sample(scene: &Scene, x: f32, z: f32) -> Option<(f32, Layers, Vec<Role>)> {
    let solids = Filter::ALL.on_layers(!Layers::CHARACTERS);
    let hit = scene.cast_ray(Ray::new(vec3(x, 5000.0, z), Vec3::NEG_Y), &solids)?;
    let (collider, mut volumes) = (|id| scene.get(id).unwrap().collider(), Vec::new());
    scene.volumes_at(hit.point + Vec3::Y * 0.37, &Filter::ALL, &mut volumes);
    let mut roles = Vec::from_iter(volumes.into_iter().map(|id| collider(id).role()));
    roles.sort_by_key(|role| format!("{role:?}"));
    Some((hit.point.y, collider(hit.target.collider).layers, roles))
}

fn assert_loads_alike(path: &Path, scale: f32) {
    const SAMPLES: u16 = 80;
    let level = Level::load_with(path, &LoadOptions::default().with_scale(scale.into())).unwrap();
    let (wanted, mut app) = (level.to_scene().unwrap().0, app());
    let player = load(&mut app, path, scale, AtStart);
    let (found, name) = (app.world().resource::<CollisionScene>(), path.display());
    let faults = app.world().resource::<Messages<Fault>>();
    assert_eq!(faults.get_cursor().read(faults).next(), None, "{name}");

    let volumes = |scene: &Scene| {
        scene.iter().filter(|it| matches!(it.collider().role(), Role::Volume(_))).count()
    };
    assert_eq!(volumes(found), volumes(&wanted), "{name}");
    let (bounds, mut hits) = (level.bounds(), 0);
    for index in 0..SAMPLES * SAMPLES {
        // Off any round number, where a ray would run along an edge.
        let share =
            vec3(f32::from(index % SAMPLES) + 0.4173, 0.0, f32::from(index / SAMPLES) + 0.6391)
                / f32::from(SAMPLES);
        let Vec3 { x, z, .. } = bounds.min + bounds.size() * share;
        match (sample(found, x, z), sample(&wanted, x, z)) {
            (Some(a), Some(b)) if (a.0 - b.0).abs() < 0.01 && (a.1, &a.2) == (b.1, &b.2) => {
                hits += 1
            }
            (a, b) => assert_eq!(a, b, "{name} at {x}, {z}"),
        }
    }
    assert!(hits > 0, "{name}");
    if !level.spawns().is_empty() {
        let start = level.start(&wanted, &StartOptions::default()).unwrap();
        assert!(player.position().distance(start.position) < 0.05, "{name}");
    }
}

#[test]
fn the_sample_level_and_blenders_exports_load_alike() {
    assert_loads_alike(&in_repository("crates/level/assets/sample.gltf"), 1.0);
    let exports = "actions boolean carousel door_props godot_children lift lift_empty_volume lift_proxy modifiers volumes waves";
    for name in exports.split(' ') {
        assert_loads_alike(&in_repository(&format!("tests/fixtures/levels/{name}.glb")), 1.0);
    }
}

#[test]
#[ignore = "needs OCTOSTEP_TEST_DATA"]
fn real_levels_load_alike() {
    let data = PathBuf::from(std::env::var_os("OCTOSTEP_TEST_DATA").expect("see CONTRIBUTING.md"));
    // Bevy can't load the other two, which need meshopt and WebP.
    for (file, scale) in [
        ("levels/collision-world.glb", 1.0),
        ("levels/zdm2.glb", 1.25),
        ("levels/ahoy_playground.glb", 1.0),
    ] {
        assert_loads_alike(&data.join(file).canonicalize().unwrap(), scale);
    }
}

#[test]
fn an_animation_player_moves_a_lift_that_carries_its_rider() {
    let (mut app, path) = (app(), in_repository("crates/level/assets/sample.gltf"));
    let assets = app.world().resource::<AssetServer>();
    let clip = assets.load(GltfAssetLabel::Animation(0).from_asset(path.clone()));
    load(&mut app, &path, 1.0, (Character, Transform::from_xyz(0.0, 0.1, -6.5)));

    let (world, (graph, node)) = (app.world_mut(), AnimationGraph::from_clip(clip));
    let graph = AnimationGraphHandle(world.resource_mut::<Assets<AnimationGraph>>().add(graph));
    let (lift, mut player) =
        world.query::<(Entity, &mut AnimationPlayer)>().single_mut(world).unwrap();
    player.play(node);
    world.entity_mut(lift).insert(graph);

    // Up by 5 s, and down again by 9 s.
    for (seconds, height) in [(5, 3.0), (4, 0.05)] {
        let heights = (0..seconds * 64).map(|_| {
            app.update();
            let state = app.world_mut().query::<&CharacterState>().single(app.world()).unwrap();
            (state.status(), state.position().y)
        });
        let heights = Vec::from_iter(heights.skip(16));
        assert!(heights.iter().all(|&(status, _)| status == Status::Grounded));
        assert!((heights.last().unwrap().1 - height).abs() < 0.01, "{heights:?}");
    }
}

#[test]
fn a_level_that_fails_to_load_holds_nobody_up() {
    let missing = in_repository("crates").join("missing.glb");
    assert_eq!(load(&mut app(), &missing, 1.0, Character).status(), Status::Airborne);
}
