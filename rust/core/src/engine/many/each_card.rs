//! An answer for every card in every game: its winning call, or the balls that it still needs.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*};

use super::{
    Games, Workers,
    sweep::{Answers, Hand, mark_open},
};
use crate::{
    CardSet, Hall, Result,
    engine::threads::each_task,
    error::refuse,
    sets::one_draw::OneDraw,
    vector::{
        kernel::{Asker, Question},
        lanes::LANES,
        wide::{SIDE, columns, widen},
    },
};

impl Games<'_> {
    /// Fills `out`, game after game, with the call on which each card wins, or `Variant::never`.
    /// With a number of calls for each game, it is the balls that the card still needs after those.
    pub fn answer_for_each(&self, upto: Option<&[u8]>, out: &mut [i16]) -> Result<()> {
        let (games, variant) = (self.source.count(), self.pattern.variant());
        let is_each = upto.is_none_or(|upto| upto.len() == games);
        if !is_each || Some(out.len()) != games.checked_mul(self.cards()) {
            refuse!("there must be a number of calls for each draw, and room for each answer");
        }
        let question = if upto.is_some() { Question::MinToWin } else { Question::WinningCall };
        match self.hall {
            _ if out.is_empty() => {
                (0..games).try_for_each(|game| self.source.calls(game, variant).map(drop))
            }
            Hall::Fixed(set) if self.is_few(2 * LANES) => {
                self.answer_draw_by_draw(set, question, upto, out)
            }
            _ => self.answer_in_lanes(question, upto, out),
        }
    }

    fn answer_draw_by_draw(
        &self,
        set: &CardSet,
        question: Question,
        upto: Option<&[u8]>,
        out: &mut [i16],
    ) -> Result<()> {
        let Workers { threads, cpu, stop } = self.workers;
        let rows = out.chunks_mut(self.cards()).enumerate();
        let start = || OneDraw::new(set, question, self.pattern, cpu);
        each_task(threads, rows, start, |judge, (game, out)| {
            let mut values = self.source.calls(game, set.variant())?.0;
            if let Some(upto) = upto {
                values = values.map(|call| u8::from(call > upto[game]));
            }
            judge.ask(&values, out, stop)
        })?;
        Ok(())
    }

    fn answer_in_lanes(
        &self,
        question: Question,
        upto: Option<&[u8]>,
        out: &mut [i16],
    ) -> Result<()> {
        let (cpu, cards) = (self.workers.cpu, self.cards());
        let asker = Asker::new(question, self.pattern, cpu);
        let batches = self.source.batches(self.batch(), out, cards);
        self.sweep(batches, || Ok(Answers::default()), |sweep, answers, (batch, out)| {
            for block in self.source.pieces(batch.clone(), LANES) {
                let lanes = sweep.load(&block)?;
                if let Some(upto) = upto {
                    let mut row = [0; LANES];
                    row[lanes.clone()].copy_from_slice(&upto[block.clone()]);
                    dispatch!(cpu.level, simd => mark_open(simd, &row, sweep.balls.rows_mut(0)));
                }
                let out = &mut out[(block.start - batch.start) * cards..];
                sweep.each_hand(|hand| {
                    dispatch!(cpu.level, simd => {
                        answers.ask(simd, &asker, &hand);
                        write(simd, answers, &hand, &lanes, cards, out);
                    });
                    Ok(())
                })?;
            }
            Ok(())
        })?;
        Ok(())
    }
}

/// Writes the answers of a hand to the rows of `out`, one for each of these lanes.
#[inline(always)]
fn write<S: Simd>(
    simd: S,
    answers: &Answers,
    hand: &Hand,
    lanes: &Range<usize>,
    cards: usize,
    out: &mut [i16],
) {
    let width = S::u8s::LEN;
    for side in (lanes.start / SIDE * SIDE..lanes.end).step_by(SIDE) {
        let (from, to) = (lanes.start.max(side), lanes.end.min(side + SIDE));
        let out = &mut out[(from - lanes.start) * cards..(to - lanes.start) * cards];
        let vectors = &answers.from::<S>(side / width * width)[side % width..];
        for card in (0..hand.cards.len()).step_by(SIDE) {
            let games = columns(simd, &vectors[card * width..], width);
            for (answers, row) in games[from - side..].iter().zip(out.chunks_exact_mut(cards)) {
                // A whole side has a constant length, and so needs no loop.
                match row[hand.first + card..].first_chunk_mut::<SIDE>() {
                    Some(whole) => widen(answers, whole),
                    None => widen(answers, &mut row[hand.first + card..]),
                }
            }
        }
    }
}
