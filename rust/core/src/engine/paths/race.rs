//! Finds the first winners of 64 games from the winning calls of every card.

use fearless_simd::{Simd, dispatch, mask32x16, prelude::*, u8x64, u32x16};

use crate::engine::counts::tally::{Endings, PRIZE, Tally};
use crate::{
    Cpu, Result,
    vector::lanes::{LANES, Row, Rows, opaque_one, set_bits},
};

/// The cards that are judged together: few enough for the first-level cache and a byte counter.
pub(crate) const HEAT: usize = 255;

/// A card, and the games in which nobody has yet won earlier.
#[derive(Clone, Copy, Default)]
struct Leader {
    card: usize,
    games: u64,
}

/// The standings of one block, as its cards come by in heats.
pub(crate) struct Race {
    cpu: Cpu,
    /// The kernel writes the winning calls of a heat here.
    pub heat: Rows<HEAT>,
    pub endings: Endings,
    /// Only the first `leading` entries count; the rest is room to write without a branch.
    leaders: Vec<Leader>,
    leading: usize,
}

impl Race {
    pub(crate) fn new(cpu: Cpu) -> Self {
        Self {
            cpu,
            heat: Rows::default(),
            endings: Endings::default(),
            leaders: Vec::new(),
            leading: 0,
        }
    }

    pub(crate) fn start(&mut self) {
        self.endings.calls = [u8::MAX; LANES];
        self.leading = 0;
    }

    /// Takes in a heat of `count` cards from card `first` on, whose earliest calls are given.
    pub(crate) fn judge(&mut self, first: usize, count: usize, earliest: &Row) -> Result<()> {
        if let Some(lacking @ 1..) = (self.leading + count).checked_sub(self.leaders.len()) {
            self.leaders.try_reserve(lacking)?;
            self.leaders.resize(self.leading + count, Leader::default());
        }
        dispatch!(self.cpu.level, simd => self.judge_with(simd, first, count, earliest));
        Ok(())
    }

    #[inline(always)]
    fn judge_with<S: Simd>(&mut self, simd: S, first: usize, count: usize, earliest: &Row) {
        let before = u8x64::load_array(simd, self.endings.calls);
        let best = before.min(u8x64::load_array_ref(simd, earliest));
        let standing = best.simd_eq(before).to_bitmask();
        if standing != u64::MAX {
            self.leading =
                sift(&mut self.leaders[..self.leading], |leader| leader.games & standing);
        }
        let (room, mut added) = (&mut self.leaders[self.leading..], 0);
        let (mut level, one) = (u8x64::splat(simd, 0), opaque_one::<S>() as u8);
        for (card, calls) in (first..).zip(&self.heat.0[..count]) {
            let leads = u8x64::load_array_ref(simd, calls).simd_eq(best);
            level = leads.select(level + one, level);
            let games = leads.to_bitmask();
            room[added] = Leader { card, games };
            added += usize::from(games != 0);
        }
        self.leading += added;
        self.endings.calls = best.to_array();
        self.endings.tied = 0;
        for (at, winners) in self.endings.winners.as_chunks_mut().0.iter_mut().enumerate() {
            let new = u32x16::from_fn(
                simd,
                #[inline(always)]
                |lane| level[16 * at + lane].into(),
            );
            let stands = mask32x16::from_bitmask(simd, standing >> (16 * at));
            let total = stands.select(new + u32x16::load_array_ref(simd, winners), new);
            total.store_array(winners);
            self.endings.tied |= total.simd_gt(1).to_bitmask() << (16 * at);
        }
    }

    /// Gives each card its wins and shares in the `played` games, of which these are `tied`.
    pub(crate) fn award(&mut self, played: u64, tied: u64, tally: &mut Tally) {
        let mut shares = [0; LANES];
        for lane in set_bits(tied) {
            shares[lane] = PRIZE / u64::from(self.endings.winners[lane]);
        }
        dispatch!(self.cpu.level, _ => {
            let mut left = sift(&mut self.leaders[..self.leading], #[inline(always)] |leader| {
                let alone = (leader.games & played & !tied).count_ones();
                tally.credit(leader.card, alone.into(), u128::from(alone) * u128::from(PRIZE));
                leader.games & tied
            });
            // One tie for each card in a round: a loop over each card's ties would mispredict its end.
            while left > 0 {
                left = sift(&mut self.leaders[..left], #[inline(always)] |leader| {
                    let lane = leader.games.trailing_zeros() as usize % LANES;
                    tally.credit(leader.card, 1, shares[lane].into());
                    leader.games & (leader.games - 1)
                });
            }
        });
    }
}

/// Gives each leader new games, moves those that have any to the front, and counts them.
#[inline(always)]
fn sift(leaders: &mut [Leader], mut games: impl FnMut(Leader) -> u64) -> usize {
    let mut kept = 0;
    for at in 0..leaders.len() {
        let leader = Leader { games: games(leaders[at]), ..leaders[at] };
        leaders[kept] = leader;
        kept += usize::from(leader.games != 0);
    }
    kept
}
