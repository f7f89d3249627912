//! A game on one level, in real time: its clock and its recording.

use std::path::PathBuf;

use glam::Vec3;
use macroquad::miniquad::date::now;
use octostep_controller::{FixedStep, Mantle, Settings, View};
use octostep_spatial::{Octree, OctreeOptions};

use super::controls::Controls;
use super::preferences::Pace;
use crate::files;
use crate::game::Game;
use crate::recording::Recording;
use crate::spawn::Start;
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
    /// The settings from before any slider was moved.
    pub first_settings: Settings,
    hz: f32,
    recording: Option<(PathBuf, Recording)>,
    saved_at: f64,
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
        let game = Game::new(&stage, settings.clone(), start, hz)?;
        Ok(Self {
            recording: record.map(|path| (path, Recording::begin(&stage, &game, hz))),
            stage,
            game,
            clock: FixedStep::new(hz)?,
            tick_time: 0.0,
            first_settings: settings,
            hz,
            saved_at: now(),
        })
    }

    pub fn advance(
        &mut self,
        frame_time: f32,
        pace: Pace,
        controls: &mut Controls,
    ) -> anyhow::Result<()> {
        let ticks = match pace {
            Pace::Real => self.clock.advance(frame_time),
            Pace::Slow => self.clock.advance(frame_time * SLOW_MOTION),
            Pace::Paused => 0,
            Pace::OneTick => 1,
        };
        let ticked = (0..ticks).try_for_each(|_| self.tick(controls));
        if now() > self.saved_at + SAVE_PERIOD {
            self.save_recording()?;
        }
        ticked
    }

    fn tick(&mut self, controls: &mut Controls) -> anyhow::Result<()> {
        let command = controls.take_command(&self.game.player().state);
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
        ticked
    }

    pub fn save_recording(&mut self) -> anyhow::Result<()> {
        self.saved_at = now();
        self.recording.as_mut().map_or(Ok(()), |(path, recording)| recording.save(&self.game, path))
    }

    /// The player's settings, as they will be on `stage`.
    pub fn settings_on(&self, stage: &Stage) -> Settings {
        carried_over(&self.game.player().settings, &self.stage, stage)
    }

    /// A recording starts again, because it can have only one level.
    pub fn move_to(&mut self, stage: Stage, start: Start) -> anyhow::Result<()> {
        let settings = self.settings_on(&stage);
        let first_settings = carried_over(&self.first_settings, &self.stage, &stage);
        let record = self.recording.as_ref().map(|(path, _)| path.clone());
        *self = Self { first_settings, ..Self::new(stage, settings, start, self.hz, record)? };
        Ok(())
    }

    pub fn rebuild_octrees(&mut self, options: &OctreeOptions) -> anyhow::Result<()> {
        let scene = &mut self.game.scene;
        for placed in scene.iter().cloned().collect::<Vec<_>>() {
            let old = placed.collider();
            let Some(octree) = old.octree() else { continue };
            let mut faces: Vec<_> = octree.triangles().collect();
            faces.sort_unstable_by_key(|(face, _)| face.index);
            let (tags, triangles): (Vec<_>, Vec<_>) =
                faces.into_iter().map(|(face, triangle)| (face.tag, triangle)).unzip();
            let rebuilt = Octree::with_options(&triangles, &tags, options)?;
            scene.replace(placed.id(), old.clone().with_octree(rebuilt))?;
        }
        Ok(())
    }
}

fn carried_over(settings: &Settings, from: &Stage, to: &Stage) -> Settings {
    let mut settings = settings.clone();
    let [old, new] = [from, to].map(|stage| stage.suited(Settings::default()).body);
    // A step that the player has set stays.
    if settings.body.step_height == old.step_height && old.step_height != new.step_height {
        (settings.body.step_height, settings.body.snap_distance) =
            (new.step_height, new.snap_distance);
    }
    // The course has a station for it.
    if to.source.is_built_in() {
        settings.motor.mantle.get_or_insert_with(Mantle::default);
    }
    settings
}
