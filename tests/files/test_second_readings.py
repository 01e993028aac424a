"""Files in which a title, a second column or a slip gives another reading that is valid too."""

import json

import numpy as np
import pytest

import bingo_fast as bf
from files.test_accounting import joined

DRAW = bf.draw(1).tolist()
CARDS = bf.CardSet.random(4, seed=1, variant="30")


@pytest.mark.parametrize("title", ["Date,2026-03-13", "Ticket price,2", "Prize,$50"])
def test_a_title_of_two_cells_is_no_header(write, title):
    rows = ([101 + at, *numbers] for at, numbers in enumerate(CARDS.numbers.tolist()))
    assert bf.CardSet.read(write(f"{title}\n{joined(rows)}")).ids == ("101", "102", "103", "104")


def bands(*titles):
    """Two cards side by side under each title, parted by spaces."""
    pairs = zip(titles, CARDS.grids[::2], CARDS.grids[1::2], strict=False)
    text = "".join(f"{title}\n{joined(np.hstack(pair))}" for title, *pair in pairs)
    return text.replace(",", " ")


@pytest.mark.parametrize("title", ["Room 12", "Class 4B", "Christmas 2026"])
def test_the_words_of_a_title_are_not_shared_out_as_ids(write, title):
    assert bf.CardSet.read(write(bands(title))).ids == ("1", "2")


@pytest.mark.parametrize("titles", [["Card 7"], ["Card 7 Card 8", "Card 9"]])
def test_one_title_does_not_name_two_cards(write, titles):
    with pytest.raises(bf.BingoError, match=f"'{titles[-1]}' belongs to no card"):
        bf.CardSet.read(write(bands(*titles)))


@pytest.mark.parametrize(
    "card",
    [
        {"columns": [[1, 2], [3, 4]]},
        {"byColumn": [[1, 2], [3, 4]]},
        {"col1": [1, 2], "col2": [3, 4]},
    ],
)
def test_columns_are_not_taken_for_rows_where_no_ranges_tell(write, card):
    with pytest.raises(bf.BingoError, match="item 1: do these numbers run by row or by column"):
        bf.CardSet.read(write(json.dumps([card])), variant="2x2 of 12")


@pytest.mark.parametrize("gap", [[], [""]])
def test_a_list_that_runs_on_in_the_next_column(write, gap):
    rows = ([DRAW[at], *gap, *DRAW[at + 25 : 38][:1]] for at in range(25))
    with pytest.raises(bf.BingoError, match="do the calls run across, or down"):
        bf.read_calls(write(joined(rows)))


@pytest.mark.parametrize(("name", "more"), [("Ball2", 1), ("Ball.1", 2), ("continued", 13)])
def test_a_second_column_of_balls_is_not_dropped(write, name, more):
    rows = ([DRAW[at], *DRAW[at + 25 : 25 + more][:1]] for at in range(25))
    path = write(joined([["Ball", name], *([*row, ""][:2] for row in rows)]))
    with pytest.raises(bf.BingoError, match=f"or '{name}' .* If both hold balls"):
        bf.read_calls(path)
    assert bf.read_calls(path, column="ball").tolist() == DRAW[:25]


@pytest.mark.parametrize(
    ("name", "out", "not_out"),
    [
        ("Done", "x", ""),
        ("Used", "TRUE", "FALSE"),
        ("Time", "19:05", ""),
        ("Status", "out", "waiting"),
    ],
)
def test_a_draw_that_is_ticked_off_under_any_name(write, name, out, not_out):
    rows = ([ball, out if at < 30 else not_out] for at, ball in enumerate(DRAW))
    with pytest.raises(bf.BingoError, match=f"'{name}' ticks balls off"):
        bf.read_calls(write(joined([["Ball", name], *rows])))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2,3,4,5\n42,7,63,29,55\n71,13,48,22,66\n", "line 1: '1' is unlike the other balls"),
        ("1,42,7,63,29\n2,55,71,13,48\n3,22,66,14,58\n", "line 1: '1' is unlike the other balls"),
        ("B7 B3 B14\nI29 I22\nN42\nG55 G48\nO63 O71\n", "listed by letter"),
        ("N-42\nB-7\nB-1 2\nO-63\n", "line 3"),
    ],
)
def test_numbers_that_may_be_no_calls(write, text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.read_calls(write(text))


@pytest.mark.parametrize("note", ["typo", "Misread", "didn't count", "retracted", "false call"])
def test_more_ways_to_take_a_call_back(write, note):
    with pytest.raises(bf.BingoError, match=r"line 3: .* takes this call back"):
        bf.read_calls(write(f"ball,note\n42,\n7,{note}\n63,\n"))


def test_a_count_may_be_named_as_the_balls_are(write):
    assert bf.read_calls(write("Call #,Call\n1,42\n2,7\n3,63\n")).tolist() == [42, 7, 63]


def test_a_column_of_anything_does_not_reorder_the_calls(write):
    with pytest.raises(bf.BingoError, match="'Column' gives another order"):
        bf.read_calls(write("Ball,Column\n42,3\n9,1\n16,2\n"))
    assert bf.read_calls(write("Ball,Order\n42,3\n9,1\n16,2\n")).tolist() == [9, 16, 42]


@pytest.mark.parametrize(
    "text",
    [
        "Ball,Ball weight\n42,27\n7,26\n63,28\n",
        "Ball Seconds\n42 12\n7 9\n63 12\n",
        "Time Ball Seconds\n19:01 42 12\n19:02 7 9\n19:03 63 14\n",
        "Call,Ball,Players\n1,42,30\n2,7,33\n3,63,29\n",
    ],
)
def test_other_numbers_may_stand_beside_the_balls(write, text):
    assert bf.read_calls(write(text)).tolist() == [42, 7, 63]


@pytest.mark.parametrize("count", [3, 37, 75])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("head", [[["", 0]], [["", 0, ""]], [["Friday"], ["", 0]]])
def test_a_series_as_pandas_saves_it(write, count, separator, head):
    rows = [*head, *enumerate(DRAW[:count])]
    assert bf.read_calls(write(joined(rows).replace(",", separator))).tolist() == DRAW[:count]


def test_a_zero_among_the_balls_is_no_header(write):
    with pytest.raises(bf.BingoError, match="line 2: 0 is not a ball"):
        bf.read_calls(write("note,ball\n,0\n,42\n"))
