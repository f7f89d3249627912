//! Where a level comes from, so that it can be read again.

use std::io;
use std::path::PathBuf;
use std::rc::Rc;

use octostep_level::Level;

use crate::files::usage;
use crate::loading::{Loading, Up};

/// A file that a browser has handed over.
pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone)]
pub enum Source {
    Course,
    /// The course as recordings in format 1 know it.
    Avenue,
    File(PathBuf),
    /// A level, and the files that came with it.
    Uploads(Rc<Upload>, Rc<[Upload]>),
}

impl Source {
    pub fn is_built_in(&self) -> bool {
        matches!(self, Self::Course | Self::Avenue)
    }

    pub fn name(&self) -> String {
        match self {
            Self::Course | Self::Avenue => "the course".into(),
            Self::File(path) => path.display().to_string(),
            Self::Uploads(level, _) => level.name.clone(),
        }
    }

    pub fn read(&self, loading: &Loading) -> anyhow::Result<Level> {
        let is_changed =
            loading.scale.is_some_and(|scale| scale != 1.0) || loading.up == Some(Up::Z);
        Ok(match self {
            _ if self.is_built_in() && is_changed => {
                return Err(usage("--scale and --up need a LEVEL").into());
            }
            Self::Course => testbed::course::course(),
            Self::Avenue => testbed::course::avenue(),
            Self::File(path) => Level::load_with(path, &loading.options())?,
            Self::Uploads(level, others) => {
                let fetch = |path: &str| find(others, path);
                Level::from_named_bytes(&level.name, &level.bytes, &loading.options(), fetch)?
            }
        })
    }
}

/// A browser gives names without folders, and a level made on Windows may have them in another case.
fn find(uploads: &[Upload], path: &str) -> io::Result<Vec<u8>> {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let exact = uploads.iter().find(|upload| upload.name == name);
    let upload =
        exact.or_else(|| uploads.iter().find(|it| it.name.to_lowercase() == name.to_lowercase()));
    let missing = || io::Error::other("it wasn't among the files; open it together with the level");
    upload.map(|upload| upload.bytes.clone()).ok_or_else(missing)
}
