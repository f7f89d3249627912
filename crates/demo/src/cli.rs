//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, value_parser};
use glam::{DVec3, Vec2};
use octostep_controller::{FixedStep, Settings};
use octostep_spatial::MAX_COORDINATE;

use crate::files::usage;
use crate::knobs::{self, Assignment};
use crate::loading::Loading;
use crate::overlay::Overlay;

/// Play a glTF, GLB, OBJ or Quake map level in first person; with none, the built-in course.
#[derive(Parser)]
#[command(name = "demo", version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: Play,
}

#[derive(Subcommand)]
pub enum Command {
    /// Load a level, build its octree, and describe both.
    Inspect(Inspect),
    /// Send bots through a level, and report where they fall out or get stuck.
    Walk(Walk),
    /// Move one character by a CSV file of inputs or by a recording, and print its trace.
    Replay(Replay),
}

#[derive(Args)]
pub struct Stepping {
    /// Ticks a second [default: 60]
    #[arg(long, value_name = "N", value_parser = hz, allow_hyphen_values = true)]
    pub hz: Option<f32>,
    /// Change a setting. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = knobs::parse, long_help = knobs::help())]
    pub set: Vec<Assignment>,
}

#[derive(Args)]
pub struct Starting {
    /// Where the feet start, in metres
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    pub spawn: Option<DVec3>,
}

#[derive(Args)]
pub struct Play {
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub loading: Loading,
    #[command(flatten)]
    pub stepping: Stepping,
    #[command(flatten)]
    pub start: Starting,
    /// Where to look at first, in degrees: left from -Z, and up
    #[arg(long, value_name = "YAW,PITCH", value_parser = angles, allow_hyphen_values = true)]
    pub look: Option<Vec2>,
    /// Start with these overlays on
    #[arg(long, value_delimiter = ',')]
    pub overlay: Vec<Overlay>,
    /// Draw the view from the spawn, save it as a PNG, and exit
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// Save play, for `replay` to reproduce
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct Inspect {
    pub level: PathBuf,
    #[command(flatten)]
    pub loading: Loading,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Walk {
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub loading: Loading,
    #[command(flatten)]
    pub stepping: Stepping,
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub bots: u32,
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    pub ticks: u32,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Metres a second
    #[arg(long, value_name = "V", default_value_t = 5.0, value_parser = speed, allow_hyphen_values = true)]
    pub speed: f32,
    /// Bots collide with each other
    #[arg(long)]
    pub crowd: bool,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub threads: u16,
    /// Also put every move to an independent check. It slows the walk, and its reported time
    #[arg(long)]
    pub check: bool,
    /// Save every bot's feet on every tick, as CSV
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Save a top-down PNG, with falls in red and stuck bots in yellow
    #[arg(long, value_name = "FILE")]
    pub map: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Replay {
    /// CSV with the columns ticks,vx,vz,jump,crouch, or a file from --record
    pub inputs: PathBuf,
    pub level: Option<PathBuf>,
    #[command(flatten)]
    pub loading: Loading,
    #[command(flatten)]
    pub stepping: Stepping,
    #[command(flatten)]
    pub start: Starting,
}

impl Stepping {
    pub fn hz(&self) -> f32 {
        self.hz.unwrap_or(60.0)
    }

    pub fn settings(&self, mut settings: Settings) -> Result<Settings, clap::Error> {
        self.set.iter().for_each(|assignment| assignment.apply(&mut settings));
        settings.validate().map_err(|error| usage(&format!("--set: {error}")))?;
        Ok(settings)
    }
}

fn numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    let finite = |word: &str| word.trim().parse().ok().filter(|number: &f64| number.is_finite());
    text.split(',').map(finite).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn speed(text: &str) -> Result<f32, &'static str> {
    numbers(text)
        .map(|[speed]| speed as f32)
        .filter(|speed| (0.0..=10_000.0).contains(speed))
        .ok_or("it must be from 0 to 10000")
}

fn hz(text: &str) -> Result<f32, String> {
    let [hz] = numbers(text).ok_or("it must be a number")?;
    FixedStep::new(hz as f32).map(|_| hz as f32).map_err(|error| error.to_string())
}

fn point(text: &str) -> Result<DVec3, String> {
    let point =
        numbers(text).map(DVec3::from).ok_or("it must be three numbers with commas between")?;
    let is_in_range = point.abs().max_element() <= MAX_COORDINATE.into();
    if is_in_range {
        Ok(point)
    } else {
        Err(format!("it must be within {MAX_COORDINATE} m of the origin"))
    }
}

fn angles(text: &str) -> Result<Vec2, &'static str> {
    let degrees = numbers(text).ok_or("it must be two numbers with a comma between")?;
    Ok(degrees.map(|angle| angle.to_radians() as f32).into())
}
