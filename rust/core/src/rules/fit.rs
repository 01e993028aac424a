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
    let centre = variant.free().bits().checked_ilog2().map(|bit| bit as usize);
    let fit = |(at, number): (usize, &u8)| match number {
        0 | 100.. => 0,
        _ if Some(at) == centre => 0,
        _ if variant.column(at % variant.columns()).contains(number) => 1,
        _ => -1,
    };
    cells.iter().take(variant.grid().rows * variant.columns()).enumerate().map(fit).sum()
}

/// A squeezed ticket, as it would be printed.
#[derive(Debug, Clone)]
pub struct Spread {
    /// Row by row, with 0 for a blank. A row that is out of order is all blank.
    pub cells: Vec<u8>,
    /// Each thing that stops it being a ticket, worded to follow "has".
    pub faults: Vec<String>,
}

/// Puts each number of a squeezed ticket in its column.
pub fn spread(variant: Variant, cells: &[u8]) -> Spread {
    if let Some(cells) = stacked(variant, cells) {
        let cause = "these look like 90-ball tickets whose rows are not given";
        return Spread { cells, faults: vec![format!("just fifteen numbers ({cause})")] };
    }
    let mut found = Spread { cells: Vec::new(), faults: Vec::new() };
    for (number, squeezed) in (1..).zip(cells.chunks(variant.grid().columns)) {
        let is_ball = |&cell: &u8| variant.column_of(cell).is_some();
        let balls: Vec<u8> = squeezed.iter().copied().filter(is_ball).collect();
        let mut row = vec![0; variant.columns()];
        if balls.is_sorted_by(|&before, &ball| follows(variant, ball, Some(before))) {
            for &ball in &balls {
                row[variant.column_of(ball).unwrap_or_default()] = ball;
            }
        } else {
            found.faults.push(disorder(&balls, number));
        }
        found.cells.extend(row);
    }
    found
}

/// Rising numbers tell no rows. If a ticket could hold them, this is each in its column's top free cell.
fn stacked(variant: Variant, numbers: &[u8]) -> Option<Vec<u8>> {
    if !numbers.is_sorted_by(|before, number| before < number) {
        return None;
    }
    let mut cells = vec![0; variant.grid().rows * variant.columns()];
    for &number in numbers {
        let top = variant.column_of(number)?;
        let mut column = cells.iter_mut().skip(top).step_by(variant.columns());
        *column.find(|cell| **cell == 0)? = number;
    }
    Some(cells)
}

fn disorder(balls: &[u8], row: usize) -> String {
    let listed: Vec<String> = balls.iter().map(u8::to_string).collect();
    let is_shifted = balls.is_sorted_by(|before, ball| (before - 1) / 10 < (ball - 1) / 10);
    let unless = if is_shifted { SHIFTED } else { "" };
    format!("{} in row {row}, not each in a later column{unless}", listed.join(", "))
}

/// Whether a number is the tenth of this column, as some print it, but the first of our next one.
pub(super) fn is_one_column_early(variant: Variant, number: u8, column: usize) -> bool {
    usize::from(number) == 10 * (column + 1) && !variant.column(column).contains(&number)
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
