//! Finds the first winners of a vector of games from the winning calls of the cards.

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{Credit, Endings, Field, List, OUT, PRIZE, Win, Winners, credit};
use crate::{
    Cpu, Result, Stop,
    vector::{
        kernel::Kernel,
        lanes::{Address, LANES, Row, Rows, counted, opaque_one, set_bits, vector},
    },
};

/// The cards that are judged together: few enough for the first-level cache and a byte counter.
pub(super) const HEAT: usize = 255;
/// Later than every call, also as a signed byte: those compare faster before AVX-512.
pub(super) const LATE: u8 = i8::MAX as u8;

/// A card, by its place in the race, and the games in which nobody has yet won earlier.
#[derive(Clone, Copy, Default)]
struct Leader {
    card: usize,
    games: u64,
}

/// The standings of one vector of games, as the cards come by in heats.
pub(crate) struct Race {
    cpu: Cpu,
    /// The games in a vector. The rows below are used up to here.
    pub(super) width: usize,
    heat: Box<Rows<HEAT>>,
    floors: Row,
    calls: Row,
    winners: [u32; LANES],
    /// The cards so far.
    entered: usize,
    /// Only the first `leading` entries count; the rest is room to write without a branch.
    leaders: Vec<Leader>,
    leading: usize,
}

impl Race {
    pub(crate) fn new(cpu: Cpu) -> Self {
        Self {
            cpu,
            width: cpu.width(),
            heat: Box::default(),
            floors: [0; LANES],
            calls: [0; LANES],
            winners: [0; LANES],
            entered: 0,
            leaders: Vec::new(),
            leading: 0,
        }
    }

