import json

import openpyxl
import pytest

import bingo_fast as bf
from files.layouts import joined
from support import DATA

EXPECTED = json.loads((DATA / "variants/expected.json").read_text("utf-8"))
SAMPLES = sorted((DATA / "variants").glob("[0-9]*"))
NO_FREE = json.loads((DATA / "doubtful/expected.json").read_text("utf-8"))["no-free-centre.txt"]
VARIANTS = ["75-no-free", "80", "30", "90"]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_samples(path):
    if "name-and-fifteen" in path.name:
        with pytest.raises(bf.BingoError, match="rows are not given"):
            bf.CardSet.read(path)
        return
    cards, variant = bf.CardSet.read(path), path.name[:2]
    assert (cards.variant, cards.grids.tolist()) == (variant, EXPECTED[variant])
    assert [int(one) for one in cards.ids] == [*range(1, len(cards) + 1)]
    assert bf.CardSet.read(path, variant=int(variant)) == cards
    with pytest.raises(bf.BingoError, match=f"{variant}-ball.*75-ball"):
        bf.CardSet.read(path, variant=75)


@pytest.mark.parametrize("kind", [".csv", ".tsv", ".json", ".xlsx"])
@pytest.mark.parametrize("variant", ["75", *VARIANTS])
def test_our_own_files(tmp_path, monkeypatch, variant, kind):
    cards = bf.CardSet(bf.CardSet.random(4, seed=1, variant=variant), ["007", "a,b", "=1", "30"])
    cards.write(path := tmp_path / f"cards{kind}")
    other = "75-no-free" if variant == "75" else "75"
    with monkeypatch.context() as strictly:
        strictly.delattr("bingo_fast._files.cards.file.read_by_shape")
        assert bf.CardSet.read(path) == cards
        with pytest.raises(bf.BingoError, match=rf"cards.*: .*{variant}.*but {other}"):
            bf.CardSet.read(path, variant=other)
    if kind == ".xlsx":
        book = openpyxl.load_workbook(path)
        book.active.insert_rows(1)
        book.save(path)
    elif kind == ".json":
        data = json.loads(path.read_text("utf-8"))
        assert (data["version"], data.get("variant")) in [(1, None), (2, variant)]
        path.write_text(json.dumps(data, indent=1, sort_keys=True))
    else:
        path.write_bytes(b"Our cards\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert bf.CardSet.read(path) == cards
    if variant != "75":
        with pytest.raises(bf.BingoError, match="asked for"):
            bf.CardSet.read(path, variant=other)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("31,43", ",43", "4 numbers in row 2"),
        (",,,31", ",,21,31", "6 numbers in row 2"),
        ("31,43", "43,31", "43 in row 2"),
        ("31,43", "31,4x", "'4x' in row 2, not a ball"),
        ("79,82", "79,91", "'91' in row 2, not a ball"),
        ("31,43", "30,43", "30 twice"),
    ],
)
@pytest.mark.parametrize("form", ["blocks", "rows", "json"])
def test_a_bad_ticket_is_named(write, form, old, new, cause):
    grids = [joined([n or "" for n in row] for row in grid) for grid in EXPECTED["90"][:2]]
    grids[1] = grids[1].replace(old, new)
    cells = [[row.split(",") for row in grid.splitlines()] for grid in grids]
    text = {
        "blocks": "\n".join(grids),
        "rows": joined([cell for row in grid for cell in row] for grid in cells),
        "json": json.dumps(cells),
    }[form]
    with pytest.raises(bf.BingoError, match=f"ticket 2 has .*{cause}"):
        bf.CardSet.read(write(text))


def test_a_log_is_checked_against_the_variants_balls(write):
    assert bf.read_calls(write("1. 90\n2. 76\n3. 5"), variant=90).tolist() == [90, 76, 5]
    with pytest.raises(bf.BingoError, match="31 is not a ball; they run from 1 to 30"):
        bf.read_calls(write("5 31"), variant="30")
    with pytest.raises(bf.BingoError, match="80-ball has no letters"):
        bf.read_calls(write("B5 N31"), variant=80)


