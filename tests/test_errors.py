"""An error says where it is and what settles it, as data."""

import ast
import pickle

import numpy as np
import pytest

import bingo_fast as bf
from support import DATA, ROOT

CARDS = bf.CardSet.random(4, seed=1)
TWO_KINDS_OF_ID = (
    "Serial,Card"
    + ",n" * 24
    + "\n"
    + "".join(
        f"A{at},Z{9 - at},{','.join(map(str, row))}\n" for at, row in enumerate(CARDS.numbers)
    )
)
NIGHT = (DATA / "programmes/charity.toml").read_text("utf-8")


def caught(call, *args, **options):
    with pytest.raises(bf.BingoError) as info:
        call(*args, **options)
    error = info.value
    assert str(error).startswith(str(error.place or "")), error
    assert error.cause in str(error)
    assert error.option in (None, "path") or error.option in str(error)
    copy = pickle.loads(pickle.dumps(error))
    assert (str(copy), vars(copy)) == (str(error), vars(error))
    return error


def known(place):
    return {
        name: part for name, part in place._asdict().items() if part not in (None, "line", "card")
    }


@pytest.mark.parametrize(
    "call", [lambda: bf.odds(0), lambda: bf.Pattern.named("nope"), lambda: CARDS.win_calls([3, 3])]
)
def test_with_no_place_and_no_option(call):
    error = caught(call)
    assert (error.place, error.option, error.problems) == (None, None, [str(error)])


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("costs = 420", "costs = -1", {"key": "costs"}),
        ("costs = 420", "costs = '1'", {"key": "costs"}),
        ("costs = 420", "costs = 4 20", {"line": 3}),
        ("cap = 500", "cap = 5", {"key": "hot_ball.cap"}),
        ("cards = 3", "cards = 1.5", {"pack": 2, "name": "Special", "key": "cards"}),
        ('pack = "Special"', "", {"pack": 2, "name": "Special", "key": "cards"}),
        ('pack = "Special"', 'pack = "X"', {"game": 2, "name": "Half and half", "key": "pack"}),
        ('"x"', '"y y"', {"game": 2, "name": "Half and half", "stage": 1, "key": "pattern"}),
        (
            "within = 51",
            "within = 76",
            {"game": 4, "name": "Progressive", "stage": 1, "key": "jackpot.within"},
        ),
        (
            "must_go = 10",
            "now = { night = 0 }",
            {"game": 4, "name": "Progressive", "stage": 1, "key": "jackpot.now.night"},
        ),
    ],
)
def test_in_a_programme(write, old, new, place):
    path = write(NIGHT.replace(old, new), "night.toml")
    assert known(caught(bf.Programme.read, path).place) == {"file": str(path), **place}


def test_a_programme_from_tables_has_the_same_places_and_no_file(write):
    night = bf.Programme.read(write(NIGHT))
    tables = night.to_dict()
    assert (bf.Programme.from_dict(tables), tables) == (night, night.to_dict())
    del tables["game"][3]["stages"][1]["next_winner"]
    error = caught(bf.Programme.from_dict, tables)
    assert known(error.place) == {
        "game": 4,
        "name": "Progressive",
        "stage": 2,
        "key": "next_winner",
    }
    assert error.option == "next_winner"


def test_a_wrong_type_in_python_stays_one():
    with pytest.raises(TypeError, match=r"^game 2, stage 1: it must be a Stage"):
        bf.Programme([[bf.Stage("line")], ["line"]])


def test_a_card_and_a_draw(write):
    numbers = CARDS.numbers.copy()
    numbers[2, 0] = 70
    assert known(caught(bf.CardSet, numbers, list("abcd")).place) == {"card": "c"}
    path = write("\n".join(",".join(map(str, row)) for row in numbers), "cards.csv")
    assert known(caught(bf.CardSet.read, path).place) == {"file": str(path), "line": 3, "card": "3"}
    assert known(caught(CARDS.winners, np.array([[1, 2], [3, 3]])).place) == {"draw": 2}


def test_a_row_of_a_workbook(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    book.active.title = "Log"
    for ball in (5, 17, 99):
        book.active.append([ball])
    book.save(path := tmp_path / "log.xlsx")
    place = {"file": str(path), "sheet": "Log", "unit": "row", "line": 3}
    assert known(caught(bf.read_calls, path).place) == place


@pytest.mark.parametrize(
    ("read", "content", "option"),
    [
        (bf.read_words, "pies\nżółw".encode("cp1250"), "encoding"),
        (bf.read_calls, "42 17".encode("utf-16-be"), "encoding"),
        (bf.read_words, "Fruit,Colour\nfig,green\nplum,red", "header"),
        (bf.read_calls, '{"a": [1, 2], "b": [3, 4]}', "column"),
        (bf.CardSet.read, (DATA / "doubtful/no-free-centre.txt").read_text("utf-8"), "variant"),
        (bf.CardSet.read, TWO_KINDS_OF_ID, "id_column"),
    ],
    ids=range(6),
)
def test_the_option_that_settles_a_file(write, read, content, option):
    error = caught(read, path := write(content, "file.csv"))
    assert (error.option, error.place.file) == (option, str(path))


def test_a_bad_byte_on_another_line_is_not_blamed(write):
    assert caught(bf.read_calls, write("Soirée\n42\n99", encoding="cp1252")).option is None


def reads_an_errors_text(source):
    """The lines that search, cut or compare `str(error)`."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare | ast.Attribute):
            parts = ast.iter_child_nodes(node)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).startswith("re."):
            parts = node.args
        else:
            continue
        if any(ast.unparse(part) in ("str(error)", "sentence(error)") for part in parts):
            found.add(node.lineno)
    return found


def test_no_code_reads_the_text_of_our_errors():
    assert reads_an_errors_text(
        '"x" in str(error)\nstr(error).strip()\nre.match(a, str(error))'
    ) == {1, 2, 3}
    modules = (ROOT / "python").rglob("*.py")
    readers = [path.name for path in modules if reads_an_errors_text(path.read_text("utf-8"))]
    assert readers == ["toml.py"]  # It takes the line from an error of `tomllib`.
