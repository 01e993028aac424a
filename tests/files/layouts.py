"""Writes card sets in the layouts that people use, with seeded random details."""

import io
import json

import openpyxl

NAMES = [f"{letter}{row}" for letter in "BINGO" for row in range(1, 6)]
CENTRES = ["FREE", "free", "Free Space", "X", "*", "0", "", "LIBRE", "--", "FR", "★"]


def grids(cards, centre, spell=str):
    return [[[spell(n) if n else centre for n in row] for row in card.card] for card in cards]


def transposed(grid):
    return [list(column) for column in zip(*grid, strict=True)]


def default_ids(cards):
    return tuple(str(n) for n in range(1, len(cards) + 1))


def flat(cards, rng, centre, spell):
    """Rows of cells, and the ids that they should read as."""
    by_row, has_centre, has_header = (rng.random() < 0.5 for _ in range(3))
    lead = rng.choice([[], ["id"], ["Card", "Name"], ["Name", "Serial"]][: 4 if has_header else 3])

    def cells(grid):
        row = [cell for line in (grid if by_row else transposed(grid)) for cell in line]
        return row if has_centre else row[:12] + row[13:]

    names = cells(transposed([NAMES[at : at + 5] for at in range(0, 25, 5)]))
    rows = [lead + [rng.choice([str, str.lower])(name) for name in names]] * has_header
    for card_id, grid in zip(cards.ids, grids(cards, centre, spell), strict=True):
        player = rng.choice(["Red", "Top Table", "Équipe"])
        rows.append([player if name == "Name" else card_id for name in lead] + cells(grid))
    return rows, cards.ids if lead else default_ids(cards)


def blocks(cards, rng, centre, spell):
    across, gap = rng.choice([1, 1, 1, 2, 3, 4, 5, 6]), [""] * rng.randint(0, 2)
    title = rng.choice([None, "Card {}", "Cartón #{}", "No. {}"])
    has_header, has_blank, is_below = rng.random() < 0.5, rng.random() < 0.5, rng.random() < 0.2
    rows = []
    for first in range(0, len(cards), across):
        band = cards[first : first + across]
        parts = [[list("BINGO")] * has_header + grid for grid in grids(band, centre, spell)]
        for part, card_id in zip(parts, band.ids, strict=True):
            if title:
                part.insert(len(part) * is_below, [title.format(card_id), "", "", "", ""])
        for pieces in zip(*parts, strict=True):
            rows.append([cell for piece in pieces for cell in piece + gap])
        rows += [[]] * has_blank
    return rows, cards.ids if title else default_ids(cards)


def table(cards, rng):
    """The bytes of a delimited file or workbook, its extension, and its ids."""
    spell = rng.choice([str, str, "{}.0".format, "{:02}".format])
    rows, ids = rng.choice([flat, blocks])(cards, rng, rng.choice(CENTRES), spell)
    if rng.random() < 0.3 and len(cards) > 1:
        rows = [["Spring bingo evening"], [], *rows]
    if rng.random() < 0.3:
        rows.insert(rng.randint(0, len(rows)), [])
    if rng.random() < 0.1:
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in rows:
            book.active.append([cell or None for cell in row])
        book.save(file)
        return file.getvalue(), ".xlsx", ids
    separator = rng.choice([",", ";", "\t", "|", ", ", " ", "   "])
    cell = '"{}"'.format if separator in ",;" and rng.random() < 0.3 else str
    text = rng.choice(["\n", "\r\n", "\r"]).join(separator.join(map(cell, row)) for row in rows)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16", "cp1252"])
    return text.encode(encoding, "replace"), rng.choice([".csv", ".txt", ".tsv"]), ids


def json_file(cards, rng):
    centre, spell = rng.choice(["FREE", 0, None, "", "*"]), rng.choice([int, float, str])
    shape = rng.choice(
        [
            lambda grid: grid,
            transposed,
            lambda grid: [cell for row in grid for cell in row],
            lambda grid: {"grid": grid},
            lambda grid: {"Numbers": transposed(grid), "colour": "red"},
            lambda grid: dict(zip("BINGO", transposed(grid), strict=True)),
            lambda grid: {
                "card": {
                    k: [n for n in c if n != centre]
                    for k, c in zip("bingo", transposed(grid), strict=True)
                }
            },
            lambda grid: dict(zip(NAMES, (n for c in transposed(grid) for n in c), strict=True)),
        ]
    )
    items, ids = [shape(grid) for grid in grids(cards, centre, spell)], default_ids(cards)
    if isinstance(items[0], dict):
        key, ids = rng.choice(["id", "ID", "serial", "card_id"]), cards.ids
        items = [{key: card_id, **item} for card_id, item in zip(ids, items, strict=True)]
    data = rng.choice([items, {"cards": items}, {"title": "Fair", "tags": ["a"], "data": items}])
    text = json.dumps(data, indent=rng.choice([None, 2]))
    return (
        text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"])),
        rng.choice([".json", ".txt"]),
        ids,
    )
