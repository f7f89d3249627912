use octostep_level::{Kind, Level, LoadOptions};

use crate::{Loaded, area};

/// An L of area 3, whose fan from the first corner would be larger.
const ELL: &str = "# café\nmtllib a b.mtl\no ell\nv 2 0 1\nv 1 0 1\nv 1 0 2 0.5 0.5 0.5 1\nv 0 0 2\nv 0 0 0\nv 2 0 0 # last\nvt 0\nusemtl Paint #1\nf 1/1 2/9 -4 \\\n -3 5//1 6\nl 1 2\n";

#[test]
fn every_encoding_and_line_ending_gives_the_same_level() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{ELL}");
    let expected = Level::from_bytes(ELL.as_bytes()).unwrap();
    assert_eq!(
        (expected.triangles().count(), area(&expected), &*expected.nodes[0].name),
        (4, 3.0, "ell")
    );
    for bytes in [
        ELL.replace('\n', "\r\n").into_bytes(),
        ELL.replace('\n', "\r").into_bytes(),
        ELL.replace("\nv ", "\n  v\t").into_bytes(),
        ELL.chars().map(|letter| letter as u8).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(ELL, u16::to_le_bytes),
        marked.into_bytes(),
    ] {
        assert_eq!(Level::from_bytes(&bytes).unwrap(), expected);
    }
}

#[test]
fn materials_are_tags_with_a_library_or_without() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ELL.OBJ");
    std::fs::write(&path, ELL).unwrap();
    let bare = Level::load(&path).unwrap();
    assert_eq!(bare.warnings.len(), 1);
    assert_eq!(bare.tag_of("Paint #1"), Some(1));
    assert_eq!(bare.nodes[0].tags, [1; 4]);
    std::fs::write(folder.path().join("a b.mtl"), "newmtl Paint #1\nKd 0.25\n").unwrap();
    let painted = Level::load(&path).unwrap();
    assert_eq!(
        (painted.materials[1].base_color, painted.sources.len()),
        ([0.25, 0.25, 0.25, 1.0], 2)
    );
}

#[test]
fn faults_are_named_by_line() {
    let fault =
        |from, to| Level::from_bytes(ELL.replace(from, to).as_bytes()).unwrap_err().to_string();
    assert_eq!(fault("v 0 0 2", "v 0 nan 2"), "line 7: a coordinate isn't a finite number");
    assert_eq!(
        fault("v 0 0 2", "v 0 0,5 2"),
        "line 7: a vertex needs three numbers, with a point for decimals"
    );
    assert_eq!(fault("2/9", "7"), "line 12: there is no vertex 7: there are 6");
    assert_eq!(fault("2/9", "0"), "line 12: there is no vertex 0: there are 6");
    assert_eq!(fault("2/9", "-7"), "line 12: there is no vertex -7: there are 6");
    assert_eq!(fault("2/9", "2.5"), "line 12: a face's corners must be whole numbers");
    let mut options = LoadOptions::default();
    options.limits.triangles = 3;
    let error = Level::from_bytes_with(ELL.as_bytes(), &options, |_| Ok(Vec::new())).unwrap_err();
    assert_eq!(error.to_string(), "line 12: it is over the limit of 3 triangles");
}

#[test]
fn a_line_may_name_two_libraries() {
    let loaded = Loaded::fixture("two_libs.obj");
    assert_eq!(loaded.level.materials[1].base_color, [1.0, 0.0, 0.0, 1.0]);
    assert_eq!(loaded.level.sources.len(), 3);
    loaded.assert_warns(&[]);
    Loaded::of(ELL.replace("a b.mtl", "a b.mtl c.MTL").as_bytes())
        .assert_warns(&["\"a b.mtl\"", "\"c.MTL\""]);
}

#[test]
fn each_name_of_a_group_counts_and_so_does_one_with_a_space() {
    let loaded = Loaded::fixture("multi_group.obj");
    assert_eq!(loaded.class("Bush-nocol Garden").kind, Kind::Decoration);
    assert_eq!(loaded.node("Garden"), 1);
    let spaced = Loaded::of(ELL.replace("o ell", "g Garden bush-nocol").as_bytes());
    assert_eq!(spaced.class("Garden bush-nocol").kind, Kind::Decoration);
}

#[test]
fn a_marked_group_within_an_object_keeps_its_mark() {
    let loaded =
        Loaded::of(format!("{ELL}g leaves-nocol\nf 1 2 3\ng trunk\nf 1 2 3\no spawn\n").as_bytes());
    assert_eq!(loaded.class("leaves-nocol").kind, Kind::Decoration);
    assert_eq!(loaded.level.nodes[0].triangles.len(), 5);
    loaded.assert_warns(&["\"spawn\" is marked, but has no faces", "a b.mtl"]);
}

#[test]
fn what_is_left_out_gets_a_warning_for_each_kind() {
    for (name, warning) in [
        ("two_corner_face.obj", "line 6: a face needs three corners"),
        ("freeform.obj", "line 8: a free-form surface is left out"),
    ] {
        let loaded = Loaded::fixture(name);
        assert_eq!(area(&loaded.level), 324.0);
        loaded.assert_warns(&[warning]);
    }
}

#[test]
fn a_face_may_come_before_its_vertices() {
    assert_eq!(area(&Level::from_bytes(b"f 1 2 3\nv 0 0 0\nv 0 0 2\nv 2 0 0\n").unwrap()), 2.0);
}

#[test]
fn a_face_with_too_many_corners_is_refused() {
    // A comb, which is slow to cut up.
    let comb = |teeth: usize| {
        let vertices = (0..teeth).map(|x| format!("v {x} 0 {}\n", 1 + x % 2));
        let corners = (1..=teeth + 2).map(|corner| format!(" {corner}"));
        let ends = format!("v {} 0 0\nv 0 0 0\nf", teeth - 1);
        Level::from_bytes(String::from_iter(vertices.chain([ends]).chain(corners)).as_bytes())
    };
    assert_eq!(area(&comb(9998).unwrap()), 1.5 * 9997.0);
    assert_eq!(
        comb(9999).map(drop).unwrap_err().to_string(),
        "line 10002: it is over the limit of 10000 corners in a face"
    );
}
