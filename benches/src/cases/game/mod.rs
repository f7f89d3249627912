//! What a game runs: bots that accelerate, steer and block each other, among triggers and platforms.

mod fixtures;
mod jolt;
mod ours;

use testbed::walk::{Company, Heading, Plan, WalkError, WalkOptions};

use crate::report::Report;
use crate::selection::Selection;
use crate::subject::Subject;
use crate::walk::{Runner, interleave};
use fixtures::Fixtures;
use jolt::{Blocking, JoltGame};
use ours::OurGame;

pub fn compare(
    subject: &Subject,
    selection: &Selection,
    report: &mut Report,
) -> anyhow::Result<()> {
    let (plan, fixtures) = (&plan(subject)?, &Fixtures::new(subject)?);
    let mut runners = vec![("octostep", Runner::new(OurGame::new(subject, plan, fixtures), plan))];
    for (engine, blocking) in
        [("jolt", Blocking::InnerBodies), ("jolt-character-list", Blocking::CharacterList)]
    {
        if selection.has(engine) {
            runners.push((
                engine,
                Runner::new(JoltGame::new(subject, plan, fixtures, blocking)?, plan),
            ));
        }
    }
    interleave(runners.iter_mut().map(|(_, runner)| runner))?;
    for (engine, runner) in &runners {
        let mut details = runner.progress();
        details["bots"] = plan.starts.len().into();
        report.add("game", &subject.name, engine, runner.ns(), details);
    }
    Ok(())
}

/// The standard walk's bots, steering. They start apart, so a small level may have room for fewer.
fn plan(subject: &Subject) -> Result<Plan, WalkError> {
    let plan_for = |bots| {
        let options = WalkOptions { bots, company: Company::Crowd, ..WalkOptions::default() };
        Plan::new(&subject.scene, &subject.triangles, &options)
    };
    let Plan { starts, lowest } = match plan_for(WalkOptions::default().bots) {
        Err(WalkError::TooCrowded { found, .. }) => plan_for(found),
        plan => plan,
    }?;
    let starts =
        starts.into_iter().map(|(feet, script)| (feet, script.with_heading(Heading::Steered)));
    Ok(Plan { starts: starts.collect(), lowest })
}
