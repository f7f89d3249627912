//! Prints the results of a trial.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::trial::Record;
use crate::trip::Outcome;

/// How many trips had each outcome.
pub fn write_tally(out: &mut impl Write, records: &[Record]) -> io::Result<()> {
    let lengths = records.iter().filter_map(|record| record.length);
    let (sum, paths) = lengths.fold((0.0, 0.0), |(sum, paths), length| (sum + length, paths + 1.0));
    writeln!(
        out,
        "Of {} trips, whose paths average {:.0} m:",
        records.len(),
        sum / f32::max(paths, 1.0)
    )?;

    let mut tally = BTreeMap::from([(Outcome::Arrived, 0)]);
    for record in records {
        *tally.entry(record.outcome).or_default() += 1;
    }
    for (outcome, count) in tally {
        let percent = 100.0 * f64::from(count) / records.len() as f64;
        writeln!(out, "{count:6} {percent:5.1}% {outcome}")?;
    }
    Ok(())
}

/// A line for each trip that didn't arrive.
pub fn write_failures(out: &mut impl Write, records: &[Record]) -> io::Result<()> {
    for Record { route: [from, to], outcome, end, .. } in records {
        if *outcome != Outcome::Arrived {
            writeln!(
                out,
                "{:.2} to {:.2} ended at {end:.2}: {outcome}",
                from.position, to.position
            )?;
        }
    }
    Ok(())
}
