//! The mask rules against a calculation on rows and columns, and the odds on every CPU level.

use bingo_core::{
    Card, CellTable, Cpu, Mask, Pattern,
    Variant::{self, Ball75},
    exact,
};

const LINES: &[Mask] = Ball75.lines();

#[test]
fn all_markings_have_the_right_minimum_and_win() {
    let mut winners = 0;
    for marking in 0..1_u32 << 24 {
        let bits = (marking & 0xFFF) | 1 << 12 | (marking >> 12) << 13;
        let (mut rows, mut columns, mut diagonals) = ([0; 5], [0; 5], [0; 2]);
        for (row, in_row) in rows.iter_mut().enumerate() {
            for (column, in_column) in columns.iter_mut().enumerate() {
                let open = 1 - (bits >> (5 * row + column) & 1);
                *in_row += open;
                *in_column += open;
                diagonals[0] += open * u32::from(row == column);
                diagonals[1] += open * u32::from(row + column == 4);
            }
        }
        let least = rows.into_iter().chain(columns).chain(diagonals).min().unwrap();
        let taken = Mask::from_bits(bits);
        assert_eq!((taken.min_to_win(LINES), taken.wins(LINES)), (least, least == 0), "{taken:?}");
        winners += i64::from(least == 0);
    }
    // The same count by inclusion and exclusion over the sets of lines.
    let term = |lines: u32| {
        let chosen = (0..12).filter(|line| lines >> line & 1 == 1);
        let cells = chosen.fold(Ball75.free(), |cells, line| cells | LINES[line]);
        (1_i64 << (25 - cells.count())) * if lines.count_ones() % 2 == 1 { 1 } else { -1 }
    };
    assert_eq!(winners, (1..1 << 12).map(term).sum());
}

#[test]
fn a_table_of_cells_marks_as_its_card_does() {
    // With zeros, repeats and the largest ball.
    let numbers: Vec<u8> =
        (0..25).map(|slot| [0, 7, 120, slot, 99][usize::from(slot) % 5]).collect();
    for variant in Variant::NAMED {
        let card = Card::new(variant, &numbers);
        let table = CellTable::of(&card);
        assert!((0..=255).all(|number| table.cell_of(number.into()) == card.cell_of(number)));
        assert!([-1, 256 + 7, i64::MIN].iter().all(|&number| table.cell_of(number) == Mask::EMPTY));
    }
}

#[test]
fn odds_are_the_same_on_every_level() {
    let kite = Pattern::named(Ball75, "kite").unwrap();
    let cdf = |cpu| exact::summary(&kite, 40, cpu).unwrap().cdf;
    assert!(Cpu::all().into_iter().all(|cpu| cdf(cpu) == cdf(Cpu::best())));
}
