//! The read-out, the notice, and the remarks on a level.

use egui::{Button, Ui};

use super::style::{Cards, Clicks, GOLD, RED};
use crate::advice::Remedy;
use crate::files::printable;
use crate::play::app::App;
use crate::play::notice::{Notice, Tone};
use crate::play::preferences::Pace;
use crate::play::remarks::Remarks;

/// Warnings on screen. `inspect` lists them all.
const MOST_WARNINGS: usize = 4;

pub fn read_out(App { play, controls, preferences, .. }: &App) -> String {
    let player = play.game.player();
    let state = &player.state;
    let [x, y, z] = state.position().to_array();
    let status = if state.motor.noclip { "noclip" } else { state.status().name() };
    let pace = match preferences.pace {
        Pace::Real => "",
        Pace::Slow => ", slow motion",
        Pace::Paused | Pace::OneTick => ", paused",
    };
    // Adding zero keeps a yaw of minus zero from showing its sign.
    let facing = controls.view.yaw.to_degrees() + 0.0;
    [
        format!("{status}, {:.1} m/s{pace}", state.body.relative_velocity().length()),
        format!("at {x:.2},{y:.2},{z:.2} facing {facing:.0}°"),
        format!("surfaces tested: {}", player.mover.surfaces_tested()),
        format!("{:.0} µs a tick, with {} NPCs", play.tick_time * 1e6, play.game.crowd_size()),
    ]
    .join("\n")
}

/// All of it, as plain text.
pub fn description(app: &App) -> String {
    let notice = app.notice.shown().map(|(tone, text)| format!("{tone:?}: {text}"));
    let remarks = app.remarks.iter().flat_map(sentences);
    let level = format!("Level: {}", printable(&app.play.stage.name));
    Vec::from_iter([level, read_out(app)].into_iter().chain(notice).chain(remarks)).join("\n")
}

pub fn show(ui: &mut Ui, cards: &mut Cards, app: &mut App) {
    let notice = app.notice.shown().map(|(tone, text)| (tone, text.to_owned()));
    if let Some((tone @ (Tone::Warning | Tone::Error), text)) = &notice {
        cards.add(ui, Clicks::Taken, |ui| {
            ui.colored_label(if *tone == Tone::Error { RED } else { GOLD }, text);
            if ui.button("Close").clicked() {
                app.notice = Notice::default();
            }
        });
    }
    if app.remarks.is_some() {
        cards.add(ui, Clicks::Taken, |ui| remarks(ui, app));
    }
    // Last, because it soon goes, and that must not move a button from under the pointer.
    if let Some((Tone::News, text)) = notice {
        cards.add(ui, Clicks::Passed, |ui| _ = ui.label(text));
    }
}

fn remarks(ui: &mut Ui, app: &mut App) {
    let Some(remarks) = &app.remarks else { return };
    ui.label(printable(&remarks.source.name()));
    for sentence in sentences(remarks) {
        ui.colored_label(GOLD, sentence);
    }
    let offer = Vec::from_iter(remarks.advice.iter().map(|advice| match advice.remedy {
        Remedy::Scale(scale) => format!("a scale of {}", scale as f32),
        Remedy::Up(up) => format!("{up:?} up"),
    }));
    ui.horizontal_wrapped(|ui| {
        let label = format!("Use {} (Enter)", offer.join(" and "));
        let highlight = ui.visuals().selection.bg_fill;
        if !offer.is_empty() && ui.add(Button::new(label).fill(highlight)).clicked() {
            app.accept_remarks();
        }
        if ui.button(if offer.is_empty() { "Dismiss (Enter)" } else { "Dismiss" }).clicked() {
            app.remarks = None;
        }
    });
}

fn sentences(Remarks { advice, warnings, .. }: &Remarks) -> impl Iterator<Item = String> {
    let rest = warnings.len().saturating_sub(MOST_WARNINGS);
    let reasons = advice.iter().map(|advice| advice.reason.clone());
    let warnings = warnings.iter().take(MOST_WARNINGS).cloned();
    reasons.chain(warnings).chain((rest > 0).then(|| format!("and {rest} more")))
}
