use std::fmt::{self, Display};
use std::io;
use std::path::PathBuf;

/// Why a level couldn't be loaded. It prints as `file: place: cause`, with control characters escaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct LoadError {
    /// The level's file, unless it came as bytes.
    pub file: Option<PathBuf>,
    /// Where in it, such as `line 7` or `mesh 2: accessor 5`. Empty if it is the whole file.
    pub place: String,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with a level.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The file, or one that it names, can't be read.
    #[error("can't be read: {0}")]
    Io(io::Error),
    /// It breaks its format's rules, in the way that the text says.
    #[error("{0}")]
    Malformed(String),
    /// It needs this, which the loader doesn't have.
    #[error("{0} isn't supported")]
    Unsupported(String),
    /// A position or a transform is NaN or infinite, or becomes so.
    #[error("a coordinate isn't a finite number")]
    NotFinite,
    /// It refers to something that isn't there.
    #[error("there is no {what} {index}: there are {count}")]
    BadIndex {
        /// The kind of thing, such as `vertex`.
        what: &'static str,
        /// As the file has it.
        index: i64,
        /// How many there are.
        count: usize,
    },
    /// It names a file that [`Outside::Refuse`](crate::Outside::Refuse) forbids.
    #[error("it is outside the level's folder, which is refused unless allowed")]
    OutsideFolder,
    /// It is larger than the [`Limits`](crate::Limits), or has more materials than there are tags.
    #[error("it is over the limit of {limit} {what}")]
    OverLimit {
        /// What is counted, such as `triangles`.
        what: &'static str,
        /// How many are allowed.
        limit: u64,
    },
    /// There is nothing in it to collide with.
    #[error("it has no triangles")]
    NoTriangles,
    /// [`LoadOptions::scale`](crate::LoadOptions::scale) can't be used.
    #[error("the scale is {0}, but must be a finite number above zero")]
    BadScale(f64),
}

impl Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|path| path.display().to_string());
        let parts = [file.unwrap_or_default(), self.place.clone(), self.cause.to_string()];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        parts.join(": ").chars().try_for_each(|letter| {
            if letter.is_control() {
                write!(formatter, "{}", letter.escape_default())
            } else {
                write!(formatter, "{letter}")
            }
        })
    }
}

impl From<Cause> for LoadError {
    fn from(cause: Cause) -> Self {
        Self { file: None, place: String::new(), cause }
    }
}
