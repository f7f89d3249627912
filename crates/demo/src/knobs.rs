//! The settings that `--set` and the sliders can change.

use std::ops::RangeInclusive;

use octostep_controller::Settings;

/// How a number is shown. A slider moves it by its last digit.
#[derive(Clone, Copy)]
pub struct Unit {
    /// It follows the number, with a space if it needs one.
    pub symbol: &'static str,
    pub decimals: usize,
}

const METRES: Unit = Unit { symbol: " m", decimals: 2 };
const SPEED: Unit = Unit { symbol: " m/s", decimals: 1 };
const ACCELERATION: Unit = Unit { symbol: " m/s²", decimals: 0 };
const RATE: Unit = Unit { symbol: " /s", decimals: 1 };
const SECONDS: Unit = Unit { symbol: " s", decimals: 2 };
const KILOGRAMS: Unit = Unit { symbol: " kg", decimals: 0 };
pub const FACTOR: Unit = Unit { symbol: "×", decimals: 2 };
pub const DEGREES: Unit = Unit { symbol: "°", decimals: 0 };
pub const COUNT: Unit = Unit { symbol: "", decimals: 0 };

pub enum Control {
    Slider(RangeInclusive<f32>, Unit),
    /// Its value is 0 or 1.
    Switch,
}

pub struct Knob {
    pub name: &'static str,
    pub control: Control,
    pub get: fn(&Settings) -> f32,
    pub set: fn(&mut Settings, f32),
}

macro_rules! knob {
    ($part:ident . $name:ident, $range:expr, $unit:expr) => {
        Knob {
            name: stringify!($name),
            control: Control::Slider($range, $unit),
            get: |settings| settings.$part.$name,
            set: |settings, value| settings.$part.$name = value,
        }
    };
}

const STEEPEST: f32 = 89.0;

pub static KNOBS: [Knob; 26] = [
    knob!(body.radius, 0.1..=0.8, METRES),
    knob!(body.height, 0.6..=3.0, METRES),
    knob!(body.crouch_height, 0.4..=2.0, METRES),
    knob!(body.step_height, 0.0..=1.0, METRES),
    knob!(body.snap_distance, 0.0..=1.0, METRES),
    Knob {
        name: "max_slope",
        control: Control::Slider(0.0..=STEEPEST, DEGREES),
        get: |settings| settings.body.max_slope.to_degrees(),
        set: |settings, degrees| settings.body.max_slope = degrees.to_radians(),
    },
    knob!(body.ledge_overhang, 0.0..=0.5, METRES),
    Knob {
        name: "mass",
        control: Control::Slider(0.0..=800.0, KILOGRAMS),
        get: |settings| settings.body.mass.unwrap_or(0.0),
        set: |settings, kilograms| settings.body.mass = (kilograms > 0.0).then_some(kilograms),
    },
    knob!(motor.speed, 0.0..=20.0, SPEED),
    knob!(motor.sprint_speed, 0.0..=30.0, SPEED),
    knob!(motor.crouch_speed, 0.0..=10.0, SPEED),
    knob!(motor.acceleration, 0.0..=200.0, ACCELERATION),
    knob!(motor.damping, 0.0..=20.0, RATE),
    knob!(motor.air_acceleration, 0.0..=100.0, ACCELERATION),
    knob!(motor.air_speed, 0.0..=10.0, SPEED),
    knob!(motor.gravity, 0.0..=60.0, ACCELERATION),
    knob!(motor.terminal_speed, 1.0..=100.0, SPEED),
    knob!(motor.jump_speed, 0.0..=20.0, SPEED),
    knob!(motor.coyote_time, 0.0..=0.5, SECONDS),
    knob!(motor.jump_buffer, 0.0..=0.5, SECONDS),
    knob!(motor.jump_release, 0.0..=1.0, FACTOR),
    Knob {
        name: "air_jumps",
        control: Control::Slider(0.0..=5.0, COUNT),
        get: |settings| settings.motor.air_jumps.into(),
        set: |settings, count| settings.motor.air_jumps = count.round() as u8,
    },
    Knob {
        name: "wall_jump",
        control: Control::Switch,
        get: |settings| settings.motor.wall_jump.map_or(0.0, |_| 1.0),
        set: |settings, switch| settings.motor.wall_jump = (switch >= 0.5).then(Default::default),
    },
    Knob {
        name: "mantle",
        control: Control::Switch,
        get: |settings| settings.motor.mantle.map_or(0.0, |_| 1.0),
        set: |settings, switch| settings.motor.mantle = (switch >= 0.5).then(Default::default),
    },
    knob!(motor.ladder_speed, 0.0..=6.0, SPEED),
    knob!(motor.swim_speed, 0.0..=8.0, SPEED),
];

#[derive(Clone, Copy)]
pub struct Assignment(&'static Knob, f32);

impl Assignment {
    pub fn apply(&self, settings: &mut Settings) {
        (self.0.set)(settings, self.1);
    }
}

pub fn parse(text: &str) -> Result<Assignment, String> {
    let (name, value) = text.split_once('=').ok_or("it must be NAME=VALUE")?;
    let knob = KNOBS.iter().find(|knob| knob.name == name.trim());
    let knob = knob.ok_or_else(|| format!("there is no such setting. There are: {}", names()))?;
    match value.trim().parse::<f32>() {
        Ok(degrees) if degrees > STEEPEST && knob.name == "max_slope" => {
            Err(format!("it must be from 0 to {STEEPEST} degrees"))
        }
        Ok(value) if value >= 0.0 => Ok(Assignment(knob, value)),
        _ => Err("the value must be a number, and not negative".into()),
    }
}

pub fn help() -> String {
    format!(
        "Change a setting: {}. max_slope is in degrees; a mass of 0 is none; accelerations and air_speed may be inf",
        names()
    )
}

fn names() -> String {
    KNOBS.each_ref().map(|knob| knob.name).join(", ")
}
