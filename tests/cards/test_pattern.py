import pickle

import pytest

import bingo_fast as bf
import oracle
from bingo_fast import Pattern


def grid(*cells):
    return "/".join("".join(".X"[(row, k) in cells] for k in range(5)) for row in range(5))


@pytest.mark.parametrize("name", oracle.PATTERNS)
def test_named_patterns(name):
    pattern = Pattern.named(name.upper().replace("-", "_"))
    assert list(pattern.shapes) == oracle.masks(oracle.PATTERNS[name])
    assert repr(pattern) == f"Pattern.named({name!r})"
    assert {pickle.loads(pickle.dumps(pattern)), Pattern.named(name.replace("-", " "))} == {pattern}


def test_combinations():
    named = Pattern.named
    assert named("coverall") == named("blackout")
    assert named("line") | named("corners") == named("line-or-corners")
    assert named("line") | named("x") == named("line")
    assert named("line").at_least(2) == named("double-line")
    assert named("row").at_least(5) == named("blackout")
    six = Pattern.from_grid("XXX../XXX../...../...../.....")
    assert six.rotations().anywhere() == named("six-pack")


def test_a_drawn_centre_moves():
    drawn, hollow = (
        Pattern.from_grid(f"...../...../{row}/...../.....") for row in ("XXXXX", "XX.XX")
    )
    assert drawn == hollow
    assert pickle.loads(pickle.dumps(drawn)).anywhere() == Pattern.named("row")
    assert hollow.anywhere() != Pattern.named("row")
    assert len(Pattern.from_grid(grid((0, 0))).anywhere().shapes) == 24


def test_text_names_the_same_pattern():
    custom = Pattern.from_grid(grid((0, 0), (2, 2), (1, 3))).rotations()
    assert eval(repr(custom), vars(bf)) == custom
    result = bf.simulate(1, 1, pattern=custom)
    assert bf.simulate(1, 1, pattern=result.to_dict()["pattern"]).pattern == custom
    assert bf.simulate(1, 1, pattern="row|column|diagonal").pattern == Pattern.named("line")
    assert str(Pattern.named("x")) == "x: 1 shape\nX...X\n.X.X.\n..X..\n.X.X.\nX...X"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (grid(), "empty"),
        (grid((2, 2)), "free centre"),
        ("XXXXX/.....", "5 rows"),
        ("XXXX/...../...../...../.....", "row 1 of the grid has 4 cells"),
        ("XXXXX/..\ud800../...../...../.....", "row 2 of the grid has '[?]'"),
        ("blakout", "did you mean blackout"),
        ("for corners", "did you mean four-corners"),
        ("", "try line, row"),
    ],
    ids=range(8),
)
def test_bad_patterns(text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.odds(1, pattern=text)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("rwo", "row"),
        ("lines", "line"),
        ("doubel line", "double-line"),
    ],
)
def test_a_hint_mends_a_slip(typed, hint):
    with pytest.raises(bf.BingoError, match=f"did you mean {hint}\\?"):
        Pattern.named(typed)


@pytest.mark.parametrize("variant", ["75", "90"])
@pytest.mark.parametrize(
    "typed",
    [
        *("crow", "q", "five corners", "outer frame", "full line", "line and corners"),
        *("early nine", "four lines", "eight pack", "crazy", "crazy " * 10**4 + "line"),
    ],
    ids=range(11),
)
def test_a_hint_never_leads_to_another_game(typed, variant):
    with pytest.raises(bf.BingoError, match=r"; try line, .*, or a grid$"):
        Pattern.named(typed, variant=variant)


def test_the_limit_on_shapes():
    cells = Pattern.from_grid(grid((0, 0))).anywhere()
    assert len(cells.at_least(3).shapes) == 2024
    for n in (4, 12):
        with pytest.raises(bf.BingoError, match="10,000 shapes"):
            cells.at_least(n)
    for n in (0, 25, 2**70):
        with pytest.raises(bf.BingoError):
            cells.at_least(n)
    most = Pattern(bf._core.Shapes(cells.shapes[1:], 4))
    assert len(most.shapes) == 8855
    with pytest.raises(bf.BingoError, match="10,000 shapes"):
        most.rotations()


