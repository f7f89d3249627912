//! Keeps a character's `Transform` and its state in step, in both directions.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{Allow, QueryData};
use bevy_ecs::system::SystemParam;
use bevy_math::{DMat3, DQuat, DVec3, Vec3};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use super::{Character, CharacterMover, CharacterSettings, CharacterState, Look};
use crate::controller::{Settings, State, Status, View};
use crate::motion::{Hierarchy, Placement};
use crate::spatial::{Pose, SceneError};

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Parts {
    pub entity: Entity,
    pub settings: &'static CharacterSettings,
    pub state: &'static mut CharacterState,
    pub mover: &'static mut CharacterMover,
    pub look: &'static mut Look,
    pub transform: &'static mut Transform,
    pub parent: Option<&'static ChildOf>,
}

/// A character moves in the world whatever its parent does, but its `Transform` is relative to that.
#[derive(SystemParam)]
pub struct Parents<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    transforms: Query<'w, 's, &'static Transform, (Without<Character>, Allow<Disabled>)>,
}

impl Parents<'_, '_> {
    pub fn placement(&self, parent: Option<&ChildOf>) -> Placement {
        parent.map_or(Placement::IDENTITY, |it| self.placement_of(it.parent()))
    }

    pub fn placement_of(&self, entity: Entity) -> Placement {
        let line = self.hierarchy.lineage(entity).unwrap_or_default().into_iter().chain([entity]);
        let transforms = line.filter_map(|entity| self.transforms.get(entity).ok());
        transforms.fold(Placement::IDENTITY, |parent, local| parent.then(local))
    }
}

/// A character's unit up. One that has just been placed hasn't been turned to its settings' yet.
#[inline]
pub fn axis(settings: &Settings, state: &State) -> Vec3 {
    if state.status() == Status::Spawned { settings.body.up.normalize() } else { state.body.up }
}

impl PartsItem<'_, '_> {
    /// Takes a translation that the game has written as a teleport, and a rotation as a new way to look.
    #[inline]
    pub fn take_writes(&mut self, parents: &Parents) {
        let Some(written) =
            self.mover.presence.map(|it| it.written).filter(|it| *it != *self.transform)
        else {
            return;
        };
        let pose = parents.placement(self.parent).then(&self.transform).pose;
        if !(pose.is_valid() && self.transform.is_finite()) {
            self.mover.refusal = Some(SceneError::InvalidPose.into());
            return self.write(written);
        }
        if written.translation != self.transform.translation {
            self.state.teleport(pose.translation);
        }
        if written.rotation != self.transform.rotation {
            self.look.0 =
                View::along(pose.transform_vector(Vec3::NEG_Z), axis(self.settings, &self.state));
        }
        self.write(*self.transform);
    }

    /// Puts the translation where the last tick left the feet.
    #[inline]
    pub fn write_feet(&mut self, parents: &Parents) {
        let feet = self.state.position();
        let local = if self.parent.is_some() {
            parents.placement(self.parent).to_local(feet)
        } else {
            Some(feet)
        };
        self.write(self.transform.with_translation(local.unwrap_or(self.transform.translation)));
    }

    #[inline]
    fn write(&mut self, transform: Transform) {
        if let Some(presence) = &mut self.mover.bypass_change_detection().presence
            && transform.is_finite()
        {
            presence.written = transform;
            self.transform.set_if_neq(transform);
        }
    }

    /// The feet and the facing, `blend` of the way from the second-last tick to the last.
    fn pose_between_ticks(&self, blend: f32) -> Option<Pose> {
        let (now, up) = (self.state.body.position, axis(self.settings, &self.state));
        let (before, old_up) = self.mover.presence?.previous;
        let blend = if self.state.status() == Status::Spawned { 1.0 } else { blend };
        // The look has had all of the platform's turn, but the platform is drawn part of the way through it.
        let mut view =
            View { yaw: self.look.yaw - self.mover.report().turn * (1.0 - blend), pitch: 0.0 };
        let drawn_up = if old_up == up { up } else { old_up.lerp(up, blend).normalize_or(up) };
        view.carry(up, drawn_up);
        let [y, z]: [DVec3; 2] = [drawn_up, -view.forward(drawn_up)].map(Into::into);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(y.cross(z), y, z)).as_quat();
        Some(Pose::new(before.lerp(now, blend.into()).as_vec3(), rotation)).filter(Pose::is_valid)
    }
}

/// Before a frame's ticks: undoes the interpolation, so that systems in `FixedUpdate` see the same at any frame rate.
pub fn rewind(mut characters: Query<Parts, With<Character>>, parents: Parents) {
    for mut character in &mut characters {
        character.take_writes(&parents);
        character.write_feet(&parents);
    }
}

/// It runs after a frame's ticks, for cameras that follow in `Update`, and again before drawing, for what `Update` changed.
pub fn interpolate(
    mut characters: Query<Parts, With<Character>>,
    parents: Parents,
    time: Res<Time<Fixed>>,
) {
    for mut character in &mut characters {
        character.take_writes(&parents);
        let Some(mut pose) = character.pose_between_ticks(time.overstep_fraction()) else {
            continue;
        };
        if character.parent.is_some() {
            let parent = parents.placement(character.parent);
            let Some(translation) = parent.to_local(pose.translation) else { continue };
            pose = Pose::new(translation, parent.pose.relative(&pose).rotation);
        }
        character.write(
            character.transform.with_translation(pose.translation).with_rotation(pose.rotation),
        );
    }
}
