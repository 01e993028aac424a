//! How numbers that may or may not be a card suit a variant. Readers of files tell layouts apart by it.
//!
//! They are cells row by row, in which 0 and anything over 99 is no number. A ticket may be *squeezed*:
//! its rows without their blanks.

use super::card::follows;
use crate::Variant;

/// Ends the fault of a row that would be right if each column held ten balls.
pub(super) const SHIFTED: &str = " (unless the columns run 1-10, 11-20 ...)";

/// The numbers that are in their columns, less those that are not. A free centre is not judged.
pub fn score(variant: Variant, cells: &[u8]) -> i32 {
    if variant.is_ticket() && cells.len() == variant.slots() {
        return squeezed_score(variant, cells);
    }
    let centre = variant.free().bits().checked_ilog2().map(|bit| bit as usize);
    let fit = |(at, number): (usize, &u8)| match number {
        0 | 100.. => 0,
        _ if Some(at) == centre => 0,
        _ if variant.column(at % variant.columns()).contains(number) => 1,
        _ => -1,
    };
    cells.iter().take(variant.grid().rows * variant.columns()).enumerate().map(fit).sum()
}

fn squeezed_score(variant: Variant, cells: &[u8]) -> i32 {
    let (rows, count) = (squeezed_rows(variant, cells), cells.len() as i32);
    let placed: usize = rows.iter().filter(|row| rises(variant, row)).map(Vec::len).sum();
    // Fifteen different balls show the variant even with no rows, and best of all if sorted.
    let least = match different(&rows.concat()) == cells.len() {
        true if cells.is_sorted() => count + 1,
        true => count / 2 + 1,
        false => 0,
    };
    (2 * placed as i32 - count).max(least)
}

fn different(balls: &[u8]) -> usize {
    balls.iter().fold(0_u128, |seen, ball| seen | 1 << ball).count_ones() as usize
}

fn squeezed_rows(variant: Variant, cells: &[u8]) -> Vec<Vec<u8>> {
    let is_ball = |&cell: &u8| variant.column_of(cell).is_some();
    let balls = |row: &[u8]| row.iter().copied().filter(is_ball).collect();
    cells.chunks(variant.grid().columns).map(balls).collect()
}

fn rises(variant: Variant, balls: &[u8]) -> bool {
    balls.is_sorted_by(|&before, &ball| follows(variant, ball, Some(before)))
}

fn is_later_ten(before: &u8, ball: &u8) -> bool {
    (before - 1) / 10 < (ball - 1) / 10
}

/// A squeezed ticket, as it would be printed.
#[derive(Debug, Clone, Default)]
pub struct Spread {
    /// Row by row, with 0 for a blank.
    pub cells: Vec<u8>,
    /// Each thing that stops it being a ticket, worded to follow "has".
    pub faults: Vec<String>,
    /// Whether it has only its numbers, in no rows.
    pub is_unplaced: bool,
}

/// Puts each number of a squeezed ticket in its column.
pub fn spread(variant: Variant, cells: &[u8]) -> Spread {
    let (rows, mut found) = (squeezed_rows(variant, cells), Spread::default());
    let (mut in_column, mut disordered) = (vec![0; variant.columns()], 0);
    for (number, balls) in (1..).zip(&rows) {
        let mut row = vec![0; variant.columns()];
        for (column, &ball) in
            balls.iter().filter_map(|ball| Some((variant.column_of(*ball)?, ball)))
        {
            row[column] = ball;
            in_column[column] += 1;
        }
        found.cells.extend(row);
        if !rises(variant, balls) {
            let listed: Vec<String> = balls.iter().map(u8::to_string).collect();
            let (listed, is_shifted) = (listed.join(", "), balls.is_sorted_by(is_later_ten));
            let unless = if is_shifted { SHIFTED } else { "" };
            found
                .faults
                .push(format!("{listed} in row {number}, not each in a later column{unless}"));
            disordered += usize::from(!is_shifted);
        }
    }
    found.is_unplaced = rows.concat() == cells && (disordered > 1 || cells.is_sorted());
    if found.is_unplaced {
        let is_crowded = in_column.iter().any(|&balls| balls > rows.len());
        let cause = match is_crowded {
            true => "more than three are in the range of one column",
            false => "these look like 90-ball tickets whose rows are not given",
        };
        found.faults = vec![format!("just fifteen numbers ({cause})")];
    }
    found
}

/// Whether a ticket, printed or squeezed, has a fault that columns of ten balls each would mend.
pub fn is_shifted(variant: Variant, cells: &[u8]) -> bool {
    if cells.len() == variant.slots() {
        let is_mended = |row: &Vec<u8>| !rises(variant, row) && row.is_sorted_by(is_later_ten);
        return squeezed_rows(variant, cells).iter().any(is_mended);
    }
    let columns = (0..variant.columns()).cycle();
    cells.iter().zip(columns).any(|(&number, column)| is_one_column_early(variant, number, column))
}

/// Whether a number is the tenth of this column, as some print it, but the first of our next one.
pub(super) fn is_one_column_early(variant: Variant, number: u8, column: usize) -> bool {
    usize::from(number) == 10 * (column + 1) && !variant.column(column).contains(&number)
}

/// Whether the numbers lie in as many columns as those of any row do.
pub fn spans_a_row(variant: Variant, numbers: &[u8]) -> bool {
    let free = if variant.free().count() > 0 { 1 << (variant.columns() / 2) } else { 0_u32 };
    let columns = numbers.iter().filter_map(|&number| variant.column_of(number));
    columns.fold(free, |all, column| all | 1 << column).count_ones() as usize
        >= variant.grid().columns
}

/// Of a ticket's numbers, row by row: the columns that have none, and those that do not rise downward.
/// A printed ticket has neither kind.
pub fn odd_columns(numbers: &[u8]) -> (u64, u64) {
    let (mut above, mut unsorted) = ([0; Variant::Ball90.columns()], 0_u16);
    for &ball in numbers {
        let column = Variant::Ball90.column_of(ball).unwrap_or_default();
        unsorted |= u16::from(std::mem::replace(&mut above[column], ball) > ball) << column;
    }
    let empty = above.iter().filter(|&&ball| ball == 0).count();
    (empty as u64, unsorted.count_ones().into())
}

/// Whether valid tickets may really be the lines of strips printed three tickets across.
/// Such a line often has an empty column, and the three lines of a band share no ball, which is rare by chance.
pub fn may_be_lines_of_strips(numbers: &[u8]) -> bool {
    let slots = Variant::Ball90.slots();
    let mut bands = numbers.windows(3 * slots).step_by(slots);
    numbers.chunks(slots).any(|line| odd_columns(line).0 > 0)
        && bands.any(|band| different(band) == band.len())
}
