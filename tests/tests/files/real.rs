use octostep_level::{Cause, Level};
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
fn mutated_real_files_never_panic() {
    for row in Expected::all_in(&data::folder().join("formats")) {
        let bytes = std::fs::read(&row.path).unwrap();
        let fetch = |name: &str| std::fs::read(row.path.with_file_name(name));
        crate::damage::mutate(&bytes, (20_000_000 / bytes.len()).min(1500), fetch);
    }
}
