//! Which action a node plays, and how it repeats.

use glam::Vec3;
use octostep_controller::Status;
use serde_json::json;

use crate::{Loaded, assert_near, edited_glb};

/// The heights of a node's collider at these times.
fn heights<const N: usize>(loaded: &mut Loaded, name: &str, times: [f64; N]) -> [f32; N] {
    times.map(|time| (loaded.pose_at(time, name).translation.y * 100.0).round() / 100.0)
}

#[test]
fn all_that_moves_with_a_node_repeats_as_it_does() {
    for (name, rest) in [("Deck", 0.1), ("Car", 0.0), ("Rail", 2.0), ("Typo", 0.0)] {
        let mut loaded = Loaded::fixture("repeat_on_parent.glb");
        assert_eq!(
            heights(&mut loaded, name, [2.0, 3.0, 4.0, 6.0]),
            [4.0, 2.0, 0.0, 4.0].map(|y| y + rest),
            "{name}"
        );
        loaded.assert_warns(&[]);
    }
}

#[test]
fn a_lift_whose_parent_runs_back_keeps_its_rider() {
    let states = Loaded::fixture("repeat_on_parent.glb").idle(Vec3::Y * 0.21, 600);
    for (tick, state) in states.iter().enumerate() {
        assert!(tick < 5 || state.status() == Status::Grounded, "tick {tick}");
    }
    assert!(states.last().unwrap().position().y > 4.1);
}

#[test]
fn a_child_may_ask_for_its_rigs_repeat_and_one_that_is_unknown_or_overruled_is_warned_of() {
    let mut loaded = edited_glb("repeat_on_parent.glb", |json| {
        json["nodes"][2]["extras"] = json["nodes"][3]["extras"].take();
        json["nodes"][4]["extras"] = json!({ "repeat": "once" });
        json["nodes"][6]["extras"] = json!({ "repeat": "bounce" });
    });
    assert_eq!(heights(&mut loaded, "Deck", [4.0]), [0.1]);
    assert_eq!(heights(&mut loaded, "Rail", [4.0]), [2.0]);
    assert_eq!(heights(&mut loaded, "Deck", [5.95]), [4.09]);
    loaded.assert_warns(&[
        "\"repeat\" of \"Rail\" is ignored",
        "\"Typo\" has a value for \"repeat\"",
    ]);
}

#[test]
fn a_node_and_its_parent_each_keep_their_own_lap() {
    let nested = |repeat: &str| {
        edited_glb("repeat_on_parent.glb", |json| {
            json["nodes"][3]["children"] = json!([2, 6]);
            json["nodes"][6]["extras"]["repeat"] = repeat.into();
        })
    };
    // Each rises 4 m in two seconds. Then the parent comes down, and the child starts again.
    let mut loaded = nested("loop");
    let [up, before, after, back, again] =
        heights(&mut loaded, "Typo", [1.0, 1.999, 2.001, 3.999, 5.0]);
    assert_eq!([up, before, after, back, again], [4.0, 8.0, 4.0, 4.0, 4.0]);
    assert_eq!(heights(&mut loaded, "Typo", [8.001]), [0.0]);
    loaded.assert_warns(&[]);
    nested("once").assert_warns(&["\"Typo\" has an animation whose laps don't fit"]);
}

#[test]
fn the_active_action_plays_and_a_warning_names_the_others() {
    let mut loaded = Loaded::fixture("actions_active.glb");
    assert_near(loaded.pose_at(2.0, "Lift").translation, [0.0, 5.0, 0.0]);
    loaded.assert_warns(&["\"Lift\" plays the action \"UpAndDown\", and not [\"OldTry\"]"]);
}

#[test]
fn a_node_plays_one_whole_action_which_a_property_may_choose() {
    let door = |extras| edited_glb("actions.glb", |json| json["nodes"][2]["extras"] = extras);
    let mut unchosen = door(json!({}));
    let pose = unchosen.pose_at(0.5, "Door");
    assert_ne!(pose.translation.x != 0.0, pose.rotation != Default::default());
    unchosen.assert_warns(&["\"Door\" plays the action"]);
    for (action, x) in [("Open", 0.313), ("close", 1.688), ("FallOver", 0.0)] {
        let mut chosen = door(json!({ "action": action }));
        let pose = chosen.pose_at(0.25, "Door");
        assert_near(pose.translation, [x, 1.0, 0.0]);
        assert_eq!(pose.rotation != Default::default(), action == "FallOver");
        chosen.assert_warns(&[]);
    }
    door(json!({ "action": "Slam" })).assert_warns(&["a value for \"action\"", "plays the action"]);
}

#[test]
fn a_rest_clip_doesnt_stop_a_lift_and_a_pointer_moves_one() {
    for name in ["reset_first.gltf", "pointer_required.gltf"] {
        let mut loaded = Loaded::fixture(name);
        let [start, later] = heights(&mut loaded, "Lift", [0.0, 1.0]);
        assert!(later > start + 1.0, "{name}: {start} to {later}");
        loaded.assert_warns(&[]);
    }
}

#[test]
fn volumes_made_of_empties_move_as_meshes_do() {
    let mut loaded = Loaded::fixture("lift_empty_volume.glb");
    assert_eq!(heights(&mut loaded, "Mesh-trigger", [2.0]), [6.0]);
    assert_eq!(loaded.volumes_at([0.0, 6.0, 0.0]), ["Empty-trigger", "Mesh-trigger"]);
    assert_eq!(loaded.volumes_at([9.0, 4.0, 0.0]), ["Tide-water"]);
    assert!(loaded.volumes_at([9.0, 0.0, 0.0]).is_empty());
}

#[test]
fn a_carousel_that_is_keyed_from_frame_1_turns_evenly() {
    let mut loaded = Loaded::fixture("carousel.glb");
    let id = loaded.collider("Carousel").id();
    for tick in 0..600 {
        loaded.scene.begin_tick(1.0 / 60.0).unwrap();
        let speed = loaded.scene.velocity_at(id, Vec3::X * 4.0).unwrap().length();
        assert!((speed - std::f32::consts::TAU).abs() < 0.01, "tick {tick}: {speed}");
    }
}

#[test]
fn only_a_scale_that_changes_is_warned_of() {
    Loaded::fixture("lift.glb").assert_warns(&[]);
    let growing = crate::edited(|json| {
        json["animations"][0]["channels"][0]["target"]["path"] = "scale".into()
    });
    Loaded::new(growing.unwrap()).assert_warns(&["\"Lift\" has an animated scale"]);
}
