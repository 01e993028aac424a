//! The same tickets, for a strip in each of 64 lanes.
//!
//! Each lane has a generator of its own, so the choices are made lane by lane. They need no balls,
//! and all that is then done with them is done in vectors.

use fearless_simd::{Simd, prelude::*, u8x16, u8x64};

use super::counts::{COLUMNS, COUNTS, Counts, PER_ROW, Padded, ROWS, STRIP, VARIANT};
use crate::{
    random::{Purpose, Seed, Xoshiro},
    vector::{
        lanes::{LANES, Row, Rows, unroll},
        wide::{SIDE, columns},
    },
};

/// The balls of the longest column.
const LONGEST: usize = 11;
/// Sorts after every ball.
const NO_BALL: u8 = 100;

/// The shuffled balls of one column, with the next to be taken first.
#[derive(Default)]
struct Column {
    /// Each one's place in the column, and what the dealer was given for it.
    places: Rows<LONGEST>,
    values: Rows<LONGEST>,
    left: Rows<1>,
}

/// Deals a ticket to each lane, strip after strip.
pub(crate) struct Strips {
    generators: [Xoshiro; LANES],
    /// For each lane, its place among the choices.
    choices: [u16; LANES],
    /// The tickets of the strips so far.
    dealt: usize,
    columns: [Column; COLUMNS],
}

impl Strips {
    /// Each lane deals as `Tickets` does for its number, from `first` on.
    pub(crate) fn new(seed: u64, purpose: Purpose, first: u64) -> Self {
        let seed = Seed { seed, variant: VARIANT };
        Self {
            generators: std::array::from_fn(|lane| {
                Xoshiro::new(seed, purpose, first + lane as u64, 0)
            }),
            choices: [0; LANES],
            dealt: 0,
            columns: Default::default(),
        }
    }

    /// Copies what `balls` holds for the next ticket's balls to a row for each slot. It must hold the
    /// same for all the tickets of a strip.
    #[inline(always)]
    pub(crate) fn deal<S: Simd>(&mut self, simd: S, balls: &[Row], ticket: &mut [Row]) {
        if self.dealt.is_multiple_of(STRIP) {
            self.choices = [COUNTS.choices.len() as u16 - 1; LANES];
            self.shuffle_column::<S, 9>(simd, 0, balls);
            for column in 1..COLUMNS - 1 {
                self.shuffle_column::<S, 10>(simd, column, balls);
            }
            self.shuffle_column::<S, LONGEST>(simd, COLUMNS - 1, balls);
        }
        self.dealt += 1;
        let ranks = self.ranks(simd);
        let by_rank = self.layouts(simd);
        // From the right, so that each number pushes those of its row along.
        for (column, rank) in self.columns.iter_mut().zip(ranks).rev() {
            let mut filled = load(simd, &by_rank.0[0]);
            for (at, rows) in (1..).zip(&by_rank.0[1..COLUMNS]) {
                filled = rank.simd_eq(at).select(load(simd, rows), filled);
            }
            column.take(simd, filled, &mut ticket[..ROWS * PER_ROW]);
        }
    }

    /// For each place of a list of `N`, the place that each lane swaps it with.
    #[inline(always)]
    fn swaps<const N: usize>(&mut self) -> Rows<N> {
        let mut others = Rows::<N>::default();
        for (lane, generator) in self.generators.iter_mut().enumerate() {
            generator.swaps(N, |place, other| others.0[place][lane] = other);
        }
        others
    }

    #[inline(always)]
    fn shuffle_column<S: Simd, const N: usize>(&mut self, simd: S, at: usize, balls: &[Row]) {
        let (others, column) = (self.swaps::<N>(), &mut self.columns[at]);
        let (mut places, mut values) = (rising::<N>(), Rows::<N>::default());
        values.0.copy_from_slice(&balls[usize::from(*VARIANT.column(at).start()) - 1..][..N]);
        shuffle(simd, &others, &mut places);
        shuffle(simd, &others, &mut values);
        // Balls are taken from the end of the shuffled list.
        for at in 0..N {
            (column.places.0[at], column.values.0[at]) =
                (places.0[N - 1 - at], values.0[N - 1 - at]);
        }
        column.left.0 = [[N as u8; LANES]];
    }

    /// The rank of each column by its balls left, with ties broken by a shuffle.
    #[inline(always)]
    fn ranks<S: Simd>(&mut self, simd: S) -> [u8x64<S>; COLUMNS] {
        let mut ties = rising::<COLUMNS>();
        shuffle(simd, &self.swaps(), &mut ties);
        let (zero, one) = (u8x64::splat(simd, 0), u8x64::splat(simd, 1));
        let (mut keys, mut ranks) = ([zero; COLUMNS], [zero; COLUMNS]);
        for ((key, column), ties) in keys.iter_mut().zip(&self.columns).zip(&ties.0) {
            *key = load(simd, &column.left.0[0]) << 4 | load(simd, ties);
        }
        for (rank, key) in ranks.iter_mut().zip(keys) {
            for other in keys {
                *rank += (key - key.min(other)).min(one);
            }
        }
        ranks
    }

