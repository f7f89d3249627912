use octostep_level::{Level, LoadOptions};

use crate::area;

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
    assert_eq!(fault("l 1 2", "f 1 2"), "line 14: a face needs three corners");
    let mut options = LoadOptions::default();
    options.limits.triangles = 3;
    let error = Level::from_bytes_with(ELL.as_bytes(), &options, |_| Ok(Vec::new())).unwrap_err();
    assert_eq!(error.to_string(), "line 12: it is over the limit of 3 triangles");
}
