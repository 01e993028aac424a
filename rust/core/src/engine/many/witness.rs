//! Tells how a card has won.

use fearless_simd::{Simd, prelude::*, u8x32};

use crate::{Mask, Pattern, vector::lanes::unroll};

pub(super) struct Witness<'a> {
    /// The shapes, and for each a bit for each of its slots.
    shapes: &'a [Mask],
    slots: Vec<u32>,
}

impl<'a> Witness<'a> {
    pub(super) fn new(pattern: &'a Pattern) -> Self {
        let slots = pattern.shapes().iter().map(|&shape| pattern.variant().slot_bits(shape));
        Self { shapes: pattern.shapes(), slots: slots.collect() }
    }

    /// The slot of its winning call, and the cells of all the shapes that it has complete by then.
    /// `call_of` is also asked for the slots that the card lacks, and may say anything of those.
    #[inline(always)]
    pub(super) fn how<S: Simd>(
        &self,
        simd: S,
        call: u8,
        call_of: impl Fn(usize) -> u8,
    ) -> (usize, Mask) {
        let mut calls = [0; 32];
        unroll!(slot in 0..25 => { calls[slot] = call_of(slot); });
        let calls = u8x32::load_array_ref(simd, &calls);
        let (taken, last) =
            (calls.simd_le(call).to_bitmask() as u32, calls.simd_eq(call).to_bitmask());
        let mut cells = 0;
        for (&slots, shape) in self.slots.iter().zip(self.shapes) {
            cells |= if taken & slots == slots { shape.bits() } else { 0 };
        }
        (last.trailing_zeros() as usize, Mask::from_bits(cells))
    }
}
