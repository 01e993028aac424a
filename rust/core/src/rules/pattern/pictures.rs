//! Shapes that look like something. Halls draw them in several ways, and these are the commonest.

use crate::{Mask, rules::grid::Grid};

/// The cells whose row and column pass a test.
fn cells_where(grid: Grid, test: impl Fn(usize, usize) -> bool) -> Mask {
    let cells = grid.cells(grid.full()).filter(|&(row, column)| test(row, column));
    cells.fold(Mask::EMPTY, |mask, (row, column)| mask | grid.cell(row, column))
}

/// An outline that touches the middle of each side.
pub(super) fn diamond(grid: Grid) -> Mask {
    let middle = grid.rows / 2;
    cells_where(grid, |row, column| row.abs_diff(middle) + column.abs_diff(middle) == middle)
}

/// It points to the top left.
pub(super) fn arrow(grid: Grid) -> Mask {
    cells_where(grid, |row, column| row == column || row + column <= 2 && row * column == 0)
}

/// Every other row, from the top.
pub(super) fn layer_cake(grid: Grid) -> Mask {
    cells_where(grid, |row, _| row % 2 == 0)
}

/// A capital that fills the card. A letter that is not here has no cell.
pub(super) fn letter(grid: Grid, letter: char) -> Mask {
    let (middle, last) = (grid.rows / 2, grid.columns - 1);
    let (top, bar, bottom) = (grid.row(0), grid.row(middle), grid.row(grid.rows - 1));
    let (left, stem, right) = (grid.column(0), grid.column(last / 2), grid.column(last));
    let falling = cells_where(grid, |row, column| row == column);
    let rising = cells_where(grid, |row, column| row + column == last);
    let (above, below) =
        (cells_where(grid, |row, _| row < middle), cells_where(grid, |row, _| row > middle));
    let cross = falling | rising;
    match letter {
        'c' => top | left | bottom,
        'e' => top | left | bar | bottom,
        'f' => top | left | bar,
        'h' => left | bar | right,
        'i' => top | stem | bottom,
        'l' => left | bottom,
        'm' => left | cross.without(below) | right,
        'n' => left | falling | right,
        't' => top | stem,
        'u' => left | bottom | right,
        'v' => {
            let foot =
                |row: usize, column: usize| column.min(last - column) == row.saturating_sub(middle);
            cells_where(grid, foot)
        }
        'w' => left | cross.without(above) | right,
        'y' => cross.without(below) | stem.without(above),
        'z' => top | rising | bottom,
        _ => Mask::EMPTY,
    }
}
