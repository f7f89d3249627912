//! Pathfinding: rerecast makes a navmesh from a scene, polyanya finds paths on it, and characters
//! follow them. `docs/navigation.md` explains it.

mod bake;
mod chase;
mod cli;
mod error;
mod follower;
mod grid;
mod house;
mod islands;
mod navmesh;
mod outlines;
mod places;
mod search;
mod tally;
#[cfg(test)]
mod tests;
mod trial;
mod trip;
mod walker;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use fastrand::Rng;
use octostep_controller::Settings;
use octostep_controller::glam::Vec3;
use octostep_controller::spatial::{Aabb, MAX_COORDINATE, Scene};
use octostep_level::{Level, LoadOptions, StartOptions};

use crate::chase::{CHASERS, Cast, Ending, chase};
use crate::cli::{Area, Cli};
use crate::error::{BakeError, Error};
use crate::navmesh::Navmesh;
use crate::places::{Places, footing};
use crate::tally::{write_failures, write_tally};
use crate::trial::{random_route, trial};

/// Kilograms.
const MASS: f32 = 80.0;
const EVERYWHERE: Aabb = Aabb::new(Vec3::splat(-MAX_COORDINATE), Vec3::splat(MAX_COORDINATE));

fn main() -> ExitCode {
    let Err(error) = run(&Cli::parse(), &mut io::stdout()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    if let Error::Bake(BakeError::TooLarge { .. }) = error {
        eprintln!("Check --scale, or use a part of the level with --within.");
    }
    ExitCode::FAILURE
}

fn run(cli: &Cli, out: &mut impl Write) -> Result<(), Error> {
    let settings = settings();
    let (mut scene, start) = load(cli)?;
    let within = match cli.within {
        Some(metres) => {
            let reach = Vec3::splat((metres as f32).min(2.0 * MAX_COORDINATE));
            Aabb::from_center(start.ok_or(Error::NoStart)?, reach)
        }
        None => EVERYWHERE,
    };
    let navmesh = Navmesh::new(&scene, &settings.body, within)?;
    let places = match cli.area {
        Area::All => Places::anywhere(&navmesh),
        Area::Start => {
            let start = start.and_then(|feet| navmesh.locate(feet)).ok_or(Error::NoStart)?;
            Places::on(&navmesh, start.island)
        }
    };
    let total = Places::anywhere(&navmesh).area();
    writeln!(out, "Using {:.0} m² of a navmesh of {total:.0} m².", places.area())?;

    let mut rng = Rng::with_seed(cli.seed);
    if let Some(count) = cli.trips {
        let routes: Vec<_> =
            (0..count).map(|_| random_route(&places, &navmesh, &mut rng)).collect();
        let records = trial(&routes, cli.company, &settings, &navmesh, &mut scene)?;
        write_tally(out, &records)?;
        if cli.list {
            write_failures(out, &records)?;
        }
        return Ok(());
    }

    let cast = if cli.level.is_some() {
        Cast::scattered(|| {
            let place = places.pick(&mut rng);
            footing(place, &settings.body, &scene).unwrap_or(place.position)
        })
    } else {
        house::cast()
    };
    let Ending { seconds, player, near, cut_off } = chase(&cast, &settings, &navmesh, &mut scene)?;
    if near.len() < CHASERS {
        return Err(Error::Escaped { near: near.len(), cut_off, player });
    }
    writeln!(out, "All {CHASERS} chasers reached the player at {player:.1} after {seconds:.1} s.")?;
    Ok(())
}

fn settings() -> Settings {
    let mut settings = Settings::default();
    settings.body.mass = Some(MASS);
    settings
}

/// The scene, and its start if it has one.
fn load(cli: &Cli) -> Result<(Scene, Option<Vec3>), Error> {
    let Some(file) = &cli.level else { return Ok((house::scene()?, Some(house::cast().player))) };
    let options = LoadOptions::default();
    let options = match cli.scale {
        Some(scale) => options.with_scale(scale),
        None => options,
    };
    let level = Level::load_with(file, &options)?;
    let (scene, _) = level.to_scene()?;
    let start = level.start(&scene, &StartOptions::default());
    Ok((scene, start.map(|start| start.position)))
}
