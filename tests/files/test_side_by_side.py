"""Cards side by side with no gaps have the same cells as a card in each row."""

import numpy as np
import pytest

import bingo_fast as bf
from files.layouts import joined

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


@each_form
@each_seed
@pytest.mark.parametrize("layout", [in_rows, side_by_side])
@pytest.mark.parametrize("count", [3, 12, 120])
def test_the_tickets_of_strips_are_valid_either_way(write, layout, count, seed, has_blanks):
    with pytest.raises(bf.BingoError, match="is each row a ticket, or are they side by side"):
        bf.CardSet.read(write(text_of(layout(tickets(count, seed)), has_blanks)))


@each_form
@each_seed
@pytest.mark.parametrize("layout", [in_rows, side_by_side])
def test_a_repeated_number_does_not_turn_the_layout(write, layout, seed, has_blanks):
    grids = tickets(6, seed)
    column = next(column for column in grids[1].T if np.count_nonzero(column) > 1)
    upper, lower = np.flatnonzero(column)[:2]
    column[upper] = column[lower]
    with pytest.raises(bf.BingoError, match=f"side by side|ticket 2 has {column[lower]} twice"):
        bf.CardSet.read(write(text_of(layout(grids), has_blanks)))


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
def test_a_lost_row_does_not_turn_the_rows_into_tickets(write, count, seed):
    rows = side_by_side(tickets(count, seed))
    del rows[seed]
    with pytest.raises(bf.BingoError, match=r"side by side\?|rows? of numbers, not 3"):
        bf.CardSet.read(write(text_of(rows, True)))
