//! Tells whether the game has written a [`Pose`] component.
//!
//! hecs keeps no record of writes, so a write usually shows only as a change of value. That fails
//! after a rollback: the component still has the pose from the abandoned future, and the replay writes
//! that very pose again. To see such a write, poses are handed back with each zero made negative,
//! which is equal to zero and which writing the pose undoes.

use octostep_spatial::Pose;

use crate::glam::Quat;

/// What was last agreed between an entity's pose and its collider's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Agreement {
    pose: Pose,
    /// The tick of the last write, if that left the zeros alone, as a write to one coordinate does.
    partly_written_in: Option<u64>,
}

impl Agreement {
    pub fn new(component: &mut Pose) -> Self {
        *component = marked(component);
        Self { pose: *component, partly_written_in: None }
    }

    /// Whether `component` is, to the bit, as it was handed back.
    #[inline]
    pub fn is_untouched(&self, component: &Pose) -> bool {
        let bits = |Pose { translation, rotation }: &Pose| {
            (translation.to_array().map(f32::to_bits), rotation.to_array().map(f32::to_bits))
        };
        bits(component) == bits(&self.pose)
    }

    /// Whether `component` has been written for this `tick`.
    #[inline]
    pub fn is_written(&mut self, component: &Pose, tick: u64, history: History) -> bool {
        if *component != self.pose {
            self.partly_written_in = is_marked(component).then_some(tick);
            return true;
        }
        // Whether a write to one coordinate was repeated can't be seen. A replay mostly does repeat it,
        // so it counts again in the very tick that it was first made in. `ecs::restore` needs no guess.
        history == History::Restored
            && (!is_marked(component) || self.partly_written_in == Some(tick))
    }

    /// Gives `component` the collider's `pose`, or with `None` the last one that was agreed.
    #[inline]
    pub fn settle(&mut self, component: &mut Pose, pose: Option<Pose>) {
        if let Some(pose) = pose.filter(|pose| *pose != self.pose) {
            self.pose = marked(&pose);
        }
        *component = self.pose;
    }

    /// As [`Self::settle`], and forgets the last write.
    pub fn reset(&mut self, component: &mut Pose, pose: Option<Pose>) {
        self.settle(component, pose);
        self.partly_written_in = None;
    }
}

/// Whether the scene has been restored since the components were last synced with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum History {
    Unbroken,
    Restored,
}

fn marked(pose: &Pose) -> Pose {
    let mark = |value: f32| if value == 0.0 { -0.0 } else { value };
    Pose::new(pose.translation.map(mark), Quat::from_array(pose.rotation.to_array().map(mark)))
}

fn is_marked(pose: &Pose) -> bool {
    let mut values = pose.translation.to_array().into_iter().chain(pose.rotation.to_array());
    values.all(|value| value != 0.0 || value.is_sign_negative())
}
