import io
import json
import re
import zipfile

import numpy as np
import openpyxl
import pytest

import bingo_fast as bf
from files.layouts import joined
from support import DATA

OWN = (DATA / "cards/own.csv").read_text("utf-8")
BLOCKS = (DATA / "cards/titled-blocks.csv").read_text("utf-8-sig")
SIX = bf.CardSet([[int(n) for n in row.split(",")[1:] if n != "FREE"] for row in OWN.split()[1:]])
GRIDS = [card.card for card in SIX]
BY_ROW = SIX.grids.reshape(6, -1).tolist()


@pytest.mark.parametrize("path", sorted((DATA / "cards").iterdir()), ids=lambda path: path.name)
def test_samples(path):
    cards = bf.CardSet.read(path)
    assert cards == bf.CardSet(SIX, [n.zfill(4 * ("serial" in path.name)) for n in SIX.ids])


@pytest.mark.parametrize(
    "name",
    ["own.csv", "by-row-no-header.tsv", "titled-blocks.csv", "short-middle-row.txt", "grids.json"],
)
def test_a_lost_or_doubled_number_is_never_misread(write, name):
    text = (DATA / "cards" / name).read_text("utf-8-sig")
    assert np.array_equal(bf.CardSet.read(write(text, name)).numbers, SIX.numbers)
    for number in re.finditer(r"\b[1-9][0-9]?[,\t ]+", text):
        for change in ("", number[0] * 2):
            path = write(text[: number.start()] + change + text[number.end() :], name)
            try:
                assert np.array_equal(bf.CardSet.read(path).numbers, SIX.numbers), number
            except bf.BingoError:
                continue


def test_a_lost_line_of_a_block_is_an_error(write):
    lines = BLOCKS.splitlines(keepends=True)
    for at in (at for at, line in enumerate(lines) if line[0].isdigit()):
        with pytest.raises(bf.BingoError, match=r"line \d+: .* begins a card of 4 rows"):
            bf.CardSet.read(write("".join(lines[:at] + lines[at + 1 :])))


def marked(card):
    card.drawn(range(1, 76, 2))
    return str(card)


def saved_by_numpy():
    np.savetxt(file := io.StringIO(), SIX.numbers)
    return file.getvalue()


FORMS = {
    "own text": "\n\n".join(map(marked, SIX)),
    "own text without a header": "\n".join(marked(card).split("\n", 1)[1] for card in SIX),
    "long table": "card,row,B,I,N,G,O\n"
    + joined([n, k, *row] for n, grid in enumerate(GRIDS, 1) for k, row in enumerate(grid, 1)),
    "long table with numbered columns": "card,row,c1,c2,c3,c4,c5\n"
    + joined([n, k, *row] for n, grid in enumerate(GRIDS, 1) for k, row in enumerate(grid, 1)),
    "id on the first row": joined(
        [("" if k else n), *row] for n, grid in enumerate(GRIDS, 1) for k, row in enumerate(grid)
    ),
    "columns as rows": joined(
        (
            [f"{k}:", *column]
            for grid in GRIDS
            for k, column in zip("BINGO", zip(*grid, strict=True), strict=True)
        ),
        " ",
    ),
    "markdown": "".join(
        "|B|I|N|G|O|\n|-|-|-|-|-|\n" + joined((["", *row, ""] for row in grid), "|")
        for grid in GRIDS
    ),
    "pandas": joined([["", *range(24)], *([n, *row] for n, row in enumerate(SIX.numbers, 1))]),
    "numpy": saved_by_numpy(),
    "columns in another order": joined(row.split(",")[::-1] for row in OWN.split()),
    "decimal commas": "sep=;\n" + re.sub(r"(?<![A-Z])\b(\d+)", r"\1,0", OWN.replace(",", ";")),
    "header twice": OWN.replace("\n4,", "\n" + OWN.split()[0] + "\n4,"),
    "notes column": OWN.replace("O5", "O5,price").replace("\n", ",2\n").replace("price,2", "price"),
    "numbers over the letters": "".join(
        joined([[n + 1, *[""] * 5, n + 2, *[""] * 5, n + 3], [*"BINGO", ""] * 3])
        + joined([*a, "", *b, "", *c] for a, b, c in zip(*GRIDS[n : n + 3], strict=True))
        for n in (0, 3)
    ),
    "more titles": re.sub(r"(Cartón \d)", r"\1\nTable 4\nGood luck", BLOCKS),
    "a note under the first title": BLOCKS.replace("1\n", "1\nGood luck\n", 1),
    "a column beside two blocks": joined(
        [*a, *b, "sold"] for n in (0, 2, 4) for a, b in zip(*GRIDS[n : n + 2], strict=True)
    ),
    "id after the block": "B,I,N,G,O,card\n"
    + joined([*row, n] for n, grid in enumerate(GRIDS, 1) for row in grid),
    "short header": "Name,id,numbers\n"
    + joined(["Red", n, *row] for n, row in enumerate(SIX.numbers, 1)),
    "fenced": f"```csv\n{OWN}```\n",
    "json lines": "\n".join(
        json.dumps({"id": float(n), "grid": grid}) for n, grid in enumerate(GRIDS, 1)
    ),
    "json of all the cells": json.dumps(SIX.grids.ravel().astype(float).tolist()),
    "json by id": json.dumps(dict(enumerate(GRIDS, 1))),
    "python lists": "\n".join(map(str, SIX.numbers.tolist())),
}


