//! Numbered formats for stored data, and reading the older ones.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The first field of stored data. It is written as `VERSION`, and refuses any that is newer.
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
            0 => Err(de::Error::custom("the data is damaged: no format 0 exists")),
            found if found > VERSION => Err(de::Error::custom(format_args!(
                "format {found} is newer than this Octostep, which reads format {VERSION}: upgrade it"
            ))),
            _ => Ok(Self),
        }
    }
}

/// A type that has gained fields since format 1.
///
/// Where fields are stored by name, as in JSON, the new ones only need defaults. Where they are
/// stored by position, as in postcard, the format number decides what to read next.
pub trait Migrate: Sized {
    /// The name of the struct.
    const NAME: &str;
    /// The names of its fields in the current format, with `format` first.
    const FIELDS: &[&str];

    /// Reads the current format, or any format by name.
    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;

    /// Reads the fields that follow the number in format 1, by position.
    fn read_format_1<'de, D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error>;

    /// Reads any format.
    fn migrate<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(Self::NAME, Self::FIELDS, AnyFormat(PhantomData))
    }
}

struct AnyFormat<T>(PhantomData<T>);

impl<'de, T: Migrate> Visitor<'de> for AnyFormat<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "struct {}", T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::read(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<T, A::Error> {
        match rest.next_element::<u16>()? {
            Some(1) => T::read_format_1(SeqAccessDeserializer::new(rest)),
            format => T::read(SeqAccessDeserializer::new(Reread { format, rest })),
        }
    }
}

/// A sequence whose first element has been taken out to be looked at, and is given again.
struct Reread<A> {
    format: Option<u16>,
    rest: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Reread<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        match self.format.take() {
            Some(format) => seed.deserialize(format.into_deserializer()).map(Some),
            None => self.rest.next_element_seed(seed),
        }
    }
}
