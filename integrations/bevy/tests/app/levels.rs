//! Hierarchies and their marks. The `window` package tests the same with Bevy's own glTF loader.

use bevy_camera::visibility::Visibility;
use bevy_octostep::spatial::{Role, VolumeKind};
use bevy_octostep::{Cause, Fault, Kind};
use bevy_reflect::Reflect;
use bevy_world_serialization::{WorldAsset, WorldAssetRoot, WorldSerializationPlugin};

use crate::game::*;

#[derive(Component, Reflect)]
#[reflect(Component)]
#[type_path = "bevy_gltf::assets"]
struct GltfExtras {
    value: String,
}

#[derive(Component, Reflect)]
#[reflect(Component)]
#[type_path = "bevy_gltf::assets"]
struct GltfMaterialName(String);

/// A game, an empty level, and a cube that reaches 1 m from its centre.
fn set_up() -> (Game, Entity, Mesh3d) {
    let mut game = Game::with(|app| _ = app.register_type::<(GltfExtras, GltfMaterialName)>());
    let (level, cube) = (game.add(ColliderHierarchy), game.mesh(Cuboid::from_length(2.0)));
    (game, level, cube)
}

/// As Bevy's glTF loader spawns one.
fn primitive(mesh: &Mesh3d, material: &str) -> impl Bundle + use<> {
    (
        mesh.clone(),
        Name::new(format!("Mesh.{material}")),
        GltfMaterialName(material.into()),
        Visibility::default(),
    )
}

fn node(game: &mut Game, name: &'static str, parent: Entity, x: f32, mesh: &Mesh3d) -> Entity {
    game.add((
        Name::new(name),
        at(x, 0.0, 0.0),
        ChildOf(parent),
        children![primitive(mesh, "Glass-water")],
    ))
}

fn role(game: &Game, entity: Entity) -> Option<Role> {
    game.scene().collider(entity).map(|_| game.placed(entity).collider().role())
}

fn is_hidden(game: &Game, node: Entity) -> bool {
    game.read::<Visibility>(game.read::<Children>(node)[0]) == Visibility::Hidden
}

