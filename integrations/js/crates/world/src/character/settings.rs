//! Settings by name, so that one table says what JavaScript can set.

use octostep_controller::spatial::Layers;
use octostep_controller::{Mantle, Settings, SlopeSpeed, Surface, SurfaceId, WallJump};
use wasm_bindgen::prelude::*;

use crate::stored;
use common::error::{Code, Coded, Result};
use common::wire::{Wire, id_to_number, number_to_id};

/// Whether it is a collider's, its tag or id, its grip, and its speed factor.
const SURFACE_LENGTH: usize = 4;

/// Settings that are being changed, and needn't be valid yet.
#[wasm_bindgen]
pub struct Draft {
    settings: Settings,
    /// The optional parts keep their values here while they are off.
    wall_jump: WallJump,
    mantle: Mantle,
}

/// Each name is its field's path in JavaScript.
macro_rules! numbers {
    ($draft:ident, $body:ident, $motor:ident: $($name:literal => $field:expr,)*) => {
        const NAMES: &[&str] = &[$($name),*];

        impl Draft {
            fn fields(&mut self) -> [&mut f32; NAMES.len()] {
                let ($draft, Settings { $body, $motor, .. }) = ((&mut self.wall_jump, &mut self.mantle), &mut self.settings);
                [$(&mut $field),*]
            }
        }
    };
}

numbers! { optional, body, motor:
    "radius" => body.radius,
    "height" => body.height,
    "crouchHeight" => body.crouch_height,
    "stepHeight" => body.step_height,
    "snapDistance" => body.snap_distance,
    "maxSlope" => body.max_slope,
    "ledgeOverhang" => body.ledge_overhang,
    "up.x" => body.up.x,
    "up.y" => body.up.y,
    "up.z" => body.up.z,
    "platformMomentum.horizontal" => body.platform_momentum.horizontal,
    "platformMomentum.upward" => body.platform_momentum.upward,
    "platformMomentum.downward" => body.platform_momentum.downward,
    "speed" => motor.speed,
    "sprintSpeed" => motor.sprint_speed,
    "crouchSpeed" => motor.crouch_speed,
    "acceleration" => motor.acceleration,
    "damping" => motor.damping,
    "airAcceleration" => motor.air_acceleration,
    "airSpeed" => motor.air_speed,
    "gravity" => motor.gravity,
    "terminalSpeed" => motor.terminal_speed,
    "jumpSpeed" => motor.jump_speed,
    "coyoteTime" => motor.coyote_time,
    "jumpBuffer" => motor.jump_buffer,
    "jumpRelease" => motor.jump_release,
    "ladderSpeed" => motor.ladder_speed,
    "swimSpeed" => motor.swim_speed,
    "driftTime" => motor.drift_time,
    "ladder.climbAngle" => motor.ladder.climb_angle,
    "ladder.straightAngle" => motor.ladder.straight_angle,
    "ladder.wallReach" => motor.ladder.wall_reach,
    "ladder.jumpOff" => motor.ladder.jump_off,
    "ladder.releaseTime" => motor.ladder.release_time,
    "ladder.knockOffSpeed" => motor.ladder.knock_off_speed,
    "water.chest" => motor.water.chest,
    "water.floatDepth" => motor.water.float_depth,
    "water.buoyancy" => motor.water.buoyancy,
    "water.drag" => motor.water.drag,
    "water.leapHeight" => motor.water.leap_height,
    "wallJump.pushSpeed" => optional.0.push_speed,
    "wallJump.cooldown" => optional.0.cooldown,
    "mantle.speed" => optional.1.speed,
    "mantle.minHeight" => optional.1.search.min_height,
    "mantle.maxHeight" => optional.1.search.max_height,
    "mantle.reach" => optional.1.search.reach,
}

#[wasm_bindgen]
impl Draft {
    pub fn standard() -> Draft {
        Self::of(&Settings::default())
    }

    pub fn walking() -> Draft {
        Self::of(&Settings::walking())
    }

    pub fn load(bytes: &[u8]) -> Result<Draft> {
        Ok(Self::of(&stored::load(bytes, "a character's settings")?))
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        stored::save(&self.finish()?)
    }

    /// The names of [`Self::numbers`], with spaces between.
    pub fn names() -> String {
        NAMES.join(" ")
    }

    pub fn numbers(&mut self) -> Vec<f32> {
        self.fields().map(|field| *field).into()
    }

    pub fn set_numbers(&mut self, numbers: &[f32]) {
        self.fields().into_iter().zip(numbers).for_each(|(field, number)| *field = *number);
    }

