//! Reflection for the plain API's types, which know nothing of Bevy. Each mirror lists the fields of the type that it
//! stands for, and Bevy checks them against it.

use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_reflect::reflect_remote;
use serde::{Deserialize, Serialize};

use crate::{controller, spatial};

#[reflect_remote(controller::Settings)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct Settings {
    #[reflect(remote = BodySettings)]
    body: controller::BodySettings,
    #[reflect(remote = MotorSettings)]
    motor: controller::MotorSettings,
    #[reflect(remote = Surfaces)]
    surfaces: Vec<controller::Surface>,
}

#[reflect_remote(controller::BodySettings)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct BodySettings {
    radius: f32,
    height: f32,
    crouch_height: f32,
    step_height: f32,
    snap_distance: f32,
    max_slope: f32,
    ledge_overhang: f32,
    up: Vec3,
    #[reflect(remote = Layers)]
    layers: spatial::Layers,
    #[reflect(remote = Layers)]
    blocked_by: spatial::Layers,
    ignored_tags: Vec<spatial::Tag>,
    #[reflect(remote = ColliderIds)]
    ignored_colliders: Vec<spatial::ColliderId>,
    mass: Option<f32>,
    #[reflect(remote = PlatformMomentum)]
    platform_momentum: controller::PlatformMomentum,
}

#[reflect_remote(controller::PlatformMomentum)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct PlatformMomentum {
    horizontal: f32,
    upward: f32,
    downward: f32,
}

#[reflect_remote(controller::MotorSettings)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct MotorSettings {
    speed: f32,
    sprint_speed: f32,
    crouch_speed: f32,
    acceleration: f32,
    damping: f32,
    air_acceleration: f32,
    air_speed: f32,
    #[reflect(remote = SlopeSpeed)]
    slope_speed: controller::SlopeSpeed,
    gravity: f32,
    terminal_speed: f32,
    jump_speed: f32,
    coyote_time: f32,
    jump_buffer: f32,
    jump_release: f32,
    air_jumps: u8,
    #[reflect(remote = OptionalWallJump)]
    wall_jump: Option<controller::WallJump>,
    ladder_speed: f32,
    swim_speed: f32,
    drift_time: f32,
    #[reflect(remote = LadderSettings)]
    ladder: controller::LadderSettings,
    #[reflect(remote = WaterSettings)]
    water: controller::WaterSettings,
    #[reflect(remote = OptionalMantle)]
    mantle: Option<controller::Mantle>,
}

#[reflect_remote(controller::LadderSettings)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct LadderSettings {
    climb_angle: f32,
    straight_angle: f32,
    wall_reach: f32,
    jump_off: f32,
    release_time: f32,
    knock_off_speed: f32,
}

#[reflect_remote(controller::WaterSettings)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct WaterSettings {
    chest: f32,
    float_depth: f32,
    buoyancy: f32,
    drag: f32,
    leap_height: f32,
}

#[reflect_remote(controller::WallJump)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct WallJump {
    push_speed: f32,
    cooldown: f32,
}

#[reflect_remote(controller::Mantle)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct Mantle {
    #[reflect(remote = LedgeSearch)]
    search: controller::LedgeSearch,
    speed: f32,
}

#[reflect_remote(controller::LedgeSearch)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct LedgeSearch {
    min_height: f32,
    max_height: f32,
    reach: f32,
}

#[reflect_remote(controller::View)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub struct View {
    yaw: f32,
    pitch: f32,
}

#[reflect_remote(Option<controller::WallJump>)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub enum OptionalWallJump {
    None,
    Some(#[reflect(remote = WallJump)] controller::WallJump),
}

#[reflect_remote(Option<controller::Mantle>)]
#[derive(Clone, Default)]
#[reflect(Clone, Default)]
pub enum OptionalMantle {
    None,
    Some(#[reflect(remote = Mantle)] controller::Mantle),
}

#[reflect_remote(spatial::Layers)]
#[derive(Clone)]
#[reflect(Clone)]
pub struct Layers(u32);

// Reflection can't see into a list of a foreign type, or an enum that may grow. These are copied and saved whole.

#[reflect_remote(controller::SlopeSpeed)]
#[derive(Clone, Serialize, Deserialize)]
#[reflect(opaque, Clone, Serialize, Deserialize)]
pub struct SlopeSpeed;

#[reflect_remote(Vec<controller::Surface>)]
#[derive(Clone, Serialize, Deserialize)]
#[reflect(opaque, Clone, Serialize, Deserialize)]
pub struct Surfaces;

#[reflect_remote(Vec<spatial::ColliderId>)]
#[derive(Clone, Serialize, Deserialize)]
#[reflect(opaque, Clone, Serialize, Deserialize)]
pub struct ColliderIds;

#[reflect_remote(controller::State)]
#[derive(Clone, Serialize, Deserialize)]
#[reflect(opaque, Clone, Serialize, Deserialize)]
pub struct State;
