//! Which system runs when.

use bevy_app::{
    AnimationSystems, App, FixedUpdate, Plugin, PostUpdate, RunFixedMainLoop,
    RunFixedMainLoopSystems,
};
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

use crate::{character, collider, fault, level, motion, player, scene, sync};

/// Keeps a collision scene in step with the world, and moves characters through it in [`FixedUpdate`].
///
/// It needs Bevy's time and task pool plugins, which `DefaultPlugins` and `MinimalPlugins` both have.
#[derive(Clone, Copy, Debug, Default)]
pub struct OctostepPlugin;

/// The plugin's systems, to order your own against.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OctostepSystems {
    /// In [`RunFixedMainLoop`], before the frame's ticks: the keyboard and mouse steer each player.
    Controls,
    /// In [`FixedUpdate`]: the tick begins, and colliders are added and moved. Move platforms before it.
    Sync,
    /// In [`FixedUpdate`], after `Sync`: characters move. Set their input before it, and read their events after it.
    Step,
    /// In [`PostUpdate`], before transforms are propagated: characters, cameras and moving colliders are put
    /// between the last two ticks.
    Interpolate,
}

impl Plugin for OctostepPlugin {
    fn build(&self, app: &mut App) {
        use OctostepSystems::{Controls, Interpolate, Step, Sync};
        use RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};

        app.init_resource::<scene::CollisionScene>().init_resource::<sync::Stale>();
        app.add_plugins((
            fault::plugin,
            motion::plugin,
            collider::plugin,
            level::plugin,
            character::plugin,
            player::plugin,
        ));

        let before_ticks = (character::rewind, sync::refresh_frame, motion::notice_frame_moves);
        let after_ticks = (motion::notice_late_tick_moves, character::interpolate);
        let before_drawing = (
            collider::notice_changed_meshes,
            sync::refresh_frame,
            motion::notice_frame_moves,
            motion::swap_in_interpolated,
            character::interpolate,
            character::place_cameras,
        );
        app.configure_sets(RunFixedMainLoop, Controls.in_set(BeforeFixedMainLoop))
            .add_systems(
                RunFixedMainLoop,
                (
                    before_ticks.chain().in_set(BeforeFixedMainLoop).before(Controls),
                    after_ticks.chain().in_set(AfterFixedMainLoop),
                ),
            )
            .configure_sets(FixedUpdate, Sync.before(Step))
            .add_systems(FixedUpdate, (sync::begin_tick.in_set(Sync), character::step.in_set(Step)))
            .configure_sets(
                PostUpdate,
                Interpolate.after(AnimationSystems).before(TransformSystems::Propagate),
            )
            .add_systems(
                PostUpdate,
                (
                    before_drawing.chain().in_set(Interpolate),
                    motion::swap_out_interpolated.after(TransformSystems::Propagate),
                ),
            );
    }
}
