//! The window's panels and changes of level, driven as a player would, but with no display.

use clap::Parser;
use egui::epaint::{ClippedShape, Shape};
use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use macroquad::DroppedFile;

use super::app::App;
use super::input::Scheme;
use super::input::touch::{BUTTONS, Touch};
use super::notice::Tone;
use super::ui::Hud;
use crate::cli::Cli;
use crate::loading::Up;

const FLOOR: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
const RECORDING: &str = include_str!("../../tests/fixtures/recording-2.json");
const OLD_RECORDING: &str = include_str!("../../tests/fixtures/recording-1.json");

struct Visitor {
    app: App,
    hud: Hud,
    screen: Rect,
    touch: Option<Touch>,
    /// Each text that was last drawn, and where.
    texts: Vec<(String, Rect)>,
}

impl Visitor {
    fn new(arguments: &str) -> Self {
        let cli = Cli::parse_from(["demo"].into_iter().chain(arguments.split_whitespace()));
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 1600.0));
        Self {
            app: super::start(&cli.play).unwrap(),
            hud: Hud::new(),
            screen,
            touch: None,
            texts: Vec::new(),
        }
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.app.advance(0.02);
        let input = RawInput { screen_rect: Some(self.screen), events, ..RawInput::default() };
        let scheme = self.touch.as_ref().map_or(Scheme::FreeMouse, Scheme::Touch);
        let text = |ClippedShape { shape, .. }| match shape {
            Shape::Text(it) => Some((it.galley.text().to_owned(), it.visual_bounding_rect())),
            _ => None,
        };
        self.texts = self
            .hud
            .run(input, &mut self.app, scheme)
            .shapes
            .into_iter()
            .filter_map(text)
            .collect();
    }

    #[track_caller]
    fn find(&mut self, start: &str) -> Rect {
        self.frame(Vec::new());
        let found = self.texts.iter().find(|(text, _)| text.starts_with(start));
        found.unwrap_or_else(|| panic!("no {start:?} in {:#?}", self.texts)).1
    }

    #[track_caller]
    fn click(&mut self, text: &str, offset: Vec2) {
        let pos = self.find(text).left_center() + offset;
        assert!(self.hud.takes_clicks_at(pos), "the click would capture the mouse");
        for pressed in [true, false] {
            let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
            self.frame(vec![
                Event::PointerMoved(pos),
                Event::PointerButton { pos, button, pressed, modifiers },
            ]);
        }
        self.frame(Vec::new());
    }

    #[track_caller]
    fn press(&mut self, text: &str) {
        self.click(text, Vec2::X);
    }

    /// As a browser gives them. Returns the notice.
    fn drop(&mut self, files: &[(&str, &str)]) -> (Tone, String) {
        let file = |&(name, text): &(&str, &str)| DroppedFile {
            path: Some(name.into()),
            bytes: Some(text.into()),
        };
        self.app.take_drop(files.iter().map(file).collect());
        self.app.notice.shown().map(|(tone, text)| (tone, text.to_owned())).unwrap()
    }
}

/// A roofed room 30 m across and 3 m high, with each corner as `place` gives it.
fn room(place: impl Fn(glam::Vec3) -> glam::Vec3) -> String {
    let triangles = testbed::kit::block([-15.0, 0.0, -15.0], [15.0, 3.0, 15.0]);
    let corner = |corner| place(corner).to_array().map(|number| number.to_string()).join(" ");
    let face = |it: &octostep_spatial::Triangle| {
        format!("v {}\nv {}\nv {}\nf -1 -2 -3\n", corner(it.a), corner(it.b), corner(it.c))
    };
    triangles.iter().map(face).collect()
}

#[test]
fn a_level_is_opened_with_its_companions_in_any_order_folder_or_case() {
    let mut visitor = Visitor::new("");
    let obj = format!("mtllib art\\Höhle.mtl\nusemtl red\n{FLOOR}");
    let mut files =
        [("пещера.obj", &obj[..]), ("höhle.MTL", "newmtl red\nKd 1 0 0"), ("data.bin", "{")];
    for _ in 0..files.len() {
        files.rotate_left(1);
        assert_eq!(visitor.drop(&files), (Tone::News, "loaded пещера.obj: 2 triangles".into()));
        let materials = &visitor.app.play.stage.level.materials;
        assert!(materials.iter().any(|material| material.base_color == [1.0, 0.0, 0.0, 1.0]));
    }
    assert!(visitor.app.remarks.is_none());
    visitor.find("loaded пещера.obj");
    assert!(
        visitor
            .hud
            .context
            .fonts_mut(|fonts| fonts.has_glyphs(&Default::default(), "пещераöµ°²×÷–"))
    );

    visitor.drop(&[("пещера.obj", &obj)]);
    visitor.frame(Vec::new());
    assert!(visitor.texts.iter().any(|(text, _)| text.contains("Höhle.mtl")));
}

