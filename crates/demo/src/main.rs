//! A first-person playground for Octostep, and headless tools for levels.

mod advice;
mod cli;
mod files;
mod game;
mod headless;
mod knobs;
mod loading;
mod machines;
mod overlay;
mod play;
mod properties;
mod recording;
mod source;
mod spawn;
mod stage;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};

fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match &cli.command {
        None => play::run(&cli.play),
        Some(Command::Inspect(options)) => headless::inspect::run(options),
        Some(Command::Walk(options)) => headless::walk::run(options),
        Some(Command::Replay(options)) => headless::replay::run(options),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    // Whoever was reading, `head` perhaps, has had enough.
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {}", files::printable(&format!("{error:#}")));
    ExitCode::FAILURE
}
