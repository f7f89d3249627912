//! Play, saved so that it can be run again to the same bits.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use octostep_controller::{SIMULATION_VERSION, Settings, State};
use octostep_level::Format;
use serde::{Deserialize, Serialize};
use testbed::hash::Hash;

use crate::game::{Command, Game};
use crate::loading::{Loading, Up};
use crate::source::Source;
use crate::spawn::Start;
use crate::stage::Stage;

#[derive(Serialize, Deserialize)]
pub struct Recording {
    format: octostep_spatial::internal::Format<2>,
    simulation: u32,
    level: RecordedLevel,
    hz: f32,
    start: Start,
    settings: Settings,
    /// Each command, after the number of ticks that it holds for.
    commands: Vec<(u16, Command)>,
    /// Of everything that moves, after the last tick.
    state_hash: String,
}

#[derive(Serialize, Deserialize)]
struct RecordedLevel {
    /// `None` for the course.
    path: Option<PathBuf>,
    scale: Option<f64>,
    up: Option<Up>,
    hash: String,
}

impl Recording {
    /// Of a game that hasn't had a tick yet.
    pub fn begin(stage: &Stage, game: &Game, hz: f32) -> Self {
        let path = (!stage.source.is_built_in()).then(|| PathBuf::from(&stage.name));
        let hash = Hash::of_level(&stage.level).to_string();
        Self {
            format: octostep_spatial::internal::Format,
            simulation: SIMULATION_VERSION,
            level: RecordedLevel { path, scale: stage.loading.scale, up: stage.loading.up, hash },
            hz,
            start: game.start,
            settings: (*game.player().settings).clone(),
            commands: Vec::new(),
            state_hash: game.hash().to_string(),
        }
    }

    /// Whether these bytes are meant as a recording, whole or not, rather than as a level or inputs.
    pub fn is_one(bytes: &[u8]) -> bool {
        let is_gltf = || bytes.windows(7).any(|word| word == br#""asset""#);
        without_mark(bytes).trim_ascii_start().starts_with(b"{")
            && Format::of(bytes) != Some(Format::Map)
            && !is_gltf()
    }

    pub fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        serde_json::from_slice(without_mark(bytes)).context("it isn't a whole recording")
    }

    /// The level that it was made on.
    pub fn source(&self) -> Source {
        match &self.level.path {
            Some(path) => Source::File(path.clone()),
            None if self.simulation <= 1 => Source::Avenue,
            None => Source::Course,
        }
    }

    /// `given`, with the recorded scale and up axis where it has none.
    pub fn loading(&self, given: Loading) -> Loading {
        Loading { scale: given.scale.or(self.level.scale), up: given.up.or(self.level.up), ..given }
    }

    pub fn add(&mut self, command: Command) {
        match self.commands.last_mut() {
            Some((ticks, last)) if *last == command && *ticks < u16::MAX => *ticks += 1,
            _ => self.commands.push((1, command)),
        }
    }

    pub fn save(&mut self, game: &Game, path: &Path) -> anyhow::Result<()> {
        self.state_hash = game.hash().to_string();
        crate::files::save(path, &serde_json::to_vec(self)?)
    }

    /// Why it may not replay to the same bits on this stage, with the worst reason last.
    pub fn doubts(&self, stage: &Stage) -> Vec<String> {
        let mut doubts = Vec::new();
        if self.simulation != SIMULATION_VERSION {
            doubts.push(format!(
                "it was recorded with simulation version {}, and this is {SIMULATION_VERSION}",
                self.simulation
            ));
        }
        if self.level.hash != Hash::of_level(&stage.level).to_string() {
            doubts.push(format!(
                "it was recorded on another level, or another version of {}",
                stage.name
            ));
        }
        doubts.into_iter().map(|doubt| doubt + ", so it may not replay exactly").collect()
    }

    /// Gives `visit` the player at the start and after each tick, and returns the final hash.
    pub fn replay(
        &self,
        stage: &Stage,
        mut visit: impl FnMut(&State) -> anyhow::Result<()>,
    ) -> anyhow::Result<Hash> {
        let mut game = Game::new(stage, self.settings.clone(), self.start, self.hz)?;
        visit(&game.player().state)?;
        for command in self
            .commands
            .iter()
            .flat_map(|(ticks, command)| std::iter::repeat_n(command, usize::from(*ticks)))
        {
            game.tick(command)?;
            visit(&game.player().state)?;
        }
        let (hash, recorded) = (game.hash(), &self.state_hash);
        let is_explained = hash.to_string() == *recorded || !self.doubts(stage).is_empty();
        ensure!(
            is_explained,
            "it is damaged: it ends in the state {hash}, but was recorded to end in {recorded}"
        );
        Ok(hash)
    }
}

fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}
