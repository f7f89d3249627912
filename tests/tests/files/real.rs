use octostep_level::{Cause, Level, LoadOptions, StartOptions, advise_scale, find_start};
use octostep_spatial::{Filter, Ray, glam::Vec3};
use tests::data::{self, Expected};

fn check(row: &Expected) {
    let (name, notes) = (row.text("file"), row.text("notes"));
    let level = match Level::load(&row.path) {
        Ok(_) if notes.contains("either the root nodes") => return,
        Err(error) if row.number("triangles") == 0.0 => {
            return assert!(matches!(error.cause, Cause::NoTriangles), "{error}");
        }
        result => result.unwrap_or_else(|error| panic!("{error}")),
    };
    let allowed = [("allow 1e-2", 1e-2), ("allow 1e-3", 1e-3)]
        .iter()
        .find(|(note, _)| notes.contains(note))
        .map_or(1e-5, |(_, allowed)| *allowed);
    assert_eq!(level.triangles().count() as f64, row.number("triangles"), "{name}");
    let area = crate::area(&level);
    assert!((area / row.number("area") - 1.0).abs() < allowed, "{name}: area {area}");
    let bounds = level.bounds();
    let size = f64::from(bounds.min.abs().max(bounds.max.abs()).max_element());
    for (column, found) in ["min_x", "min_y", "min_z", "max_x", "max_y", "max_z"]
        .iter()
        .zip([bounds.min, bounds.max].map(<[f32; 3]>::from).as_flattened())
    {
        assert!(
            (f64::from(*found) - row.number(column)).abs() < 1e-5 * size,
            "{name}: {column} {found}"
        );
    }
    if let Ok(expected) = row.text("signed_volume").parse::<f64>() {
        let volume: f64 = level
            .triangles()
            .map(|face| face.a.as_dvec3().dot(face.b.as_dvec3().cross(face.c.as_dvec3())) / 6.0)
            .sum();
        assert!((volume - expected).abs() < allowed * area * size, "{name}: volume {volume}");
    }
    level.to_scene().unwrap();
}

#[test]
#[ignore = "needs OCTOSTEP_TEST_DATA"]
fn real_files_give_their_known_totals() {
    for folder in ["formats", "levels"] {
        Expected::all_in(&data::folder().join(folder)).iter().for_each(check);
    }
}

#[test]
#[ignore = "needs OCTOSTEP_TEST_DATA"]
fn real_files_never_panic_when_mutated() {
    for row in Expected::all_in(&data::folder().join("formats")) {
        let bytes = std::fs::read(&row.path).unwrap();
        let fetch = |name: &str| std::fs::read(row.path.with_file_name(name));
        crate::damage::mutate(&bytes, (20_000_000 / bytes.len()).min(1500), fetch);
    }
}

#[test]
#[ignore = "needs OCTOSTEP_TEST_DATA"]
fn real_skins_and_morphs_are_where_the_specification_puts_them() {
    let load = |name| Level::load(data::folder().join("formats/gltf").join(name)).unwrap();
    let (morph, skin) = (load("SimpleMorph.gltf"), load("SimpleSkin.gltf").bounds());
    assert_eq!((crate::area(&morph), morph.bounds().max.y), (0.75, 1.5));
    assert_eq!((skin.min.x, skin.max.x), (-0.5, 0.5));
    let cylinder = load("03_skinned_cylinder/03_skinned_cylinder.gltf");
    assert!((crate::area(&cylinder) - 31.049).abs() < 1e-3, "{}", crate::area(&cylinder));
}

#[test]
#[ignore = "needs OCTOSTEP_TEST_DATA"]
fn real_maps_load_whole_and_with_no_warning() {
    for name in ["example.map", "playground.map", "e3m4.map"] {
        let bytes = std::fs::read(data::folder().join("maps").join(name)).unwrap();
        let loaded = crate::Loaded::of(&bytes);
        loaded.assert_warns(&[]);
        assert!(!loaded.level.spawns().is_empty(), "{name}");
        assert_eq!(advise_scale(&loaded.scene), None, "{name}");
        crate::damage::mutate(&bytes, 30_000_000 / bytes.len(), |_| unreachable!());
    }
}

fn scene_of(path: &std::path::Path, scale: f64) -> octostep_spatial::Scene {
    Level::load_with(path, &LoadOptions::default().with_scale(scale)).unwrap().to_scene().unwrap().0
}

#[test]
#[ignore = "needs OCTOSTEP_TEST_DATA"]
fn real_houses_start_indoors() {
    for (name, scale) in [("hotel.glb", 0.001), ("room.glb", 1.0)] {
        let scene = scene_of(&data::folder().join("dense").join(name), scale);
        let start = find_start(&scene, &StartOptions::default()).unwrap();
        let eye = start.position + Vec3::Y * 1.6;
        assert!(
            start.position.y < 0.1 && scene.blocks_ray(Ray::new(eye, Vec3::Y), &Filter::ALL),
            "{name}: {start:?}"
        );
        assert!(
            !scene.blocks_ray(Ray::new(eye, start.facing).with_max_distance(2.5), &Filter::ALL),
            "{name}: {start:?}"
        );
    }
}

#[test]
#[ignore = "needs OCTOSTEP_TEST_DATA"]
fn real_levels_start_with_something_to_see() {
    for row in Expected::all_in(&data::folder().join("levels")) {
        let scene = scene_of(&row.path, row.number("scale"));
        let start = find_start(&scene, &StartOptions::default()).unwrap();
        let ahead = Ray::new(start.position + Vec3::Y * 1.6, start.facing).with_max_distance(5.0);
        assert!(!scene.blocks_ray(ahead, &Filter::ALL), "{:?}: {start:?}", row.path);
    }
}

#[test]
#[ignore = "needs OCTOSTEP_TEST_DATA"]
fn real_levels_are_told_their_unit_only_when_it_is_wrong() {
    let advice = |name: &str, scale| {
        advise_scale(&scene_of(&data::folder().join(name), scale)).map(|it| it.factor)
    };
    for row in Expected::all_in(&data::folder().join("levels")) {
        assert_eq!(advise_scale(&scene_of(&row.path, row.number("scale"))), None, "{:?}", row.path);
    }
    assert_eq!(
        [1.0, 0.01, 0.001].map(|scale| advice("dense/hotel.glb", scale)),
        [Some(0.001), Some(0.1), None]
    );
    assert_eq!(advice("levels/ot.obj", 1.0), Some(0.1));
    assert_eq!(["dense/room.glb", "dense/garden.glb"].map(|name| advice(name, 1.0)), [None; 2]);
}
