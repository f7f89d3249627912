//! Reads levels, and tells the formats apart.

mod budget;
mod context;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "map")]
mod map;
#[cfg(feature = "obj")]
mod obj;
mod source;
#[cfg(any(feature = "obj", feature = "map"))]
mod tags;
#[cfg(any(feature = "obj", feature = "map"))]
mod text;

use std::io;
use std::path::Path;

use crate::format::without_bom;
use crate::glam::{DMat3, DVec3};
use crate::{Cause, Format, Level, LoadError, LoadOptions, UpAxis};
use context::malformed;
use source::{Origin, Source};

/// Loading. It fails if the level is damaged, unsupported, over a limit or has no triangles.
impl Level {
    /// Reads a glTF, GLB, OBJ or `.map` file, with its [format's](Format) usual unit and up axis.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_with(path, &LoadOptions::default())
    }

    /// Reads a glTF, GLB, OBJ or `.map` file, in any unit and with either up.
    pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let source =
            Source::new(Origin::Folder(path.parent().unwrap_or(path), options.outside), options);
        let level = source.read(path).and_then(|bytes| read(&bytes, path, &source, options));
        level.map_err(|error| LoadError { file: Some(path.to_owned()), ..error })
    }

    /// Reads a level that is all in `bytes`, with its [format's](Format) usual unit and up axis.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let none = |_: &str| Err(io::Error::other("the level came as bytes, with no other files"));
        Self::from_bytes_with(bytes, &LoadOptions::default(), none)
    }

    /// Reads a level from `bytes`, and asks `fetch` for each file that it names.
    pub fn from_bytes_with(
        bytes: &[u8],
        options: &LoadOptions,
        fetch: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, LoadError> {
        Self::from_named_bytes("", bytes, options, fetch)
            .map_err(|error| LoadError { file: None, ..error })
    }

    /// As [`Self::from_bytes_with`], for a file whose name is known, such as an upload. Errors name
    /// it, and a damaged one is reported as what its extension says that it is.
    pub fn from_named_bytes(
        name: impl AsRef<Path>,
        bytes: &[u8],
        options: &LoadOptions,
        fetch: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, LoadError> {
        let name = name.as_ref();
        let source = Source::new(Origin::Caller(&fetch), options);
        let spent = source.bytes.spend(bytes.len() as u64);
        let level = spent.and_then(|()| read(bytes, name, &source, options));
        level.map_err(|error| LoadError { file: Some(name.to_owned()), ..error })
    }
}

fn read(
    bytes: &[u8],
    name: &Path,
    source: &Source,
    options: &LoadOptions,
) -> Result<Level, LoadError> {
    if !(options.scale > 0.0 && options.scale.is_finite()) {
        return Err(Cause::BadScale(options.scale).into());
    }
    let extension = name.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    let format = format_of(bytes, extension.as_deref())?;
    let options = &options.with_scale(options.scale_for(format)).with_up(options.up_for(format));
    let mut level = match format {
        #[cfg(feature = "gltf")]
        Format::Gltf => gltf::read(bytes, source, options),
        #[cfg(feature = "obj")]
        Format::Obj => obj::read(bytes, source, options),
        #[cfg(feature = "map")]
        Format::Map => map::read(bytes, options),
        #[cfg(not(all(feature = "gltf", feature = "obj", feature = "map")))]
        other => {
            let feature = format!("{other:?}").to_lowercase();
            Err(Cause::Unsupported(format!("without the feature `{feature}`, this format")).into())
        }
    }?;
    if level.triangles().next().is_none() {
        return Err(Cause::NoTriangles.into());
    }
    level.sources = source.files.take();
    level.format = Some(format);
    level.warnings.extend(level.check_marks());
    Ok(level)
}

/// What the bytes show comes before what the file is called.
fn format_of(bytes: &[u8], extension: Option<&str>) -> Result<Format, LoadError> {
    let start = without_bom(bytes).trim_ascii_start();
    match (Format::of(bytes), extension) {
        _ if start.is_empty() => Err(malformed("it is empty")),
        _ if start.starts_with(b"version https://git-lfs") => {
            Err(malformed("it is a Git LFS pointer, not the level: run `git lfs pull`"))
        }
        // JSON with a colon missing looks like a map, and a map with a quote missing like JSON.
        (Some(Format::Map), Some("gltf" | "glb")) => Ok(Format::Gltf),
        (_, Some("map")) if !start.starts_with(b"glTF") => Ok(Format::Map),
        (Some(format), _) => Ok(format),
        (None, Some("gltf" | "glb")) => {
            Err(malformed("it starts with neither a GLB header nor UTF-8 JSON"))
        }
        (None, Some("obj") | None) => Ok(Format::Obj),
        (None, Some(other)) => {
            Err(Cause::Unsupported(format!("only glTF, GLB, OBJ and .map are read; .{other}"))
                .into())
        }
    }
}

impl LoadOptions {
    /// Turns the file's axes and unit into the level's.
    fn file_to_world(&self) -> DMat3 {
        self.up_rotation() * self.scale
    }

    /// Turns the file's axes into the level's.
    fn up_rotation(&self) -> DMat3 {
        match self.up {
            UpAxis::Y => DMat3::IDENTITY,
            UpAxis::Z => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
        }
    }
}
