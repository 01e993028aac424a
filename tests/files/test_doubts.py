"""Files that can be read in two ways. Each is an error, and what it advises settles it."""

import json
import re

import openpyxl
import pytest

import bingo_fast as bf
from files.test_accounting import joined
from support import DATA

SAMPLES = DATA / "doubtful"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text())
NO_FREE = EXPECTED["no-free-centre.txt"]


def only_those_drawn(text):
    data = json.loads(text)
    return json.dumps({"deck": data["deck"][: data["drawn"]]})


@pytest.mark.parametrize(
    ("name", "cause", "mend"),
    [
        ("void-call.csv", "line 15: .*'VOID'", lambda text: re.sub(".*VOID", "", text)),
        (
            "newest-first.txt",
            "line 1: .*'Newest first'",
            lambda text: " ".join(text.split()[:1:-1]),
        ),
        ("deck-and-count.json", "'drawn' is 14, which these 75", only_those_drawn),
    ],
)
def test_logs(write, name, cause, mend):
    with pytest.raises(bf.BingoError, match=f"{cause}.*only the calls that stand"):
        bf.read_calls(SAMPLES / name)
    assert bf.read_calls(write(mend((SAMPLES / name).read_text()))).tolist() == EXPECTED[name]


@pytest.mark.parametrize("key", ["drawn", "called", "numDrawn", "balls_called"])
def test_no_count_passes_beside_a_whole_deck(write, key):
    deck = bf.draw(1).tolist()
    for count in range(75):
        with pytest.raises(bf.BingoError, match=f"'{key}' is {count}"):
            bf.read_calls(write(json.dumps({"deck": deck, key: count})))
    assert bf.read_calls(write(json.dumps({"deck": deck, key: 75, "last": deck[-1]}))).size == 75


def test_a_call_that_is_crossed_out(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Ball"], [42], [17]):
        book.active.append(row)
    book.active["A3"].font = openpyxl.styles.Font(strike=True)
    book.save(tmp_path / "log.xlsx")
    with pytest.raises(bf.BingoError, match="row 3: '17' takes a call back"):
        bf.read_calls(tmp_path / "log.xlsx")


def test_centres_that_are_balls_of_n():
    path = SAMPLES / "no-free-centre.txt"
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
    with pytest.warns(UserWarning, match="taken as free"):
        assert bf.CardSet.read(write(with_centres(range(29, 35)))).variant == "75"


@pytest.mark.parametrize("other", ["75", "3x3 of 31", "blue"])
@pytest.mark.parametrize("variant", ["30", "90", "3x3 of 30"])
@pytest.mark.parametrize("row", [1, 99])
def test_rows_that_name_different_variants(tmp_path, write, variant, other, row):
    bf.CardSet.random(99, seed=1, variant=variant).write(path := tmp_path / "cards.csv")
    text = path.read_text().replace(f"\n{row},{variant},", f"\n{row},{other},")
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
@pytest.mark.parametrize("form", ["csv", "records", "split"])
def test_a_slip_in_the_header_moves_no_numbers(tmp_path, write, slip, form):
    bf.CardSet.random(3, seed=1).write(path := tmp_path / "cards.csv")
    header, *rows = (line.split(",") for line in path.read_text().replace("B2", slip).split())
    text = {
        "csv": joined([header, *rows]),
        "records": json.dumps([dict(zip(header, row, strict=True)) for row in rows]),
        "split": json.dumps({"columns": header, "data": rows}),
    }[form]
    with pytest.raises(bf.BingoError, match=r"(line|item) 1: B[04] is there twice, or names no"):
        bf.CardSet.read(write(text))


def test_two_cards_in_a_row_do_not_become_one(write):
    text = "R1C1,R1C2,R2C1,R2C2,R1C1,R1C2,R2C1,R2C2\n1,2,3,4,5,6,7,8\n"
    with pytest.raises(bf.BingoError, match="line 1: R1C1 is there twice"):
        bf.CardSet.read(write(text), variant="2x2 of 30")


def test_a_header_may_count_from_0(tmp_path):
    cards = bf.CardSet.random(3, seed=1)
    cards.write(path := tmp_path / "cards.csv")
    header = ",".join(["id", *(letter + row for letter in "BINGO" for row in "01234")])
    path.write_text("\n".join([header, *path.read_text().splitlines()[1:]]))
    assert bf.CardSet.read(path) == cards


@pytest.mark.parametrize("variant", ["75", "90", "4x4 of 30"])
def test_a_header_alone_is_not_taken_for_word_cards(tmp_path, variant):
    bf.CardSet.random(1, seed=1, variant=variant).write(path := tmp_path / "cards.csv")
    path.write_text(path.read_text().splitlines()[0])
    with pytest.raises(bf.BingoError, match=r"no cards found\. Give each card"):
        bf.CardSet.read(path, variant=variant)
