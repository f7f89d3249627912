//! The font, the colours, and the dark cards that everything is written on.

use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Rect,
    TextStyle, Theme, Ui, vec2,
};

pub const TEXT: Color32 = Color32::from_rgb(236, 240, 245);
pub const FAINT: Color32 = Color32::from_rgb(176, 186, 200);
pub const GOLD: Color32 = Color32::from_rgb(255, 216, 110);
pub const RED: Color32 = Color32::from_rgb(255, 150, 135);
const CARD: Color32 = Color32::from_rgba_premultiplied(9, 13, 21, 215);
pub const BODY: FontId = FontId::proportional(14.0);
/// Points between cards, and around them all.
pub const GAP: f32 = 8.0;

pub fn context() -> Context {
    let context = Context::default();
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("Noto Sans".into(), FontData::from_static(notosans::REGULAR_TTF).into());
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["Noto Sans".into()]);
    }
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    context.style_mut(|style| {
        style.text_styles.extend([(TextStyle::Body, BODY), (TextStyle::Button, BODY)]);
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.item_spacing = vec2(GAP, 4.0);
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.visuals.override_text_color = Some(TEXT);
        style.visuals.slider_trailing_fill = true;
        style.visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(44, 56, 76);
        style.visuals.widgets.inactive.bg_fill = Color32::from_rgb(62, 76, 100);
    });
    context
}

#[derive(Clone, Copy, PartialEq)]
pub enum Clicks {
    /// It has buttons or sliders.
    Taken,
    /// They go to the game behind it.
    Passed,
}

/// Where the cards of one frame are.
#[derive(Default)]
pub struct Cards(pub Vec<(Rect, Clicks)>);

impl Cards {
    pub fn add(&mut self, ui: &mut Ui, clicks: Clicks, contents: impl FnOnce(&mut Ui)) {
        let frame = Frame::new().fill(CARD).corner_radius(6).inner_margin(Margin::symmetric(10, 7));
        let place = frame.show(ui, contents).response.rect;
        self.note(ui, place, clicks);
    }

    /// For what has a background of its own.
    pub fn note(&mut self, ui: &Ui, place: Rect, clicks: Clicks) {
        self.0.push((place.intersect(ui.clip_rect()), clicks));
    }
}
