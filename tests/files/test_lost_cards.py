"""A card that is typed unlike the others is never taken for a note or a title."""

import pytest

import bingo_fast as bf
from files.test_accounting import joined

HEADER = "r1c1,r1c2,r1c3,r2c1,r2c2,r2c3\n101,2,30,7,120,9\n"
each_mark = pytest.mark.parametrize("mark", ["/", "-", ":", "\uff0c"])


@each_mark
def test_a_row_of_a_grid_with_no_ranges(write, mark):
    path = write(HEADER + "5,44,3,100,1,99".replace(",", mark))
    with pytest.raises(bf.BingoError, match="line 3: card 2 has 1 cell, not 6"):
        bf.CardSet.read(path, variant="2x3 of 120")


@each_mark
@pytest.mark.parametrize("is_first", [True, False])
def test_a_block_of_a_grid_with_no_ranges(write, mark, is_first):
    plain, other = "9 2 20\n7 FREE 11\n3 1 15\n", "5 4 13\n10 FREE 19\n8 6 2\n".replace(" ", mark)
    path = write(other + plain if is_first else plain + other)
    with pytest.raises(bf.BingoError, match=f"line {1 if is_first else 4}: cannot read"):
        bf.CardSet.read(path, variant="3x3 of 20 free")


@each_mark
@pytest.mark.parametrize("variant", ["75", "3x3 of 20 free"])
def test_a_block_whose_centre_is_any_words(write, mark, variant):
    first, second = bf.CardSet.random(2, seed=1, variant=variant).grids.tolist()
    typed = [mark.join(str(number or "Case libre") for number in row) for row in second]
    with pytest.raises(bf.BingoError, match=r"line \d"):
        bf.CardSet.read(write(joined(first) + "\n".join(typed)), variant=variant)


def test_a_number_too_many_pushes_a_name_past_the_header(write):
    path = write("R1C1,R1C2,R2C1,R2C2,name\n34,31,7,48,Ann\n52,73,41,49,36,Bo\n")
    with pytest.raises(bf.BingoError, match=r"line 3: card .* has 6 cells"):
        bf.CardSet.read(path, variant="2x2 of 75")


@each_mark
def test_a_row_whose_id_begins_like_a_comment(write, mark):
    rows = ["# 1,3,15,26,8,17,28,2,19,27", "# 2,2,20,30,7,14,27,1,12,22".replace(",", mark)]
    with pytest.raises(bf.BingoError, match="line 2"):
        bf.CardSet.read(write("\n".join(rows)), variant="30")


def test_a_dated_note_is_still_a_note(write):
    with pytest.warns(UserWarning, match="line 3: .* was passed over"):
        cards = bf.CardSet.read(write(HEADER + "Printed 12/05/2026"), variant="2x3 of 120")
    assert len(cards) == 1
    blocks = write("Printed 1/2/26 at 3:04\n12/05/2026\n1 2\n3 4\n")
    assert bf.CardSet.read(blocks, variant="2x2 of 30").grids.tolist() == [[[1, 2], [3, 4]]]
    titled = write("12/05/2026\n#11,,,#12\n1,2,,5,6\n3,4,,7,8\n")
    assert bf.CardSet.read(titled, variant="2x2 of 30").ids == ("11", "12")


@pytest.mark.parametrize(
    ("variant", "zero"),
    [("2x2 of 30", "0"), ("5x2 of 120", "0"), ("75", "\N{FULLWIDTH DIGIT ZERO}")],
)
def test_the_first_rows_of_a_long_file_are_not_taken_for_titles(write, variant, zero):
    cards = bf.CardSet.random(700, seed=1, variant=variant)
    digits = {ord("0") + digit: ord(zero) + digit for digit in range(10)}
    text = "\n".join(map(joined, cards.grids)).translate(digits)
    assert bf.CardSet.read(write(text), variant=variant) == cards
