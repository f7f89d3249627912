//! All that the window shows, and the changes of level. It needs no display, so tests can drive it.

use anyhow::Context;
use macroquad::DroppedFile;
use octostep_spatial::OctreeOptions;

use super::controls::Controls;
use super::dropped::Dropped;
use super::notice::{Notice, Tone};
use super::playthrough::Playthrough;
use super::preferences::{Pace, Preferences};
use super::remarks::Remarks;
use super::watch::Watch;
use crate::loading::Loading;
use crate::recording::Recording;
use crate::source::Source;
use crate::spawn::{self, Start};
use crate::stage::Stage;

pub struct App {
    pub play: Playthrough,
    pub controls: Controls,
    pub preferences: Preferences,
    pub notice: Notice,
    pub remarks: Option<Remarks>,
    /// Set on each change of level, and cleared by what draws it.
    pub has_new_level: bool,
    watch: Watch,
}

impl App {
    pub fn new(play: Playthrough, remarks: Option<Remarks>, preferences: Preferences) -> Self {
        Self {
            controls: Controls { view: play.game.start.view, ..Controls::default() },
            watch: Watch::new(&play.stage.level.sources),
            play,
            preferences,
            notice: Notice::default(),
            remarks,
            has_new_level: true,
        }
    }

    /// Once a frame.
    pub fn advance(&mut self, frame_time: f32) {
        if self.watch.has_changed() {
            let reloaded = self.reload();
            self.notice.tell_if_failed(reloaded);
        }
        let advanced = self.play.advance(frame_time, self.preferences.pace, &mut self.controls);
        self.notice.tell_if_failed(advanced);
        if self.preferences.pace == Pace::OneTick {
            self.preferences.pace = Pace::Paused;
        }
    }

    /// If it fails, the level in play stays and the notice says why.
    pub fn open(&mut self, source: Source, loading: Loading) {
        let opened = self.enter(source, loading, None);
        self.notice.tell_if_failed(opened);
    }

    /// Puts them away, and takes any advice among them.
    pub fn accept_remarks(&mut self) {
        if let Some((source, loading)) = self.remarks.take().and_then(|it| it.remedied()) {
            self.open(source, loading);
        }
    }

    pub fn take_drop(&mut self, files: Vec<DroppedFile>) {
        let taken = Dropped::sort(files).and_then(|Dropped { level, recording }| {
            if let Some(source) = level {
                let usual = Loading::default();
                let loading = recording.as_ref().map_or(usual, |(_, it)| it.loading(usual));
                self.enter(source, loading, None)?;
            }
            let Some((name, recording)) = recording else { return Ok(()) };
            self.replay(&name, &recording).context(name)
        });
        self.notice.tell_if_failed(taken);
    }

    fn reload(&mut self) -> anyhow::Result<()> {
        let Playthrough { stage, game, .. } = &self.play;
        let feet = game.player().state.body.position;
        let here = Start { feet, view: self.controls.view, home: Some(game.start.home()) };
        self.enter(stage.source.clone(), stage.loading, Some(here))
    }

    fn enter(
        &mut self,
        source: Source,
        loading: Loading,
        place: Option<Start>,
    ) -> anyhow::Result<()> {
        let stage = Stage::new(source, loading)?;
        let name = stage.name.clone();
        self.remarks = Remarks::on(&stage);
        let start =
            place.or_else(|| spawn::find(&stage, &self.play.settings_on(&stage).body, None));
        let start = start.with_context(|| format!("{name}: there is no place to stand"))?;
        self.play.move_to(stage, start).context(name.clone())?;
        let level = &self.play.stage.level;
        (self.controls.view, self.has_new_level) = (start.view, true);
        self.watch = Watch::new(&level.sources);
        self.notice
            .tell(Tone::News, &format!("loaded {name}: {} triangles", level.triangles().count()));
        if self.preferences.octree != OctreeOptions::default() {
            self.play.rebuild_octrees(&self.preferences.octree)?;
        }
        Ok(())
    }

    /// On the level in play, or on the course that it knew if both are the course.
    fn replay(&mut self, name: &str, recording: &Recording) -> anyhow::Result<()> {
        let is_of_the_course =
            self.play.stage.source.is_built_in() && recording.source().is_built_in();
        let course = is_of_the_course.then(|| Stage::new(recording.source(), Loading::default()));
        let course = course.transpose()?;
        let stage = course.as_ref().unwrap_or(&self.play.stage);
        let ending = format!("replayed to state_hash {}", recording.replay(stage, |_| Ok(()))?);
        match &recording.doubts(stage)[..] {
            [] => self.notice.tell(Tone::News, &format!("{name}: {ending}")),
            [.., worst] => {
                self.notice.tell(Tone::Warning, &format!("{name}: {worst}. It {ending}"))
            }
        }
        Ok(())
    }
}
