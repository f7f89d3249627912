//! Loading levels: real files, designers' marks, and damage.

mod authoring;
mod damage;
mod obj;
mod real;

use octostep_level::{Level, LoadError};
use serde_json::Value;

const SAMPLE: &str = include_str!("../../../crates/level/assets/sample.gltf");

/// The sample level, after a change to its JSON.
fn edited(edit: impl FnOnce(&mut Value)) -> Result<Level, LoadError> {
    let mut json: Value = serde_json::from_str(SAMPLE).unwrap();
    edit(&mut json);
    Level::from_bytes(json.to_string().as_bytes())
}

fn area(level: &Level) -> f64 {
    level.triangles().map(|triangle| f64::from(triangle.area())).sum()
}
