//! Notices when a level's files change.

use std::path::PathBuf;
use std::time::SystemTime;

use macroquad::miniquad::date::now;

/// Seconds between looks.
const PERIOD: f64 = 0.4;

/// When a file was changed and how long it is, if it is there.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watch {
    files: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    looked_at: f64,
}

impl Watch {
    pub fn new(files: &[PathBuf]) -> Self {
        Self { files: files.to_vec(), stamps: stamps(files), looked_at: now() }
    }

    /// Says so once for each change.
    pub fn has_changed(&mut self) -> bool {
        if now() < self.looked_at + PERIOD {
            return false;
        }
        self.looked_at = now();
        std::mem::replace(&mut self.stamps, stamps(&self.files)) != self.stamps
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |path: &PathBuf| {
        let file = path.metadata().ok()?;
        Some((file.modified().ok()?, file.len()))
    };
    files.iter().map(stamp).collect()
}
