//! A game in real time: its clock, its recording, and changes of level.

use std::path::PathBuf;

use glam::Vec3;
use macroquad::DroppedFile;
use macroquad::input::get_dropped_files;
use macroquad::miniquad::date::now;
use octostep_controller::{FixedStep, Settings, View};
use octostep_level::Level;

use super::controls::{Controls, Pace};
use super::notice::Notice;
use super::watch::Watch;
use crate::advice::advice;
use crate::cli::Loading;
use crate::files;
use crate::game::Game;
use crate::recording::Recording;
use crate::spawn::{self, Start};
use crate::stage::Stage;

/// Seconds between saves of the recording.
const SAVE_PERIOD: f64 = 10.0;
const SLOW_MOTION: f32 = 0.15;

pub struct Playthrough {
    pub stage: Stage,
    pub game: Game,
    pub clock: FixedStep,
    /// Seconds that a tick takes, smoothed.
    pub tick_time: f64,
    pub notice: Notice,
    /// Options that the level seems to need.
    pub advice: Vec<String>,
    hz: f32,
    recording: Option<(PathBuf, Recording)>,
    saved_at: f64,
    watch: Watch,
}

impl Playthrough {
    pub fn new(
        stage: Stage,
        settings: Settings,
        start: Start,
        hz: f32,
        record: Option<PathBuf>,
    ) -> anyhow::Result<Self> {
        if let Some(path) = &record {
            files::check_place(path)?;
        }
        let game = Game::new(&stage, settings, start, hz)?;
        // The course is known to be right, and measuring it would hold up the first frame.
        let advice = if stage.level.format.is_some() { advice(&stage) } else { Vec::new() };
        advice.iter().for_each(files::warn);
        Ok(Self {
            recording: record.map(|path| (path, Recording::begin(&stage, &game, hz))),
            watch: Watch::new(&stage.level.sources),
            stage,
            game,
            clock: FixedStep::new(hz)?,
            tick_time: 0.0,
            notice: Notice::None,
            advice,
            hz,
            saved_at: now(),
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
            self.notice.tell_if_failed(saved);
        }
    }

    pub fn tick(&mut self, controls: &mut Controls) {
        let command = controls.take_command(&self.game);
        let start = now();
        let ticked = self.game.tick(&command);
        self.tick_time += (now() - start - self.tick_time) * 0.05;
        controls.view.turn(self.game.player().mover.report().turn, 0.0);
        if let Some(facing) = self.game.turned_to {
            controls.view = View::along(facing, Vec3::Y);
        }
        if let Some((_, recording)) = &mut self.recording {
            recording.add(command);
        }
        self.notice.tell_if_failed(ticked);
    }

    pub fn save_recording(&mut self) -> anyhow::Result<()> {
        self.saved_at = now();
        self.recording.as_mut().map_or(Ok(()), |(path, recording)| recording.save(&self.game, path))
    }

    /// Takes up a level that has changed on disk or been dropped on the window, and says whether it did.
    pub fn take_new_level(&mut self, view: &mut View) -> bool {
        let result = match get_dropped_files().pop() {
            Some(DroppedFile { bytes: Some(bytes), .. }) if Recording::is_one(&bytes) => {
                let hash = Recording::read(&bytes)
                    .and_then(|recording| recording.replay(&self.stage, |_| Ok(())));
                self.notice.tell(hash.map(|hash| format!("replayed to state_hash {hash}")));
                return false;
            }
            Some(file) => dropped_stage(file).and_then(|stage| self.enter(stage, None)),
            None if self.watch.has_changed() => {
                let feet = self.game.player().state.body.position;
                let here = Start { feet, view: *view, home: Some(self.game.start.home()) };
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
        self.notice
            .tell(result.map(|()| format!("loaded {}: {triangles} triangles", self.stage.name)));
        has_loaded
    }

    /// A recording starts again, because it can have only one level.
    fn enter(&mut self, stage: Stage, place: Option<Start>) -> anyhow::Result<()> {
        let mut settings = (*self.game.player().settings).clone();
        let [old, new] = [&self.stage, &stage].map(|stage| stage.suited(Settings::default()).body);
        // A step that the player has set stays.
        if settings.body.step_height == old.step_height && old.step_height != new.step_height {
            (settings.body.step_height, settings.body.snap_distance) =
                (new.step_height, new.snap_distance);
        }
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
}

fn dropped_stage(DroppedFile { path, bytes }: DroppedFile) -> anyhow::Result<Stage> {
    let path = path.unwrap_or_default();
    let loading = Loading::default();
    match bytes.filter(|_| !path.is_file()) {
        Some(bytes) => {
            Stage::new(&path.display().to_string(), Level::from_bytes(&bytes)?, &loading)
        }
        None => Stage::load(Some(&path), &loading),
    }
}
