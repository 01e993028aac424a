"""Files of variants such as "4x4 of 30"."""

import json

import pytest

import bingo_fast as bf

PLAIN, FREE = "2x3 of 120", "3x3 of 20 free"
GRIDS = {
    PLAIN: [[[101, 2, 30], [7, 120, 9]], [[5, 44, 3], [100, 1, 99]]],
    FREE: [[[9, 2, 20], [7, 0, 11], [3, 1, 15]], [[5, 4, 13], [10, 0, 19], [8, 6, 2]]],
}


@pytest.mark.parametrize("kind", ["csv", "tsv", "txt", "json", "xlsx", "pdf", "html"])
@pytest.mark.parametrize("variant", ["2x2 of 4", "5x3 of 120 free", "5x5 of 75 free"])
def test_ours_read_back_with_no_option(variant, kind, tmp_path):
    ids = ["007", "=1+1", "4x4 of 30", "a, b"]
    cards = bf.CardSet(bf.CardSet.random(4, seed=1, variant=variant), ids)
    cards.write(path := tmp_path / f"cards.{kind}")
    assert bf.CardSet.read(path) == cards
    with pytest.raises(bf.BingoError, match="variants differ"):
        bf.CardSet.read(path, variant="75")
    if kind == "json":
        assert json.loads(path.read_text("utf-8"))["version"] == 3


@pytest.mark.parametrize("variant", GRIDS)
def test_ours_read_back_as_they_are_saved_again(variant, tmp_path, write):
    cards = bf.CardSet(GRIDS[variant], ["a", "b"], variant=variant)
    cards.write(tmp_path / "cards.csv")
    cards.write(tmp_path / "cards.json")
    text = (tmp_path / "cards.csv").read_text("utf-8")
    assert bf.CardSet.read(write("\ufeffMy class\n\n" + text.replace(",", ";"))) == cards
    assert bf.CardSet.read(write(text.upper().replace("\n", "\r\n"))).ids == ("A", "B")
    data = json.loads((tmp_path / "cards.json").read_text("utf-8"))
    assert bf.CardSet.read(write(json.dumps(data, indent=1))) == cards


@pytest.mark.parametrize(
    ("variant", "text"),
    [
        (PLAIN, "101 2 30\n7 120 9\n\n5 44 3\n100 1 99"),
        (PLAIN, "Card 1\n101,2,30\n7,120,9\nCard 2\n5,44,3\n100,1,99"),
        (PLAIN, "101,2,30,,5,44,3\n7,120,9,,100,1,99"),
        (PLAIN, "r1c1,r2c1,r1c2,r2c2,r1c3,r2c3\n101,7,2,120,30,9\n5,100,44,1,3,99"),
        (PLAIN, json.dumps(GRIDS[PLAIN])),
        (FREE, "9 2 20\n7 FREE 11\n3 1 15\n\n5 4 13\n10 19\n8 6 2"),
        (FREE, "9,2,20,,5,4,13\n7,,11,,10,,19\n3,1,15,,8,6,2"),
        (FREE, json.dumps({"cards": [{"grid": grid} for grid in GRIDS[FREE]]})),
    ],
)
def test_others_are_read_when_the_variant_is_given(variant, text, write):
    cards = bf.CardSet.read(path := write(text), variant=variant)
    assert (cards.grids.tolist(), cards.ids) == (GRIDS[variant], ("1", "2"))
    with pytest.raises(bf.BingoError):
        bf.CardSet.read(path)


@pytest.mark.parametrize(
    ("variant", "text"),
    [
        (PLAIN, "101,2,30,7,120,9\n5,44,3,100,1,99"),
        (PLAIN, "id,1,2,3,4,5,6\n1,101,2,30,7,120,9\n2,5,44,3,100,1,99"),
        (PLAIN, "[[101,2,30,7,120,9],[5,44,3,100,1,99]]"),
        (FREE, "9,2,20,7,FREE,11,3,1,15\n5,4,13,10,19,8,6,2"),
        (FREE, "1,9,2,20,7,0,11,3,1,15\n2,5,4,13,10,,19,8,6,2"),
    ],
)
def test_a_plain_list_may_run_either_way(variant, text, write):
    with pytest.raises(bf.BingoError, match=r"(line|item) \d: .*by row or by column.*R1C1"):
        bf.CardSet.read(write(text), variant=variant)


@pytest.mark.parametrize(
    ("variant", "text", "cause"),
    [
        (PLAIN, "1 2 3\n4 5 121", "line 1: card 1 has '121' in row 2, column 3, not a ball"),
        (PLAIN, "1 2 3\n4 5", "two numbers in row 2, not three"),
        (PLAIN, "1 2 3\n4 5 6\n7 8 9", "line 3: '7 8 9' begins a card of 1 row of numbers, not 2"),
        (PLAIN, "[[[1,2],[3,4],[5,6]]]", "3 rows, not 2"),
        (FREE, "9,2,x\n7,0,11\n3,1,15", "'x' in row 1, column 3, not a ball"),
    ],
)
def test_faults_are_named(variant, text, cause, write):
    with pytest.raises(bf.BingoError, match=cause):
        bf.CardSet.read(write(text), variant=variant)


@pytest.mark.parametrize(
    "form",
    [
        lambda balls: " ".join(map(str, balls)),
        lambda balls: ", ".join(map(str, balls)),
        lambda balls: "\n".join(map(str, balls)),
        lambda balls: "\n".join(f"{call}. {ball}" for call, ball in enumerate(balls, 1)),
        lambda balls: "call;ball\n" + "\n".join(f"{n};{ball}" for n, ball in enumerate(balls, 1)),
        lambda balls: json.dumps({"calls": balls}),
    ],
)
def test_logs_of_up_to_120_balls(form, write):
    whole = bf.draw(1, variant=PLAIN).tolist()
    for balls in (whole, whole[:9], [120, 101, 115, 100]):
        assert bf.read_calls(write(form(balls)), variant=PLAIN).tolist() == balls
