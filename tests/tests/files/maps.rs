//! Quake and TrenchBroom maps.

use glam::{Vec3, vec3};
use octostep_controller::Status;
use octostep_level::{Format, Kind, Level, LoadOptions, Property, UpAxis, Visibility};
use octostep_spatial::{Filter, Ray};
use testbed::quake::{braced, brush, entity, sides};

use crate::{Loaded, assert_near, assert_spans};

/// Its top is at a height of zero.
fn floor() -> String {
    brush([-256, -128, -32], [256, 512, 0], "base/stone")
}

/// A cube of 2 m on the floor, around the origin.
fn cube(rest: &str) -> String {
    braced(&sides(
        [-32, -32, 0],
        [32, 32, 64],
        &if rest.contains(' ') { rest.into() } else { format!("{rest} 0 0 0 1 1") },
    ))
}

fn world(brushes: &[String]) -> String {
    entity("worldspawn", "", &[&[floor()], brushes].concat())
}

/// A map with something of each kind.
pub fn sampler() -> String {
    world(&[cube("*water1"), brush([64, 0, 0], [96, 32, 32], "clip")])
        + &entity("info_player_start", "origin=32 64 24, angle=90", &[])
        + &entity(
            "func_door",
            "angle=-1, message=café",
            &[brush([0, 96, 0], [64, 104, 96], "wood")],
        )
}

fn error_in(text: &str) -> String {
    Level::from_bytes(text.as_bytes()).map(drop).unwrap_err().to_string()
}

#[test]
fn a_map_has_z_up_and_32_units_a_metre_unless_the_caller_says_otherwise() {
    let load = |options| {
        Level::from_bytes_with(world(&[]).as_bytes(), &options, |_| unreachable!()).unwrap()
    };
    let usual = LoadOptions::default();
    assert_eq!(load(usual).format, Some(Format::Map));
    assert_spans(load(usual).bounds(), [-8.0, -1.0, -16.0], [8.0, 0.0, 4.0]);
    assert_spans(
        load(usual.with_scale(1.0)).bounds(),
        [-256.0, -32.0, -512.0],
        [256.0, 0.0, 128.0],
    );
    assert_spans(load(usual.with_up(UpAxis::Y)).bounds(), [-8.0, -4.0, -1.0], [8.0, 16.0, 0.0]);
}

