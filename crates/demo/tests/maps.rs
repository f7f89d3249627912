//! A Quake map's machines, as a player meets them.

use std::process::Command;

use glam::{Vec3, vec3};
use testbed::quake::{brush, entity};

/// The feet after each tick, on a floor with these entities. The player starts at the origin, and each
/// leg is seconds and a speed along X.
fn trace(entities: &[String], legs: &[(f32, f32)], options: &[&str]) -> Vec<Vec3> {
    let world = entity("worldspawn", "", &[brush([-512, -512, -32], [1024, 512, 0], "floor")]);
    let start = entity("info_player_start", "origin=0 0 24", &[]);
    let rows =
        legs.iter().map(|(seconds, speed)| format!("{},{speed},0\n", (seconds * 60.0).round()));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.map"), world + &start + &entities.concat()).unwrap();
    std::fs::write(
        folder.path().join("a.csv"),
        String::from_iter(["ticks,vx,vz\n".into()].into_iter().chain(rows)),
    )
    .unwrap();
    let mut demo = Command::new(env!("CARGO_BIN_EXE_demo"));
    let output = demo
        .args(["replay", "a.csv", "a.map"])
        .args(options)
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert_eq!(str::from_utf8(&output.stderr), Ok(""));
    let feet = |line: &str| {
        Vec3::from_slice(&Vec::from_iter(
            line.split(',').skip(2).take(3).map(|cell| cell.parse().unwrap()),
        ))
    };
    str::from_utf8(&output.stdout).unwrap().lines().skip(1).map(feet).collect()
}

fn end(entities: &[String], legs: &[(f32, f32)]) -> Vec3 {
    *trace(entities, legs, &[]).last().unwrap()
}

/// Across the way, 6 m ahead.
fn door(keys: &str) -> String {
    entity("func_door", keys, &[brush([192, -48, 0], [200, 48, 96], "wood")])
}

/// On the way, from `x` units ahead.
fn trigger(class: &str, keys: &str, x: i32) -> String {
    entity(class, keys, &[brush([x, -48, 0], [x + 8, 48, 96], "trigger")])
}

#[test]
fn quakes_highest_step_is_taken_unless_another_is_set() {
    let step = [entity("func_wall", "", &[brush([64, -48, 0], [512, 48, 18], "stone")])];
    assert!(end(&step, &[(2.0, 3.0)]).y > 0.56);
    assert!(trace(&step, &[(2.0, 3.0)], &["--set", "step_height=0.4"]).last().unwrap().y < 0.01);
}

#[test]
fn a_door_opens_for_whoever_comes_near_and_never_closes_on_them() {
    for keys in ["angle=-1", "angle=90", "angle=-2"] {
        assert!(end(&[door(keys)], &[(5.0, 3.0)]).x > 9.0, "{keys}");
    }
    let lingering = trace(
        &[door("angle=-1, targetname=a"), trigger("trigger_once", "target=a", 32)],
        &[(2.1, 3.0), (9.0, 0.0)],
        &[],
    );
    assert!(
        (5.9..6.4).contains(&lingering[200].x) && lingering[200] == *lingering.last().unwrap(),
        "{}",
        lingering[200]
    );
}

#[test]
fn a_door_with_a_name_waits_for_its_signal_and_then_closes_again() {
    let gets_through = |wiring: &[String]| {
        end(&[&[door("angle=-1, targetname=a")], wiring].concat(), &[(5.0, 3.0)]).x > 9.0
    };
    assert!(!gets_through(&[]));
    assert!(gets_through(&[trigger("trigger_once", "target=a", 32)]));
    assert!(gets_through(&[entity(
        "func_button",
        "target=a, angle=90",
        &[brush([32, 10, 16], [48, 24, 48], "button")]
    )]));
    let relays = [
        entity("trigger_relay", "targetname=b, target=c", &[]),
        entity("trigger_counter", "targetname=c, target=a", &[]),
    ]
    .concat();
    let first = trigger("trigger_once", "target=b", 32);
    assert!(!gets_through(&[relays.clone(), first.clone()]));
    assert!(gets_through(&[relays, first, trigger("trigger_once", "target=c", 64)]));

    let late = [door("angle=-1, targetname=a"), trigger("trigger_once", "target=a", 0)];
    assert!(end(&late, &[(6.0, 0.0), (4.0, 3.0)]).x < 6.0);
}

#[test]
fn doors_that_touch_open_together() {
    let leaf =
        |keys, from, to| entity("func_door", keys, &[brush([192, from, 0], [200, to, 96], "wood")]);
    let doors = [leaf("angle=-1", -48, 48), leaf("angle=-1, targetname=a", 48, 96)];
    assert!(end(&doors, &[(5.0, 3.0)]).x < 6.0);
    assert!(end(&[doors.concat(), trigger("trigger_once", "target=a", 32)], &[(5.0, 3.0)]).x > 9.0);
}

#[test]
fn a_lift_waits_at_the_bottom_and_carries_its_rider_to_the_top() {
    let lift = [entity("func_plat", "", &[brush([64, -64, 0], [192, 64, 128], "metal")])];
    let feet = end(&lift, &[(1.3, 3.0), (6.0, 0.0)]);
    assert!((feet.y - 4.0).abs() < 0.01, "{feet}");
}

#[test]
fn a_train_starts_at_its_first_corner_and_carries_its_rider_round() {
    let corner = |keys: &str| entity("path_corner", keys, &[]);
    let train = [
        entity(
            "func_train",
            "target=a, speed=64",
            &[brush([500, 500, 500], [628, 628, 504], "metal")],
        ),
        corner("targetname=a, target=b, origin=-64 -64 -3"),
        corner("targetname=b, target=a, origin=-64 64 125, wait=1"),
    ];
    let feet = trace(&train, &[(7.0, 0.0)], &[]);
    assert!(feet[200].distance(vec3(0.0, 4.03, -4.0)) < 0.05, "{}", feet[200]);
    assert!(feet[400].distance(Vec3::ZERO) < 0.1, "{}", feet[400]);
}

#[test]
fn a_teleporter_sends_the_player_to_its_destination_unless_it_waits_for_a_signal() {
    let destination = entity("info_teleport_destination", "targetname=there, origin=0 320 0", &[]);
    let feet =
        end(&[trigger("trigger_teleport", "target=there", 64), destination.clone()], &[(1.0, 3.0)]);
    assert!(feet.z == -10.0 && feet.y < 0.01, "{feet}");
    assert_eq!(
        end(
            &[trigger("trigger_teleport", "target=there, targetname=t", 64), destination],
            &[(1.0, 3.0)]
        )
        .z,
        0.0
    );
}

#[test]
fn a_push_throws_the_player_and_wiring_that_loops_does_no_harm() {
    let rings = entity("trigger_relay", "targetname=a, target=a", &[]).repeat(2)
        + &trigger("trigger_once", "target=a", 0);
    let feet =
        trace(&[trigger("trigger_push", "angle=-1, speed=40", 64), rings], &[(2.0, 3.0)], &[]);
    assert!(feet.iter().any(|feet| feet.y > 3.0));
}
