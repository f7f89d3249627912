use glam::{Quat, Vec3, vec3};
use octostep_level::{Kind, Level, LoadOptions, Node, Property, UpAxis, Visibility, Warning};
use octostep_spatial::{Filter, Layers, OctreeOptions, Ray, Role, Scene, VolumeKind};
use serde_json::json;
use testbed::kit;

use crate::{Loaded, PLAIN, edited};

#[test]
fn the_sample_becomes_what_its_marks_say() {
    let level =
        Level::from_bytes(include_bytes!("../../../crates/level/assets/sample.gltf")).unwrap();
    let (mut scene, colliders) = level.to_scene().unwrap();
    let id = |name| colliders.of_node(level.find(name).unwrap());
    assert_eq!(id("Floor"), id("Deck"));
    assert_eq!(id("Floor"), id("Fence-colonly"));
    assert!(id("Floor") != id("Gate"));
    assert!(id("Bush-nocol").is_none());
    assert_eq!(scene.get(id("Window").unwrap()).unwrap().collider().layers, Layers(8));
    let roles = ["Goal", "Rungs-ladder", "Tank-water"]
        .map(|name| scene.get(id(name).unwrap()).unwrap().collider().role());
    assert_eq!(
        roles,
        [VolumeKind::Trigger, VolumeKind::Ladder, VolumeKind::Water].map(Role::Volume)
    );
    assert_eq!(
        level.nodes[level.find("Goal").unwrap()].properties["message"],
        Property::Text("You made it".into())
    );
    let [first, second] = level.spawns()[..] else { panic!("{:?}", level.spawns()) };
    assert_eq!((first.position, first.facing), (vec3(0.0, 0.0, 2.0), Vec3::NEG_Z));
    assert_eq!(second.position, vec3(-4.0, 3.0, -10.0));
    // Blender's half turn is 180° as an f32 has it.
    assert!(second.facing.abs_diff_eq(Vec3::Z, 1e-6));
    assert!(scene.get(id("Boulder-convex").unwrap()).unwrap().collider().hulls().is_some());
    assert!(level.warnings.is_empty());
    assert!(colliders.warnings().is_empty());

    scene.begin_tick(5.0).unwrap();
    let down = |z| scene.cast_ray(Ray::new(vec3(0.0, 9.0, z), Vec3::NEG_Y), &Filter::ALL).unwrap();
    assert!((down(-6.5).point.y - 3.0).abs() < 1e-5);
    assert_eq!(Some(down(-6.5).target.tag), level.tag_of("steel"));
    assert_eq!(
        [0.0, -10.0].map(|z| colliders.node_at(&down(z).target)),
        [level.find("Floor"), level.find("Deck")]
    );
}

#[test]
fn names_and_properties_mark_nodes_and_children_inherit() {
    let class = |name: &str, extras| {
        edited(|json| json["nodes"][0] = json!({ "name": name, "mesh": 0, "extras": extras }))
            .unwrap()
            .classes()[0]
    };
    for (name, kind) in [
        ("a-NoCol.001", Kind::Decoration),
        ("a_rigid", Kind::Dynamic),
        ("pool_water", Kind::Static),
        ("a-water-layer2", Kind::Water),
        ("a$noimp", Kind::Decoration),
        ("water", Kind::Static),
    ] {
        assert_eq!(class(name, json!(null)).kind, kind, "{name}");
    }
    for (extras, kind) in [
        (json!({ "isStatic": 0 }), Kind::Dynamic),
        (json!({ "isStatic": "False" }), Kind::Dynamic),
        (json!({ "collision": false }), Kind::Decoration),
        (json!({ "type": "Ladder" }), Kind::Ladder),
        (json!({ "is_trigger": false, "type": "oak" }), Kind::Static),
    ] {
        assert_eq!(class("a", extras.clone()).kind, kind, "{extras}");
    }
    assert_eq!(class("a_colonly", json!(null)).visibility, Visibility::Hidden);
    let level = edited(|json| {
        (json["nodes"][4]["children"], json["nodes"][0]["extras"]) =
            (json!([1, 5]), json!({ "layer": 99 }));
    })
    .unwrap();
    assert_eq!(
        ["Deck", "Fence-colonly"].map(|name| level.classes()[level.find(name).unwrap()].kind),
        [Kind::Decoration, Kind::Static]
    );
    assert!(matches!(level.warnings[..], [Warning::BadProperty { .. }]));
}

