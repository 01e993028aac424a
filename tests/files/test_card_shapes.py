"""Any valid set in any stated shape reads back, and no damage to it gives other cards."""

import json
import random
import re

import pytest

import bingo_fast as bf
from files import layouts

each_variant = pytest.mark.parametrize("variant", ["75", "75-no-free", "80", "30", "90"])
each_shape = pytest.mark.parametrize("shape", layouts.SHAPES)


def dealt(variant, rng, counts=(1, 2, 4, 5, 6, 37)):
    count, first = rng.choice(counts), rng.choice([1, 60, 101])
    ids = [str(n).zfill(4 * (first == 101)) for n in range(first, first + count)]
    return bf.CardSet(bf.CardSet.random(count, seed=rng.randrange(10**6), variant=variant), ids)


def read(path, variant):
    """Only cards with no free centre need to be named."""
    return bf.CardSet.read(path, variant=variant if variant == "75-no-free" else None)


def read_or_none(path, variant):
    try:
        return read(path, variant)
    except bf.BingoError as error:
        assert error.place.file == str(path)  # noqa: PT017
        return None


@each_variant
@each_shape
@pytest.mark.parametrize("separator", layouts.SEPARATORS)
def test_a_table_reads_back(write, variant, shape, separator):
    for seed in range(3 if separator == "xlsx" else 12):
        rng = random.Random(f"{seed} {variant} {separator}")
        rows, cards = layouts.table(shape, dealt(variant, rng), separator, rng)
        assert read(write(layouts.saved(rows, separator, rng)), variant) == cards, seed


@each_variant
def test_json_reads_back(write, variant):
    for seed in range(120):
        rng = random.Random(seed)
        value, cards = layouts.json_value(dealt(variant, rng), rng)
        path = write(layouts.json_text(value, rng), rng.choice(["a.json", "a.txt"]))
        assert read(path, variant) == cards, seed


def damaged(cells, at, rng):
    """No damage here turns a cell into another ball, which nobody could notice."""
    cell = cells[at]
    ways = [[], [cell, cell], [""], ["void"], [f"{cell}x"], [f"-{cell}"], ["999"], [f"{cell}5.5"]]
    cells[at : at + 1] = rng.choice(ways)


@each_variant
@each_shape
def test_damage_to_one_cell_gives_an_error_or_the_same_numbers(write, variant, shape):
    errors = 0
    for seed in range(80):
        rng = random.Random(f"{seed} {variant}")
        separator = rng.choice(layouts.SEPARATORS[:-1])
        rows, cards = layouts.table(shape, dealt(variant, rng, (2, 3, 5)), separator, rng)
        rows = [list(row) for row in rows]
        row = rng.choice([row for row in rows if row])
        damaged(row, rng.randrange(len(row)), rng)
        found = read_or_none(write(layouts.joined(rows, separator)), variant)
        assert found is None or found.grids.tolist() == cards.grids.tolist(), seed
        errors += found is None
    assert errors > 30


@each_variant
def test_damage_to_one_value_in_json_gives_an_error_or_the_same_numbers(write, variant):
    errors = 0
    for seed in range(150):
        rng = random.Random(seed)
        value, cards = layouts.json_value(dealt(variant, rng, (2, 3, 5)), rng)
        text = json.dumps(value)
        cell = rng.choice([*re.finditer(r'(?<=[ \[])"?[0-9.]+"?(?=[,\]}])', text)])
        change = rng.choice(["null", "true", "-3", "999", "[]", '"x"', f"{cell[0]}, {cell[0]}"])
        found = read_or_none(write(text[: cell.start()] + change + text[cell.end() :]), variant)
        assert found is None or found.grids.tolist() == cards.grids.tolist(), seed
        errors += found is None
    assert errors > 50


@each_variant
@pytest.mark.parametrize("shape", [layouts.in_blocks, layouts.beside_ids])
def test_a_row_of_a_block_that_is_lost_or_doubled_is_an_error(write, variant, shape):
    for seed in range(20):
        rng = random.Random(seed)
        rows, _ = shape(dealt(variant, rng, (2, 5)), "0", str, rng)
        at = rng.choice([at for at, row in enumerate(rows) if row[1:] and row[1].isdigit()])
        rows[at : at + 1] *= rng.choice([0, 2])
        assert read_or_none(write(layouts.joined(rows)), variant) is None, seed


@each_variant
@pytest.mark.parametrize("shape", [layouts.under_names, layouts.in_rows, layouts.beside_ids])
@pytest.mark.parametrize("mark", ["-", "/", ".", "_", ":", "a ", "\uff0c"])
def test_no_card_vanishes_for_being_typed_another_way(write, variant, shape, mark):
    rng = random.Random(1)
    rows, _ = shape(dealt(variant, rng, (5,)), "0", str, rng)
    header, size = len(rows) % 5, len(rows) // 5
    for card in (0, 2, 4):
        odd = range(header + card * size, header + (card + 1) * size)
        lines = ((mark if at in odd else ",").join(row) for at, row in enumerate(rows))
        with pytest.raises(bf.BingoError, match=r"line \d"):
            read(write("\n".join(lines)), variant)


@pytest.mark.filterwarnings("ignore:.*the card is invalid", "ignore:.*in the centre")
def test_any_bytes_give_a_value_or_an_error_that_names_the_file(write):
    readers = [bf.CardSet.read, bf.read_calls, bf.read_words, bf.read_players, bf.Bingo().read]
    outcomes = set()
    for seed in range(250):
        rng = random.Random(seed)
        cards, separator = dealt("75", rng, (1, 2, 5)), rng.choice(layouts.SEPARATORS)
        rows, _ = layouts.table(rng.choice(layouts.SHAPES), cards, separator, rng)
        as_json = layouts.json_text(layouts.json_value(cards, rng)[0], rng).encode()
        data = as_json if seed % 4 == 0 else layouts.saved(rows, separator, rng)
        at, size = rng.randrange(len(data)), rng.choice([1, 1, 2, 30, len(data)])
        filler = rng.choice([b"", b'"', b",", b"\n", b"7", b"[", b"}", b"\0", rng.randbytes(3)])
        path = write(data[:at] + filler + data[at + size :], "cards.csv")
        for reader in (*readers, bf.Simulation.load):
            try:
                outcomes.add(type(reader(path)))
            except bf.BingoError as error:
                outcomes.add("cards.csv" in str(error))
    assert {True, bf.CardSet} <= outcomes
    assert False not in outcomes
