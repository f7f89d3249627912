//! A game in real time: its clock, its recording, and changes of level.

use std::path::PathBuf;
use std::time::SystemTime;

use macroquad::DroppedFile;
use macroquad::input::get_dropped_files;
use macroquad::miniquad::date::now;
use octostep_controller::{FixedStep, Settings, View};
use octostep_level::Level;

use super::controls::{Controls, Pace};
use crate::cli::Loading;
use crate::files::printable;
use crate::game::Game;
use crate::recording::Recording;
use crate::spawn::{self, Start};
use crate::stage::Stage;

/// Seconds between looks at the level's files, between saves of the recording, and that good news stays up.
const WATCH_PERIOD: f64 = 0.4;
const SAVE_PERIOD: f64 = 10.0;
const NOTICE_TIME: f64 = 4.0;
const SLOW_MOTION: f32 = 0.15;

pub struct Playthrough {
    pub stage: Stage,
    pub game: Game,
    pub clock: FixedStep,
    /// Seconds that a tick takes, smoothed.
    pub tick_time: f64,
    /// A message, and when it expires.
    pub notice: Option<(String, f64)>,
    hz: f32,
    recording: Option<(PathBuf, Recording)>,
    saved_at: f64,
    watched_at: f64,
    stamps: Vec<Option<(SystemTime, u64)>>,
}

impl Playthrough {
    pub fn new(
        stage: Stage,
        settings: Settings,
        start: Start,
        hz: f32,
        record: Option<PathBuf>,
    ) -> anyhow::Result<Self> {
        if let Some(path) = record.as_ref().filter(|it| {
            it.is_dir() || !std::path::Path::new(".").join(it).with_file_name(".").is_dir()
        }) {
            anyhow::bail!(
                "{}: can't be written: it is a folder, or its folder doesn't exist",
                path.display()
            );
        }
        let game = Game::new(&stage, settings, start, hz)?;
        Ok(Self {
            recording: record.map(|path| (path, Recording::begin(&stage, &game, hz))),
            stamps: stamps(&stage),
            stage,
            game,
            clock: FixedStep::new(hz)?,
            tick_time: 0.0,
            notice: None,
            hz,
            saved_at: now(),
            watched_at: now(),
        })
    }

    pub fn advance(&mut self, frame_time: f32, controls: &mut Controls) {
        let ticks = match controls.pace {
            Pace::Real => self.clock.advance(frame_time),
            Pace::Slow => self.clock.advance(frame_time * SLOW_MOTION),
            Pace::Paused => 0,
            Pace::OneTick => 1,
        };
        (0..ticks).for_each(|_| self.tick(controls));
        if now() > self.saved_at + SAVE_PERIOD {
            let saved = self.save_recording();
            self.tell(saved.map(|()| None));
        }
    }

    pub fn tick(&mut self, controls: &mut Controls) {
        let (command, start) = (controls.take_command(&self.game), now());
        let ticked = self.game.tick(&command);
        self.tick_time += (now() - start - self.tick_time) * 0.05;
        controls.view.turn(self.game.player().mover.report().turn, 0.0);
        self.recording.iter_mut().for_each(|(_, recording)| recording.add(command.clone()));
        self.tell(ticked.map(|()| None));
    }

    pub fn save_recording(&mut self) -> anyhow::Result<()> {
        self.saved_at = now();
        self.recording.as_mut().map_or(Ok(()), |(path, recording)| recording.save(&self.game, path))
    }

    /// Takes up a level that has changed on disk or been dropped on the window, and says whether it did.
    pub fn take_new_level(&mut self, view: &mut View) -> bool {
        let result = match get_dropped_files().pop() {
            Some(DroppedFile { bytes: Some(bytes), .. }) if Recording::is_one(&bytes) => {
                let hash =
                    Recording::read(&bytes).and_then(|it| it.replay(&self.stage, |_| Ok(())));
                self.tell(hash.map(|hash| Some(format!("replayed to state_hash {hash}"))));
                return false;
            }
            Some(file) => dropped_stage(file).and_then(|stage| self.enter(stage, None)),
            None if self.has_changed_on_disk() => {
                let here = Start { feet: self.game.player().state.body.position, view: *view };
                Stage::load(self.stage.path.as_deref(), &self.stage.loading)
                    .and_then(|stage| self.enter(stage, Some(here)))
            }
            None => return false,
        };
        let has_loaded = result.is_ok();
        if has_loaded {
            *view = self.game.start.view;
        }
        let triangles = self.stage.level.triangles().count();
        self.tell(
            result.map(|()| Some(format!("loaded {}: {triangles} triangles", self.stage.name))),
        );
        has_loaded
    }

    /// A recording starts again, because it can have only one level.
    fn enter(&mut self, stage: Stage, place: Option<Start>) -> anyhow::Result<()> {
        let settings = (*self.game.player().settings).clone();
        let start = place.map_or_else(|| spawn::choose(&stage, &settings.body, None), Ok)?;
        *self = Self::new(
            stage,
            settings,
            start,
            self.hz,
            self.recording.as_ref().map(|(path, _)| path.clone()),
        )?;
        Ok(())
    }

    fn has_changed_on_disk(&mut self) -> bool {
        if now() < self.watched_at + WATCH_PERIOD {
            return false;
        }
        self.watched_at = now();
        std::mem::replace(&mut self.stamps, stamps(&self.stage)) != self.stamps
    }

    /// An error stays up until there is other news.
    fn tell(&mut self, news: anyhow::Result<Option<String>>) {
        let (text, expiry) = match news {
            Ok(None) => return,
            Ok(Some(text)) => (printable(&text), now() + NOTICE_TIME),
            Err(error) => (printable(&format!("error: {error:#}")), f64::INFINITY),
        };
        if self.notice.as_ref().is_none_or(|(shown, _)| *shown != text) {
            miniquad::info!("{}", text);
        }
        self.notice = Some((text, expiry));
    }
}

fn stamps(stage: &Stage) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |path: &PathBuf| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
    stage.level.sources.iter().map(stamp).collect()
}

fn dropped_stage(DroppedFile { path, bytes }: DroppedFile) -> anyhow::Result<Stage> {
    let (path, loading) = (path.unwrap_or_default(), Loading::default());
    match bytes.filter(|_| !path.is_file()) {
        Some(bytes) => {
            Stage::new(&path.display().to_string(), Level::from_bytes(&bytes)?, &loading)
        }
        None => Stage::load(Some(&path), &loading),
    }
}
