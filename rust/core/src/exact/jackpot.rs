//! The life of a jackpot, from the chance of a win within each number of calls.

use crate::{Result, error::refuse, prize::Jackpot};

/// Its chance changes for some nights, and is then steady. The steady nights are summed in closed
/// form, so a chance of one in a million costs no more than any other.
#[derive(Debug, Clone)]
pub struct Life {
    jackpot: Jackpot,
    /// The logarithm of the chance that it outlasts 0, 1, 2 ... nights, up to the steady ones.
    ln_lasts: Vec<f64>,
    /// The chance that it falls on a steady night.
    steady: f64,
}

impl Life {
    /// `cdf` is indexed by the call.
    pub fn new(jackpot: Jackpot, cdf: &[f64]) -> Result<Self> {
        let (balls, within) = (cdf.len().saturating_sub(1), jackpot.within);
        if within > balls {
            refuse!("the jackpot is within {within} calls, but there are only {balls} balls");
        }
        let chance = |nights| cdf[jackpot.within_after(nights).min(balls)];
        let changing = if jackpot.extra_calls == 0 {
            0
        } else {
            (balls - within).div_ceil(jackpot.extra_calls)
        };
        let mut ln_lasts = vec![0.0];
        for nights in 0..changing {
            ln_lasts.push(ln_lasts[nights] + (-chance(nights)).ln_1p());
        }
        Ok(Self { jackpot, ln_lasts, steady: chance(changing) })
    }

    fn changing(&self) -> f64 {
        (self.ln_lasts.len() - 1) as f64
    }

    fn ln_outlasts(&self, nights: f64) -> f64 {
        let known = self.ln_lasts[nights.min(self.changing()) as usize];
        let more = nights - self.changing();
        if more > 0.0 && self.steady > 0.0 { known + more * (-self.steady).ln_1p() } else { known }
    }

    /// The mean number of nights that it lasts, counting no more than `most`.
    fn nights_up_to(&self, most: f64) -> f64 {
        let early = most.min(self.changing());
        let sum: f64 = self.ln_lasts[..early as usize].iter().map(|ln| ln.exp()).sum();
        let more = match most - early {
            more if more == 0.0 || self.steady == 0.0 => more,
            more => -(more * (-self.steady).ln_1p()).exp_m1() / self.steady,
        };
        sum + self.ln_outlasts(early).exp() * more
    }

    /// The mean night on which it falls; infinite if it never does.
    pub fn mean_nights(&self) -> f64 {
        self.nights_up_to(f64::INFINITY)
    }

    /// Its mean amount when it falls. If it never does, this is what it grows toward.
    pub fn mean_paid(&self) -> f64 {
        let Jackpot { amount, grows_by, cap, .. } = self.jackpot;
        if grows_by == 0 {
            return self.jackpot.amount_after(0.0);
        }
        // Each night that it outlasts adds its growth, and the last of those only a part.
        let room = cap.map(|cap| cap.saturating_sub(amount));
        let (whole, part) =
            room.map_or((f64::INFINITY, 0), |room| ((room / grows_by) as f64, room % grows_by));
        let growth = grows_by as f64 * (self.nights_up_to(whole + 1.0) - 1.0);
        self.jackpot.amount_after(0.0) + growth + part as f64 * self.ln_outlasts(whole + 1.0).exp()
    }

    /// The chance that it has fallen by this night.
    pub fn chance_by(&self, night: f64) -> f64 {
        0.0 - self.ln_outlasts(night).exp_m1()
    }

    /// Its amount on the first night by which it has fallen with this chance.
    pub fn reserve(&self, level: f64) -> f64 {
        // A chance that equals the level but for rounding has reached it.
        let goal = (-level).ln_1p() * (1.0 - 1e-14);
        let is_reached = |&night: &f64| self.ln_outlasts(night) <= goal;
        let early = (1..=self.ln_lasts.len()).map(|night| night as f64).find(is_reached);
        let steps = (goal - self.ln_outlasts(self.changing())) / (-self.steady).ln_1p();
        self.jackpot.amount_after(early.unwrap_or(self.changing() + steps.abs().ceil()) - 1.0)
    }
}