#[test]
fn a_drop_that_fails_names_the_file_and_changes_nothing() {
    let mut visitor = Visitor::new("");
    let gltf = include_str!("../../../level/assets/sample.gltf")
        .replace("data:application/octet-stream;base64,", "a.bin\",\"x\":\"");
    let cases: [(&[_], _); 6] = [
        (&[("höhle.glb", "<html>")], "höhle.glb: it starts with neither a GLB header"),
        (&[("a.gltf", &gltf[..])], "a.bin"),
        (&[("a.obj", "f 1 2 3")], "a.obj: line 1"),
        (&[("a.mtl", "newmtl a"), ("b.png", "")], "a.mtl isn't a level"),
        (&[("a.obj", FLOOR), ("b.obj", FLOOR)], "a.obj and b.obj are both levels"),
        (
            &[("a.obj", FLOOR), ("play.json", &RECORDING[..900])],
            "play.json: it isn't a whole recording",
        ),
    ];
    for (files, expected) in cases {
        let (tone, text) = visitor.drop(files);
        assert!(tone == Tone::Error && text.contains(expected), "{text}");
        assert_eq!(visitor.app.play.stage.name, "the course");
    }
    visitor.press("Close");
    assert_eq!(visitor.app.notice.shown(), None);
}

#[test]
fn the_advised_scale_and_up_axis_and_the_way_back_are_each_one_click() {
    let mut visitor = Visitor::new("");
    // The second is too small to enter at all.
    for factor in [100.0, 0.01] {
        visitor.drop(&[("room.obj", &room(|corner| corner * factor))]);
        visitor.press("Use a scale of");
        let height = visitor.app.play.stage.level.bounds().size().y;
        assert!((height - 3.0).abs() < 0.01, "{height}");
        assert!(visitor.app.remarks.is_none());
        visitor.press("Back to course");
        assert_eq!(visitor.app.play.stage.name, "the course");
    }
    visitor.drop(&[("room.obj", &room(|corner| glam::vec3(corner.x, -corner.z, corner.y)))]);
    visitor.press("Use ");
    assert_eq!((visitor.app.play.stage.up(), visitor.app.play.stage.scale()), (Up::Z, 1.0));

    visitor.press("Settings");
    visitor.press("×2");
    assert_eq!(visitor.app.play.stage.level.bounds().size().y, 6.0);
}

#[test]
fn a_recording_is_good_news_only_on_its_own_level() {
    let mut visitor = Visitor::new("");
    assert_eq!(visitor.drop(&[("play.json", RECORDING)]).0, Tone::News);
    let (tone, text) = visitor.drop(&[("old.json", OLD_RECORDING)]);
    assert!(tone == Tone::Warning && text.contains("simulation version 1"), "{text}");
    visitor.drop(&[("a.obj", FLOOR)]);
    let (tone, text) = visitor.drop(&[("play.json", RECORDING)]);
    assert!(
        tone == Tone::Warning && text.starts_with("play.json: it was recorded on another level"),
        "{text}"
    );
}

#[test]
fn sliders_have_units_and_whole_numbers_and_reset_to_the_command_line() {
    let mut visitor = Visitor::new("--set speed=7 --set acceleration=inf");
    let settings = |visitor: &Visitor| (*visitor.app.play.game.player().settings).clone();
    let first = settings(&visitor);
    visitor.press("Settings");
    for shown in ["7.0 m/s", "inf m/s²", "0.30 m", "50°"] {
        visitor.find(shown);
    }
    assert_eq!(settings(&visitor), first);

    visitor.press("wall jump");
    for name in ["air jumps", "gravity", "speed"] {
        visitor.click(name, vec2(187.0, 0.0));
    }
    let motor = settings(&visitor).motor;
    assert!(motor.wall_jump.is_some() && motor.air_jumps == 2, "{motor:?}");
    assert!(motor.gravity != first.motor.gravity && motor.gravity.fract() == 0.0, "{motor:?}");
    visitor.press("Reset all");
    assert_eq!(settings(&visitor), first);
}

#[test]
fn no_panel_covers_another_or_leaves_the_screen_at_any_size() {
    let mut visitor = Visitor::new("--overlay octree,near,contacts,walkable");
    visitor.drop(&[("room.obj", &room(|corner| corner * 100.0))]);
    let widths = (320..=1400_u16).step_by(58).chain([900]);
    for size in widths.flat_map(|width| [320.0, 720.0].map(|height| vec2(width.into(), height))) {
        for (has_touch, shows_settings) in
            [(false, false), (false, true), (true, false), (true, true)]
        {
            visitor.screen = Rect::from_min_size(Pos2::ZERO, size);
            visitor.touch = has_touch.then(Touch::default);
            visitor.app.preferences.shows_settings = shows_settings;
            visitor.app.notice.tell(Tone::Error, &"long_".repeat(40));
            visitor.frame(Vec::new());
            let cards = Vec::from_iter(visitor.hud.cards());
            let buttons = BUTTONS.iter().filter(|_| has_touch && !shows_settings);
            let buttons = buttons.map(|it| {
                Rect::from_center_size(it.center(visitor.screen), Vec2::splat(2.0 * it.radius))
            });
            assert!(!cards.is_empty());
            for (index, card) in cards.iter().enumerate() {
                let mut others = cards[..index].iter().copied().chain(buttons.clone());
                assert!(!others.any(|other| other.intersects(*card)), "{card} at {size}");
                assert!(visitor.screen.contains_rect(*card), "{card} at {size}");
            }
            let cut_off = visitor.texts.iter().find(|(_, place)| place.right() > size.x);
            assert_eq!(cut_off, None, "at {size}");
        }
    }
}
