"""Files that the readers once guessed wrongly: each gives its right value, or names its cause."""

import json
import random
import re

import pytest

import bingo_fast as bf
from files.test_accounting import joined, outcome
from support import DATA

EXPECTED = json.loads((DATA / "awkward/expected.json").read_text())
REFUSALS = {
    "calls-then-free-boards.txt": "they have no B I N G O ranges",
    "cell-per-row.csv": "one cell in each row",
    "columns-1-to-10.json": "item 1: ticket 1 has 40 in .* the columns run 1-10, 11-20",
    "json-several-games.json": "2 games; keep one in a log",
    "not-tickets-fifteen.json": "more than three are in the range of one column",
    "null-id.json": "item 1: this ticket has no id",
    "sql-id-keeps-bracket.sql": "an SQL dump; export the table as CSV",
    "sql-quoted-ticket.sql": "an SQL dump; export the table as CSV",
}
WARNINGS = {
    "looks-numbered-odd.txt": "a numbered list",
    "looks-numbered.json": "a numbered list",
    "looks-numbered.txt": "a numbered list",
}

each_variant = pytest.mark.parametrize("variant", ["75", "80", "30", "90"])


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    right = EXPECTED[name]

    def read(path):
        if "calls" in right:
            return bf.read_calls(path, variant=right["variant"]).tolist()
        return bf.CardSet.read(path, variant="75-no-free" if "id-colon" in name else None)

    result, said = outcome(read, DATA / "awkward" / name)
    assert re.search((REFUSALS | WARNINGS).get(name, "^$"), said)
    assert "\n" not in said
    if name in REFUSALS:
        assert result is None
    elif "calls" in right:
        assert result == right["calls"]
    else:
        assert result == bf.CardSet(right["numbers"], right["ids"], variant=right["variant"])


@each_variant
@pytest.mark.parametrize("count", [1, 4])
@pytest.mark.parametrize(
    "line",
    ["{id}: {grid}", "Card {id}:{grid}", "({id}, {cells}),", "('{id}', {cells})", "{cells}, {id}]"],
)
def test_ids_lose_the_punctuation_of_their_lines(write, variant, count, line):
    cards = bf.CardSet(bf.CardSet.random(count, seed=1, variant=variant), range(701, 701 + count))
    lines = (
        line.format(id=one, grid=grid.tolist(), cells=str(grid.ravel().tolist())[1:-1])
        for one, grid in zip(cards.ids, cards.grids, strict=True)
    )
    read = bf.CardSet.read(
        write("\n".join(lines)), id_column=None if line[1] != "c" else str(cards.grids[0].size + 1)
    )
    assert read.grids.tolist() == cards.grids.tolist()
    assert [one.removeprefix("Card ") for one in read.ids] == list(cards.ids)


def test_a_null_is_no_id_but_an_empty_one_of_ours_stays(write):
    cards = bf.CardSet(bf.CardSet.random(3, seed=1), ["a", "", "c"])
    with pytest.raises(bf.BingoError, match="item 2: this card has no id, but others have"):
        bf.CardSet.read(write(json.dumps({"ids": ["a", None, "c"], "cards": cards.grids.tolist()})))
    cards.write(path := write("", "ours.json"))
    assert bf.CardSet.read(write(json.dumps(json.loads(path.read_text()), indent=1))) == cards


@each_variant
@pytest.mark.parametrize("keys", ["card row column number", "card place number", "id card number"])
@pytest.mark.parametrize("form", ["csv", "bare", "json"])
def test_a_cell_in_each_row_is_named(write, variant, keys, form):
    cards, rows = bf.CardSet.random(3, seed=1, variant=variant), []
    for card, numbers in enumerate(cards.numbers.tolist(), 41):
        for at, number in enumerate(numbers):
            cell = {
                "id": len(rows) + 1,
                "card": card,
                "place": at,
                "row": at % 5,
                "column": at // 5,
            }
            rows.append({key: cell.get(key, number) for key in keys.split()})
    table = joined(row.values() for row in rows)
    text = {"csv": joined([keys.split()]) + table, "bare": table, "json": json.dumps(rows)}[form]
    with pytest.raises(bf.BingoError, match="one cell in each row"):
        bf.CardSet.read(write(text))


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("form", ["csv", "json"])
def test_a_cell_in_each_row_is_named_with_the_blanks_of_tickets(write, order, form):
    grids = bf.CardSet.random(3, seed=1, variant=90).grids
    rows = [
        {"card": card, "place": at, "number": number}
        for card, grid in enumerate(grids, 1)
        for at, number in enumerate(grid.ravel(order).tolist())
    ]
    text = {"csv": joined(row.values() for row in rows), "json": json.dumps({"cells": rows})}[form]
    with pytest.raises(bf.BingoError, match="one cell in each row"):
        bf.CardSet.read(write(text))


