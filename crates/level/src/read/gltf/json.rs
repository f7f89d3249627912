//! From JSON to a [`Document`].

use serde::Deserialize;
use serde_json::Value;

use super::schema::{Document, Header};
use crate::Cause;
use crate::format::without_bom;
use crate::read::context::{ErrorContext, Result, malformed};

pub fn parse(json: &[u8]) -> Result<Document> {
    // Some exporters pad with zeros, where the format asks for spaces.
    let text = String::from_utf8_lossy(without_bom(json));
    let text = text.trim_end_matches('\0');
    let Header { asset } = serde_json::from_str(text).map_err(malformed).within("the JSON")?;
    // Any 2.x can be read as 2.0, unless the file says that it can't.
    match (asset.version.as_str(), asset.min_version.filter(|least| least != "2.0")) {
        ("", _) => Err(malformed("it is JSON, but not glTF: it has no asset version")),
        (_, Some(least)) => {
            Err(Cause::Unsupported(format!("glTF with a minVersion of {least}")).into())
        }
        (version, _) if version.split('.').next() == Some("2") => {
            document(text).map_err(malformed).within("the JSON")
        }
        (version, _) => Err(Cause::Unsupported(format!("glTF {version}")).into()),
    }
}

/// glTF lets an index be written `1.0` or `1e0`, which serde refuses for an integer. Few files do so,
/// and only those pay for a tree of values, in which errors have no line.
fn document(text: &str) -> serde_json::Result<Document> {
    serde_json::from_str(text).or_else(|error| {
        if !error.to_string().contains("floating point") {
            return Err(error);
        }
        let mut tree: Value = serde_json::from_str(text)?;
        make_integers(&mut tree);
        Document::deserialize(&tree)
    })
}

fn make_integers(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(make_integers),
        Value::Object(map) => map.values_mut().for_each(make_integers),
        _ => {
            if let Some(whole) = value.as_f64().filter(|&number| number as u32 as f64 == number) {
                *value = (whole as u32).into();
            }
        }
    }
}
