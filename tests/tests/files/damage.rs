use std::io;

use octostep_level::{Cause, Level, LoadOptions, Outside};
use serde_json::{Value, json};
use testbed::random::Random;

use crate::{PLAIN, edited};

#[track_caller]
fn assert_refused(pointer: &str, value: Value, expected: &str) {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    let error =
        edited(|json| json.pointer_mut(parent).unwrap()[key] = value).unwrap_err().to_string();
    assert!(error.contains(expected), "{error}");
}

#[test]
fn each_kind_of_damage_is_named_with_its_place() {
    assert_refused(
        "/accessors/0/count",
        json!(4_000_000_000_u64),
        "mesh 0: primitive 0: accessor 0: its count of 4000000000 is more than",
    );
    assert_refused("/accessors/0/count", json!(5), "triangle 0: there is no vertex 6");
    assert_refused("/nodes/0/mesh", json!(9), "node 0 \"Floor\": there is no mesh 9");
    assert_refused("/nodes/0/children", json!([0]), "node 0: it is in a cycle");
    assert_refused("/nodes/0/children", json!([1, 1]), "node 1: it has two parents");
    assert_refused("/nodes/0/scale", json!([1e300, 1, 1]), "isn't a finite number");
    assert_refused("/buffers/0/byteLength", json!(9999), "buffer 0: it is cut short");
    assert_refused("/buffers/0/uri", json!("lost.bin"), "buffer 0: \"lost.bin\": can't be read");
    assert_refused(
        "/buffers/0/uri",
        json!("https://example.invalid/a.bin"),
        "fetching from a network isn't supported",
    );
    assert_refused(
        "/extensionsRequired",
        json!(["ACME_voxels\u{1b}[2J"]),
        "the required extension ACME_voxels\\u{1b}[2J",
    );
    assert_refused("/asset/version", json!("1.0"), "glTF 1.0 isn't supported");
    assert!(edited(|json| json["extensionsRequired"] = json!(["KHR_texture_basisu"])).is_ok());
}

#[test]
fn each_limit_can_be_set() {
    let mut json: Value = serde_json::from_str(PLAIN).unwrap();
    json["nodes"][0]["children"] = json!([1]);
    let limited = |change: fn(&mut LoadOptions)| {
        let mut options = LoadOptions::default();
        change(&mut options);
        Level::from_bytes_with(json.to_string().as_bytes(), &options, |_| unreachable!())
            .unwrap_err()
            .cause
    };
    assert!(matches!(
        limited(|options| options.limits.bytes = 99),
        Cause::OverLimit { what: "bytes", .. }
    ));
    assert!(matches!(
        limited(|options| options.limits.triangles = 99),
        Cause::OverLimit { what: "triangles", .. }
    ));
    assert!(matches!(
        limited(|options| options.limits.nesting = 1),
        Cause::OverLimit { limit: 1, .. }
    ));
    assert!(matches!(
        limited(|options| options.limits.poses = 3),
        Cause::OverLimit { limit: 3, .. }
    ));
    assert!(matches!(limited(|options| options.scale = f64::NAN), Cause::BadScale(_)));
}

#[test]
fn buffers_stay_in_the_levels_folder_unless_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("inner/level.gltf");
    let outside = folder.path().join("data.bin");
    std::fs::create_dir(folder.path().join("inner")).unwrap();
    std::fs::write(&outside, [0; 248]).unwrap();
    let mut uris =
        vec!["../data.bin", "%2e%2e/data.bin", "..\\data.bin", outside.to_str().unwrap()];
    #[cfg(unix)]
    std::os::unix::fs::symlink(&outside, folder.path().join("inner/link.bin"))
        .map(|()| uris.push("link.bin"))
        .unwrap();
    for uri in uris {
        let mut json: Value = serde_json::from_str(PLAIN).unwrap();
        json["buffers"][0]["uri"] = uri.into();
        std::fs::write(&path, json.to_string()).unwrap();
        assert!(matches!(Level::load(&path).unwrap_err().cause, Cause::OutsideFolder), "{uri}");
        let mut options = LoadOptions::default();
        options.outside = Outside::Allow;
        Level::load_with(&path, &options).unwrap();
    }
}

/// Loads seeded mutations, each of which must give a finite level or an error, in little memory.
pub fn mutate(bytes: &[u8], count: usize, fetch: impl Fn(&str) -> io::Result<Vec<u8>>) -> usize {
    const WORDS: [&str; 8] =
        ["0", "-1", "7", "65536", "4294967295", "18446744073709551615", "1e39", "nan"];
    let mut random = Random::new(bytes.len() as u64);
    let mut loaded = 0;
    for _ in 0..count {
        let mut bytes = bytes.to_vec();
        let place = random.below(bytes.len());
        let digit = b'0' + random.below(10) as u8;
        let number = place + bytes[place..].iter().position(u8::is_ascii_digit).unwrap_or(0);
        match random.below(8) {
            0 => bytes.truncate(place),
            1..=3 => bytes[place] = random.below(256) as u8,
            4 | 5 => bytes[number] = digit,
            _ => _ = bytes.splice(number..=number, WORDS[random.below(WORDS.len())].bytes()),
        }
        let memory = allocation_counter::measure(|| {
            if let Ok(level) = Level::from_bytes_with(&bytes, &LoadOptions::default(), &fetch) {
                assert!(level.bounds().is_valid());
                loaded += usize::from(level.to_scene().is_ok());
            }
        });
        assert!(memory.bytes_max < 200_000_000, "{memory:?}");
    }
    loaded
}

#[test]
fn mutated_files_never_panic() {
    let obj = "o a\nv 0 0 0\nv 3 0 0\nv 1 0 1\nv 0 0 3\nusemtl b\nf 1 2 3 4\nf -1 -2 -3\no b-water\nf 1 2 3\n";
    for text in [PLAIN, obj, &crate::maps::sampler()] {
        let loaded = mutate(text.as_bytes(), 20_000, |_| Err(io::ErrorKind::NotFound.into()));
        assert!((1000..19_000).contains(&loaded), "{loaded}");
    }
}

#[test]
fn mutated_exports_never_panic() {
    for name in [
        "draco.glb",
        "meshopt.glb",
        "skinned.glb",
        "shapekey.glb",
        "actions.glb",
        "repeat_on_parent.glb",
        "volumes.glb",
        "whole_numbers.gltf",
    ] {
        let bytes = std::fs::read(crate::fixture(name)).unwrap();
        let loaded = mutate(&bytes, 2000, |_| Err(io::ErrorKind::NotFound.into()));
        assert!((100..1900).contains(&loaded), "{name}: {loaded}");
    }
}
