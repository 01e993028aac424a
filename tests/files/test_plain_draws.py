"""A draw that is right as it stands is read as it stands."""

import json
import random
import warnings
from itertools import permutations

import pytest

import bingo_fast as bf


def typed(text, variant="75"):
    return bf.CardSet.random(1, variant=variant).parse_calls(text).tolist()


def table(header, row):
    def text(balls):
        rows = (
            row.format(n=n, z=n - 1, ball=ball, time=f"19:{n // 6:02}:{n % 6}0")
            for n, ball in enumerate(balls, 1)
        )
        return "\n".join([header, *rows])

    return text


FORMS = {
    "spaces": lambda balls: " ".join(map(str, balls)),
    "commas": lambda balls: ",".join(map(str, balls)),
    "labelled": lambda balls: f"Calls: {', '.join(map(str, balls))}.",
    "lines": lambda balls: "\n".join(map(str, balls)),
    "array": json.dumps,
    "key": lambda balls: json.dumps({"called": balls}),
    "records": lambda balls: json.dumps([{"ball": ball} for ball in balls]),
    "one column": table("Ball", "{ball}"),
    "counted": table("call,ball", "{n},{ball}"),
    "counted numbers": table("Number;Call", "{ball};{n}"),
    "indexed": table(",ball", "{z},{ball}"),
    "timed": table("time,number", "{time},{ball}"),
    "with a name": table("ball,caller", "{ball},desk"),
}


def misread(write, form, draws, variant):
    """The draws that come back changed."""

    def read(balls):
        if form == "typed":
            return typed(FORMS["spaces"](balls), variant)
        name = "log.json" if form == "array" else "log.txt"
        return bf.read_calls(write(FORMS[form](balls), name), variant=variant).tolist()

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [balls for balls in map(list, draws) if read(balls) != balls]


@pytest.mark.parametrize("form", ["typed", *FORMS])
def test_every_short_draw_of_the_balls_that_could_count(write, form):
    # Any ball past the count is like any other, so these stand for all draws of up to four.
    draws = (balls for size in range(1, 5) for balls in permutations([1, 2, 3, 4, 5, 6, 30], size))
    assert misread(write, form, draws, "30") == []


def test_typed_draws_of_up_to_three_balls_and_every_order_of_six(write):
    short = (balls for size in (1, 2, 3) for balls in permutations([*range(1, 11), 19, 30], size))
    assert misread(write, "typed", [*short, *permutations([1, 2, 3, 4, 9, 30], 6)], "30") == []


@pytest.mark.parametrize("last", [30, 75, 80, 90])
@pytest.mark.parametrize("form", ["typed", *FORMS])
def test_draws_of_any_length(write, form, last):
    rng, draws = random.Random(1), []
    for size in range(1, 31) if last == 30 else [*range(last, 0, -7), last - 1]:
        low = rng.sample(range(1, size + 1), size)
        half = -(-size // 2)
        like_numbered = list(range(size))
        like_numbered[::2] = range(1, half + 1)
        like_numbered[1::2] = rng.sample(range(half + 1, last + 1), size // 2)
        draws += [rng.sample(range(1, last + 1), size), low, sorted(low), like_numbered]
    assert misread(write, form, draws, last) == []


@pytest.mark.parametrize(
    "text",
    [
        "1 7 2 9 3 40",
        "1 - 7 - 2 - 9 - 3 - 40",
        "1\n7\n2\n9\n3\n40",
        "1 7 2\n9 3 40",
        "1 7 2 9\n3 40",
        "[1, 7, 2, 9, 3, 40]",
    ],
)
def test_a_draw_that_could_be_a_numbered_list_gets_a_warning(write, text):
    with pytest.warns(UserWarning, match="all 6 numbers were read as balls.*list of 3 calls"):
        assert bf.read_calls(write(text)).tolist() == [1, 7, 2, 9, 3, 40]


@pytest.mark.parametrize(
    ("text", "balls"),
    [
        ("1. 7 2. 9 3. 40", [7, 9, 40]),
        ("1 7\n2 9\n3 40", [7, 9, 40]),
        ("1 B7 2 B9 3 N40", [7, 9, 40]),
        ("1 7 2 9 3 2", [7, 9, 2]),
        ("1 - 7, 2 - 9, 3 - 40", [7, 9, 40]),
        ("1 -> 7; 2 -> 9\n3 -> 40; 4 -> 8", [7, 9, 40, 8]),
        ('[1, "B7", 2, "B9", 3, "N40"]', [7, 9, 40]),
    ],
)
def test_a_numbered_list_that_is_no_plain_draw_still_reads(write, text, balls):
    assert bf.read_calls(write(text)).tolist() == balls


@pytest.mark.filterwarnings("ignore:.*numbered list")
def test_typed_calls_and_arrays_may_mix_bare_and_lettered_balls(write):
    assert typed("N42 1") == [42, 1]
    assert typed("1 B7, 2 I20, 3 N40") == [7, 20, 40]
    assert bf.read_calls(write('[3, "N-42", "B-9"]', "log.json")).tolist() == [3, 42, 9]


@pytest.mark.parametrize("size", [2, 12])
def test_a_column_of_balls_that_could_count_another(write, size):
    path = write("Ball,Result\n" + "".join(f"{n},{53 - 2 * n}\n" for n in range(1, size + 1)))
    with pytest.raises(bf.BingoError, match=r"'Ball' .* or 'Result' .*Say with column="):
        bf.read_calls(path)
    assert bf.read_calls(path, column="Ball").tolist() == [*range(1, size + 1)]
    assert bf.read_calls(path, column="Result").tolist() == [*range(51, 51 - 2 * size, -2)]


def test_balls_in_rising_order_are_read_so_with_a_warning(write):
    balls = sorted(bf.draw(1)[:20].tolist())
    with pytest.warns(UserWarning, match="rising order"):
        assert bf.read_calls(write(FORMS["commas"](balls))).tolist() == balls


GAME = {"title": "evening", "number": 1, "balls": [60, 7, 48]}


@pytest.mark.parametrize("wrap", [list, lambda games: {"games": games}])
def test_a_list_of_games_must_have_one(write, wrap):
    assert bf.read_calls(write(json.dumps(wrap([GAME])))).tolist() == GAME["balls"]
    with pytest.raises(bf.BingoError, match="2 games; keep one in a log"):
        bf.read_calls(write(json.dumps(wrap([GAME, GAME]))))
