//! The file formats, and how they are told apart.

use crate::UpAxis;

/// A file format for levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// glTF 2, as JSON or as GLB.
    Gltf,
    /// Wavefront OBJ.
    Obj,
    /// The `.map` of Quake, Quake II and TrenchBroom.
    Map,
}

impl Format {
    /// The format that a file's first bytes show. `None` for OBJ, which has no signature, and for all else.
    #[must_use]
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let start = without_bom(bytes).trim_ascii_start();
        if opens_like_a_map(bytes) {
            Some(Self::Map)
        } else {
            (start.starts_with(b"glTF") || start.starts_with(b"{")).then_some(Self::Gltf)
        }
    }

    /// Metres for each of its units, by convention.
    #[must_use]
    pub const fn scale(self) -> f64 {
        match self {
            Self::Gltf | Self::Obj => 1.0,
            Self::Map => 1.0 / 32.0,
        }
    }

    /// Its up axis, by convention.
    #[must_use]
    pub const fn up(self) -> UpAxis {
        match self {
            Self::Gltf | Self::Obj => UpAxis::Y,
            Self::Map => UpAxis::Z,
        }
    }
}

/// Without the byte-order mark that some editors put before UTF-8.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Both JSON and a map may open with a brace and a quoted key. In JSON a colon follows, and in a map a value.
fn opens_like_a_map(bytes: &[u8]) -> bool {
    // Leaving out all but ASCII drops a byte-order mark, and the zeros of UTF-16.
    let mut letters = bytes.iter().copied().filter(|letter| (1..128).contains(letter));
    let mut next_token = || loop {
        match letters.find(|letter| !letter.is_ascii_whitespace())? {
            b'/' | b';' => _ = letters.find(|letter| b"\r\n".contains(letter)),
            b'"' => return letters.find(|&letter| letter == b'"'),
            other => return Some(other),
        }
    };
    next_token() == Some(b'{')
        && matches!(
            (next_token(), next_token()),
            (Some(b'"'), Some(b'"')) | (Some(b'{'), Some(b'('))
        )
}
