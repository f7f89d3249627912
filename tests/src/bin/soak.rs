//! The long soak: `cargo run --release -p tests --bin soak -- [LEVEL:SCALE ...]`.

use std::error::Error;
use std::process::ExitCode;

use clap::Parser;
use octostep_level::{Level, LoadOptions};
use rayon::prelude::*;
use testbed::walk::WalkOptions;
use tests::soak::{VARIANTS, level_of, soak, variant, with_other_limits};
use tests::{throng, voyage};

/// Walks the course, heaps of random triangles and the given levels, and checks every move.
#[derive(Parser)]
struct Arguments {
    /// Millions of character-ticks in all.
    #[arg(long, default_value_t = 100.0)]
    millions: f64,
    #[arg(long, default_value_t = 0)]
    first_seed: u64,
    /// Ride random vehicles instead, with ladders, pools, presses and late steps.
    #[arg(long, conflicts_with = "levels")]
    vehicles: bool,
    /// Press through the levels in dense crowds instead.
    #[arg(long, conflicts_with = "vehicles")]
    crowds: bool,
    #[arg(value_name = "LEVEL:SCALE")]
    levels: Vec<String>,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments = Arguments::parse();
    let (ticks, faults) = if arguments.vehicles {
        ride(&arguments)
    } else if arguments.crowds {
        press(&arguments, &load(&arguments.levels)?)
    } else {
        walk(&arguments, &load(&arguments.levels)?)
    };
    println!("{ticks} character-ticks, {faults} faults");
    Ok(if faults == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Returns the character-ticks and the faults, as do [`press`] and [`walk`].
fn ride(arguments: &Arguments) -> (u64, usize) {
    let each = u64::from(voyage::CHARACTER_TICKS);
    let voyages = (arguments.millions * 1e6 / each as f64).ceil() as u64;
    let seeds = (arguments.first_seed..arguments.first_seed + voyages).into_par_iter();
    let faults = seeds.filter_map(|seed| voyage::soak(seed).err());
    (voyages * each, faults.inspect(|fault| println!("{fault}")).count())
}

/// The course and the given levels, each with its name.
fn load(arguments: &[String]) -> Result<Vec<(String, Level)>, Box<dyn Error>> {
    let mut levels = vec![("course".to_owned(), testbed::course::course())];
    for argument in arguments {
        let (path, scale) = argument.rsplit_once(':').unwrap_or((argument, "1"));
        let level = Level::load_with(path, &LoadOptions::default().with_scale(scale.parse()?))?;
        levels.push((path.rsplit('/').next().unwrap_or(path).to_owned(), level));
    }
    Ok(levels)
}

fn press(arguments: &Arguments, levels: &[(String, Level)]) -> (u64, usize) {
    let each = throng::CHARACTERS as f64 * f64::from(throng::TICKS);
    let throngs = (arguments.millions * 1e6 / each).ceil() as u64;
    let turns = levels.len() as u64 + 1;
    let results = (0..throngs).into_par_iter().map(|throng| {
        let seed = arguments.first_seed + throng / turns;
        let (name, triangles) = match levels.get((throng % turns) as usize) {
            Some((name, level)) => (name.as_str(), testbed::static_triangles(level)),
            None => ("heap", testbed::terrain::heap(seed)),
        };
        let result = throng::soak(&triangles, seed);
        result.inspect_err(|fault| println!("{name}: {fault}")).map_or((0, 1), |ticks| (ticks, 0))
    });
    results.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1))
}

fn walk(arguments: &Arguments, levels: &[(String, Level)]) -> (u64, usize) {
    let WalkOptions { bots, ticks, .. } = WalkOptions::default();
    let each = bots as u64 * u64::from(ticks);
    let walks = (arguments.millions * 1e6 / each as f64).ceil() as u64;
    // Each level in turn, and a heap twice as often as a level.
    let turns = levels.len() as u64 + 2;
    let faults = (0..walks).into_par_iter().map(|walk| {
        let turn = walk % turns;
        let seed = arguments.first_seed + walk / turns;
        let seed = seed + (turn / (turns - 1)) * VARIANTS * 1000;
        let heap = ("heap".to_owned(), level_of(testbed::terrain::heap(seed)));
        let (name, level) = levels.get(turn as usize).unwrap_or(&heap);
        // Half the walks have other limits, and it is the other half once the variants repeat.
        let is_default = (seed + seed / VARIANTS + turn).is_multiple_of(2);
        let options = if is_default { variant(seed) } else { with_other_limits(variant(seed)) };
        let failures = soak(level, options);
        if let Some(failure) = failures.first() {
            let folder = std::env::temp_dir().join(format!("octostep-soak-{name}-{seed}"));
            let replay = failure.save(level, folder).unwrap_or_else(|error| error.to_string());
            println!("{name}: {} bots, the first by {failure}\n    {replay}", failures.len());
        }
        failures.len()
    });
    (walks * each, faults.sum())
}
