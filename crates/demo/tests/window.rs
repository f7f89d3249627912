//! The real window, under a display of its own: `xvfb-run cargo test -p demo --test window -- --ignored`.

use std::fmt::Write;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use glam::Vec3;
use serde_json::Value;

const DEMO: &str = env!("CARGO_BIN_EXE_demo");
/// Keys go to whichever window is on top.
static DISPLAY: Mutex<()> = Mutex::new(());

struct Window(Child);

impl Window {
    fn open(folder: &Path, arguments: &[&str]) -> Self {
        let window = Self(
            Command::new(DEMO)
                .args(arguments)
                .current_dir(folder)
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        );
        xdotool(
            "search --sync --onlyvisible --name Octostep windowfocus --sync mousemove --window %1 640 360 sleep 3",
        );
        window
    }

    fn quit(mut self) {
        xdotool("sleep 1 key F10");
        assert!(self.0.wait().unwrap().success());
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.0.kill().ok();
    }
}

fn xdotool(commands: &str) {
    assert!(
        Command::new("timeout")
            .args(["90", "xdotool"])
            .args(commands.split(' '))
            .status()
            .unwrap()
            .success()
    );
}

fn recording(folder: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(folder.join("play.json")).unwrap()).unwrap()
}

#[test]
#[ignore = "needs a display and xdotool"]
fn keys_move_the_player_the_mouse_turns_it_and_the_recording_replays() {
    let _display = DISPLAY.lock();
    let folder = tempfile::tempdir().unwrap();
    let window =
        Window::open(folder.path(), &["--record", "play.json", "--set", "acceleration=inf"]);
    xdotool(
        "click 1 sleep 1 keydown w sleep 3 key space sleep 1 keyup w mousemove_relative -- -60 0 sleep 1 click 1 click 3",
    );
    window.quit();

    let recorded = recording(folder.path());
    assert_eq!(recorded["settings"]["motor"]["acceleration"], "inf");
    let commands = recorded["commands"].as_array().unwrap();
    assert!(commands.last().unwrap()[1]["view"]["yaw"].as_f64().unwrap() > 0.05);
    assert!(["Shoot", "Throw"].iter().all(|action| recorded.to_string().contains(action)));
    let replay =
        Command::new(DEMO).args(["replay", "play.json"]).current_dir(&folder).output().unwrap();
    let trace = String::from_utf8(replay.stdout).unwrap();
    let z: f64 = trace.lines().last().unwrap().split(',').nth(4).unwrap().parse().unwrap();
    assert!(replay.status.success());
    assert!(z < 3.0, "{z}");
    assert!(trace.contains("airborne"));
}

#[test]
#[ignore = "needs a display, xdotool and setxkbmap"]
fn keys_work_by_position_in_any_layout_and_so_do_the_arrows() {
    let _display = DISPLAY.lock();
    let set_layout =
        |name| assert!(Command::new("setxkbmap").arg(name).status().unwrap().success());
    for layout in ["fr", "ru"] {
        let folder = tempfile::tempdir().unwrap();
        let window = Window::open(folder.path(), &["--record", "play.json"]);
        // The first key from xdotool resets the layout, so it must come before the change.
        xdotool("key shift");
        set_layout(layout);
        // By number: W, A, the down and right arrows, and N, which is held until it repeats.
        for key in [25, 38, 116, 114, 57] {
            xdotool(&format!("keydown {key} sleep 1.5 keyup {key}"));
        }
        window.quit();
        set_layout("us");

        let recorded = recording(folder.path());
        let way =
            |run: &Value| serde_json::from_value(run[1]["input"]["wish"]["Direction"].clone()).ok();
        let ways = recorded["commands"].as_array().unwrap().iter().filter_map(way);
        let mut ways = Vec::from_iter(ways.filter(|way: &Vec3| *way != Vec3::ZERO));
        ways.dedup();
        assert_eq!(ways, [Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z, Vec3::X], "{layout}");
        assert_eq!(recorded.to_string().matches("ToggleNoclip").count(), 1, "{layout}");
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_bad_save_keeps_the_level_and_a_good_one_replaces_it_in_place() {
    let _display = DISPLAY.lock();
    let folder = tempfile::tempdir().unwrap();
    let save = |faces: &str| {
        std::fs::write(
            folder.path().join("a.obj"),
            format!("v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\n{faces}"),
        )
        .unwrap();
    };
    save("f 1 2 3 4");
    let mut window =
        Window::open(folder.path(), &["a.obj", "--spawn", "1,2,3", "--record", "play.json"]);
    let (sender, messages) = mpsc::channel();
    let log = BufReader::new(window.0.stderr.take().unwrap());
    std::thread::spawn(move || {
        // The echo says why, if the demo stops before the line that is waited for.
        let mut lines = log.lines().map_while(Result::ok).inspect(|line| eprintln!("{line}"));
        lines.try_for_each(|line| sender.send(line))
    });
    for (faces, expected) in
        [("f 1 2 3 55", "line 5: there is no vertex 55"), ("f 1 2 3 4\nf 1 2 3", "3 triangles")]
    {
        save(faces);
        while !messages.recv_timeout(Duration::from_secs(60)).unwrap().contains(expected) {}
    }
    window.quit();
    let feet: [f64; 3] =
        serde_json::from_value(recording(folder.path())["start"]["feet"].clone()).unwrap();
    assert_eq!(feet[0], 1.0);
    assert!(feet[1] < 2.0);
    assert!(feet[1] > 0.0);
    assert_eq!(feet[2], 3.0);
}

#[test]
#[ignore = "needs a display"]
fn a_level_of_300_000_triangles_is_drawn_to_its_last() {
    let _display = DISPLAY.lock();
    let folder = tempfile::tempdir().unwrap();
    let mut obj = String::from("mtllib a.mtl\n");
    for triangle in testbed::kit::heightfield(388, 0.25, |_, _| 0.0) {
        triangle
            .corners()
            .iter()
            .for_each(|at| writeln!(obj, "v {} {} {}", at.x, at.y, at.z).unwrap());
        obj.push_str("f -3 -2 -1\n");
    }
    obj.push_str("usemtl red\nv -9 0 -5\nv 9 0 -5\nv 0 9 -5\nf -3 -2 -1\n");
    std::fs::write(folder.path().join("a.obj"), obj).unwrap();
    std::fs::write(folder.path().join("a.mtl"), "newmtl red\nKd 1 0 0\n").unwrap();
    let arguments = ["a.obj", "--spawn", "0,0,0", "--look", "0,0", "--screenshot", "a.png"];
    assert!(Command::new(DEMO).args(arguments).current_dir(&folder).status().unwrap().success());
    let mut reader = png::Decoder::new(std::fs::File::open(folder.path().join("a.png")).unwrap())
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let pixel = &pixels[frame.line_size * 300 + frame.line_size / 6 * 3..];
    assert!(pixel[0] > 120, "{:?}", &pixel[..3]);
    assert!(pixel[1] < 80, "{:?}", &pixel[..3]);
}
