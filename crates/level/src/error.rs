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
#[allow(missing_docs, reason = "the messages say it")]
pub enum Cause {
    #[error("can't be read: {0}")]
    Io(io::Error),
    #[error("{0}")]
    Malformed(String),
    #[error("{0} isn't supported")]
    Unsupported(String),
    #[error("a coordinate isn't a finite number")]
    NotFinite,
    #[error("there is no {what} {index}: there are {count}")]
    BadIndex { what: &'static str, index: i64, count: usize },
    #[error("it is outside the level's folder, which is refused unless allowed")]
    OutsideFolder,
    #[error("it is over the limit of {limit} {what}")]
    OverLimit { what: &'static str, limit: u64 },
    #[error("it has no triangles")]
    NoTriangles,
    #[error("the scale is {0}, but must be a finite number above zero")]
    BadScale(f64),
}

impl Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|path| path.display().to_string());
        let parts = [file.unwrap_or_default(), self.place.clone(), self.cause.to_string()];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        parts.join(": ").chars().try_for_each(|letter| match letter.is_control() {
            true => write!(formatter, "{}", letter.escape_default()),
            false => write!(formatter, "{letter}"),
        })
    }
}

impl From<Cause> for LoadError {
    fn from(cause: Cause) -> Self {
        Self { file: None, place: String::new(), cause }
    }
}

pub type Result<T> = std::result::Result<T, LoadError>;

pub fn malformed(why: impl Display) -> LoadError {
    Cause::Malformed(why.to_string()).into()
}

/// Adds to an error's place, on its way out.
pub trait Within<T> {
    fn within(self, place: impl Display) -> Result<T>;
}

impl<T, E: Into<LoadError>> Within<T> for std::result::Result<T, E> {
    fn within(self, place: impl Display) -> Result<T> {
        self.map_err(|error| {
            let error: LoadError = error.into();
            let separator = if error.place.is_empty() { "" } else { ": " };
            LoadError { place: format!("{place}{separator}{}", error.place), ..error }
        })
    }
}
