//! The life of a jackpot, from the chance of a win within each number of calls.

use libm::{exp, expm1, log1p};

use crate::{
    Result,
    error::refuse,
    money::{Jackpot, Pot, Sum},
};

/// The least nights of a life whose ties are priced one by one. In a longer life, the rounding of
/// its one jackpot is too little to matter.
const FOLLOWED: usize = 200;

/// Its chance changes for some nights, and is then steady. The steady nights are summed in closed
/// form, so a chance of one in a million costs no more than any other.
#[derive(Debug, Clone)]
pub struct Life {
    jackpot: Jackpot,
    grows_by: u128,
    /// The logarithm of the chance that it outlasts 0, 1, 2 ... nights, up to the steady ones.
    ln_lasts: Vec<f64>,
    /// The chance that it falls on a steady night.
    steady: f64,
    can_fall: bool,
}

impl Life {
    /// `cdf` is indexed by the call. No game can end before the `earliest` call, which tells a
    /// chance of 0 from one that was too small to be seen.
    pub fn new(jackpot: Jackpot, cdf: &[f64], earliest: usize) -> Result<Self> {
        let (balls, within) = (cdf.len().saturating_sub(1), jackpot.within);
        if within == 0 {
            refuse!("a jackpot with no `within` is a hot ball, which only `season` plays");
        }
        if within > balls {
            refuse!("the jackpot is within {within} calls, but there are only {balls} balls");
        }
        let Sum::Fixed(grows_by) = jackpot.grows_by else {
            refuse!("a jackpot that grows by a share of the sales has no exact life; use `season`");
        };
        if !jackpot.has_life() {
            refuse!("a jackpot with `now` is part way through a life; use `season`");
        }
        let last_call = |nights| jackpot.last_call(jackpot.rolled_over(jackpot.new_pot(), nights));
        let chance = |nights| cdf[last_call(nights).min(balls)];
        let gaining_calls = if jackpot.extra_calls == 0 {
            0
        } else {
            (balls - within).div_ceil(jackpot.extra_calls)
        };
        let changing = jackpot.must_go.map_or(gaining_calls, |night| night.saturating_sub(1));
        let mut ln_lasts = vec![0.0];
        for nights in 0..changing {
            ln_lasts.push(ln_lasts[nights] + log1p(-chance(nights)));
        }
        let can_fall = last_call(changing) >= earliest;
        Ok(Self { jackpot, grows_by, ln_lasts, steady: chance(changing), can_fall })
    }

    /// False if its calls never become enough for a win.
    pub fn can_fall(&self) -> bool {
        self.can_fall
    }

    /// Its amount after so many nights without a winner. They may be endless.
    fn amount_after(&self, nights: f64) -> f64 {
        let growth = if self.grows_by == 0 { 0.0 } else { nights * self.grows_by as f64 };
        let cap = self.jackpot.cap.map_or(f64::INFINITY, |cap| cap as f64);
        (self.jackpot.amount as f64 + growth).min(cap)
    }

    fn changing(&self) -> f64 {
        (self.ln_lasts.len() - 1) as f64
    }

    fn ln_outlasts(&self, nights: f64) -> f64 {
        let known = self.ln_lasts[nights.min(self.changing()) as usize];
        let more = nights - self.changing();
        if more > 0.0 && self.steady > 0.0 { known + more * log1p(-self.steady) } else { known }
    }

    /// The mean number of nights that it lasts, counting no more than `most`.
    fn nights_up_to(&self, most: f64) -> f64 {
        let early = most.min(self.changing());
        let sum: f64 = self.ln_lasts[..early as usize].iter().map(|&ln| exp(ln)).sum();
        let more = match most - early {
            more if more == 0.0 || self.steady == 0.0 => more,
            more => -expm1(more * log1p(-self.steady)) / self.steady,
        };
        sum + exp(self.ln_outlasts(early)) * more
    }

    /// The mean night on which it falls; infinite if it never does.
    pub fn mean_nights(&self) -> f64 {
        self.nights_up_to(f64::INFINITY)
    }

    /// Its mean amount when it falls. If it never does, this is what it grows toward.
    pub fn mean_paid(&self) -> f64 {
        let (Jackpot { amount, cap, .. }, grows_by) = (self.jackpot, self.grows_by);
        if grows_by == 0 {
            return self.amount_after(0.0);
        }
        // Each night that it outlasts adds its growth, and the last of those only a part.
        let room = cap.map(|cap| cap.saturating_sub(amount));
        let (whole, part) =
            room.map_or((f64::INFINITY, 0), |room| ((room / grows_by) as f64, room % grows_by));
        let growth = grows_by as f64 * (self.nights_up_to(whole + 1.0) - 1.0);
        self.amount_after(0.0) + growth + part as f64 * exp(self.ln_outlasts(whole + 1.0))
    }

    /// Its mean cost for each night. One that is too rare to be seen still pays its growth one day.
    pub fn mean_cost(&self) -> f64 {
        if self.mean_nights().is_finite() {
            self.mean_paid() / self.mean_nights()
        } else if self.can_fall && self.jackpot.cap.is_none() {
            self.grows_by as f64
        } else {
            0.0
        }
    }

    /// What its stage pays a night over many lives. `paid` gives the stage's mean payout with a
    /// pot, on the nights when that falls or on those when it stands.
    pub fn mean_payout(&self, paid: impl Fn(Pot, bool) -> f64) -> f64 {
        let life = self.mean_nights();
        if life.is_infinite() {
            return self.mean_cost() + paid(self.jackpot.new_pot(), false);
        }
        // Beyond its own amount: what the winners' shares add when it falls, and the consolations.
        let extra = |nights: usize, falls: f64, stands: f64| {
            let pot = self.jackpot.rolled_over(self.jackpot.new_pot(), nights);
            falls * (paid(pot, true) - pot.amount as f64) + stands * paid(pot, false)
        };
        let outlasts = |nights: usize| exp(self.ln_outlasts(nights as f64));
        let followed = FOLLOWED.max(self.ln_lasts.len());
        let early = (0..followed).map(|k| extra(k, outlasts(k) - outlasts(k + 1), outlasts(k + 1)));
        let later_nights = life - self.nights_up_to(followed as f64 + 1.0);
        let late = extra(followed, outlasts(followed), later_nights);
        self.mean_cost() + (early.sum::<f64>() + late) / life
    }

    /// The chance that it has fallen by this night.
    pub fn chance_by(&self, night: f64) -> f64 {
        0.0 - expm1(self.ln_outlasts(night))
    }

    /// Its amount on the first night by which it has fallen with this chance.
    pub fn reserve(&self, level: f64) -> f64 {
        // A chance that equals the level but for rounding has reached it.
        let goal = log1p(-level) * (1.0 - 1e-14);
        let is_reached = |&night: &f64| self.ln_outlasts(night) <= goal;
        let early = (1..=self.ln_lasts.len()).map(|night| night as f64).find(is_reached);
        let steps = (goal - self.ln_outlasts(self.changing())) / log1p(-self.steady);
        self.amount_after(early.unwrap_or(self.changing() + steps.abs().ceil()) - 1.0)
    }
}
