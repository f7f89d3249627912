//! For `#[serde(with)]` on a limit that may be infinite. JSON has no infinity, so text says `"inf"`.

use serde::{Deserialize, Deserializer, Serializer};

#[derive(Deserialize)]
#[serde(untagged, expecting = "a number, or \"inf\"")]
enum Text {
    Number(f32),
    Word(Word),
}

#[derive(Deserialize)]
enum Word {
    #[serde(rename = "inf")]
    Infinity,
}

pub fn serialize<S: Serializer>(&limit: &f32, serializer: S) -> Result<S::Ok, S::Error> {
    if limit == f32::INFINITY && serializer.is_human_readable() {
        serializer.serialize_str("inf")
    } else {
        serializer.serialize_f32(limit)
    }
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    if !deserializer.is_human_readable() {
        return f32::deserialize(deserializer);
    }
    Ok(match Text::deserialize(deserializer)? {
        Text::Number(limit) => limit,
        Text::Word(Word::Infinity) => f32::INFINITY,
    })
}