@pytest.mark.parametrize("variant", ["75", "80", "30"])
@pytest.mark.parametrize("form", ["blocks", "json"])
def test_cards_with_no_column_ranges_are_named_by_their_shape(write, variant, form):
    grids, rng = bf.CardSet.random(40, seed=1, variant=variant).grids.copy(), random.Random(1)
    for grid in grids:
        grid.flat = rng.sample(range(1, int(variant) + 1), grid.size)
    text = {"blocks": "\n".join(map(joined, grids)), "json": json.dumps(grids.tolist())}[form]
    with pytest.raises(bf.BingoError, match=f"not {variant}-ball cards; they have no .* ranges"):
        bf.CardSet.read(write(text))


@pytest.mark.parametrize("width", [9, 27, 5, 15])
def test_tickets_of_other_columns_are_named_even_if_some_are_valid(write, width):
    grids = bf.CardSet.random(60, seed=1, variant=90).grids.copy()
    grids = grids[(grids != 90).all(axis=(1, 2))]
    grids[grids > 0] += 1
    cells = grids if width % 9 == 0 else grids[grids > 0]
    with pytest.raises(bf.BingoError, match=r"^[^\n]*run 1-10, 11-20[^\n]*$"):
        bf.CardSet.read(write(joined(cells.reshape(-1, width))))


GAMES = [bf.draw(1, game).tolist()[:20] for game in range(3)]
COUNTED = [pair for balls in GAMES for pair in enumerate(balls, 1)]


@pytest.mark.parametrize(
    "text",
    [
        joined(GAMES),
        joined(COUNTED),
        joined([("call", "ball"), *COUNTED]),
        "\n".join(f"Game {at}: {str(balls)[1:-1]}" for at, balls in enumerate(GAMES, 1)),
        json.dumps(GAMES),
    ],
)
def test_several_games_in_one_log_are_named(write, text):
    with pytest.raises(bf.BingoError, match=r"eep one (game )?in a log"):
        bf.read_calls(write(text))


@pytest.mark.parametrize(
    "text",
    [
        "-- dump\nCREATE TABLE t (n int);\ninsert into `t` values (1,2),(3,4);",
        "INSERT OR IGNORE INTO calls(n, ball)\nVALUES (1, 42);",
    ],
)
@pytest.mark.parametrize("read", [bf.CardSet.read, bf.read_calls])
def test_an_sql_dump_is_named(write, text, read):
    with pytest.raises(bf.BingoError, match="an SQL dump"):
        read(write(text))


@each_variant
@pytest.mark.parametrize("mark", "-/.:")
@pytest.mark.parametrize("is_first", [True, False])
def test_a_block_typed_another_way_does_not_vanish_beside_one(write, variant, mark, is_first):
    given = bf.CardSet.random(2, seed=1, variant=variant)
    left, right = given.grids.tolist()
    rows = [
        [mark.join(map(str, a)), *b] if is_first else [*a, mark.join(map(str, b))]
        for a, b in zip(left, right, strict=True)
    ]
    cards, said = outcome(bf.CardSet.read, write(joined(rows)))
    if mark in "-/" and variant in ("75", "90"):
        assert cards == given
    else:
        assert cards is None
        assert "part numbers by commas or spaces" in said


@pytest.mark.parametrize("footer", ["Game 1 ended 12 05 2024", "Game 1 was won by cards 12, 40, 7"])
def test_a_footer_that_names_the_game_is_no_other_game(write, footer):
    with pytest.raises(bf.BingoError, match="line 4: 'Game' is not a ball"):
        bf.read_calls(write(f"42\n17\n5\n{footer}"))


@pytest.mark.parametrize("size", [3, 75])
def test_one_game_under_its_number(write, size):
    balls = bf.draw(1, 0).tolist()[:size]
    assert bf.read_calls(write(f"Game 7: {str(balls)[1:-1]}")).tolist() == balls


@each_variant
def test_a_time_beside_each_row_is_no_card(write, variant):
    given = bf.CardSet.random(2, seed=1, variant=variant)
    rows = given.grids.reshape(-1, given.grids.shape[2]).tolist()
    timed = ([f"2026-05-14 23:{35 + at}:{48 + at}", *row] for at, row in enumerate(rows))
    assert bf.CardSet.read(write(joined(timed))) == given