@pytest.mark.parametrize("form", FORMS)
def test_other_forms(write, form):
    assert bf.CardSet.read(write(FORMS[form])) == SIX


BAD = {
    r"(?s)line 3: card 2 has 25 under B.*line 6: card 5 has 20 twice": (
        DATA / "bad/two-invalid-cards.csv"
    ).read_bytes(),
    "card 2 has four numbers in row 4": (DATA / "bad/short-row.json").read_bytes(),
    "90-ball tickets whose rows are not given": (DATA / "bad/ninety-ball.csv").read_bytes(),
    "line 2: card 1 has '268' under B": OWN.replace("1,12,", "1,268,", 1),
    "card 1 has '12.5' under B": OWN.replace("1,12,", "1,12.5,", 1),
    "card 1 has '-12' under B": OWN.replace("1,12,", "1,-12,", 1),
    "card 1 has 'true' under B": json.dumps(GRIDS).replace("12", "true", 1),
    "card 1 has a blank under B": OWN.replace("1,12,", "1,,", 1),
    "line 8: '7' is not a card": OWN + "7,,,\n",
    "line 8: 'Total 6' is not a card": OWN + "Total,6\n",
    "line 2: '7' is under the header": OWN.replace("\n1,", "\n7\n1,"),
    "line 1: '12 2 3 10 .* has several numbers in one cell": "1;"
    + joined(SIX.numbers[:1], " ")
    + "2;3\n",
    "line 1: '12-16-36-57-67' is not a row of numbers": joined(GRIDS[0], "-"),
    "item 1: card 1 has lists under 'marked', 'grid'": json.dumps(
        [{"marked": [], "grid": GRIDS[0]}]
    ),
    "line 1: .* fit no variant.*5x5 of 74 free": joined(row[::-1] for row in GRIDS[0]),
    "line 1: card 1 has a blank under B": joined(["", *row[1:]] for row in BY_ROW),
    "line 1: card 1 has 24 cells, not 25": joined(row[:-1] for row in BY_ROW),
    "line 2: card 0 has 1 cell": OWN.replace("\n1,", "\n0,5\n1,"),
    "line 2: card 1 has 26 cells": OWN.replace("71,63", "71,63,64"),
    "line 3: a quotation mark": OWN.replace("\n2,", '\n"2,'),
    "'Cartón 7' belongs to no card": BLOCKS + "Cartón 7\nB,I,N,G,O\n",
    "line 49: '12 16' begins a card of 1 row": BLOCKS + "12,16",
    "'1' is twice": json.dumps(dict(enumerate(GRIDS, 1))).replace('"2"', '"1"'),
    "'b' is left over, beside the cards under 'a'": json.dumps({"a": GRIDS, "b": GRIDS}),
    "item 7: card 7 has '' in place": json.dumps([*GRIDS, None]),
    "line 1: not valid JSON .*column": json.dumps(GRIDS)[:-1],
    "nested too deep": "[" * 10**5 + "]" * 10**5,
    "item 2: card 2 has no grid": json.dumps({"grid": GRIDS[0]}) + '\n{"grid": null}',
    "card 8 has '' in place": json.dumps({"7": GRIDS[0], "8": None}),
    "line 1: card 101 has 1 cell": "101,3\n" + OWN.split("\n", 1)[1],
    "line 1: '12a 16a 36a 57a 67a' is not a row": "12a 16a 36a 57a 67a\n" * 5
    + joined(GRIDS[0], " "),
    "six numbers in row 1": joined([[*GRIDS[0][0], 70], *GRIDS[0][1:]]),
    "'Card 1 Card 2' stands over 1 card": "Card 1,,,,,,Card 2\n" + joined(GRIDS[0]),
    "newer": json.dumps({"format": "bingo_fast.cards", "version": 2, "cards": GRIDS}),
    "begins a card of 3 rows": joined(GRIDS[3][at] for at in (0, 1, 3)),
    "no cards of numbers found$": "",
    "a zero byte": OWN.replace("FREE", "\0"),
    "PDF": b"%PDF-1.4",
    "damaged": b"PK\x03\x04 and no more",
    "line 1: over the limit of 1,000 columns": "1," * 1001,
    "million characters": "1," * 10**6,
}


