//! The mean profit of a season with one value for what is sought.

use crate::{
    Result, Stop,
    engine::{
        season::{Run, Seasons, widening},
        threads::each_task,
    },
    intervals::{FEW, Mean, deviation},
    money::{Programme, Till},
};

/// A crowd first gets so many nights, in at least so many seasons.
const FIRST_NIGHTS: usize = 400;
const FIRST_SEASONS: usize = 8;
/// A crowd whose profit stays near the target gets up to so many nights, or seconds by a fixed guess.
const MOST_NIGHTS: usize = 52_000;
const MOST_SECONDS: f64 = 0.1;
/// A profit is clearly on one side of the target if it is so many standard errors away.
pub(super) const CLEAR: f64 = 4.0;
/// Bounds the memory of the endings that are kept.
const MOST_OUTCOMES: usize = 1 << 24;
/// The seasons that a thread pays at a time.
const BATCH: usize = 32;

/// The profits of the seasons that were played, in hundredths.
pub(super) struct Trial(Mean);

impl Trial {
    fn of(profits: &[i128], unseen_payout: u128) -> Self {
        let (sum, samples) = (profits.iter().sum(), profits.len() as u64);
        Self(Mean {
            value: sum as f64 / samples as f64,
            deviation: deviation(profits.iter().map(|&profit| (profit, 1)), samples, sum),
            samples,
            ends: (f64::NEG_INFINITY, f64::INFINITY),
            unseen: (unseen_payout as f64, 0.0),
        })
    }

    /// The end of the mean's interval for a normal deviate. One below 0 gives the low end.
    pub(super) fn profit(&self, z: f64) -> f64 {
        let (low, high) = self.0.rough_interval(z.abs() * widening());
        if z < 0.0 { low } else { high }
    }

    /// With so many players on every night. Seasons are added while the target is within reach,
    /// and none is played if even the most that one can make is short of it.
    pub(super) fn of_crowd(
        usual: &Seasons,
        players: u64,
        target: f64,
        (seed, threads, stop): (u64, usize, &Stop),
    ) -> Result<Self> {
        let (crowd, ceiling) = (usual.with_crowd(players), usual.most_profit(players));
        if ceiling < target {
            return Ok(Self::of(&[ceiling as i128], 0));
        }
        let mut wanted = first_seasons(&crowd);
        let enough = (MOST_NIGHTS / crowd.nights).max(FEW as usize);
        let quick = enough as f64 * MOST_SECONDS / crowd.seconds(enough as u64);
        let most = enough.min(quick as usize).max(wanted);
        let (mut profits, mut runs) = (Vec::new(), 0);
        loop {
            while profits.len() < wanted {
                let seasons = (wanted - profits.len()).min(crowd.run_size() as usize);
                let run = crowd.play_run(seed, runs, seasons, threads, stop)?;
                profits.extend(pay(&crowd.programme, &run, threads, stop)?);
                runs += 1;
            }
            let trial = Self::of(&profits, crowd.unseen_payout());
            if wanted == most || trial.profit(-CLEAR) >= target || trial.profit(CLEAR) < target {
                return Ok(trial);
            }
            wanted = most.min(6 * wanted);
        }
    }

    /// With other money, on games that have been played.
    pub(super) fn of_money(
        changed: &Seasons,
        run: &Run,
        threads: usize,
        stop: &Stop,
    ) -> Result<Self> {
        Ok(Self::of(&pay(&changed.programme, run, threads, stop)?, changed.unseen_payout()))
    }
}

fn first_seasons(crowd: &Seasons) -> usize {
    (FIRST_NIGHTS / crowd.nights).max(FIRST_SEASONS)
}

/// A rough guess at the least time that a trial of this crowd takes.
pub(super) fn first_seconds(crowd: &Seasons) -> f64 {
    crowd.seconds(first_seasons(crowd) as u64)
}

/// The games that every price or factor is tried on, which makes the profit smooth in that value.
pub(super) fn common_games(usual: &Seasons, seed: u64, threads: usize, stop: &Stop) -> Result<Run> {
    let room = MOST_OUTCOMES / (usual.nights * usual.programme.prizes().count());
    let seasons = (usual.run_size() as usize).max(room.clamp(2, FEW as usize));
    usual.play_run(seed, 0, seasons, threads, stop)
}

/// The profit of each season of a run.
fn pay(programme: &Programme, run: &Run, threads: usize, stop: &Stop) -> Result<Vec<i128>> {
    let of_batch = |_: &mut (), first: usize| {
        let seasons = first..run.seasons.min(first + BATCH);
        let mut tills: Vec<Till> = seasons.map(|_| Till::new(programme)).collect();
        for start in (first..run.players.len()).step_by(run.seasons) {
            stop.check()?;
            for (night, till) in (start..).zip(&mut tills) {
                till.pay(run.players[night], |stage| run.outcomes[stage][night], |_, _, _| {});
            }
        }
        Ok(tills.iter().map(|till| till.books.profit()).collect::<Vec<_>>())
    };
    Ok(each_task(threads, (0..run.seasons).step_by(BATCH), || Ok(()), of_batch)?.concat())
}
