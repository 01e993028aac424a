//! How long a night lasts.

use super::Programme;
use crate::{Result, error::refuse};

const HOUR: f64 = 3600.0;
const DAY_IN_MINUTES: f64 = 1440.0;

/// What takes time on a night.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pace {
    /// Without it, a night has no length.
    pub seconds_per_call: Option<f64>,
    /// For each claim and changeover.
    pub seconds_per_stage: f64,
    /// For all the night's breaks.
    pub break_minutes: f64,
}

impl Pace {
    pub(super) fn check(&self) -> Result<()> {
        if self.seconds_per_call == Some(0.0) {
            refuse!(key = "seconds_per_call", "it must be more than 0");
        }
        for (key, value, most, limit) in [
            ("seconds_per_call", self.seconds_per_call.unwrap_or(0.0), HOUR, "3,600, an hour"),
            ("seconds_per_stage", self.seconds_per_stage, HOUR, "3,600, an hour"),
            ("break_minutes", self.break_minutes, DAY_IN_MINUTES, "1,440, a day"),
        ] {
            if value > most {
                refuse!(key = key, "it is over the limit of {limit}");
            }
        }
        Ok(())
    }
}

impl Programme {
    /// The length of a night on which the games' last calls add up to so many. The balls that are
    /// out at the start of a game take no time.
    pub fn minutes(&self, calls: f64) -> Option<f64> {
        let Pace { seconds_per_call, seconds_per_stage, break_minutes } = self.pace;
        let pre_called: f64 = self.played().map(|game| f64::from(game.stages[0].pre_called)).sum();
        let calling = (calls - pre_called).max(0.0) * seconds_per_call?;
        Some((calling + self.prizes().count() as f64 * seconds_per_stage) / 60.0 + break_minutes)
    }
}
