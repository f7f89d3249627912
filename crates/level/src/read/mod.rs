//! Reads levels, and tells the formats apart.

mod budget;
mod context;
#[cfg(feature = "gltf")]
mod gltf;
#[cfg(feature = "obj")]
mod obj;
mod source;

use std::io;
use std::path::Path;

use crate::glam::{DMat3, DVec3};
use crate::{Cause, Class, Level, LoadError, LoadOptions, UpAxis, Warning};
use context::malformed;
#[cfg(feature = "gltf")]
use gltf::read as read_gltf;
#[cfg(feature = "obj")]
use obj::read as read_obj;
use source::{Origin, Source};

const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

/// Loading. It fails if the level is damaged, unsupported, over a limit or has no triangles.
impl Level {
    /// Reads a glTF, GLB or OBJ file, in metres with Y up.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::load_with(path, &LoadOptions::default())
    }

    /// Reads a glTF, GLB or OBJ file, in any unit and with either up.
    pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self, LoadError> {
        let path = path.as_ref();
        let source =
            Source::new(Origin::Folder(path.parent().unwrap_or(path), options.outside), options);
        let extension =
            path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
        let level = source
            .read(path)
            .and_then(|bytes| read(&bytes, extension.as_deref(), &source, options));
        level.map_err(|error| LoadError { file: Some(path.to_owned()), ..error })
    }

    /// Reads a level that is all in `bytes`, in metres with Y up.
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
        let source = Source::new(Origin::Caller(&fetch), options);
        source.bytes.spend(bytes.len() as u64)?;
        read(bytes, None, &source, options)
    }
}

fn read(
    bytes: &[u8],
    extension: Option<&str>,
    source: &Source,
    options: &LoadOptions,
) -> Result<Level, LoadError> {
    if !(options.scale > 0.0 && options.scale.is_finite()) {
        return Err(Cause::BadScale(options.scale).into());
    }
    let start = bytes.strip_prefix(UTF8_BOM).unwrap_or(bytes).trim_ascii_start();
    let looks_like_gltf = start.starts_with(b"glTF") || start.starts_with(b"{");
    let mut level = match extension {
        _ if start.is_empty() => Err(malformed("it is empty")),
        _ if start.starts_with(b"version https://git-lfs") => {
            Err(malformed("it is a Git LFS pointer, not the level: run `git lfs pull`"))
        }
        _ if looks_like_gltf => read_gltf(bytes, source, options),
        Some("gltf" | "glb") => {
            Err(malformed("it starts with neither a GLB header nor UTF-8 JSON"))
        }
        Some("obj") | None => read_obj(bytes, source, options),
        Some(other) => {
            Err(Cause::Unsupported(format!("only glTF, GLB and OBJ are read; .{other}")).into())
        }
    }?;
    if level.triangles().next().is_none() {
        return Err(Cause::NoTriangles.into());
    }
    level.sources = source.files.take();
    level.warnings.extend(misread_properties(&level));
    Ok(level)
}

fn misread_properties(level: &Level) -> Vec<Warning> {
    let mut warnings = Vec::new();
    for node in &level.nodes {
        for (name, value) in &node.properties {
            if Class::default().mark_by_property(name, value).is_none() {
                warnings
                    .push(Warning::BadProperty { node: node.name.clone(), property: name.clone() });
            }
        }
    }
    warnings
}

impl LoadOptions {
    /// Turns the file's axes into the level's.
    fn up_rotation(&self) -> DMat3 {
        match self.up {
            UpAxis::Y => DMat3::IDENTITY,
            UpAxis::Z => DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
        }
    }
}

#[cfg(not(feature = "gltf"))]
fn read_gltf(_: &[u8], _: &Source, _: &LoadOptions) -> Result<Level, LoadError> {
    Err(Cause::Unsupported("without the feature `gltf`, glTF".into()).into())
}

#[cfg(not(feature = "obj"))]
fn read_obj(_: &[u8], _: &Source, _: &LoadOptions) -> Result<Level, LoadError> {
    Err(Cause::Unsupported("without the feature `obj`, OBJ".into()).into())
}
