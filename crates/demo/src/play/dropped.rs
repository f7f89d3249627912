//! Sorts the files of one drop into a level, its companions and a recording.

use std::path::Path;

use anyhow::{Context, bail};
use macroquad::DroppedFile;
use octostep_level::Format;

use crate::recording::Recording;
use crate::source::{Source, Upload};

pub struct Dropped {
    pub level: Option<Source>,
    /// With its file's name.
    pub recording: Option<(String, Recording)>,
}

impl Dropped {
    pub fn sort(files: Vec<DroppedFile>) -> anyhow::Result<Self> {
        let is_on_disk = files.iter().all(|file| file.path.as_deref().is_some_and(Path::is_file));
        let is_alone = files.len() == 1;
        let (mut levels, mut recordings, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for DroppedFile { path, bytes } in files {
            let name = path.unwrap_or_default().display().to_string();
            let upload = Upload { name, bytes: bytes.unwrap_or_default() };
            let extension = Path::new(&upload.name).extension().map(|it| it.to_ascii_lowercase());
            // Among several files only the extension counts: a buffer may start with any bytes.
            match extension.as_ref().and_then(|extension| extension.to_str()) {
                Some("gltf" | "glb" | "obj" | "map") => levels.push(upload),
                Some(extension) if !is_alone && extension != "json" => others.push(upload),
                _ if Recording::is_one(&upload.bytes) => recordings.push(upload),
                _ if Format::of(&upload.bytes).is_some() => levels.push(upload),
                None if is_alone => levels.push(upload),
                _ => others.push(upload),
            }
        }
        for (kind, found) in [("levels", &levels), ("recordings", &recordings)] {
            if let [first, second, ..] = &found[..] {
                bail!("{} and {} are both {kind}: open one at a time", first.name, second.name);
            }
        }
        if let ([], [], [first, ..]) = (&levels[..], &recordings[..], &others[..]) {
            bail!(
                "{} isn't a level: open a glTF, GLB, OBJ or .map file, together with any files that it names",
                first.name
            );
        }
        let read = |Upload { name, bytes }| {
            Recording::read(&bytes).context(name.clone()).map(|recording| (name, recording))
        };
        let source = |level: Upload| {
            if is_on_disk {
                Source::File(level.name.into())
            } else {
                Source::Uploads(level.into(), others.into())
            }
        };
        Ok(Self {
            level: levels.pop().map(source),
            recording: recordings.pop().map(read).transpose()?,
        })
    }
}
