//! Counts the winning markings of a card among all 2^24.

use fearless_simd::dispatch;

use crate::{
    Cpu, Mask, Result, SLOTS,
    error::filled,
    rules::card::{HEIGHTS, slots_of},
};

/// The winning markings by the number of marks under O, G, N, I and B, with B running fastest.
pub(super) fn winning_by_class(shapes: &[Mask], cpu: Cpu) -> Result<Vec<u32>> {
    // A marking has a bit for each slot. Column B picks the bit of a word, and the rest the word.
    let mut wins = filled(0_u32, 1 << (SLOTS - 5))?;
    for &shape in shapes {
        let marking: usize = slots_of(shape).map(|slot| 1 << slot).sum();
        let supersets = (0..32_usize).filter(|marks| (marking % 32) & !marks == 0);
        wins[marking / 32] |= supersets.map(|marks| 1 << marks).sum::<u32>();
    }
    dispatch!(cpu.level, _ => {
        close_upward(&mut wins);
        Ok(count_by_class(&wins))
    })
}

/// Whatever wins still wins with one more mark.
#[inline(always)]
fn close_upward(wins: &mut [u32]) {
    for slot in 0..wins.len().ilog2() {
        for pair in wins.chunks_exact_mut(2 << slot) {
            let (unmarked, marked) = pair.split_at_mut(1 << slot);
            marked.iter_mut().zip(unmarked).for_each(|(with, without)| *with |= *without);
        }
    }
}

#[inline(always)]
fn count_by_class(wins: &[u32]) -> Vec<u32> {
    let mut with_marks = [0_u32; 6];
    (0..32_u32).for_each(|marks| with_marks[marks.count_ones() as usize] |= 1 << marks);
    let mut counts = vec![[0; 6]; HEIGHTS[1..].iter().map(|height| height + 1).product()];
    for (mut marking, word) in wins.iter().enumerate() {
        let (mut class, mut stride) = (0, 1);
        for height in &HEIGHTS[1..] {
            class += (marking % (1 << height)).count_ones() as usize * stride;
            (marking, stride) = (marking >> height, stride * (height + 1));
        }
        for (count, bits) in counts[class].iter_mut().zip(with_marks) {
            *count += (word & bits).count_ones();
        }
    }
    counts.into_flattened()
}