#[test]
fn marks_in_names_and_properties_say_what_each_node_is() {
    let (mut game, level, cube) = set_up();
    let volume = |kind| Some(Role::Volume(kind));
    let wanted = [
        ("Wall", Some(Role::Solid), false),
        ("Bush-nocol.001", None, false),
        ("Proxy-colonly", Some(Role::Solid), true),
        ("Exit-trigger", volume(VolumeKind::Trigger), true),
        ("Pool-water", volume(VolumeKind::Water), false),
        ("Rock-convex-layer3", Some(Role::Solid), false),
        ("Rungs", volume(VolumeKind::Ladder), false),
    ];
    let nodes = wanted.map(|(name, ..)| node(&mut game, name, level, 0.0, &cube));
    game.entity_mut(nodes[6]).insert(GltfExtras { value: r#"{"type": "ladder"}"#.into() });
    game.run(1);
    for (entity, (name, wanted, hidden)) in nodes.into_iter().zip(wanted) {
        assert_eq!((role(&game, entity), is_hidden(&game, entity)), (wanted, hidden), "{name}");
    }
    let rock = game.placed(nodes[5]).collider();
    assert!(rock.hulls().is_some() && rock.layers == Layers(1 << 3));
    assert_eq!(game.scene().len(), 6);
}

#[test]
fn a_marked_empty_is_a_box_and_what_it_holds_is_only_drawn() {
    let (mut game, level, cube) = set_up();
    let pickup = game.add((
        Name::new("Pickup-trigger"),
        Transform::from_scale(vec3(1.0, 2.0, 3.0)),
        ChildOf(level),
    ));
    let coin = node(&mut game, "Coin", pickup, 0.0, &cube);
    game.edit::<Transform>(coin).scale = Vec3::splat(0.1);
    game.run(1);
    assert_near(game.placed(pickup).bounds().max, vec3(1.0, 2.0, 3.0), 1e-3);
    assert_eq!((role(&game, coin), is_hidden(&game, coin)), (None, false));
}

#[test]
fn a_node_of_several_materials_is_one_collider_with_their_tags() {
    let (mut game, level, cube) = set_up();
    let beside = game.mesh(Mesh::from(Cuboid::from_length(2.0)).translated_by(Vec3::X * 5.0));
    game.resource_mut::<MaterialTags>().insert("Ice".into(), 4);
    let yard = game.add((
        Transform::IDENTITY,
        ChildOf(level),
        children![primitive(&cube, "Stone"), primitive(&beside, "Ice")],
    ));
    game.run(1);
    let targets = |game: &mut Game| {
        [0.0, 5.0].map(|x| game.hit_below(x, 0.0).map(|it| (it.target.entity, it.target.tag)))
    };
    assert_eq!(targets(&mut game), [Some((yard, 0)), Some((yard, 4))]);

    let [stone, ice] = [0, 1].map(|index| game.read::<Children>(yard)[index]);
    game.edit::<Transform>(ice).translation.y = 1.0;
    game.run(1);
    assert_eq!(
        (targets(&mut game), game.top_at(5.0, 0.0)),
        ([Some((yard, 0)), Some((ice, 4))], Some(2.0))
    );
    game.despawn(stone);
    game.run(1);
    assert_eq!(targets(&mut game), [None, Some((ice, 4))]);
}

#[test]
fn nodes_that_come_move_and_go_take_the_marks_of_where_they_are() {
    let (mut game, level, cube) = set_up();
    let garden = game.add((Name::new("Garden-nocol"), Transform::IDENTITY, ChildOf(level)));
    game.run(1);
    let statue = node(&mut game, "Statue", garden, 0.0, &cube);
    let held = game.add((Character, at(0.0, 50.0, 9.0), ChildOf(level), children![cube.clone()]));
    let mut role_after = |change: &dyn Fn(&mut World)| {
        change(&mut game);
        game.run(1);
        assert_eq!(game.scene().collider(game.read::<Children>(held)[0]), None);
        (role(&game, statue), is_hidden(&game, statue))
    };
    let solid = (Some(Role::Solid), false);
    assert_eq!(role_after(&|_| {}), (None, false));
    assert_eq!(role_after(&|world| _ = world.entity_mut(statue).insert(ChildOf(level))), solid);
    assert_eq!(
        role_after(&|world| _ = world.entity_mut(statue).insert(Name::new("Statue-colonly"))),
        (solid.0, true)
    );
    assert_eq!(
        role_after(&|world| _ = world.entity_mut(statue).remove::<ChildOf>()),
        (None, false)
    );
    assert_eq!(
        role_after(
            &|world| _ = world.entity_mut(statue).insert((ChildOf(level), Name::new("Statue")))
        ),
        solid
    );
    assert_eq!(
        role_after(&|world| _ = world.entity_mut(level).remove::<ColliderHierarchy>()),
        (None, false)
    );
}

#[test]
fn components_on_a_node_overrule_its_marks() {
    let (mut game, level, cube) = set_up();
    let [bush, wall, door] =
        ["Bush-nocol", "Wall", "Door"].map(|name| node(&mut game, name, level, 0.0, &cube));
    game.run(1);
    game.entity_mut(bush).insert(Collider::MeshHull);
    game.entity_mut(wall).insert(Volume::Water);
    game.entity_mut(door).insert(ColliderDisabled);
    game.run(1);
    assert_eq!(
        [bush, wall, door].map(|it| role(&game, it)),
        [Some(Role::Solid), Some(Role::Volume(VolumeKind::Water)), None]
    );
}

#[test]
fn a_player_waits_for_its_level_and_starts_at_the_first_spawn() {
    let mut game = Game::with(|app| {
        app.add_plugins(WorldSerializationPlugin)
            .register_type::<(Name, Mesh3d, ChildOf, Children)>();
        app.register_type::<(Transform, GlobalTransform, TransformTreeChanged)>();
    });
    let scene = game.resource::<Assets<WorldAsset>>().reserve_handle();
    let level = game.add((WorldAssetRoot(scene.clone()), ColliderHierarchy, at(0.0, 10.0, 0.0)));
    let player = game.add((Player::default(), AtStart, children![FirstPersonCamera::default()]));
    game.run(32);
    assert_eq!(game.feet(player), Vec3::ZERO);

    let (mut world, floor) = (World::new(), game.mesh(Cuboid::new(40.0, 2.0, 40.0)));
    let start = (Name::new("Start-spawn"), at(3.0, 1.0, 4.0).with_rotation(turn(Vec3::Y, 90.0)));
    world.spawn((
        Transform::IDENTITY,
        children![floor, start, (Name::new("Other-spawn"), at(9.0, 1.0, 9.0))],
    ));
    game.resource_mut::<Assets<WorldAsset>>().insert(&scene, WorldAsset::new(world)).unwrap();
    for _ in 0..2 {
        game.run(8);
        assert_near(game.feet(player), vec3(3.0, 11.0 + SKIN, 4.0), 1e-3);
        assert_near(game.read::<Look>(player).forward(Vec3::Y), Vec3::NEG_X, 1e-5);
        game.entity_mut(player).insert((at(0.0, -500.0, 0.0), AtStart));
    }
    let spawns = World::query::<&Marks>(&mut game)
        .iter(&game)
        .filter(|marks| marks.kind == Kind::Spawn)
        .count();
    game.despawn(level);
    assert_eq!((spawns, game.scene().len()), (2, 1));
}

#[test]
fn with_no_spawn_a_player_starts_on_the_floor_and_with_no_floor_is_told_so() {
    for (size, has_a_floor) in [(vec3(20.0, 2.0, 20.0), true), (vec3(20.0, 20.0, 0.0), false)] {
        let (mut game, level, _) = set_up();
        let mesh = game.mesh(Cuboid::from_size(size));
        node(&mut game, "Ground", level, 50.0, &mesh);
        let player = game.add(AtStart);
        game.run(8);
        assert_eq!(game.ground(player).is_some(), has_a_floor);
        assert_eq!(
            game.heard::<Fault>().iter().any(|fault| fault.cause == Cause::NoStart),
            !has_a_floor
        );
    }
}