#[test]
fn every_form_of_a_map_gives_the_same_level() {
    let standard = sampler();
    let expected = Level::from_bytes(standard.as_bytes()).unwrap();
    let valve = standard.replace(" 0 0 0 1 1", " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1");
    for bytes in [
        standard.replace(" 0 0 0 1 1", " 0 0 0 1 1 0 0 0").into_bytes(),
        valve.replace(" 1 1\n", " 1 1 0 0 0\n").into_bytes(),
        format!("// Game: Quake\n; \"QuArK\n{}", valve.replace("{\n", "// brush {\n{\n"))
            .into_bytes(),
        format!("\u{feff}{}\u{1a}", standard.replace('\n', "\r\n")).into_bytes(),
        standard.replace('\n', "\r").into_bytes(),
        standard.trim_end().replace('\n', " ").into_bytes(),
        standard.chars().map(|letter| letter as u8).collect(),
        format!("\u{feff}{standard}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(Level::from_bytes(&bytes).unwrap(), expected);
    }
}

#[test]
fn brushes_are_solid_hulls_and_textures_are_their_tags() {
    let mut faces = sides([-32, -32, 0], [32, 32, 64], "brick 0 0 0 1 1").to_vec();
    faces[3] = faces[3].replace("brick", "grass");
    faces[5] = faces[5].replace("brick", "{fence");
    // A side twice over, and one that only grazes an edge, add nothing.
    faces
        .extend([faces[0].clone(), "( 32 32 0 ) ( 32 32 1 ) ( 31 33 0 ) brick 0 0 0 1 1\n".into()]);
    let loaded = Loaded::of(world(&[braced(&faces)]).as_bytes());
    assert_eq!(loaded.level.triangles().count(), 24);
    assert!(loaded.scene.overlaps(Vec3::Y, &Filter::ALL));
    for (way, texture) in [(Vec3::X, "grass"), (Vec3::Y, "{fence"), (Vec3::Z, "brick")] {
        let hit = loaded.scene.cast_ray(Ray::new(Vec3::Y + way * 3.0, -way), &Filter::ALL).unwrap();
        assert_eq!((hit.distance, Some(hit.target.tag)), (2.0, loaded.level.tag_of(texture)));
    }
    loaded.assert_warns(&[]);
}

#[test]
fn entities_are_nodes_and_the_single_player_start_is_the_first_spawn() {
    let deathmatch = entity("info_player_deathmatch", "origin=0 0 24, angles=0 180 0", &[]);
    let light = entity(
        "light",
        r#"origin=0 0 96, targetname=lamp-trigger, message=a \"b\", wad=C:\w\"#,
        &[],
    );
    let start = entity("info_player_start", "origin=32 64 40, angle=90", &[]);
    let loaded = Loaded::of((world(&[]) + &deathmatch + &light + &start).as_bytes());
    let [first, second] = loaded.level.spawns()[..] else { panic!() };
    assert_near(first.position, [1.0, 0.5, -2.0]);
    assert_near(first.facing, Vec3::NEG_Z);
    assert_near(second.facing, Vec3::NEG_X);
    let lamp = &loaded.level.nodes[2];
    assert_eq!(
        (lamp.pose.translation, loaded.node("light"), loaded.scene.len()),
        (Vec3::Y * 3.0, 2, 1)
    );
    assert_eq!(
        ["message", "wad"].map(|key| lamp.property(key).and_then(Property::as_text)),
        [Some("a 'b'"), Some("C:\\w\\")]
    );
    loaded.assert_warns(&[]);
}

/// Whether the cube in a map is solid and is drawn, and the kinds of volume just inside its top.
fn nature_of_the_cube(map: &str) -> (bool, bool, Vec<Kind>) {
    let loaded = Loaded::of(map.as_bytes());
    let (level, classes) = (&loaded.level, loaded.level.classes());
    let shown =
        level.nodes.iter().zip(&classes).filter(|(_, class)| class.visibility == Visibility::Shown);
    let is_drawn = shown.flat_map(|(node, _)| node.tagged_triangles()).any(|(face, tag)| {
        face.a.y > 1.0 && level.materials[usize::from(tag)].visibility == Visibility::Shown
    });
    let volumes =
        loaded.volumes_at([0.0, 1.9, 0.0]).into_iter().map(|name| loaded.class(name).kind);
    (loaded.ground_under([0.0, 9.0, 0.0]) == Some(2.0), is_drawn, volumes.collect())
}

#[test]
fn textures_and_content_flags_say_what_a_brush_is() {
    for (texture, is_solid, is_drawn, volume) in [
        ("wall", true, true, None),
        ("skylight", true, true, None),
        ("CLIP", true, false, None),
        ("skip", true, false, None),
        ("sky1", true, false, None),
        ("hint", false, false, None),
        ("origin", false, false, None),
        ("trigger", false, false, Some(Kind::Trigger)),
        ("*lava1", false, true, Some(Kind::Water)),
        ("e1u1/bluwter 0 0 0 1 1 32 8 0", false, true, Some(Kind::Water)),
        ("e1u1/clip 0 0 0 1 1 196608 128 0", true, false, None),
        ("e1u1/clip_mon 0 0 0 1 1 131072 128 0", false, false, None),
        ("e1u1/fog 0 0 0 1 1 64 0 0", false, true, None),
        ("e1u1/rungs 0 0 0 1 1 536870913 0 0", true, true, Some(Kind::Ladder)),
    ] {
        let expected = (is_solid, is_drawn, Vec::from_iter(volume));
        assert_eq!(nature_of_the_cube(&world(&[cube(texture)])), expected, "{texture}");
    }
}

#[test]
fn class_names_say_what_an_entity_is() {
    for (class, keys, is_solid, is_drawn, volume) in [
        ("func_detail", "", true, true, None),
        ("func_wall", "spawnflags=1536", true, true, None),
        ("func_wall", "spawnflags=1792", false, false, None),
        (
            "func_group",
            "_tb_type=_tb_layer, _tb_id=1, _tb_layer_omit_from_export=1",
            false,
            false,
            None,
        ),
        ("func_illusionary", "", false, true, None),
        ("func_detail_illusionary", "", false, true, None),
        ("trigger_once", "", false, false, Some(Kind::Trigger)),
        ("func_water", "", false, true, Some(Kind::Water)),
        ("func_ladder", "", false, false, Some(Kind::Ladder)),
    ] {
        let map = world(&[]) + &entity(class, keys, &[cube("wall")]);
        assert_eq!(
            nature_of_the_cube(&map),
            (is_solid, is_drawn, Vec::from_iter(volume)),
            "{class} {keys}"
        );
    }
}

#[test]
fn doors_lifts_and_trains_have_colliders_of_their_own_around_their_origin_brush() {
    for class in ["func_door", "func_plat", "func_train"] {
        let brushes = [
            cube("wood"),
            brush([64, 0, 0], [96, 32, 32], "clip"),
            brush([24, -8, -8], [40, 8, 8], "origin"),
        ];
        let mut loaded = Loaded::of((world(&[]) + &entity(class, "", &brushes)).as_bytes());
        assert_eq!((loaded.class(class).kind, loaded.scene.len()), (Kind::Dynamic, 2));
        assert_eq!(loaded.collider(class).pose().translation, Vec3::X);
        loaded.scene.teleport(loaded.collider(class).id(), vec3(1.0, 1.0, 0.0)).unwrap();
        assert_eq!([0.0, 2.5].map(|x| loaded.ground_under([x, 9.0, -0.5])), [Some(3.0), Some(2.0)]);
    }
}

#[test]
fn each_brush_of_a_volume_is_a_volume_and_the_gap_between_is_not() {
    let pools = [cube("*water"), brush([160, -32, 0], [224, 32, 64], "*water")];
    let loaded = Loaded::of(world(&pools).as_bytes());
    assert_eq!([0.0, 3.0, 6.0].map(|x| loaded.volumes_at([x, 1.0, 0.0]).len()), [1, 0, 1]);
}

#[test]
fn a_swimmer_floats_up_through_stacked_brushes_to_the_one_surface() {
    let float = |cuts: &[i32]| {
        let layers = Vec::from_iter(
            cuts.windows(2).map(|cut| brush([-128, -128, cut[0]], [128, 128, cut[1]], "*water")),
        );
        let states = Loaded::of(world(&layers).as_bytes()).idle(Vec3::Y * 0.5, 1200);
        for (tick, state) in states.iter().enumerate() {
            assert_eq!(state.status(), Status::Swimming, "{cuts:?}: tick {tick}");
        }
        states.last().unwrap().position()
    };
    assert!(float(&[0, 256]).y > 6.0);
    assert_near(float(&[0, 64, 80, 160, 256]), float(&[0, 256]));
}

#[test]
fn a_brush_that_is_no_solid_is_left_out_with_its_line() {
    let good = sides([-32, -32, 0], [32, 32, 64], "wall 0 0 0 1 1");
    for (faces, fault) in [
        (good[..5].to_vec(), "is open"),
        (Vec::new(), "has no volume"),
        (sides([32, 32, 64], [-32, -32, 0], "wall 0 0 0 1 1").to_vec(), "is inside out"),
        (sides([-32, -32, 0], [32, 32, 0], "wall 0 0 0 1 1").to_vec(), "has no volume"),
        (
            [&good[1..], &["( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) wall 0 0 0 1 1\n".into()]].concat(),
            "is open",
        ),
    ] {
        let loaded = Loaded::of(world(&[braced(&faces)]).as_bytes());
        assert_eq!(loaded.level.triangles().count(), 12);
        loaded.assert_warns(&[&format!("line 11: the brush {fault}")]);
    }
    assert!(
        error_in(&entity("worldspawn", "", &[braced(&good[1..])]))
            .starts_with("line 3: the brush is open")
    );
}

#[test]
fn damage_is_named_with_its_line() {
    let map = world(&[cube("wall")]);
    let cut: String = map.split_inclusive('\n').take(13).collect();
    assert!(error_in(&cut).starts_with("line 13: the map is cut short"));
    assert_eq!(
        error_in(&map.replace("( 32 32 65 )", "( 32 nan 65 )")),
        "line 11: a coordinate isn't a finite number"
    );
    assert_eq!(
        error_in(&map.replace("( 32 32 65 )", "( 32 3,2 65 )")),
        "line 15: Expected number, got `3,2`"
    );
    assert_eq!(
        error_in(&world(&["{\nbrushDef\n{\n}\n}\n".into()])),
        "line 12: Quake III's brushDef isn't supported"
    );
    let lost = map + &entity("info_player_start", "origin=0 0", &[]);
    Loaded::of(lost.as_bytes()).assert_warns(&["line 20: the entity's \"origin\""]);
}

#[test]
fn a_map_has_the_limits_of_any_level() {
    let limited = |change: fn(&mut LoadOptions)| {
        let mut options = LoadOptions::default();
        change(&mut options);
        Level::from_bytes_with(sampler().as_bytes(), &options, |_| unreachable!())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(limited(|it| it.limits.bytes = 99), "it is over the limit of 99 bytes");
    assert_eq!(
        limited(|it| it.limits.triangles = 20),
        "line 11: it is over the limit of 20 triangles"
    );
    assert_eq!(limited(|it| it.limits.nodes = 1), "line 28: it is over the limit of 1 nodes");
    assert_eq!(
        limited(|it| it.limits.sides = 5),
        "line 3: it is over the limit of 5 sides of a brush"
    );
}
