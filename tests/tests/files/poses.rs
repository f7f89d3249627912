//! Where a renderer should draw each node.

use glam::{Vec3, vec3};
use serde_json::json;

use crate::{Loaded, assert_near, edited};

fn place_of(loaded: &Loaded, name: &str) -> Vec3 {
    loaded.colliders.pose_of(&loaded.scene, loaded.node(name)).unwrap().translation
}

#[test]
fn what_is_only_drawn_moves_with_its_proxy() {
    let mut loaded = Loaded::fixture("lift_proxy.glb");
    let lift = loaded.node("Lift-nocol");
    assert!(loaded.colliders.of_node(lift).is_none());
    for tick in 1..300 {
        let proxy = loaded.pose_at(f64::from(tick) / 60.0, "Lift-colonly");
        assert_near(place_of(&loaded, "Lift-nocol"), proxy.translation);
        let [drawn, solid] = [lift, loaded.node("Lift-colonly")]
            .map(|node| loaded.colliders.pose_between_ticks(&loaded.scene, node, 0.0).unwrap());
        assert_near(drawn.translation, solid.translation);
    }
    assert!(place_of(&loaded, "Lift-nocol").y > 1.5);
    assert_eq!(place_of(&loaded, "spawn"), vec3(0.0, 0.0, 8.0));
    assert_eq!(
        [lift, loaded.node("Floor")].map(|node| loaded.colliders.can_move(node)),
        [true, false]
    );
    assert_eq!(loaded.colliders.pose_of(&loaded.scene, 99), None);
}

#[test]
fn all_that_is_under_a_dynamic_node_goes_where_the_game_moves_it() {
    for top in ["Ship-dynamic", "Ship-nocol-dynamic"] {
        let level = edited(|json| {
            json["nodes"][3] = json!({ "name": top, "mesh": 0, "children": [4, 5, 7, 8] });
            json["nodes"][8] =
                json!({ "name": "Keel-convex", "mesh": 0, "translation": [0, -9, 0] });
        });
        let mut loaded = Loaded::new(level.unwrap());
        let names = [top, "Bush-nocol", "Fence-colonly", "Rungs-ladder", "Keel-convex"];
        let (before, proxy) =
            (names.map(|name| place_of(&loaded, name)), loaded.collider("Fence-colonly"));
        let (id, goal) = (proxy.id(), proxy.pose().translation + Vec3::X * 50.0);
        loaded.scene.begin_tick(1.0).unwrap();
        loaded.scene.move_to(id, goal).unwrap();
        for (name, before) in names.into_iter().zip(before) {
            assert_near(place_of(&loaded, name), before + Vec3::X * 50.0);
        }
        assert_eq!(loaded.volumes_at([54.0, 1.5, -7.95]), ["Rungs-ladder"]);
        assert_eq!(loaded.ground_under([50.0, -5.0, 0.0]), Some(-8.0));
    }
}
