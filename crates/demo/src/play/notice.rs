//! The last piece of news, for the screen and the log.

use macroquad::miniquad::date::now;

use crate::files::printable;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    News,
    Warning,
    Error,
}

#[derive(Default)]
pub struct Notice {
    shown: Option<(Tone, String)>,
    until: f64,
}

impl Notice {
    pub fn tell(&mut self, tone: Tone, text: &str) {
        let (prefix, seconds) = match tone {
            Tone::News => ("", 4.0),
            Tone::Warning => ("warning: ", 15.0),
            Tone::Error => ("error: ", 15.0),
        };
        let text = printable(text);
        // A fault that comes again on every tick is logged once.
        if tone == Tone::News || self.shown() != Some((tone, &text)) {
            miniquad::info!("{}{}", prefix, text);
        }
        *self = Self { shown: Some((tone, text)), until: now() + seconds };
    }

    pub fn tell_if_failed(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            self.tell(Tone::Error, &format!("{error:#}"));
        }
    }

    /// What to show now.
    pub fn shown(&self) -> Option<(Tone, &str)> {
        self.shown.as_ref().filter(|_| now() < self.until).map(|(tone, text)| (*tone, &text[..]))
    }
}
