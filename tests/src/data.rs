//! Levels and files made by other people. They aren't in the repository.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use octostep_level::{Level, LoadOptions};

/// Names a folder with `levels/`, `formats/`, `dense/` and `maps/`: see CONTRIBUTING.md.
pub const VARIABLE: &str = "OCTOSTEP_TEST_DATA";

pub fn folder() -> PathBuf {
    std::env::var_os(VARIABLE)
        .unwrap_or_else(|| panic!("set {VARIABLE}: see CONTRIBUTING.md"))
        .into()
}

/// One row of an `expected.tsv`.
pub struct Expected {
    pub path: PathBuf,
    cells: BTreeMap<String, String>,
}

impl Expected {
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let path = folder.join("expected.tsv");
        let text = std::fs::read_to_string(&path)
            .unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut rows = text.lines().map(|line| line.split('\t').map(String::from));
        let header: Vec<_> = rows.next().expect("a header").collect();
        let row = |cells: BTreeMap<_, _>| Self { path: folder.join(&cells["file"]), cells };
        rows.map(|cells| row(header.iter().cloned().zip(cells).collect())).collect()
    }

    pub fn text(&self, column: &str) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap_or_else(|_| panic!("{}: no {column}", self.path.display()))
    }

    /// The level, at its scale.
    pub fn level(&self) -> Level {
        let options = LoadOptions::default().with_scale(self.number("scale"));
        Level::load_with(&self.path, &options).unwrap_or_else(|error| panic!("{error}"))
    }
}
