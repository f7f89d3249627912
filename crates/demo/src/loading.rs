//! The unit and the up axis that a level is read with.

use clap::{Args, ValueEnum};
use octostep_level::{LoadOptions, Outside, UpAxis};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, ValueEnum, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Up {
    #[default]
    Y,
    Z,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Loading {
    /// Metres for each of the file's units [default: 1; for a .map, 0.03125]
    #[arg(long, value_name = "S", value_parser = scale, allow_hyphen_values = true)]
    pub scale: Option<f64>,
    /// The file's up axis [default: y; for a .map, z]
    #[arg(long, ignore_case = true)]
    pub up: Option<Up>,
    /// Let the level name files outside its own folder
    #[arg(long)]
    pub allow_outside: bool,
}

impl Loading {
    /// What isn't given is left to the file's format.
    pub fn options(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        if let Some(scale) = self.scale {
            options = options.with_scale(scale);
        }
        if let Some(up) = self.up {
            options = options.with_up(if up == Up::Z { UpAxis::Z } else { UpAxis::Y });
        }
        options.outside = if self.allow_outside { Outside::Allow } else { Outside::Refuse };
        options
    }
}

fn scale(text: &str) -> Result<f64, &'static str> {
    let is_usable = |scale: &f64| scale.is_finite() && *scale > 0.0;
    text.trim().parse().ok().filter(is_usable).ok_or("it must be a number above zero")
}
