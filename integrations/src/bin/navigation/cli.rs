//! The command line.

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

use crate::trial::Company;

/// Twenty characters chase a player along a navmesh.
#[derive(Parser)]
#[command(name = "navigation")]
pub struct Cli {
    /// A glTF, GLB, OBJ or .map file. Without one, the level is a small house.
    pub level: Option<PathBuf>,
    /// Metres in one of the file's units.
    #[arg(long, requires = "level", value_parser = positive)]
    pub scale: Option<f64>,
    /// Use only what is within this distance of the level's start, along each axis.
    #[arg(long, value_name = "METRES", requires = "level", value_parser = positive)]
    pub within: Option<f64>,
    /// Instead of the chase, send N characters between random connected places [default N: 500].
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "500")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    pub trips: Option<u16>,
    /// Whether the characters of the trips meet each other.
    #[arg(long, value_enum, default_value_t = Company::Alone, requires = "trips")]
    pub company: Company,
    /// Where the trips are.
    #[arg(long, value_enum, default_value_t = Area::Start, requires = "trips")]
    pub area: Area,
    /// List each trip that failed, with where it ended.
    #[arg(long, requires = "trips")]
    pub list: bool,
    /// Chooses the random places.
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Area {
    /// The part of the navmesh that is connected to the level's start.
    Start,
    /// All of the navmesh, with roofs and the insides of hollow things.
    All,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or("it must be a number above 0")
}