@pytest.mark.parametrize("cause", BAD)
def test_errors_name_the_file_place_and_cause(write, cause):
    with pytest.raises(bf.BingoError, match=cause) as caught:
        bf.CardSet.read(write(BAD[cause], "set.dat"))
    assert all("set.dat" in problem for problem in caught.value.problems)


def test_an_error_lists_the_first_twenty_causes(write):
    rows = ([n, f"x{n}", *SIX.numbers[0, 1:]] for n in range(101, 131))
    with pytest.raises(bf.BingoError, match=r"card 120 has 'x120' .*\n  and 10 more$") as caught:
        bf.CardSet.read(write(joined(rows)))
    assert len(caught.value.problems) == 30


def test_every_sheet_of_a_workbook_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the set"])
    for first in (0, 3):
        sheet = book.create_sheet()
        for at in range(first, first + 3):
            sheet.append([at + 1, *SIX.numbers[at].tolist()])
            sheet.cell(sheet.max_row, 1).number_format = "000"
    book.save(tmp_path / "book.xlsx")
    assert bf.CardSet.read(tmp_path / "book.xlsx") == bf.CardSet(SIX, [n.zfill(3) for n in SIX.ids])


def test_titles_that_share_a_number_stay_whole(write):
    titles = ["Red 1", "Red 2", "Blue 1"]
    text = "".join(f"{title}\n{joined(grid)}" for title, grid in zip(titles, GRIDS, strict=False))
    assert bf.CardSet.read(write(text)) == bf.CardSet(SIX[:3], titles)


def test_a_hidden_sheet_must_have_no_cards(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    for row in GRIDS[0]:
        book.active.append(row)
    other = book.create_sheet("Other")
    other.append(["Notes"])
    other.sheet_state = "hidden"
    book.save(path)
    assert bf.CardSet.read(path) == SIX[:1]
    other.delete_rows(1)
    for row in GRIDS[1]:
        other.append(row)
    book.save(path)
    with pytest.raises(bf.BingoError, match="'Other': it has cards, but is hidden"):
        bf.CardSet.read(path)


def test_limits_on_size(tmp_path, write):
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(2**30 + 1)
    with pytest.raises(bf.BingoError, match="1 GiB"):
        bf.CardSet.read(tmp_path / "huge.csv")
    with zipfile.ZipFile(tmp_path / "huge.xlsx", "w") as archive:
        archive.writestr("sheet.xml", "")
        archive.filelist[0].file_size = 2**30 + 1
    with pytest.raises(bf.BingoError, match=r"unpacked.*1 GiB"):
        bf.CardSet.read(tmp_path / "huge.xlsx")
    with pytest.raises(bf.BingoError, match="1 MiB"):
        bf.read_calls(write(" " * 2**20 + "7"))