@pytest.mark.parametrize(
    ("said", "name"),
    [
        ("Full House", "blackout"),
        ("one line", "line"),
        ("two_lines", "double-line"),
        ("three-lines", "triple-line"),
        ("four corners", "corners"),
        ("2 of line", "double-line"),
    ],
)
def test_everyday_names(said, name):
    assert Pattern.named(said) == bf.odds(1, pattern=said).pattern == Pattern.named(name)


def test_several_of_a_named_pattern():
    assert Pattern.named("2 of row") == Pattern.named("row").at_least(2)
    for name, cause in (
        ("6 of row", "from 1 to 5"),
        ("0 of row", "at least 1"),
        ("2 of rwo", "row"),
    ):
        with pytest.raises(bf.BingoError, match=cause):
            Pattern.named(name)


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("c", "XXXXX/X..../X..../X..../XXXXX"),
        ("e", "XXXXX/X..../XXXXX/X..../XXXXX"),
        ("f", "XXXXX/X..../XXXXX/X..../X...."),
        ("h", "X...X/X...X/XXXXX/X...X/X...X"),
        ("i", "XXXXX/..X../..X../..X../XXXXX"),
        ("Letter L", "X..../X..../X..../X..../XXXXX"),
        ("m", "X...X/XX.XX/X.X.X/X...X/X...X"),
        ("n", "X...X/XX..X/X.X.X/X..XX/X...X"),
        ("letter-t", "XXXXX/..X../..X../..X../..X.."),
        ("u", "X...X/X...X/X...X/X...X/XXXXX"),
        ("w", "X...X/X...X/X.X.X/XX.XX/X...X"),
        ("y", "X...X/.X.X./..X../..X../..X.."),
        ("Z", "XXXXX/...X./..X../.X.../XXXXX"),
        ("diamond", "..X../.X.X./X...X/.X.X./..X.."),
        ("arrow", "XXX../XX.../X.X../...X./....X"),
        ("layer cake", "XXXXX/...../XXXXX/...../XXXXX"),
        ("small picture frame", "...../.XXX./.X.X./.XXX./....."),
        ("large frame", "XXXXX/X...X/X...X/X...X/XXXXX"),
    ],
)
def test_pictures(name, drawn):
    plain, crazy = Pattern.from_grid(drawn, variant="75-no-free"), Pattern.named(f"crazy {name}")
    assert Pattern.named(name, variant="75-no-free") == plain
    assert crazy == Pattern.from_grid(drawn).rotations()
    assert crazy == bf.simulate(1, 1, pattern=f"Crazy {drawn}").pattern


def test_the_names_of_tickets():
    def named(name):
        return Pattern.named(name, variant="Tambola")

    for count, name in enumerate(["ambo", "terno", "quaterna", "cinquina"], 2):
        in_a_row = [mask for mask in range(32) if mask.bit_count() == count]
        assert named(name).shapes == tuple(mask << 5 * row for row in range(3) for mask in in_a_row)
    assert named("tombola") == named("full house")
    assert named("first five") == named("quick five") == named("early five")
    assert named("middle row") == named("middle line")
    with pytest.raises(bf.BingoError, match="a pattern of 90-ball, but not of 75-ball"):
        Pattern.named("top row")


def test_double_is_any_two_shapes():
    assert Pattern.named("double postage stamp") == Pattern.named("postage-stamp").at_least(2)
    assert Pattern.named("double crazy t") == Pattern.named("t").rotations().at_least(2)
    with pytest.raises(bf.BingoError, match="'x' has only one shape"):
        Pattern.named("double x")