def test_centres_that_are_balls_of_n():
    path = DATA / "doubtful/no-free-centre.txt"
    with pytest.raises(bf.BingoError, match=r'line 1: .*"75-no-free" \(--variant\).*"75"'):
        bf.CardSet.read(path)
    assert bf.CardSet.read(path, variant="75-no-free").grids.tolist() == NO_FREE
    assert bf.CardSet.read(path, variant="75").grids[:, 2, 2].tolist() == [0] * 6


def with_centres(centres):
    grids = [[[*row] for row in grid] for grid in NO_FREE]
    for grid, centre in zip(grids, centres, strict=True):
        grid[2][2] = centre
    return "\n".join(map(joined, grids))


def test_one_slip_does_not_make_the_centres_free(write):
    with pytest.raises(bf.BingoError, match="75-no-free"):
        bf.CardSet.read(write(with_centres([38, 4, 36, 44, 35, 39])))


def test_centres_that_number_the_cards_are_free(write):
    assert bf.CardSet.read(write(with_centres(range(1, 7)))).variant == "75"


@pytest.mark.parametrize("other", ["75", "3x3 of 31", "blue"])
@pytest.mark.parametrize("variant", ["30", "90", "3x3 of 30"])
@pytest.mark.parametrize("row", [1, 99])
def test_rows_that_name_different_variants(tmp_path, write, variant, other, row):
    bf.CardSet.random(99, seed=1, variant=variant).write(path := tmp_path / "cards.csv")
    text = path.read_text("utf-8").replace(f"\n{row},{variant},", f"\n{row},{other},")
    with pytest.raises(
        bf.BingoError, match=None if (row, other) == (1, "75") else "the variant is"
    ):
        bf.CardSet.read(write(text))


def test_cards_in_json_that_name_different_variants(write):
    cards = bf.CardSet.random(2, seed=1)

    def file(*names):
        pairs = zip(names, cards.grids.tolist(), strict=True)
        return write(json.dumps([{"variant": name, "grid": grid} for name, grid in pairs]))

    assert bf.CardSet.read(file("red", "blue")) == bf.CardSet.read(file("75", "75-ball")) == cards
    with pytest.raises(bf.BingoError, match="item 2: the variant is '80' here, but 75 elsewhere"):
        bf.CardSet.read(file("75", "80"))


def test_a_column_named_variant_may_number_the_cards(write):
    cards = bf.CardSet.random(99, seed=1)
    rows = ([at, *numbers] for at, numbers in enumerate(cards.numbers.tolist(), 1))
    assert bf.CardSet.read(write(joined([["Variant", "Numbers"], *rows]))) == cards


@pytest.mark.parametrize("slip", ["B_4", "b0"])
@pytest.mark.parametrize("form", ["csv", "records"])
def test_a_slip_in_the_header_moves_no_numbers(tmp_path, write, slip, form):
    bf.CardSet.random(3, seed=1).write(path := tmp_path / "cards.csv")
    header, *rows = (
        line.split(",") for line in path.read_text("utf-8").replace("B2", slip).split()
    )
    text = {
        "csv": joined([header, *rows]),
        "records": json.dumps([dict(zip(header, row, strict=True)) for row in rows]),
    }[form]
    with pytest.raises(
        bf.BingoError, match=r"(line|item) 1: the cell .*(has no name|is named twice)"
    ):
        bf.CardSet.read(write(text))


def test_two_cards_in_a_row_do_not_become_one(write):
    text = "R1C1,R1C2,R2C1,R2C2,R1C1,R1C2,R2C1,R2C2\n1,2,3,4,5,6,7,8\n"
    with pytest.raises(bf.BingoError, match="line 1: the cell 'R1C1' is named twice"):
        bf.CardSet.read(write(text), variant="2x2 of 30")


def test_a_header_may_count_from_0(tmp_path):
    cards = bf.CardSet.random(3, seed=1)
    cards.write(path := tmp_path / "cards.csv")
    header = ",".join(["id", *(letter + row for letter in "BINGO" for row in "01234")])
    path.write_text("\n".join([header, *path.read_text("utf-8").splitlines()[1:]]))
    assert bf.CardSet.read(path) == cards
