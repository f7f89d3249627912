use std::f64::consts::TAU;
use std::sync::Arc;

use super::placed::Placement;
use crate::glam::Vec3;
use crate::tolerance::SAME_POSE;
use crate::{Aabb, Collider, Pose, SceneError};

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Keyframe {
    /// Seconds from the track's start.
    time: f64,
    pose: Pose,
}

/// How a track gets from one keyframe to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Easing {
    /// At a steady speed.
    #[default]
    Linear,
    /// From rest to rest.
    Smooth,
}

/// What a track does after its last keyframe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Repeat {
    /// It stays there.
    #[default]
    Once,
    /// It starts again, with a teleport if it ends elsewhere than it began.
    Loop,
    /// It runs backward, then forward again.
    PingPong,
}

/// Keyframes that don't make a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a track needs at least one keyframe, valid poses, and finite times from 0 up, in order")]
#[non_exhaustive]
pub struct InvalidTrack;

/// Keyframed motion: a pose as a pure function of time. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Track {
    keyframes: Arc<[Keyframe]>,
    easing: Easing,
    repeat: Repeat,
    start: f64,
}

impl Track {
    /// The track through these times and poses, linear and played once from time zero.
    ///
    /// It turns the short way between keyframes. Two at one time make a teleport.
    ///
    /// # Errors
    /// If there are none, or they are out of order or not finite.
    pub fn new<P: Into<Pose>>(
        keys: impl IntoIterator<Item = (f64, P)>,
    ) -> Result<Self, InvalidTrack> {
        let keyframes = keys.into_iter().map(|(time, pose)| Keyframe { time, pose: pose.into() });
        let (easing, repeat) = Default::default();
        let track = Self { keyframes: keyframes.collect(), easing, repeat, start: 0.0 };
        track.validate()?;
        Ok(track)
    }

    /// Turns about the world's `axis` through `pose` for ever, at `rate` radians a second.
    ///
    /// # Errors
    /// If a value isn't finite, or the axis or rate is zero.
    pub fn spin(pose: impl Into<Pose>, axis: Vec3, rate: f32) -> Result<Self, InvalidTrack> {
        let pose = pose.into();
        let quarter = |count: u8| {
            let angle = TAU / 4.0 * f64::from(count % 4);
            let time = TAU / 4.0 * f64::from(count) / f64::from(rate.abs());
            (time, pose.turned(axis, angle as f32 * rate.signum()))
        };
        Ok(Self::new((0..=4).map(quarter))?.with_repeat(Repeat::Loop))
    }

    /// This track, with another easing.
    #[must_use]
    pub fn with_easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// This track, repeating another way.
    #[must_use]
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// This track, waiting at its first keyframe until the scene's clock reads `start`.
    #[must_use]
    pub fn starting_at(self, start: f64) -> Self {
        Self { start, ..self }
    }

    /// The pose when the scene's clock reads `time`.
    #[must_use]
    pub fn pose_at(&self, time: f64) -> Pose {
        let (_, time) = self.lap_and_time(time);
        let next = self.keyframes.partition_point(|key| key.time <= time);
        let from = self.keyframes.get(next.wrapping_sub(1));
        let (Some(from), Some(to)) = (from, self.keyframes.get(next)) else {
            return from.or(self.keyframes.first()).map_or(Pose::IDENTITY, |key| key.pose);
        };
        let share = (time - from.time) / (to.time - from.time);
        let eased = match self.easing {
            Easing::Linear => share,
            Easing::Smooth => share * share * (3.0 - 2.0 * share),
        };
        // An `f32` share of a long leg would make the speed flutter from tick to tick.
        let [start, end] = [from, to].map(|key| key.pose.translation.as_dvec3());
        let translation = (start + (end - start) * eased).as_vec3();
        Pose { translation, ..from.pose.interpolate(&to.pose, eased as f32) }
    }

    pub(super) fn jumps_between(&self, earlier: f64, later: f64) -> bool {
        let (lap, from) = self.lap_and_time(earlier);
        let (later_lap, to) = self.lap_and_time(later);
        let keys = &*self.keyframes;
        if self.repeat == Repeat::Loop && lap != later_lap {
            return are_apart(&keys[0].pose, &keys[keys.len() - 1].pose);
        }
        let passed = |time: f64| keys.partition_point(|key| key.time <= time);
        let mut steps = keys[passed(from.min(to))..passed(from.max(to))].windows(2);
        steps.any(|pair| pair[0].time == pair[1].time && are_apart(&pair[0].pose, &pair[1].pose))
    }

    /// Whether it is valid, and keeps `collider` in range.
    pub(super) fn check_for(&self, collider: &Collider) -> Result<(), SceneError> {
        self.validate()?;
        let Aabb { min, max } = collider.bounds();
        let any_way_round =
            Aabb::from_center(Vec3::ZERO, Vec3::splat(min.abs().max(max.abs()).length()));
        for key in &*self.keyframes {
            Placement::at(key.pose.translation.into()).swept(&any_way_round)?;
        }
        Ok(())
    }

    fn validate(&self) -> Result<(), InvalidTrack> {
        let is_valid =
            |key: &Keyframe| (0.0..f64::INFINITY).contains(&key.time) && key.pose.is_valid();
        let is_sound = self.start.is_finite()
            && !self.keyframes.is_empty()
            && self.keyframes.iter().all(is_valid)
            && self.keyframes.is_sorted_by_key(|key| key.time);
        if is_sound { Ok(()) } else { Err(InvalidTrack) }
    }

    fn lap_and_time(&self, time: f64) -> (f64, f64) {
        let length = self.keyframes.last().map_or(0.0, |key| key.time);
        let elapsed = (time - self.start).max(0.0);
        if self.repeat == Repeat::Once || length == 0.0 || elapsed.is_infinite() {
            return (0.0, elapsed);
        }
        let lap = (elapsed / length).floor();
        let time = elapsed - lap * length;
        let is_backward = self.repeat == Repeat::PingPong && lap % 2.0 == 1.0;
        (lap, if is_backward { length - time } else { time })
    }
}

/// Whether two poses differ by more than an exporter's rounding.
pub fn are_apart(a: &Pose, b: &Pose) -> bool {
    Vec3::AXES
        .iter()
        .any(|&at| !a.transform_point(at).abs_diff_eq(b.transform_point(at), SAME_POSE))
}
