//! Counts the winning markings of a card among all there are.

use fearless_simd::dispatch;

use crate::{Cpu, Pattern, Result, error::filled};

/// The slots whose marks pick the bit of a word. The others pick the word.
const IN_WORD: usize = 5;

/// The winning markings by their *class*: the number of marks in each pool of the variant, with
/// the first running fastest.
pub(super) fn winning_by_class(pattern: &Pattern, cpu: Cpu) -> Result<Vec<u32>> {
    let variant = pattern.variant();
    // What a mark in each slot adds to the class.
    let (mut strides, mut classes) = (Vec::new(), 1);
    for (slots, _) in variant.pools() {
        strides.extend(std::iter::repeat_n(classes, slots));
        classes *= slots + 1;
    }
    let mut wins = filled(0_u32, 1 << variant.slots().saturating_sub(IN_WORD))?;
    for &shape in pattern.shapes() {
        let marking = variant.slot_bits(shape) as usize;
        let supersets = (0..32_usize).filter(|marks| (marking % 32) & !marks == 0);
        wins[marking / 32] |= supersets.map(|marks| 1 << marks).sum::<u32>();
    }
    dispatch!(cpu.level, _ => {
        // Whatever wins still wins with one more mark.
        for_each_added_mark(&mut wins, |without, with| *with |= *without);
        Ok(count_by_class(&wins, &strides, classes))
    })
}

/// In a table with an entry for each marking, visits each one without a slot and the same with it,
/// slot by slot. Adding so gives every marking the sum over its subsets, and subtracting undoes that.
#[inline(always)]
pub(super) fn for_each_added_mark<T>(table: &mut [T], visit: impl Fn(&T, &mut T)) {
    for slot in 0..table.len().ilog2() {
        for pair in table.chunks_exact_mut(2 << slot) {
            let (without, with) = pair.split_at_mut(1 << slot);
            without.iter().zip(with).for_each(|(without, with)| visit(without, with));
        }
    }
}

/// The class of each marking of slots with these strides.
fn classes_of(strides: &[usize]) -> Vec<usize> {
    let class =
        |marks: usize| strides.iter().enumerate().map(move |(at, by)| (marks >> at & 1) * by);
    (0..1 << strides.len()).map(|marks| class(marks).sum()).collect()
}

#[inline(always)]
fn count_by_class(wins: &[u32], strides: &[usize], classes: usize) -> Vec<u32> {
    let (in_word, rest) = strides.split_at(IN_WORD.min(strides.len()));
    let (low, high) = rest.split_at(rest.len() / 2);
    let mut bits_by_class = vec![0_u32; in_word.iter().sum::<usize>() + 1];
    for (marks, class) in classes_of(in_word).into_iter().enumerate() {
        bits_by_class[class] |= 1 << marks;
    }
    let (mut counts, low) = (vec![0; classes], classes_of(low));
    for (words, high) in wins.chunks(low.len()).zip(classes_of(high)) {
        for (word, low) in words.iter().zip(&low) {
            for (count, bits) in counts[high + low..].iter_mut().zip(&bits_by_class) {
                *count += (word & bits).count_ones();
            }
        }
    }
    counts
}
