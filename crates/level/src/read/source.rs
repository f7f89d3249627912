//! The bytes that a level may read, and how many.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::budget::Budget;
use super::context::Result;
use crate::{Cause, LoadOptions, Outside};

/// Where the files that a level names come from.
pub enum Origin<'a> {
    Folder(&'a Path, Outside),
    Caller(&'a dyn Fn(&str) -> io::Result<Vec<u8>>),
}

pub struct Source<'a> {
    pub origin: Origin<'a>,
    pub bytes: Budget,
    pub files: RefCell<Vec<PathBuf>>,
}

impl<'a> Source<'a> {
    pub fn new(origin: Origin<'a>, options: &LoadOptions) -> Self {
        Self {
            origin,
            bytes: Budget::new("bytes", options.limits.bytes),
            files: RefCell::default(),
        }
    }

    /// The file that the level calls `name`.
    #[cfg_attr(
        not(any(feature = "gltf", feature = "obj")),
        expect(dead_code, reason = "a map names no files")
    )]
    pub fn fetch(&self, name: &str) -> Result<Vec<u8>> {
        match self.origin {
            Origin::Caller(fetch) => {
                let bytes = fetch(name).map_err(Cause::Io)?;
                self.bytes.spend(bytes.len() as u64).map(|()| bytes)
            }
            Origin::Folder(folder, outside) => {
                let relative = PathBuf::from(name.replace('\\', "/"));
                // On Windows two slashes would name another machine.
                if relative.to_string_lossy().starts_with("//") {
                    return Err(Cause::Unsupported("a file on a network".into()).into());
                }
                let path = folder.join(&relative);
                if outside == Outside::Refuse
                    && !stays_inside(folder, &relative).map_err(Cause::Io)?
                {
                    return Err(Cause::OutsideFolder.into());
                }
                self.read(&path)
            }
        }
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        // Asked before opening, because opening a pipe would wait for ever.
        let metadata = fs::metadata(path).map_err(Cause::Io)?;
        if !metadata.is_file() {
            return Err(Cause::Io(io::Error::other("it isn't a file")).into());
        }
        self.bytes.spend(metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let read =
            File::open(path).and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes));
        read.map_err(Cause::Io)?;
        self.files.borrow_mut().push(path.to_owned());
        Ok(bytes)
    }
}

fn stays_inside(folder: &Path, relative: &Path) -> io::Result<bool> {
    let depth = relative.components().try_fold(0_usize, |depth, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    let real = |path: &Path| Path::new(".").join(path).canonicalize();
    Ok(depth.is_some() && real(&folder.join(relative))?.starts_with(real(folder)?))
}
