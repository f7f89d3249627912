//! The command line, as a user meets it.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../level/assets/sample.gltf");
const NEW_RECORDING: &str = include_str!("fixtures/recording-2.json");
const RECORDING: &str = include_str!("fixtures/recording-1.json");
const INPUTS: &str = "ticks,vx,vz,jump,crouch\n20,1.5,-2,0,0\n1,0,0,1,0\n40,0,0,0,1\n";

/// Runs the demo with no display, in a folder that holds `file` as `file.obj` and as `file`.
fn demo(arguments: &str, file: impl AsRef<[u8]>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    demo_in(folder.path(), arguments, file)
}

fn demo_in(folder: &Path, arguments: &str, file: impl AsRef<[u8]>) -> Output {
    ["file", "file.obj"].iter().for_each(|name| std::fs::write(folder.join(name), &file).unwrap());
    let arguments = arguments.split(' ').map(|word| if word == "SAMPLE" { SAMPLE } else { word });
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo"));
    command
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[track_caller]
fn printed(output: &Output) -> &str {
    assert!(output.status.success(), "{}", text(&output.stderr));
    text(&output.stdout)
}

fn json(arguments: &str, file: &str) -> Value {
    serde_json::from_str(printed(&demo(arguments, file))).unwrap()
}

#[track_caller]
fn assert_fails(output: &Output, status: i32, expected: &str) {
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{message}");
    assert!(message.contains(expected), "{message}");
    assert!(!message.contains("panic"), "{message}");
}

#[test]
fn inspect_describes_a_level_and_warns_of_what_looks_wrong() {
    let sample = json("inspect SAMPLE --json", "");
    assert_eq!(sample["triangles"], 128);
    assert_eq!(sample["min"][0], -12.0);
    assert_eq!(sample["warnings"], serde_json::json!([]));
    let in_centimetres = "v 0 0 0\nv 9000 0 0\nv 0 9000 0\nf 1 2 3\nf 1 2 3\nf 1 1 2\n";
    let warnings = json("inspect file.obj --json", in_centimetres)["warnings"].to_string();
    assert!(
        ["--scale 0.01", "--up", "no place to stand", "1 triangles have no area"]
            .iter()
            .all(|text| warnings.contains(text)),
        "{warnings}"
    );
    assert_eq!(
        json("inspect file.obj --json --scale 0.01 --up z", in_centimetres)["warnings"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn a_crowd_has_one_hash_on_any_number_of_threads() {
    let hashes = [1, 2, 8].map(|threads| {
        json(&format!("walk --crowd --json --ticks 200 --threads {threads}"), "")["state_hash"]
            .clone()
    });
    assert!(hashes[0].is_string());
    assert_eq!(hashes[0], hashes[1]);
    assert_eq!(hashes[0], hashes[2]);
    assert_ne!(json("walk --crowd --json --ticks 200 --seed 2", "")["state_hash"], hashes[0]);
}

#[test]
fn walk_says_where_bots_fell_and_saves_a_trace_and_a_map() {
    let folder = tempfile::tempdir().unwrap();
    let output = demo_in(
        folder.path(),
        "walk SAMPLE --bots 20 --check --json --trace t.csv --map m.png",
        "",
    );
    let summary: Value = serde_json::from_str(printed(&output)).unwrap();
    let trace = std::fs::read_to_string(folder.path().join("t.csv")).unwrap();
    assert_eq!(
        (trace.lines().count(), summary["respawns"].as_u64()),
        (1 + 20 * 601, Some(trace.matches("spawned").count() as u64 - 20))
    );
    let edge = summary["fell"][0]["position"]
        .as_array()
        .unwrap()
        .iter()
        .map(|value| value.as_f64().unwrap().abs())
        .fold(0.0, f64::max);
    assert!((11.0..12.5).contains(&edge));
    assert_eq!(summary["faults"]["penetration"], 0);
    assert!(std::fs::read(folder.path().join("m.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn inputs_as_spreadsheets_save_them_replay_alike() {
    let replay =
        |file: &[u8]| printed(&demo("replay file SAMPLE --spawn -1,0,3.1", file)).to_owned();
    let expected = replay(INPUTS.as_bytes());
    assert!(expected.starts_with("tick,bot,x,y,z,state\n0,0,-1,0,3.1,spawned\n"));
    assert_eq!(expected.lines().count(), 63);
    assert!(expected.contains("airborne"));
    for variant in [
        format!("\u{feff}{}", INPUTS.replace('\n', "\r\n")).into_bytes(),
        format!(
            "sep=;\nMy run\n{};;;;\n",
            INPUTS.replace(',', ";").replace('.', ",").to_uppercase()
        )
        .into_bytes(),
        format!("\u{feff}{}", INPUTS.replace(',', "\t"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        "note, \"Crouch\",vz,vx,ticks,jump\n\"a, b\",,-2,1.5,20.0\n\n,0,0,0,1,TRUE\n,1,0,0,40,"
            .into(),
    ] {
        assert_eq!(replay(&variant), expected);
    }
}

#[test]
fn failures_name_the_file_or_option_and_the_cause() {
    assert_fails(&demo("inspect lost.glb", ""), 1, "lost.glb: can't be read");
    assert_fails(&demo("inspect file.obj", "v 0 0 0\n"), 1, "file.obj: it has no triangles");
    assert_fails(
        &demo("replay file", INPUTS.replace("1.5", "nan")),
        1,
        "file: line 2: vx is \"nan\", but must be a number",
    );
    assert_fails(&demo("replay file", INPUTS.replace("1.5", "1,5")), 1, "line 2: it has 6 cells");
    assert_fails(
        &demo("replay file", INPUTS.replace("1.5", "1e9")),
        1,
        "line 2: the character would move faster",
    );
    assert_fails(
        &demo("replay file", "ticks,vx,vz,note\n\n# a\n1,2,0,\"oh\n1,2,0\n"),
        1,
        "line 4: a quote isn't closed",
    );
    assert_fails(&demo("replay file", "ticks,vx\n1,2\n"), 1, "no column named vz");
    assert_fails(&demo("walk --set height=0.1", ""), 2, "--set: height is 0.1");
    assert_fails(&demo("walk --hz 0", ""), 2, "--hz");
    assert_fails(&demo("walk --ticks 1 --map lost/m.png", ""), 1, "lost/m.png: can't be written");
    if cfg!(target_os = "linux") {
        assert_fails(&demo("SAMPLE", ""), 1, "there is no display");
    }
}

#[test]
fn a_recording_in_format_1_still_replays() {
    let output = demo("replay file", RECORDING);
    assert!(printed(&output).lines().count() > 100);
    let said = text(&output.stderr);
    let (warning, _) = said.rsplit_once("state_hash ").unwrap();
    assert!(warning.contains("simulation version 1"));
    assert!(!warning.contains("another level"), "its course must be kept for it");
}

#[test]
fn recordings_in_format_1_end_where_they_did_in_the_release_that_made_them() {
    // They were played in the window of commit 3959a20. Each row is the last of that release's own trace.
    for (name, ticks, feet, status) in [
        ("riding", 232, [10.878, 0.205, -35.443], "grounded"),
        ("climbing", 205, [-11.695, 2.705, -91.000], "climbing"),
        ("swimming", 234, [-14.218, -1.812, -105.000], "swimming"),
        ("airborne", 162, [11.922, 7.982, -105.000], "airborne"),
        ("crouched", 229, [-12.367, 0.005, -63.000], "grounded"),
        ("crowd", 247, [0.000, 0.005, -159.902], "grounded"),
    ] {
        let path =
            format!("{}/tests/fixtures/recordings-1/{name}.json", env!("CARGO_MANIFEST_DIR"));
        let output = demo("replay file", std::fs::read(path).unwrap());
        let last = Vec::from_iter(printed(&output).lines().last().unwrap().split(','));
        let is_near =
            |axis: usize| f64::abs(last[2 + axis].parse::<f64>().unwrap() - feet[axis]) < 0.005;
        assert_eq!((last[0], last[5]), (&*ticks.to_string(), status), "{name}");
        assert!((0..3).all(is_near), "{name}: {last:?}");
    }
}

#[test]
fn a_recording_in_format_2_rides_the_train() {
    let output = demo("replay file", NEW_RECORDING);
    let trace = printed(&output);
    let z = |line: &str| line.split(',').nth(4).unwrap().parse::<f64>().unwrap();
    assert!(!text(&output.stderr).contains("warning"), "{}", text(&output.stderr));
    assert!(trace.lines().skip(1).any(|line| z(line) > 60.0 && line.contains("airborne")));
}

#[test]
fn a_newer_or_damaged_recording_is_refused_and_another_simulation_is_warned_of() {
    assert_fails(
        &demo("replay file", RECORDING.replace("\"format\":1", "\"format\":3")),
        1,
        "format 3 is newer",
    );
    assert_fails(&demo("replay file", &RECORDING[..900]), 1, "isn't a whole recording");
    assert_fails(
        &demo("replay file", NEW_RECORDING.replace("\"speed\":5.0", "\"speed\":4.0")),
        1,
        "it is damaged",
    );
    let other = demo("replay file", RECORDING.replace("\"simulation\":1", "\"simulation\":0"));
    assert!(other.status.success());
    assert!(text(&other.stderr).contains("simulation version 0"));
}

#[test]
fn a_demo_property_that_will_do_nothing_is_warned_of() {
    let level = std::fs::read_to_string(SAMPLE).unwrap().replace("isStatic", "isNew");
    let warnings = json("inspect file --json", &level)["warnings"].to_string();
    assert!(warnings.contains(r#"\"slide\" of \"Gate\" is ignored"#), "{warnings}");
}
