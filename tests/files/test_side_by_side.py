"""Cards side by side with no gaps have the same cells as a card in each row."""

import numpy as np
import pytest

import bingo_fast as bf
from files.test_accounting import joined

each_form = pytest.mark.parametrize("has_blanks", [True, False])
each_seed = pytest.mark.parametrize("seed", range(5))


def text_of(rows, has_blanks):
    return joined([number or "" for number in row if number or has_blanks] for row in rows)


def in_rows(grids):
    return [grid.ravel() for grid in grids]


def side_by_side(grids, across=3):
    bands = (np.hstack(grids[at : at + across]) for at in range(0, len(grids), across))
    return [row for band in bands for row in band]


def tickets(count, seed):
    return bf.CardSet.random(count, seed=seed, variant=90).grids.copy()


def upside_down(grids):
    """Valid still, but their columns fall."""
    return grids[:, ::-1]


@each_form
@each_seed
@pytest.mark.parametrize(("count", "across"), [(3, 3), (4, 4), (5, 3), (12, 3), (120, 3)])
def test_tickets_side_by_side_are_not_mixed(write, count, across, seed, has_blanks):
    grids = tickets(count, seed)
    read = bf.CardSet.read(write(text_of(side_by_side(grids, across), has_blanks)))
    assert read.grids.tolist() == grids.tolist()


@each_form
@each_seed
@pytest.mark.parametrize("count", [3, 6, 120])
def test_a_ticket_in_each_row_is_not_mixed(write, count, seed, has_blanks):
    grids = tickets(count, seed)
    read = bf.CardSet.read(write(text_of(in_rows(grids), has_blanks)))
    assert read.grids.tolist() == grids.tolist()


@each_form
@each_seed
def test_unsorted_tickets_in_rows_are_read(write, seed, has_blanks):
    grids = upside_down(tickets(12, seed))
    read = bf.CardSet.read(write(text_of(in_rows(grids), has_blanks)))
    assert read.grids.tolist() == grids.tolist()


@each_form
@each_seed
@pytest.mark.parametrize("layout", [in_rows, side_by_side])
def test_a_repeated_number_does_not_turn_the_layout(write, layout, seed, has_blanks):
    grids = tickets(6, seed)
    column = next(column for column in grids[1].T if np.count_nonzero(column) > 1)
    upper, lower = np.flatnonzero(column)[:2]
    column[upper] = column[lower]
    with pytest.raises(bf.BingoError, match=f"ticket 2 has {column[lower]} twice"):
        bf.CardSet.read(write(text_of(layout(grids), has_blanks)))


@each_form
def test_unsorted_tickets_side_by_side_are_a_question(write, has_blanks):
    text = text_of(side_by_side(upside_down(tickets(6, 1))), has_blanks)
    with pytest.raises(bf.BingoError, match="is each row a ticket, or are they side by side"):
        bf.CardSet.read(write(text))


def test_the_advice_settles_it(write):
    rows = np.array([[n + step for n in (1, 11, 21, 2, 12, 22, 3, 13, 23)] for step in (0, 3, 6)])
    with pytest.raises(bf.BingoError, match=r"is each row a card, .* R1C1.* an empty column"):
        bf.CardSet.read(write(joined(rows)))
    header = [f"R{row}C{column}" for row in "123" for column in "123"]
    as_rows = bf.CardSet.read(write(joined([header, *rows])))
    assert as_rows.grids[0].tolist() == [[1, 11, 21], [2, 12, 22], [3, 13, 23]]
    parted = [[*row[:3], "", *row[3:6], "", *row[6:]] for row in rows]
    as_blocks = bf.CardSet.read(write(joined(parted)))
    assert as_blocks.grids[0].tolist() == [[1, 11, 21], [4, 14, 24], [7, 17, 27]]


def test_a_ticket_whose_columns_count_is_no_label(write):
    text = (
        ",,,31,,59,63,70,82,,3,15,29,,,55,62,,\n"
        "9,,25,32,41,,69,,,,,16,,36,,56,,79,80\n"
        ",11,27,,45,,,75,88,,,17,,37,44,57,,,85\n"
    )
    assert bf.CardSet.read(write(text)).grids[1, 0].tolist() == [3, 15, 29, 0, 0, 55, 62, 0, 0]


@each_seed
@pytest.mark.parametrize("count", [6, 12, 90])
@pytest.mark.parametrize("times", [0, 2])
def test_a_row_lost_or_doubled_does_not_turn_the_rows_into_tickets(write, count, seed, times):
    rows = side_by_side(tickets(count, seed))
    rows[seed : seed + 1] *= times
    with pytest.raises(bf.BingoError, match=r"side by side\?|rows? of numbers, not 3"):
        bf.CardSet.read(write(text_of(rows, True)))