    /// Plays a field with every card in the race.
    pub(in crate::engine) fn play(
        &mut self,
        kernel: &Kernel,
        cards: &[Address],
        field: &Field,
        endings: &mut Endings,
        winners: &mut Winners,
        stop: &Stop,
    ) -> Result<()> {
        let mut heat: Vec<&Address> = cards.iter().take(HEAT).collect();
        for game in field.groups(self.width) {
            self.start(&field.floors[game..]);
            for next in cards.chunks(HEAT) {
                stop.check()?;
                if cards.len() > HEAT {
                    heat.clear();
                    heat.extend(next);
                }
                self.enter(kernel, field, game, &heat, winners.are_named(), |card| card)?;
            }
            if field.is_next {
                self.end_without_winners();
            }
            self.finish(game, field.bits(game, self.width), endings, winners, |card| card)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn start(&mut self, floors: &[u8]) {
        dispatch!(self.cpu.level, simd => {
         let floors = vector(simd, floors);
         floors.store_slice(&mut self.floors[..floors.as_slice().len()]);
        });
        (self.calls, self.entered, self.leading) = ([LATE; LANES], 0, 0);
    }

    /// Takes in a heat of cards, for the games from `game` on. Each entry has a `place` in the hall,
    /// and those rise.
    pub(super) fn enter(
        &mut self,
        kernel: &Kernel,
        field: &Field,
        game: usize,
        cards: &[&Address],
        keeps_leaders: bool,
        place: impl Fn(usize) -> usize,
    ) -> Result<()> {
        if let Some(lacking @ 1..) = (self.leading + cards.len()).checked_sub(self.leaders.len()) {
            self.leaders.try_reserve(lacking)?;
            self.leaders.resize(self.leading + cards.len(), Leader::default());
        }
        let mut earliest = kernel.calls(field.table(game), cards, self.heat.0.as_flattened_mut());
        if field.is_next || !field.sizes.is_empty() {
            let places = (self.entered..self.entered + cards.len()).map(place);
            earliest = dispatch!(self.cpu.level, simd => self.put_out(simd, field, game, places));
        }
        dispatch!(self.cpu.level, simd => self.judge(simd, cards.len(), &earliest, keeps_leaders));
        self.entered += cards.len();
        Ok(())
    }

    /// Puts the cards at these places out of the games that they do not play in, or have won before
    /// a next winner is sought. Returns the earliest calls of the others.
    #[inline(always)]
    fn put_out<S: Simd>(
        &mut self,
        simd: S,
        field: &Field,
        game: usize,
        places: impl Iterator<Item = usize>,
    ) -> Row {
        let (width, out) = (S::u8s::LEN, S::u8s::splat(simd, OUT));
        let won_by =
            if field.is_next { vector(simd, &self.floors) } else { S::u8s::splat(simd, 0) };
        let sizes = field.sizes.get(game..game + width).unwrap_or_default();
        let in_every_game = sizes.iter().fold(u32::MAX, |least, &size| least.min(size));
        let (mut earliest, mut row) = (out, [OUT; LANES]);
        for (place, calls) in places.zip(self.heat.0.as_flattened_mut().chunks_exact_mut(width)) {
            if place as u32 >= in_every_game {
                for (call, &size) in calls.iter_mut().zip(sizes) {
                    *call = if (place as u32) < size { *call } else { OUT };
                }
            }
            let left = vector(simd, calls).simd_gt(won_by).select(vector(simd, calls), out);
            left.store_slice(calls);
            earliest = earliest.min(left);
        }
        earliest.store_slice(&mut row[..width]);
        row
    }

    /// Ends on its floor, with no winner, each game in which every card is out.
    pub(super) fn end_without_winners(&mut self) {
        for lane in 0..self.width {
            if self.calls[lane] == OUT {
                (self.calls[lane], self.winners[lane]) = (self.floors[lane], 0);
            }
        }
    }

    #[inline(always)]
    fn judge<S: Simd>(&mut self, simd: S, count: usize, earliest: &Row, keeps_leaders: bool) {
        let (width, before) = (S::u8s::LEN, vector(simd, &self.calls));
        let best = before.min(vector(simd, earliest).max(vector(simd, &self.floors)));
        let stands = best.simd_eq(before);
        let after: S::i8s = (best + 1).bitcast();
        let heat = self.heat.0.as_flattened()[..count * width].chunks_exact(width);
        let (mut level, one) = (S::i8s::splat(simd, 0), opaque_one::<S>());
        if keeps_leaders {
            if !stands.all_true() {
                let standing = stands.to_bitmask();
                self.leading =
                    sift(&mut self.leaders[..self.leading], |leader| leader.games & standing);
            }
            let (room, mut added) = (&mut self.leaders[self.leading..], 0);
            for (card, calls) in (self.entered..).zip(heat) {
                let leads = after.simd_gt(vector(simd, calls).bitcast::<S::i8s>());
                level = counted::<S>(level, leads, one);
                let games = leads.to_bitmask();
                room[added] = Leader { card, games };
                added += usize::from(games != 0);
            }
            self.leading += added;
        } else {
            for calls in heat {
                level = counted::<S>(
                    level,
                    after.simd_gt(vector(simd, calls).bitcast::<S::i8s>()),
                    one,
                );
            }
        }
        best.store_slice(&mut self.calls[..width]);
        let kept = stands.to_vector();
        for ((winners, &kept), &level) in
            self.winners.iter_mut().zip(kept.as_slice()).zip(level.as_slice())
        {
            *winners = (*winners & i32::from(kept) as u32) + u32::from(level as u8);
        }
    }

    /// A bit for each game that has ended by its deadline for this threshold.
    #[inline]
    pub(super) fn ended_by(&self, field: &Field, threshold: u8) -> u64 {
        dispatch!(self.cpu.level, simd => {
            let deadlines = field.deadlines(vector(simd, &self.floors), threshold);
            vector(simd, &self.calls).simd_le(deadlines).to_bitmask()
        })
    }

    /// Writes the endings of the games from `game` on, and hands on the winners of the `played` ones,
    /// each by the `place` of its entry.
    #[inline]
    pub(super) fn finish(
        &mut self,
        game: usize,
        played: u64,
        endings: &mut Endings,
        winners: &mut Winners,
        place: impl Fn(usize) -> usize,
    ) -> Result<()> {
        dispatch!(self.cpu.level, simd => {
            self.write_endings(simd, game, endings);
            match winners {
                Winners::Counted => {}
                Winners::Credited(credits) => self.credit(simd, played, credits, place),
                Winners::Listed(list) => self.list(game, played, list, place)?,
            }
            Ok(())
        })
    }

    #[inline(always)]
    fn write_endings<S: Simd>(&self, _: S, game: usize, endings: &mut Endings) {
        let width = S::u8s::LEN;
        endings.calls[game..][..width].copy_from_slice(&self.calls[..width]);
        endings.winners[game..][..width].copy_from_slice(&self.winners[..width]);
    }

    #[inline(always)]
    fn list(
        &mut self,
        game: usize,
        played: u64,
        list: &mut List,
        place: impl Fn(usize) -> usize,
    ) -> Result<()> {
        let (mut won, mut count) = (0, 0);
        for lane in set_bits(played) {
            let winners = if self.calls[lane] <= list.last_call { self.winners[lane] } else { 0 };
            (won, count) = (won | u64::from(winners > 0) << lane, count + winners as usize);
        }
        list.wins.try_reserve(count)?;
        let left = sift(&mut self.leaders[..self.leading], |leader| leader.games & won);
        each_game(
            &mut self.leaders[..left],
            #[inline(always)]
            |card, lane| {
                let (game, card) = ((game + lane) as u32, place(card) as u32);
                list.wins.push(Win { game, call: self.calls[lane], card });
            },
        );
        Ok(())
    }

    #[inline(always)]
    fn credit<S: Simd>(
        &mut self,
        simd: S,
        played: u64,
        credits: &mut [Credit],
        place: impl Fn(usize) -> usize,
    ) {
        let (width, mut tied) = (S::u8s::LEN, 0);
        for (at, winners) in self.winners[..width].chunks_exact(S::u32s::LEN).enumerate() {
            tied |=
                S::u32s::from_slice(simd, winners).simd_gt(1).to_bitmask() << (at * S::u32s::LEN);
        }
        let (tied, mut shares) = (tied & played, [0; LANES]);
        for lane in set_bits(tied) {
            shares[lane] = PRIZE / u64::from(self.winners[lane]);
        }
        let left = sift(
            &mut self.leaders[..self.leading],
            #[inline(always)]
            |leader| {
                let alone = (leader.games & played & !tied).count_ones();
                credit(
                    &mut credits[place(leader.card)],
                    alone.into(),
                    u128::from(alone) * u128::from(PRIZE),
                );
                leader.games & tied
            },
        );
        each_game(
            &mut self.leaders[..left],
            #[inline(always)]
            |card, lane| {
                credit(&mut credits[place(card)], 1, shares[lane].into());
            },
        );
    }
}

/// Visits the card and the lane of each game of each leader. It takes one game of each in a round,
/// since a loop over a card's games would mispredict its end.
#[inline(always)]
fn each_game(leaders: &mut [Leader], mut visit: impl FnMut(usize, usize)) {
    let mut left = leaders.len();
    while left > 0 {
        left = sift(
            &mut leaders[..left],
            #[inline(always)]
            |leader| {
                visit(leader.card, leader.games.trailing_zeros() as usize % LANES);
                leader.games & (leader.games - 1)
            },
        );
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