def test_a_shape_of_each():
    both = Pattern.named("row") & Pattern.named("column")
    assert list(both.shapes) == oracle.masks(a | b for a in oracle.ROWS for b in oracle.COLUMNS)
    assert bf.odds(1, pattern="x | row & column").pattern == both | Pattern.named("x")
    with pytest.raises(bf.BingoError, match="10,000 shapes"):
        Pattern.named("triple-line") & Pattern.named("double-line")
    with pytest.raises(bf.BingoError, match="variants differ"):
        both & Pattern.named("row", variant=80)


@pytest.mark.parametrize("variant", ["75", "90", "4x4 of 30"])
def test_every_listed_name_is_known_and_every_spelling_reads_back(variant):
    names = Pattern.names(variant=variant)
    assert {"line", "corners", "blackout"} <= set(names)
    for text in [*names, "Two Lines | corners", "line & corners"]:
        pattern = Pattern.parse(text, variant=variant)
        assert Pattern.parse(pattern.spelling, variant=variant) == pattern


def test_a_title_is_as_typed_and_a_spelling_is_the_usual():
    house, either = Pattern.parse("full house"), Pattern.named("x") | Pattern.named("plus")
    assert (house.title, house.spelling) == ("full house", "blackout")
    assert (either.title, either.spelling.count("|")) == ("of 2 shapes", 1)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("Fullhouse", "blackout"),
        ("full card", "blackout"),
        ("cover-all", "blackout"),
        ("single line", "line"),
        ("Straight Line", "line"),
        ("single bingo", "line"),
        ("1 line", "line"),
        ("double bingo", "double-line"),
        ("2lines", "double-line"),
        ("triple bingo", "triple-line"),
        ("4 corners", "corners"),
        ("6-pack", "six-pack"),
        ("block of six", "six-pack"),
        ("block of 9", "nine-pack"),
        ("two of row", "2 of row"),
        ("doublerow", "2 of row"),
        ("2 of block of 4", "2 of block-of-four"),
        ("crazyT", "crazy t"),
        ("letter v", "X...X/X...X/X...X/.X.X./..X.."),
    ],
)
def test_names_as_halls_print_them(said, meant):
    assert Pattern.named(said) == Pattern.parse(meant)


def test_a_block_of_four_is_anywhere_and_jaldi_five_is_for_tickets():
    block = Pattern.from_grid("XX.../XX.../...../...../.....")
    assert Pattern.named("block of four") == block.anywhere()
    assert Pattern.named("jaldi 5", variant=90) == Pattern.named("early-five", variant=90)


def test_all_data_spells_a_pattern_in_one_way():
    forecast = bf.Programme([[bf.Stage("crazy t", jackpot=bf.Jackpot(5, 30))]]).simulate(5, 5)
    assert {
        bf.odds(5, pattern="crazy t").to_dict()["pattern"],
        *forecast.table("stages")["pattern"],
        forecast.to_dict()["jackpots"][0]["pattern"],
        *bf.PayTable([("crazy t", 30, 5)]).odds().to_dict()["rows"]["pattern"],
    } == {bf.Pattern.parse("crazy t").spelling}


@pytest.mark.parametrize("variant", ["75", "75-no-free", "80", "30", "90", "3x4 of 40"])
def test_a_pattern_comes_back_from_its_shapes(variant):
    for name in Pattern.names(variant=variant):
        pattern = Pattern.named(name, variant=variant)
        assert Pattern.from_shapes(pattern.shapes, variant=variant) == pattern


def test_some_of_the_shapes_make_a_pattern():
    assert Pattern.from_shapes({0b11111}) == Pattern.from_grid("XXXXX/...../...../...../.....")
    for shapes, cause in [([], "one mask"), ([0], "a shape"), ([1 << 25], "not on a 75-ball card")]:
        with pytest.raises(bf.BingoError, match=cause):
            Pattern.from_shapes(shapes)
    with pytest.raises(TypeError, match="from_shapes"):
        Pattern((31,))
