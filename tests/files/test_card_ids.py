"""The ids: the column named "id", or else the only other one that tells all the cards apart."""

import io
import json
import zipfile

import openpyxl
import pytest

import bingo_fast as bf
from files import layouts
from files.layouts import joined

CARDS = bf.CardSet(bf.CardSet.random(4, seed=1), range(101, 105))
GRIDS = layouts.grids(CARDS, "0")
FLAT = [[cell for column in zip(*grid, strict=True) for cell in column] for grid in GRIDS]


def labelled(form, names, values):
    """The cards with more columns or keys, whose values come from each card's place."""
    rows = [values.format(n=n + 1, z=n, id=101 + n, half=n // 2).split(",") for n in range(4)]
    names, pairs = names.split(","), zip(rows, GRIDS, strict=True)
    if form == "json":
        return json.dumps([dict(zip(names, row, strict=True), grid=grid) for row, grid in pairs])
    if form == "blocks":
        return joined([[*names, *"BINGO"], *(row + line for row, grid in pairs for line in grid)])
    return joined([names + layouts.NAMES, *(a + b for a, b in zip(rows, FLAT, strict=True))])


@pytest.mark.parametrize("form", ["rows", "blocks", "json"])
class TestIds:
    @pytest.mark.parametrize(
        ("names", "values"),
        [
            ("serial,card", "55{half},{id}"),
            ("game_id,ref", "1,{id}"),
            ("id,name", "{id},P{n}"),
            ("card,ID", "{n},{id}"),
        ],
    )
    def test_one_column_fits(self, write, form, names, values):
        text = labelled(form, names, values)
        assert bf.CardSet.read(write(text)) == CARDS

    @pytest.mark.parametrize(
        ("names", "values"),
        [("price,card", "{n},{id}"), ("serial,card", "X{n},{id}"), ("row,card code x", "{z},{id}")],
    )
    def test_two_columns_fit(self, write, form, names, values):
        path, wanted = write(labelled(form, names, values)), names.split(",")[1]
        with pytest.raises(bf.BingoError, match=f"'{wanted}' .101, 102.*id_column="):
            bf.CardSet.read(path)
        assert bf.CardSet.read(path, id_column=wanted.upper()) == CARDS
        with pytest.raises(bf.BingoError, match=f"no ids are under 'other'.*'{wanted}'"):
            bf.CardSet.read(path, id_column="other")


def with_cell(grid, row, column, text):
    rows = [["", *cells] for cells in grid]
    rows[row][column] = text
    return rows


PLACES_OF_IDS = {
    "after a date": lambda n, grid: [[f"Date: 3/15/2024   Card: {n}"], *grid],
    "after a game": lambda n, grid: [[f"Game 1 Card {n}"], *grid],
    "in unlike titles": lambda n, g: [[["Card ", "card #", "Red card no. "][n % 3] + str(n)], *g],
    "in the margin": lambda n, grid: with_cell(grid, 0, 0, f"Card {n}"),
    "as bare numbers": lambda n, grid: [[n], *grid],
}


@pytest.mark.parametrize("place", PLACES_OF_IDS)
def test_ids_wherever_they_stand(write, place):
    rows = (row for n, grid in enumerate(GRIDS, 101) for row in PLACES_OF_IDS[place](n, grid))
    assert bf.CardSet.read(write(joined(rows))) == CARDS


@pytest.mark.parametrize(("tab", "first"), [("Card ", 101), ("", 101), ("Sheet", 1)])
@pytest.mark.parametrize("centre", ["0", "FREE SPACE"])
def test_a_sheet_for_each_card(tmp_path, tab, first, centre):
    book = openpyxl.Workbook()
    for n, grid in enumerate(layouts.grids(CARDS, centre), 101):
        sheet = book.create_sheet(f"{tab}{n}")
        for row in grid:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    assert bf.CardSet.read(tmp_path / "book.xlsx") == bf.CardSet(CARDS, range(first, first + 4))


@pytest.mark.parametrize("form", ["rows", "blocks", "json"])
def test_a_slip_in_the_ids_does_not_renumber_the_cards(write, form):
    path = write(labelled(form, "card", "{id}").replace("104", "103"))
    with pytest.raises(bf.BingoError, match="though some repeat") as caught:
        bf.CardSet.read(path)
    assert caught.value.option == "id_column"
    assert bf.CardSet.read(path, id_column="card").ids == ("101", "102", "103", "103")


@pytest.mark.parametrize("title", ["Date,2026-03-13", "Ticket price,2", "Prize,$50"])
def test_a_title_of_two_cells_is_no_header(write, title):
    rows = ([n, *cells] for n, cells in enumerate(FLAT, 101))
    assert bf.CardSet.read(write(f"{title}\n{joined(rows)}")) == CARDS


def two_across(title):
    return f"{title}\n" + joined((a + b for a, b in zip(*GRIDS[:2], strict=True)), " ")


@pytest.mark.parametrize(
    "title", ["Room 12", "Class 4B", "Christmas 2026", "Printed 13 March 10:45"]
)
def test_the_words_of_a_title_are_not_shared_out_as_ids(write, title):
    assert bf.CardSet.read(write(two_across(title))).ids == ("1", "2")


@pytest.mark.parametrize(
    ("title", "ids"), [("Friday,3 March", ("1", "2")), ("Red,,,,,Blue", ("Red", "Blue"))]
)
def test_the_titles_of_the_only_band_stand_over_their_blocks(write, title, ids):
    rows = (a + b for a, b in zip(*GRIDS[:2], strict=True))
    assert bf.CardSet.read(write(f"{title}\n{joined(rows)}")).ids == ids


def test_one_title_does_not_name_two_cards(write):
    with pytest.raises(bf.BingoError, match="line 1: 'Card 7' stands over 2 cards"):
        bf.CardSet.read(write(two_across("Card 7")))


def test_an_empty_id_of_ours_stays(write):
    cards = bf.CardSet(CARDS, ["a", "", "c", "d"])
    cards.write(path := write("", "ours.json"))
    assert bf.CardSet.read(path) == cards


def workbook(number_format, first=101):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [["id", *layouts.NAMES], [first, *map(int, FLAT[0])]]:
        book.active.append(row)
    book.active["A2"].number_format = number_format
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("number_format", "shown"),
    [('"A-"0000', "A-0101"), ("00-00", "01-01"), (r"\A0", "A101"), ("#,##0.00", "101")],
)
def test_a_workbooks_ids_are_what_it_shows(write, number_format, shown):
    assert bf.CardSet.read(write(workbook(number_format))).ids == (shown,)


@pytest.mark.parametrize(("number_format", "first"), [("0%", 7), ("d-mmm", 7)])
def test_an_id_that_may_show_otherwise(write, number_format, first):
    with pytest.raises(bf.BingoError, match=r"row 2: we cannot tell how the id .* is shown"):
        bf.CardSet.read(write(workbook(number_format, first)))


def test_the_warnings_of_openpyxl_stay_inside(write):
    assert len(bf.CardSet.read(write(workbook("d-mmm", 10**9)))) == 1


@pytest.mark.parametrize(
    ("cell", "is_unsaved"),
    [("<f>A1</f>", True), ('<f t="shared" si="0"/>', True), ("<f>A1</f><v></v>", False)],
)
def test_formulas_that_give_text(write, cell, is_unsaved):
    file, row = io.BytesIO(), f'<row r="3"><c r="A3" t="str">{cell}</c></row></sheetData>'
    with zipfile.ZipFile(io.BytesIO(workbook("0"))) as old, zipfile.ZipFile(file, "w") as new:
        for part in old.namelist():
            text = old.read(part).decode().replace("</sheetData>", row)
            new.writestr(part, text.replace('fullCalcOnLoad="1"', ""))
    if is_unsaved:
        with pytest.raises(bf.BingoError, match="cell A3 has no saved value"):
            bf.CardSet.read(write(file.getvalue()))
    else:
        assert bf.CardSet.read(write(file.getvalue())) == CARDS[:1]


def test_the_limit_on_a_cell(write):
    with pytest.raises(bf.BingoError, match="line 1: over the limit of 131,072 characters"):
        bf.CardSet.read(write(joined([["x" * 140_000, *FLAT[0]], ["y", *FLAT[1]]])))
