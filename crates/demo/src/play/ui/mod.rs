//! All that is drawn flat over the view, with egui.
//!
//! Each part is given its own piece of the screen, and scrolls if it needs more, so none can cover another.

mod backend;
mod help;
mod legend;
mod messages;
mod settings;
mod style;

use egui::{
    Align, Align2, Color32, Context, FullOutput, Id, LayerId, Layout, Pos2, RawInput, Rect,
    ScrollArea, Ui, UiBuilder, vec2,
};

pub use backend::Backend;
pub use messages::description;

use super::app::App;
use super::input::Scheme;
use super::input::touch::CONTROLS_HEIGHT;
use crate::loading::Loading;
use crate::overlay::Overlay;
use crate::source::Source;
use style::{Cards, Clicks, GAP};

/// Points across the settings, the left column, and the messages beside it at their narrowest and widest.
const SETTINGS_WIDTH: f32 = 380.0;
const COLUMN_WIDTH: f32 = 260.0;
const MESSAGE_WIDTH: (f32, f32) = (300.0, 520.0);

pub struct Hud {
    pub context: Context,
    cards: Cards,
}

impl Hud {
    pub fn new() -> Self {
        Self { context: style::context(), cards: Cards::default() }
    }

    /// As it was last drawn.
    pub fn takes_clicks_at(&self, point: Pos2) -> bool {
        self.cards.0.iter().any(|(place, clicks)| *clicks == Clicks::Taken && place.contains(point))
    }

    #[cfg(test)]
    pub fn cards(&self) -> impl Iterator<Item = Rect> {
        self.cards.0.iter().map(|(place, _)| *place).filter(Rect::is_positive)
    }

    pub fn run(&mut self, input: RawInput, app: &mut App, scheme: Scheme) -> FullOutput {
        self.context.run(input, |context| {
            let builder =
                UiBuilder::new().layer_id(LayerId::background()).max_rect(context.content_rect());
            self.cards = Cards::default();
            lay_out(
                &mut Ui::new(context.clone(), Id::new("hud"), builder),
                &mut self.cards,
                app,
                scheme,
            );
        })
    }
}

fn lay_out(ui: &mut Ui, cards: &mut Cards, app: &mut App, scheme: Scheme) {
    let screen = ui.max_rect();
    let mut free = screen.shrink(GAP);
    if !app.preferences.overlays.contains(&Overlay::Capsule) {
        ui.painter().circle(
            screen.center(),
            2.0,
            Color32::WHITE,
            (1.0, Color32::from_black_alpha(150)),
        );
    }
    if app.preferences.shows_settings {
        let is_beside = free.width() >= SETTINGS_WIDTH + GAP + COLUMN_WIDTH;
        let place = if is_beside { free.with_min_x(free.right() - SETTINGS_WIDTH) } else { free };
        cards.add(&mut piece(ui, "settings", place, Layout::default()), Clicks::Taken, |ui| {
            settings::show(ui, app)
        });
        if !is_beside {
            return;
        }
        free.max.x = place.left() - GAP;
    }
    if let Scheme::Touch(touch) = scheme {
        // The buttons are at the right, where the settings would be.
        if !app.preferences.shows_settings {
            help::paint_touch_controls(ui.painter(), touch, screen);
            free.max.y = screen.bottom() - CONTROLS_HEIGHT;
        }
    } else if app.preferences.shows_help && !app.preferences.shows_settings {
        let mut bottom = piece(ui, "help", free, Layout::bottom_up(Align::Min));
        cards.add(&mut bottom, Clicks::Passed, |ui| help::show(ui, scheme));
        free.max.y = bottom.min_rect().top() - GAP;
    }
    columns(ui, free, cards, app, scheme);
}

/// The messages stand beside the left column if there is room, and otherwise in it.
fn columns(ui: &mut Ui, free: Rect, cards: &mut Cards, app: &mut App, scheme: Scheme) {
    let (left, rest) = free.split_left_right_at_x(free.left() + COLUMN_WIDTH);
    let is_beside = rest.width() >= GAP + MESSAGE_WIDTH.0;
    let messages = |ui: &mut Ui, cards: &mut Cards, app: &mut App| {
        messages::show(ui, cards, app);
        if matches!(scheme, Scheme::Touch(_)) && app.preferences.shows_help {
            cards.add(ui, Clicks::Passed, |ui| help::show(ui, scheme));
        }
    };
    if is_beside {
        let size = vec2((rest.width() - GAP).min(MESSAGE_WIDTH.1), free.height());
        let centred = Align2::CENTER_TOP.align_size_within_rect(size, free);
        let place = centred.translate(vec2((rest.left() + GAP - centred.left()).max(0.0), 0.0));
        column(ui, "messages", place, |ui| messages(ui, cards, app));
    }
    column(ui, "left", if is_beside { left } else { free }, |ui| {
        let buttons = ui.horizontal(|ui| toolbar(ui, app)).response.rect;
        cards.note(ui, buttons, Clicks::Taken);
        if !is_beside {
            messages(ui, cards, app);
        }
        cards.add(ui, Clicks::Passed, |ui| _ = ui.label(messages::read_out(app)));
        for &overlay in &app.preferences.overlays {
            cards.add(ui, Clicks::Passed, |ui| legend::show(ui, overlay, app));
        }
    });
}

fn toolbar(ui: &mut Ui, app: &mut App) {
    let preferences = &mut app.preferences;
    for (name, is_on) in
        [("Settings", &mut preferences.shows_settings), ("Help", &mut preferences.shows_help)]
    {
        *is_on ^= ui.button(name).clicked();
    }
    if !app.play.stage.source.is_built_in() && ui.button("Back to course").clicked() {
        app.open(Source::Course, Loading::default());
    }
}

fn piece(ui: &mut Ui, name: &str, place: Rect, layout: Layout) -> Ui {
    let mut piece = ui.new_child(UiBuilder::new().id_salt(name).max_rect(place).layout(layout));
    piece.set_clip_rect(place);
    piece
}

fn column(ui: &mut Ui, name: &str, place: Rect, contents: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().min_scrolled_height(0.0);
    area.show(&mut piece(ui, name, place, Layout::default()), contents);
}
