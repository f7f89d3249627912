//! Debug lines.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_color::palettes::css;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;

use crate::spatial::{Aabb, LineKind};
use crate::{
    CharacterMover, CharacterSettings, CharacterState, CollisionScene, FirstPersonCamera,
    OctostepSystems,
};

/// Draws what characters collide with, as of the last tick. Add it after Bevy's `GizmoPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct OctostepGizmosPlugin;

/// What is drawn. Find it in the `GizmoConfigStore`, which also switches it all on and off.
#[derive(Clone, Debug, Reflect, GizmoConfigGroup)]
#[reflect(Default, Clone)]
#[non_exhaustive]
pub struct OctostepGizmos {
    /// Each character's capsule, unless a camera is inside it.
    pub capsules: bool,
    /// Where each stands, and what it ran into.
    pub contacts: bool,
    /// Triggers, ladders, water and interiors.
    pub volumes: bool,
    /// Metres around a first-person camera's character within which surfaces are drawn, green if it can stand on
    /// them and red if not; 8. With `None` there are none.
    pub surfaces_within: Option<f32>,
}

impl Default for OctostepGizmos {
    fn default() -> Self {
        Self { capsules: true, contacts: true, volumes: true, surfaces_within: Some(8.0) }
    }
}

impl Plugin for OctostepGizmosPlugin {
    fn build(&self, app: &mut App) {
        // Most lines lie on the surfaces that are drawn, and would flicker in and out of those.
        let config = GizmoConfig { depth_bias: -0.005, ..Default::default() };
        app.insert_gizmo_config(OctostepGizmos::default(), config)
            .add_systems(PostUpdate, draw.after(OctostepSystems::Interpolate));
    }
}

fn draw(
    mut gizmos: Gizmos<OctostepGizmos>,
    scene: Res<CollisionScene>,
    characters: Query<(Entity, &CharacterSettings, &CharacterState, &CharacterMover)>,
    cameras: Query<&ChildOf, With<FirstPersonCamera>>,
) {
    if !gizmos.config.enabled {
        return;
    }
    let shown = gizmos.config_ext.clone();
    let sink = &mut |from, to, kind| gizmos.line(from, to, color_of(kind));
    if shown.volumes {
        scene.draw_volumes(sink);
    }
    for (entity, settings, state, mover) in &characters {
        if cameras.iter().any(|camera| camera.parent() == entity) {
            if let Some(reach) = shown.surfaces_within {
                settings.body.draw_surfaces(
                    &scene,
                    Aabb::from_center(state.position(), Vec3::splat(reach)),
                    sink,
                );
            }
        } else if shown.capsules {
            state.body.draw(&settings.body, sink);
        }
        if shown.contacts {
            state.body.draw_ground(sink);
            mover.report().draw(sink);
        }
    }
}

fn color_of(kind: LineKind) -> Color {
    Color::from(match kind {
        LineKind::Walkable => css::LIME,
        LineKind::Steep => css::RED,
        LineKind::Volume => css::DEEP_SKY_BLUE,
        LineKind::Contact | LineKind::Normal => css::YELLOW,
        _ => css::WHITE,
    })
}
