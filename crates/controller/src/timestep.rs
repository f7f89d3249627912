use crate::SettingsError;
use crate::error::check;

/// Seconds of a frame that count. After a stall the game carries on; it doesn't leap to catch up.
const LONGEST_FRAME: f64 = 0.1;

/// Cuts frames of any length into ticks of one length.
///
/// ```
/// let mut clock = octostep_controller::FixedStep::new(50.0)?;
/// assert_eq!(clock.advance(0.05), 2);
/// assert!((clock.blend() - 0.5).abs() < 1e-4);
/// # Ok::<(), octostep_controller::SettingsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedStep {
    dt: f32,
    unspent: f64,
}

impl FixedStep {
    /// A clock of `hz` ticks a second.
    ///
    /// # Errors
    /// If `hz` isn't from 1 to 10,000.
    pub fn new(hz: f32) -> Result<Self, SettingsError> {
        check("hz", hz, 1.0..=10_000.0)?;
        Ok(Self { dt: hz.recip(), unspent: 0.0 })
    }

    /// The length of a tick, in seconds.
    #[must_use]
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// Adds a frame's seconds, and returns how many ticks to run. Of a stalled frame only 0.1 s counts,
    /// or two ticks if that is longer.
    pub fn advance(&mut self, frame_time: f32) -> u32 {
        if frame_time > 0.0 {
            self.unspent += f64::from(frame_time).min(LONGEST_FRAME.max(2.0 * f64::from(self.dt)));
        }
        let ticks = (self.unspent / f64::from(self.dt)).floor();
        self.unspent -= ticks * f64::from(self.dt);
        ticks as u32
    }

    /// How far to draw between the last two ticks, from 0 to 1.
    #[must_use]
    pub fn blend(&self) -> f32 {
        (self.unspent / f64::from(self.dt)) as f32
    }
}

/// 60 ticks a second.
impl Default for FixedStep {
    fn default() -> Self {
        Self { dt: 60.0_f32.recip(), unspent: 0.0 }
    }
}