    /// Chooses each lane's plan and layout, and gives the rows that the column of each rank fills.
    #[inline(always)]
    fn layouts<S: Simd>(&mut self, simd: S) -> Rows<SIDE> {
        let Counts { layouts, choices } = &*COUNTS;
        // Up to half the tries fail, so they are made in rounds, with no branch to mispredict.
        let (mut numbers, mut open) = ([0; LANES], std::array::from_fn::<_, LANES, _>(|lane| lane));
        let mut count = LANES;
        while count > 0 {
            for at in 0..std::mem::take(&mut count) {
                let lane = open[at] % LANES;
                let total = choices[usize::from(self.choices[lane])].total;
                numbers[lane] = self.generators[lane].bits_for(total);
                open[count % LANES] = lane;
                count += usize::from(numbers[lane] >= total);
            }
        }
        let mut by_lane = [Padded::default(); LANES];
        for (lane, rows) in by_lane.iter_mut().enumerate() {
            let plan = choices[usize::from(self.choices[lane])].plan(numbers[lane]);
            let layouts = &layouts[usize::from(plan.full)];
            let layout = &layouts[self.generators[lane].below(layouts.len() as u64) as usize];
            let places = u8x16::load_array_ref(simd, &plan.places);
            u8x16::load_array_ref(simd, layout).swizzle_dyn(places).store_array(rows);
            self.choices[lane] = plan.next;
        }
        let mut by_rank = Rows::<SIDE>::default();
        for (first, lanes) in (0..).step_by(SIDE).zip(by_lane.chunks_exact(SIDE)) {
            for (row, part) in by_rank.0.iter_mut().zip(columns(simd, lanes.as_flattened(), SIDE)) {
                row[first..][..SIDE].copy_from_slice(&part);
            }
        }
        by_rank
    }
}

impl Column {
    /// Gives a ball to the front of each row whose bit is set, rising downward.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, filled: u8x64<S>, ticket: &mut [Row]) {
        let (one, none) = (u8x64::splat(simd, 1), u8x64::splat(simd, NO_BALL));
        let count = (filled & 1) + (filled & 2).min(one) + (filled & 4).min(one);
        let (has_two, has_three) = (!count.simd_eq(1), count.simd_eq(3));
        let (places, values) = (&self.places.0, &self.values.0);
        let mut taken = [
            (load(simd, &places[0]), load(simd, &values[0])),
            (has_two.select(load(simd, &places[1]), none), load(simd, &values[1])),
            (has_three.select(load(simd, &places[2]), none), load(simd, &values[2])),
        ];
        unroll!(at in [0 1 0] => {
            let ((a, of_a), (b, of_b)) = (taken[at], taken[at + 1]);
            let is_in_order = a.min(b).simd_eq(a);
            taken[at] = (a.min(b), is_in_order.select(of_a, of_b));
            taken[at + 1] = (a.max(b), is_in_order.select(of_b, of_a));
        });
        let [(_, first), (_, second), (_, third)] = taken;
        let middle = (filled & 1).simd_eq(1).select(second, first);
        let bottom = has_three.select(third, has_two.select(second, first));
        unroll!(row in [0 1 2] => {
            let (is_filled, mut pushed) = ((filled & 1 << row).simd_eq(1 << row), [first, middle, bottom][row]);
            for slot in &mut ticket[row * PER_ROW..][..PER_ROW] {
                let before = load(simd, slot);
                is_filled.select(pushed, before).store_array(slot);
                pushed = before;
            }
        });
        for list in [&mut self.places.0, &mut self.values.0] {
            for at in 0..LONGEST - 1 {
                let [next, second, third] =
                    [at + 1, (at + 2).min(LONGEST - 1), (at + 3).min(LONGEST - 1)];
                let moved = has_two.select(load(simd, &list[second]), load(simd, &list[next]));
                has_three.select(load(simd, &list[third]), moved).store_array(&mut list[at]);
            }
        }
        (load(simd, &self.left.0[0]) - count).store_array(&mut self.left.0[0]);
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> u8x64<S> {
    u8x64::load_array_ref(simd, row)
}

/// 0, 1, 2 and so on, in every lane.
#[inline(always)]
fn rising<const N: usize>() -> Rows<N> {
    Rows(std::array::from_fn(|place| [place as u8; LANES]))
}

/// Swaps each place, from the last down, with the one that `others` has for its lane.
#[inline(always)]
fn shuffle<S: Simd, const N: usize>(simd: S, others: &Rows<N>, list: &mut Rows<N>) {
    for place in (1..N).rev() {
        let (other, last) = (load(simd, &others.0[place]), load(simd, &list.0[place]));
        let mut chosen = last;
        for (at, row) in (0..).zip(&mut list.0[..place]) {
            let (is_other, before) = (other.simd_eq(at), load(simd, row));
            chosen = is_other.select(before, chosen);
            is_other.select(last, before).store_array(row);
        }
        chosen.store_array(&mut list.0[place]);
    }
}
