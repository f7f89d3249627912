//! What the commands write, and how.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};

/// Replaces a file whole or not at all.
pub fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return std::fs::write(path, bytes);
        }
        // Made as any other file is: a temporary one would be private to its owner.
        let create = |draft: &Path| File::create_new(draft);
        let mut draft = tempfile::Builder::new().make_in(folder_of(path), create)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write()
        .map_err(|error| std::io::Error::from(error.kind()))
        .with_context(|| format!("{}: can't be written", path.display()))
}

/// Fails now if a later [`save`] is bound to.
pub fn check_place(path: &Path) -> anyhow::Result<()> {
    ensure!(
        !path.is_dir() && folder_of(path).is_dir(),
        "{}: can't be written: it is a folder, or its folder doesn't exist",
        path.display()
    );
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `pixels` are red, green and blue, from the top left.
pub fn save_png(path: &Path, width: usize, pixels: &[[u8; 3]]) -> anyhow::Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    save(path, &bytes)
}

/// With control characters escaped, so that a name from a file can't command the terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(
            |letter| {
                if letter.is_control() {
                    letter.escape_default().to_string()
                } else {
                    letter.into()
                }
            },
        )
        .collect()
}

pub fn warn(warning: impl std::fmt::Display) {
    eprintln!("warning: {}", printable(&warning.to_string()));
}

/// A mistake in the options, which exits with 2.
pub fn usage(message: &str) -> clap::Error {
    clap::Error::raw(clap::error::ErrorKind::ValueValidation, format!("{message}\n"))
}
