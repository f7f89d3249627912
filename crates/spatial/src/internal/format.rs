use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The first field of stored data. It is written as `VERSION`, and refuses any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Format<const VERSION: u16>;

impl<const VERSION: u16> Serialize for Format<VERSION> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u16(VERSION)
    }
}

impl<'de, const VERSION: u16> Deserialize<'de> for Format<VERSION> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u16::deserialize(deserializer)? {
            found if found == VERSION => Ok(Self),
            found if found > VERSION => Err(de::Error::custom(format_args!(
                "format {found} is newer than this Octostep, which reads format {VERSION}: upgrade it"
            ))),
            found => Err(de::Error::custom(format_args!(
                "the data is damaged: no format {found} exists"
            ))),
        }
    }
}