#[test]
fn a_child_moves_with_its_animated_parent_in_any_unit_and_axis() {
    let mut json: serde_json::Value = serde_json::from_str(PLAIN).unwrap();
    json["nodes"][2] = json!({ "name": "Rig", "children": [4], "translation": [0, -0.05, -6.5] });
    json["nodes"][4] = json!({ "name": "Car", "mesh": 0, "translation": [1, 0, 0] });
    let options = LoadOptions::default().with_scale(2.0).with_up(UpAxis::Z);
    let level =
        Level::from_bytes_with(json.to_string().as_bytes(), &options, |_| unreachable!()).unwrap();
    let (mut scene, colliders) = level.to_scene().unwrap();
    scene.begin_tick(3.0).unwrap();
    let car = scene.get(colliders.of_node(level.find("Car").unwrap()).unwrap()).unwrap();
    assert!(car.pose().translation.abs_diff_eq(vec3(2.0, -13.0, -2.85), 1e-5));
    assert_eq!(car.pose().rotation, Quat::IDENTITY);
}

#[test]
fn a_level_built_by_hand_takes_the_callers_classes_and_odd_volumes_get_warnings() {
    let mut level = Level::default();
    let ell =
        [kit::block([0.0; 3], [4.0, 1.0, 1.0]), kit::block([0.0; 3], [1.0, 1.0, 4.0])].concat();
    level.nodes.push_mut(Node::new("ell")).triangles = ell;
    level.nodes.push_mut(Node::new("sheet")).triangles = kit::floor(2.0);
    let (mut scene, mut found) = (Scene::new(), Vec::new());
    let as_water = |_: &Node, mut class: octostep_level::Class| {
        class.kind = Kind::Water;
        class
    };
    let colliders = level.add_to(&mut scene, &OctreeOptions::default(), as_water).unwrap();
    let expected = [
        Warning::NotConvex { node: "ell".into() },
        Warning::FlatVolume { node: "sheet".into(), thickness: 10.0 },
    ];
    assert_eq!(colliders.warnings(), expected);
    scene.volumes_at(Vec3::NEG_Y * 5.0, &Filter::ALL, &mut found);
    assert_eq!(colliders.node(found[0]), Some(1));

    level.nodes.push_mut(Node::new("far-dynamic")).triangles = kit::floor(1e6);
    assert!(
        level
            .add_to(&mut scene, &OctreeOptions::default(), |_, class| class)
            .unwrap_err()
            .to_string()
            .contains("rescale")
    );
    assert_eq!(scene.len(), 2);
}

#[test]
fn a_copys_number_hides_no_mark() {
    for name in [
        "a-nocol.001",
        "a-nocol_001",
        "a-nocol001",
        "a-nocol 2",
        "a-nocol (2)",
        "a-nocol.001-layer3.002",
    ] {
        let level = edited(|json| json["nodes"][0]["name"] = name.into()).unwrap();
        assert_eq!(level.classes()[0].kind, Kind::Decoration, "{name}");
        assert_eq!(level.classes()[0].layer, if name.contains("layer") { 3 } else { 0 }, "{name}");
    }
    let level = edited(|json| json["nodes"][10]["name"] = "Spawn_01".into()).unwrap();
    assert_eq!(level.spawns().len(), 2);
}

#[test]
fn a_mark_that_does_nothing_is_warned_of() {
    let with = |node: serde_json::Value| {
        let no_spawns = |json: &mut serde_json::Value| {
            (json["nodes"][10], json["nodes"][11]) = (node, json!({}));
        };
        Loaded::new(edited(no_spawns).unwrap())
    };
    with(json!({ "name": "Wall-nocol-north", "mesh": 0 }))
        .assert_warns(&["\"Wall-nocol-north\" has a mark"]);
    with(json!({ "name": "Wall-layer32", "mesh": 0 }))
        .assert_warns(&["\"Wall-layer32\" has a mark"]);
    with(json!({ "name": "Rock-convex" }))
        .assert_warns(&["\"Rock-convex\" is marked, but has no faces"]);
    with(json!({ "name": "PlayerSpawn" })).assert_warns(&["\"PlayerSpawn\" isn't a spawn"]);
    with(json!({ "name": "deep-water-rock", "mesh": 0 })).assert_warns(&[]);
}

#[test]
fn a_marked_empty_that_holds_whole_volumes_passes_its_mark_on() {
    let with_child = |child: serde_json::Value| {
        let edit = |json: &mut serde_json::Value| {
            json["nodes"][8] = json!({ "name": "Pools-water", "children": [4] });
            json["nodes"][4] = child;
        };
        Loaded::new(edited(edit).unwrap())
    };
    let apart = with_child(json!({ "name": "Pond", "mesh": 0, "translation": [5, 0, 0] }));
    assert_eq!(
        (apart.volumes_at([5.0, 0.0, 0.0]), apart.volumes_at([0.0; 3])),
        (vec!["Pond"], vec![])
    );
    apart.assert_warns(&["the empty \"Pools-water\" has children outside its box"]);
    for name in ["", "Pools-water_Blue_0", "Pond-water"] {
        let packed = with_child(json!({ "name": name, "mesh": 0, "scale": [0.5, 0.5, 0.5] }));
        assert_eq!(
            (packed.volumes_at([0.0; 3]), packed.volumes_at([0.8; 3])),
            (vec![name], vec![])
        );
        packed.assert_warns(&[]);
    }
}