    /// Gives the settings that are neither floats nor lists.
    pub fn choices(&self) {
        let Settings { body, motor, .. } = &self.settings;
        let wire = &mut Wire::default();
        wire.put(body.layers.0).put(body.blocked_by.0).put(body.mass.unwrap_or(f32::NAN));
        wire.put(motor.slope_speed == SlopeSpeed::AlongSurface).put(motor.air_jumps);
        wire.put(motor.wall_jump.is_some()).put(motor.mantle.is_some());
    }

    /// Takes the same.
    pub fn set_choices(&mut self) {
        let Settings { body, motor, .. } = &mut self.settings;
        let wire = &mut Wire::default();
        (body.layers, body.blocked_by) =
            (Layers(wire.number() as u32), Layers(wire.number() as u32));
        body.mass = wire.optional().map(|mass| mass as f32);
        motor.slope_speed = wire.choice([SlopeSpeed::Horizontal, SlopeSpeed::AlongSurface]);
        motor.air_jumps = wire.number() as u8;
        motor.wall_jump = wire.choice([None, Some(self.wall_jump)]);
        motor.mantle = wire.choice([None, Some(self.mantle)]);
    }

    pub fn ignored_tags(&self) -> Vec<u16> {
        self.settings.body.ignored_tags.clone()
    }

    pub fn ignored_colliders(&self) -> Vec<f64> {
        self.settings.body.ignored_colliders.iter().copied().map(id_to_number).collect()
    }

    pub fn surfaces(&self) -> Vec<f64> {
        let record = |surface: &Surface| {
            let (is_collider, id) = match surface.id {
                SurfaceId::Collider(id) => (1.0, id_to_number(id)),
                SurfaceId::Tag(tag) => (0.0, tag.into()),
                _ => return None,
            };
            Some([is_collider, id, surface.grip.into(), surface.speed_factor.into()])
        };
        self.settings.surfaces.iter().filter_map(record).flatten().collect()
    }

    pub fn set_lists(
        &mut self,
        ignored_tags: Vec<u16>,
        ignored_colliders: &[f64],
        surfaces: &[f64],
    ) {
        let surface = |&[is_collider, id, grip, speed_factor]: &[f64; SURFACE_LENGTH]| {
            let surface = match is_collider as u8 {
                0 => Surface::tag(id as u16),
                _ => Surface::collider(number_to_id(id)),
            };
            surface.with_grip(grip as f32).with_speed_factor(speed_factor as f32)
        };
        self.settings.body.ignored_tags = ignored_tags;
        self.settings.body.ignored_colliders =
            ignored_colliders.iter().copied().map(number_to_id).collect();
        self.settings.surfaces = surfaces.as_chunks().0.iter().map(surface).collect();
    }
}

impl Draft {
    pub fn of(settings: &Settings) -> Self {
        let (wall_jump, mantle) = (settings.motor.wall_jump, settings.motor.mantle);
        Self {
            settings: settings.clone(),
            wall_jump: wall_jump.unwrap_or_default(),
            mantle: mantle.unwrap_or_default(),
        }
    }

    pub fn finish(&self) -> Result<Settings> {
        let settings = self.to_settings();
        settings.validate().coded(Code::Setting)?;
        Ok(settings)
    }

    fn to_settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.motor.wall_jump = settings.motor.wall_jump.and(Some(self.wall_jump));
        settings.motor.mantle = settings.motor.mantle.and(Some(self.mantle));
        settings
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    /// The paths of all that isn't `mark`.
    fn unmarked(value: &Value, path: String, mark: f64) -> Vec<String> {
        match value {
            Value::Object(fields) => fields
                .iter()
                .flat_map(|(name, it)| unmarked(it, format!("{path}.{name}"), mark))
                .collect(),
            Value::Array(items) if !items.is_empty() && items.iter().all(|it| *it == mark) => {
                vec![]
            }
            _ if *value == mark => vec![],
            _ => vec![path],
        }
    }

    /// A setting that is added to the controller fails this, until JavaScript can set it too.
    #[test]
    fn every_setting_is_a_named_number_a_choice_or_a_list() {
        let mut draft = Draft::standard();
        (draft.settings.motor.wall_jump, draft.settings.motor.mantle) =
            (Some(draft.wall_jump), Some(draft.mantle));
        draft.set_numbers(&[77.0; NAMES.len()]);
        let others =
            unmarked(&serde_json::to_value(draft.to_settings()).unwrap(), String::new(), 77.0);
        let expected = ".body.blocked_by .body.ignored_colliders .body.ignored_tags .body.layers .body.mass \
                        .format .motor.air_jumps .motor.slope_speed .surfaces";
        assert_eq!(others.join(" "), expected);
    }
}
