"""Writes card sets in the stated shapes, with seeded random details."""

import csv
import io
import json
from itertools import pairwise

import openpyxl

import bingo_fast as bf
from bingo_fast._base.variant import variant_of

NAMES = [f"{letter}{row}" for letter in "BINGO" for row in range(1, 6)]
CENTRES = ["FREE", "free", "Free Space", "X", "*", "0", "", "LIBRE", "--", "★", None]
BLANKS = ["", "0", "--", "X", None]
"""With None, the cell is left out."""
SEPARATORS = [",", ";", "\t", "|", ", ", " ", "   ", "xlsx"]
TITLES = [["Spring bingo evening"], ["Room 12"], ["Friday bingo", "3 March"], ["2026-03-13 19:30"]]
TITLES += [["Printed 13 March 10:45"]]


def joined(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def grids(cards, blank, spell=str):
    def cells(row):
        return [spell(n) if n else blank for n in row if n or blank is not None]

    return [[cells(row) for row in grid] for grid in cards.grids.tolist()]


def flattened(grid):
    return [cell for row in grid for cell in row]


def transposed(grid):
    return [list(column) for column in zip(*grid, strict=True)]


def under_names(cards, blank, spell, rng):
    """The cells may be in any order."""
    order = list(range(cards.grids[0].size))
    if rng.random() < 0.5:
        rng.shuffle(order)
    names = variant_of(cards.variant).cell_names
    header = ["id", "Hall", *(rng.choice([str, str.lower])(names[at]) for at in order)]
    pairs = zip(cards.ids, map(flattened, grids(cards, blank or "0", spell)), strict=True)
    return [header, *([one, "East", *(cells[at] for at in order)] for one, cells in pairs)], True


def in_columns(cards, blank, spell, rng):
    return transposed(under_names(cards, blank, spell, rng)[0]), True


def in_rows(cards, blank, spell, rng):
    # With nothing beside them, the cards of most variants may as well be blocks side by side.
    has_ids = rng.random() < 0.5 or "75" not in cards.variant
    each = grids(cards, blank, spell)
    if blank is not None and rng.random() < 0.5:
        each = map(transposed, each)
    pairs = zip(cards.ids, each, strict=True)
    return [[one] * has_ids + flattened(grid) for one, grid in pairs], has_ids


def in_blocks(cards, blank, spell, rng):
    across = rng.choice([1, 1, 1, 2, 5])
    title = rng.choice([None, "Card {}", "Cartón #{}", "No. {}", "Game 1 ticket {}"])
    letters = [variant_of(cards.variant).letters] * (rng.random() < 0.5)
    gap, rows = [""] * rng.randint(0, 2), []
    for first in range(0, len(cards), across):
        band = cards[first : first + across]
        parts = [letters + grid for grid in grids(band, blank, spell)]
        for part, one in zip(parts, band.ids, strict=True):
            part[:0] = [[title.format(one), *[""] * (len(part[-1]) - 1)]] if title else []
        rows += [flattened(part + gap for part in row) for row in zip(*parts, strict=True)]
    return rows, bool(title)


def beside_ids(cards, blank, spell, rng):
    is_repeated = rng.random() < 0.5
    pairs = zip(cards.ids, grids(cards, blank, spell), strict=True)
    return [
        [one if is_repeated or not at else "", *row]
        for one, grid in pairs
        for at, row in enumerate(grid)
    ], True


SHAPES = [under_names, in_columns, in_rows, in_blocks, beside_ids]


def table(shape, cards, separator, rng):
    """The rows of a file, and the cards that they should read as."""
    blanks = BLANKS if cards.variant == "90" else CENTRES
    is_spaced = separator.isspace() and separator != "\t"
    blank = rng.choice([blank for blank in blanks if blank != "" or not is_spaced])
    spell = rng.choice([str, str, "{}.0".format, "{:02}".format])
    rows, has_ids = shape(cards, blank, spell, rng)
    if is_spaced and shape is beside_ids:  # Spaces cannot show an empty cell.
        for above, row in pairwise(rows):
            row[0] = row[0] or above[0]
    if rng.random() < 0.3:
        rows = [rng.choice(TITLES), *rows]
    for _ in range(rng.choice([0, 0, 1, 5])):
        rows.insert(rng.randint(0, len(rows)), [])
    return rows, cards if has_ids else bf.CardSet(cards.grids, variant=cards.variant)


def saved(rows, separator, rng):
    """The bytes of a text file or a workbook."""
    if separator == "xlsx":
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append([cell or None for cell in row])
        book.save(file)
        return file.getvalue()
    text = joined(rows, separator)
    if separator in ",;" and rng.random() < 0.3:
        file = io.StringIO()
        csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
        text = file.getvalue().replace("\r", "")
    text = text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))


def json_value(cards, rng):
    """And the cards that it should read as."""
    variant = variant_of(cards.variant)
    blank, spell = rng.choice(["FREE", 0, "", "*"]), rng.choice([int, float, str])
    shapes = [
        list,
        transposed,
        flattened,
        lambda grid: {"grid": grid},
        lambda grid: {"Numbers": flattened(grid)} | ({"colour": "red"} if len(cards) > 1 else {}),
        lambda grid: {f"row{at}": row for at, row in enumerate(grid, 1)},
        lambda grid: dict(zip(variant.cell_names, flattened(grid), strict=True)),
    ]
    if variant.letters:
        shapes.append(lambda grid: dict(zip("BINGO", transposed(grid), strict=True)))
    shape = rng.choice(shapes)
    items = [shape(grid) for grid in grids(cards, blank, spell)]
    if isinstance(items[0], dict):
        key = rng.choice(["id", "ID", "serial", "card_id"])
        items = [{key: one, **item} for one, item in zip(cards.ids, items, strict=True)]
    elif rng.random() < 0.3:
        return dict(zip(cards.ids, items, strict=True)), cards
    else:
        cards = bf.CardSet(cards.grids, variant=cards.variant)
        items = (
            flattened(items) if shape is flattened and items[1:] and rng.random() < 0.5 else items
        )
    return rng.choice([items, {"cards": items}, {"title": "Fair", "data": items}]), cards


def json_text(value, rng):
    has_objects = isinstance(value, list) and isinstance(value[0], dict)
    if has_objects and rng.random() < 0.3:
        return "\n".join(map(json.dumps, value))
    return json.dumps(value, indent=rng.choice([None, 2]))
