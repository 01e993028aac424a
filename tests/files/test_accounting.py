"""Every number of a file is accounted for: the result is right, or there is an error."""

import io
import json
import random
import re
import warnings
import zipfile
from functools import partial

import openpyxl
import pytest

import bingo_fast as bf
from bingo_fast._base.variant import NAMED
from files import layouts
from support import DATA

EXPECTED = json.loads((DATA / "misread/expected.json").read_text())
CARDS = bf.CardSet(bf.CardSet.random(4, seed=1), range(101, 105))
GRIDS = layouts.grids(CARDS, "0")
FLAT = [[cell for column in zip(*grid, strict=True) for cell in column] for grid in GRIDS]


def outcome(read, path):
    """What was read, or None, and all that was said."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            return read(path), " ".join(str(warning.message) for warning in caught)
        except bf.BingoError as error:
            return None, str(error)


def joined(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


CAUSES = {
    "count-line.txt": "line 1: .* a ball or the number of calls",
    "tick-list.csv": "'Called' ticks balls off",
    "two-column-pairs.csv": "both hold balls",
    "full-75-number-call.csv": "'Number' .* or 'Call' .*column=",
    "times-unordered.csv": "line 3: the times run backwards",
    "newest-first-1pm.csv": "line 3: the times run backwards",
    "two-games-side-by-side.csv": "'Game 1' or 'Game 2'.*column=",
    "dashed-calls.txt": "'7-12-45' is not a ball",
    "word-before-first-ball.txt": "'Draw 17' may be a title or a call",
    "unlabelled-total.csv": "line 8: '12' belongs to no card",
    "json-without-outer-braces.json": "line 2: not valid JSON .*column 10",
    "no-column-ranges.csv": r"^[^\n]*B I N G O ranges[^\n]*$",
    "extra-card-key.json": "cards under 'cards' and 'bonus'",
    "too-few-ids.json": "'ids' has 3 ids for 4 cards",
}


@pytest.mark.parametrize("name", EXPECTED)
def test_samples(name):
    right = EXPECTED[name]
    read = bf.read_calls if "calls" in right else bf.CardSet.read
    result, said = outcome(read, DATA / "misread" / name)
    assert re.search(CAUSES.get(name, "^$"), said)
    if name in CAUSES:
        assert result is None
    elif "calls" in right:
        assert result.tolist() == right["calls"]
    else:
        assert result == bf.CardSet(right["numbers"], right["ids"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("20 53 74\nCalls: 3", "line 2: 'Calls: 3' may be a ball or the number of calls"),
        ("Balls drawn: 5\n20\n53", "line 1: .* a ball or the number of calls"),
        ("3\n20 53 74", "'3' may be a ball or the number of calls"),
        ("Game 1: 42\n17\n5", "'Game 1: 42' may be a title or a call"),
        ("Newest first\n42 17", "may not be the calls in order"),
        ("Remaining\n42 17", "may not be the calls in order"),
        ("42 17 (3) 5", "'3' is unlike the other balls"),
        ("1 42 2 17 3 5 5 9 6 11", "call 4 should come here"),
        ("Row 1 42 17\nRow 2 5 9", "exactly one ball"),
        ("Early,Late\n42,18\n52,73", "'Early' or 'Late'"),
        ("call,ball\n1,42\n2,17\nTotal,2", "line 4: call 3 should come here, not 'Total'"),
        ("call,ball\n1,42\n,17\n4,5", "line 4: call 3 should come here"),
        ("9\ncall,ball\n1,42", "line 1: '9' is above the header"),
        ("game,ball\n1,42\n2,17", "several games"),
        ("ball,note\n42,\n17,void", "line 3: 'void' under 'note' takes this call back"),
        ("ball,remaining\n42,73\n17,74", "numbers under 'remaining' run backwards"),
        ("ball,\n42,\n17,9", "line 3: '9' has no header"),
        ("call,order,ball\n1,2,42\n2,1,17", "'order' gives another order"),
        ("ball,time\n42,2026-12-25 00:01\n17,2026-12-24 23:59", "times run backwards"),
        ("".join(f"{n} {'*' * (n % 3 == 0)}\n" for n in range(1, 76)), "ticks balls off"),
        (joined(range(n, 76, 15) for n in range(1, 16)), "the board"),
        ('[{"ball": 42, "ts": 1700000009}, {"ball": 17, "ts": 1700000000}]', "times run back"),
        ('{"called": [17, 42], "order": [42, 17]}', "'called', 'order'.*column="),
        ('{"remaining": [17, 42]}', "which of 'remaining'"),
        ('{"calls": [17, 42], "current": 17}', "'current' is 17"),
        ('{"calls": [17, 42], "count": 3}', "'count' is 3"),
        ("[[42, 17], [5, 9]]", "several numbers"),
        ("[42, 17, 5", "not valid JSON"),
        ('Game,Calls\n4,"42,7,68"', "line 2: '4' may be a ball, or the 'Game'"),
        ("Game,Date,Calls\n4,2024-03-15,42 7 68", "line 2: '4' may be a ball"),
        (joined([["Nr", "Order"], *enumerate(bf.draw(1), 1)]), "a ball, or the 'Order'"),
        ("B 3 7 12\nI 18 23\nN 31 42", "listed by letter"),
        ("# Game 1\n42 7\n# Game 2\n23 55", "line 3: '# Game 2' starts another game"),
        ("3/15/24 42 7\n3/22/24 23 55", "line 2: the date changes"),
        ("date,ball\n2024-03-15,42\n2024-03-22,7", "line 3: the date changes"),
        ("ball,void\n42,\n68,Y", "line 3: 'Y' under 'void'"),
        ('[{"ball": 42}, {"ball": 68, "undone": true}]', "item 2: .* takes this call back"),
        ("ball,note\n42,\n68,do not count", "line 3: .* takes this call back"),
        ("ball,note\n42,\n68,should be 67", "line 3: 'should be 67' .* may be a call"),
        ("call,ball,note\n1,42,\n2,,68", "line 3: '68' .* may be a call"),
        ("time,ball\n19h09,68\n19h08,7", "line 3: the times run backwards"),
        ("time,ball\n5s ago,68\n20s ago,7", "line 3: the times run backwards"),
        ("Balls left in the cage\n42\n17", "may not be the calls in order"),
        (json.dumps({"deck": bf.draw(1).tolist(), "index": 12}), "'index' is 12"),
        ('{"calls": [7, 42], "newestFirst": true}', "may not be the calls in order"),
        ('{"calls": [7, 42], "sort": "desc"}', "may not be the calls in order"),
        ('{"previous": [42, 7], "current": {"letter": "O", "number": 68}}', "'current' is 68"),
        (json.dumps([{"number": 7, "grid": GRIDS[0]}]), "item 1: .*a file of cards"),
        ("Newest first\n1. 42\n2. 17", "line 1: 'Newest first'"),
        ("Most recent first\ncall,ball\n1,42\n2,17", "line 1: 'Most recent first'"),
        ("42\n17\n# newest first", "line 3: '# newest first'"),
        ('{"calls_newest_first": [7, 42]}', "may not be the calls in order"),
        ("42\n17\n# the last is void", "line 3: .* takes a call back"),
        ("42\n17\nLast ball void", "line 3: 'Last' is not a ball"),
        ("9\n7\nnine", "line 3: 'nine' is not a ball"),
        ('{"calls": [7, 42], "voided": [42]}', "'voided: 42' takes a call back"),
        (json.dumps({"deck": bf.draw(1).tolist(), "remaining": 61}), "'remaining' is 61"),
        (joined([["Drawn: 14"], ["call", "ball"], *enumerate(bf.draw(1), 1)]), "all 75 balls"),
        (joined([["Game 1: 14 called"], *enumerate(bf.draw(1), 1)]), "line 1: .*all 75 balls"),
        ("Red 7\nYellow 23", "no balls found; write each as 42"),
    ],
)
def test_doubtful_logs(write, text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.read_calls(write(text))


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Game 1,Game 2\n9,42\n8,17\n7,5\n6,", "game 2"),
        ("ball,number\n9,42\n8,17\n70,5", "Number"),
        ("Kugel\n42\n17\n5", "Kugel"),
        ('{"called": [5, 17, 42], "order": [42, 17, 5]}', "order"),
        ('{"log": [{"a": 9, "b": 42}, {"a": 30, "b": 17}, {"a": 4, "b": 5}]}', "b"),
        ("time,ball\n11:59:50 PM,42\n12:00:10 AM,17\n01:00:00 AM,5", None),
        ("1,42,3,5\n2,17", None),
        ("25-12-26\nNext up: 42\nNext up: 17\nNext up: 5", None),
    ],
)
def test_logs_that_are_settled(write, text, column):
    assert bf.read_calls(write(text), column=column).tolist() == [42, 17, 5]
    with pytest.raises(bf.BingoError, match="no balls found under 'other'"):
        bf.read_calls(write(text), column="other")


@pytest.mark.parametrize(
    "text",
    [
        "Round,Number\n1,42\n2,17\n3,5",
        "call,ball,hits\n1,42,0\n2,17,0\n3,5,2",
        "Year 6 Bingo\n42\n17\n5",
        "Newest first\n3. 5\n2. 17\n1. 42",
        "Reverse bingo\n1. 42\n2. 17\n3. 5",
        '{"calls": [42, 17, 5], "voided": [], "skipped": [9]}',
        "Called numbers: 42, 17, 5",
        "ball,note\n42,\n17,line won by card 12\n5,2 winners",
        "ball,void\n42,FALSE\n17,FALSE\n5,FALSE",
        "time,ball\n23h58,42\n23h59,17\n00h01,5",
        "time,ball\n2026-12-31 23:59,42\n2027-01-01 00:00,17\n2027-01-01 00:01,5",
        "Time,Ball\n" + joined((f"Fri Mar 15 2024 19:05:{60 - n} GMT", n) for n in (42, 17, 5)),
        '{"game": {"calls": [42, 17, 5]}, "newestFirst": false}',
        '{"2": 17, "1": 42, "3": 5}',
    ],
)
def test_logs_with_nothing_to_doubt(write, text):
    assert bf.read_calls(write(text)).tolist() == [42, 17, 5]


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
            ("#,Card", "{n},{id}"),
            ("price,no", "{n},{id}"),
        ],
    )
    def test_one_column_fits(self, write, form, names, values):
        text = labelled(form, names, values)
        assert outcome(bf.CardSet.read, write(text))[0] == CARDS

    @pytest.mark.parametrize(
        ("names", "values"),
        [("id,card", "{n},{id}"), ("serial,card", "X{n},{id}"), ("row,card code x", "{z},{id}")],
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
    "in the centre": lambda n, grid: with_cell(grid, 2, 3, f"FREE #{n}"),
    "in the margin": lambda n, grid: with_cell(grid, 0, 0, f"Card {n}"),
    "under a word": lambda n, grid: [["Card", *grid[0]], *with_cell(grid[1:], 0, 0, n)],
    "before a colon": lambda n, grid: [[f"{n}:", *(cell for row in grid for cell in row)]],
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


def test_json_from_pandas_and_with_a_first_serial(write):
    rows = [[n, *cells] for n, cells in enumerate(FLAT, 101)]
    split = {"columns": ["Card", *layouts.NAMES], "index": [0, 1, 2, 3], "data": rows}
    assert bf.CardSet.read(write(json.dumps(split))) == CARDS
    with pytest.raises(bf.BingoError, match="'firstSerial' does not give each id"):
        bf.CardSet.read(write(json.dumps({"firstSerial": 101, "cards": GRIDS})))


def test_ids_under_meta(write):
    assert bf.CardSet.read(write(json.dumps({"meta": {"ids": CARDS.ids}, "cards": GRIDS}))) == CARDS
    with pytest.raises(bf.BingoError, match="'start_id' does not give each id"):
        bf.CardSet.read(write(json.dumps({"meta": {"start_id": 101}, "cards": GRIDS})))


def test_two_series_of_titles(write):
    blocks = (f"Card {n}\n{joined(grid)}Serial {101 + n}\n" for n, grid in enumerate(GRIDS))
    path = write("".join(blocks))
    with pytest.raises(bf.BingoError, match=r"'serial'.*'card'.*id_column="):
        bf.CardSet.read(path)
    assert bf.CardSet.read(path, id_column="Serial") == CARDS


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
    assert outcome(bf.CardSet.read, write(workbook("d-mmm", 10**9)))[1] == ""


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
    cards, said = outcome(bf.CardSet.read, write(file.getvalue()))
    assert ("cell A3 has no saved value" in said) == is_unsaved
    assert cards == (None if is_unsaved else CARDS[:1])


def test_the_limit_on_a_cell(write):
    with pytest.raises(bf.BingoError, match="line 1: over the limit of 131,072 characters"):
        bf.CardSet.read(write(joined([["x" * 140_000, *FLAT[0]], ["y", *FLAT[1]]])))


def changed(rows, rng):
    """The rows with a number, row or column put in or taken out."""
    rows, stray = [[*map(str, row)] for row in rows], lambda: str(rng.randint(1, 75))
    at, column = rng.randrange(len(rows)), rng.randrange(max(map(len, rows)) + 1)
    change = rng.choice(["+number", "-number", "+row", "-row", "+column", "-column"])
    if change == "+row":
        rows.insert(rng.randint(0, len(rows)), [stray() for _ in range(rng.choice([1, 2, 5]))])
    elif change == "-row":
        del rows[at]
    for row in rows if "column" in change else [rows[at]] if "number" in change else []:
        if change[0] == "+":
            row.insert(column, stray() if row[-1].isdigit() else "note")
        elif column < len(row):
            del row[column]
    return rows


def card_table(cards, form):
    """The rows of a file, whose ids start at 101."""
    grids = layouts.grids(cards, "0")
    flat = [[cell for row in grid for cell in row] for grid in grids]
    columns = "BINGO" if "75" in cards.variant else "ABCDEFGHI"[: len(grids[0][0])]
    names = NAMED[cards.variant].cell_names
    return {
        "rows": [["id", *names], *([n, *row] for n, row in enumerate(flat, 101))],
        "bare rows": flat,
        "blocks": [row for n, grid in enumerate(grids, 101) for row in [[f"Card {n}"], *grid]],
        "bare blocks": [row for grid in grids for row in grid],
        "long table": [["card", *columns], *([n, *r] for n, g in enumerate(grids, 101) for r in g)],
    }[form]


def dealt(variant):
    return bf.CardSet(
        bf.CardSet.random(5, seed=1, variant=variant), range(101, 106), variant=variant
    )


def reader(variant):
    """Only cards with no free centre need to be named."""
    return partial(bf.CardSet.read, variant=variant if variant == "75-no-free" else None)


each_variant = pytest.mark.parametrize("variant", NAMED)
each_form = pytest.mark.parametrize(
    "form", ["rows", "bare rows", "blocks", "bare blocks", "long table"]
)


@each_variant
@each_form
def test_a_changed_card_file_is_right_or_refused(write, form, variant):
    given, silent = dealt(variant), 0
    faces, table = given.numbers.tolist(), card_table(given, form)
    for seed in range(60):
        rows = changed(table, random.Random(seed))
        cards, _ = outcome(reader(variant), write(joined(rows)))
        if cards is None:
            continue
        silent += 1
        # Whole cards may be gone. The rest keep their numbers, and their ids if the file has them.
        is_one_gone = len(rows) < len(table) and "rows" in form and rows[0][0] != "101"
        assert all(face in faces for face in cards.numbers.tolist()), seed
        assert len(cards) == len(faces) - is_one_gone, seed
        if all(one in joined(rows) for one in given.ids):
            assert cards.ids == given.ids, seed
    assert 0 < silent < 60


@each_variant
@each_form
@pytest.mark.parametrize("mark", ["-", "/", ".", "_", ":", "a "])
def test_no_card_vanishes_for_being_typed_another_way(write, form, variant, mark):
    given = dealt(variant)
    table = card_table(given, form)
    first, size = "bare" not in form and form != "blocks", (len(table) // len(given))
    for place in (0, 2, 4):
        odd = range(first + place * size, first + (place + 1) * size)
        lines = ((mark if at in odd else ",").join(map(str, row)) for at, row in enumerate(table))
        cards, said = outcome(reader(variant), write("\n".join(lines)))
        # A row of three with dashes or slashes could be a date.
        if mark in "-/" and (variant != "30" or "rows" in form or form == "long table"):
            assert cards.grids.tolist() == given.grids.tolist(), place
        else:
            assert cards is None, place
            assert re.search(r"line \d+", said), place


@each_variant
def test_a_card_in_each_column_and_a_table_from_pandas(write, variant):
    names, *rows = card_table(dealt(variant), "rows")
    for text in (
        joined(zip(names, *rows, strict=True)),
        json.dumps({"columns": names, "data": rows}),
    ):
        assert reader(variant)(write(text)) == dealt(variant)


def test_a_board_whose_blocks_are_valid_cards_is_named(write):
    board = joined(range(ball, 81, 20) for ball in range(1, 21))
    with pytest.raises(bf.BingoError, match="the board of all the balls"):
        bf.CardSet.read(write(board))


@each_variant
@pytest.mark.parametrize("form", ["list", "numbered", "table", "timed"])
def test_a_changed_log_is_right_or_refused(write, form, variant):
    balls, silent = bf.draw(3, variant=variant).tolist()[:12], 0
    table = {
        "list": [[ball] for ball in balls],
        "numbered": [*enumerate(balls, 1)],
        "table": [["call", "ball"], *enumerate(balls, 1)],
        "timed": [["time", "ball"], *([f"19:{n:02}:00", ball] for n, ball in enumerate(balls))],
    }[form]
    for seed in range(150):
        rows = changed(table, random.Random(seed))
        calls, _ = outcome(partial(bf.read_calls, variant=variant), write(joined(rows)))
        if calls is None:
            continue
        silent += 1
        # With nothing to tell them apart, all the numbers are balls.
        numbers = [int(cell) for row in rows for cell in row if cell.isdigit()]
        kept = [ball for ball in balls if any(row[-1:] == [str(ball)] for row in rows)]
        is_bare = form == "list" or max(map(len, rows)) == 1 or ["time", "ball"] not in rows
        readings = [numbers] if form == "list" else [balls, balls[:-1], *[numbers] * is_bare]
        assert calls.tolist() in [*readings, *[kept] * (form == "timed")], seed
    assert 0 < silent < 150
