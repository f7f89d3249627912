//! The last piece of news, for the screen and the log.

use macroquad::miniquad::date::now;

use crate::files::printable;

/// Seconds that good news stays up.
const NEWS_TIME: f64 = 4.0;

#[derive(Clone, Default, PartialEq)]
pub enum Notice {
    #[default]
    None,
    News {
        text: String,
        until: f64,
    },
    /// It stays up until there is other news.
    Error(String),
}

impl Notice {
    pub fn tell(&mut self, news: anyhow::Result<String>) {
        let notice = match news {
            Ok(text) => Self::News { text: printable(&text), until: now() + NEWS_TIME },
            Err(error) => Self::Error(printable(&format!("error: {error:#}"))),
        };
        if let Some(text) = notice.text()
            && notice != *self
        {
            miniquad::info!("{}", text);
        }
        *self = notice;
    }

    pub fn tell_if_failed(&mut self, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            self.tell(Err(error));
        }
    }

    /// What to show now.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::News { text, until } if now() < *until => Some(text),
            Self::Error(text) => Some(text),
            _ => None,
        }
    }
}
