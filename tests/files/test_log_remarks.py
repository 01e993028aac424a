"""What a log says beside its calls: in any place and words, and for numbers and words alike."""

import json

import openpyxl
import pytest

import bingo_fast as bf
from files.test_accounting import outcome

DRAW = bf.draw(1).tolist()
ALL = "\n".join(map(str, DRAW))
TABLE = "call,ball\n" + "\n".join(f"{call},{ball}" for call, ball in enumerate(DRAW, 1))
WORDS = ["cat", "dog", "cow", "hen", "fox", "owl", "bee", "ant", "elk", "yak", "bat", "eel"]


def read(tmp_path, log, cards):
    path = tmp_path / "log.txt"
    path.write_text(log if isinstance(log, str) else json.dumps(log), "utf-8")
    if cards.words:
        return cards.read_calls(path).tolist()
    return bf.read_calls(path).tolist()


@pytest.fixture
def animals():
    return bf.CardSet.random(4, seed=1, variant="3x3 of 12").with_words(WORDS)


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ({"calls": [5, 6, 7], "void": 6}, "takes a call back"),
        ({"calls": [5, 6, 7], "voids": [{"ball": 6}]}, "takes a call back"),
        ("Ball 6 is void\ncall,ball\n1,5\n2,6\n3,7", "takes a call back"),
        ("5\n6\n#void\n7", "void"),
        ("5\n6\n# oops, wrong ball\n7", "takes a call back"),
        ("ball,status\n5,ok\n6,rejected\n7,ok", "takes this call back"),
        ("ball,note\n5,\n6,anulada\n7,", "takes this call back"),
        ("5\n6\n# ungültig\n7", "takes a call back"),
        ("ball,note\n5,\n6,no call\n7,", "takes this call back"),
        (f"# 5 of 75 called\n{ALL}", "stands with all 75"),
        (f"# Calls made: 5\n{ALL}", "stands with all 75"),
        (f"Numbers called (5)\n{TABLE}", "stands with all 75"),
        (f"Stopped after 5 calls\n{TABLE}", "stands with all 75"),
        ({"calls": DRAW, "state": {"called": 5}}, "do not bear out"),
        ({"calls": DRAW, "status": "5 of 75 called"}, "stands with all 75"),
        ({"calls": DRAW, "revealed": 5}, "do not bear out"),
        ({"calls": [5, 9, 7], "meta": {"order": "newest first"}}, "in order"),
        ({"calls": [5, 9, 7], "oldest_first": False}, "in order"),
        ("# Latest at the top\n5\n9\n7", "in order"),
        ({"calls": ["B5", "B6", "B7"], "void": ["B6"]}, "'void: B6' takes a call back"),
        ({"calls": [5, 6, 7], "voidIndex": 1}, "takes a call back"),
        ({"calls": [5, 6, 7], "note": "6 was called in error"}, "takes a call back"),
        ({"calls": [5, 6, 7], "events": [{"type": "void", "ball": 6}]}, "takes a call back"),
        ({"calls": [5, 9, 7], "options": {"newest_first": True}}, "in order"),
        ({"balls": DRAW, "called": "5 of 75"}, "stands with all 75"),
        ({"deck": DRAW, "progress": {"idx": 5}}, "do not bear out"),
        ("5\n6\n# stornato\n7", "takes a call back"),
        ("5\n6\n# ignore 6\n7", "takes a call back"),
        ("5\n6\n# 6 was wrong\n7", "takes a call back"),
        ("5\n9\n7\n# newest to oldest", "in order"),
        (ALL.replace("\n5\n", "\n5\n# not called yet\n"), "line 6: '# not called yet'"),
        ({"calls": [5, 9, 7], "variant": "30"}, "30-ball calls"),
        ({"calls": [5, 9, 7], "variant": "4x4 of 30"}, "4x4 of 30 calls"),
        ({"calls": [5, 9, 7], "variant": "90-ball"}, "90-ball calls"),
    ],
)
def test_a_log_of_numbers_that_tells_against_itself(tmp_path, log, cause):
    with pytest.raises(bf.BingoError, match=cause):
        read(tmp_path, log, bf.CardSet.random(1, seed=1))


@pytest.mark.parametrize(
    "log",
    [
        f"# drawn with seed 42\n{ALL}",
        f"# no void calls\n{ALL}",
        f"# Game 2 (game 1 was cancelled)\n{ALL}",
        {"calls": DRAW, "seconds_per_call": 5, "draw_id": 12, "utc_offset": 2},
        {"calls": DRAW, "void": [], "cancelled": False, "winners": [{"id": "void", "call": 9}]},
        f"Stornoway\n{ALL}",
        ALL.replace("\n5\n", "\n5\n# 70 remaining\n"),
    ],
)
def test_remarks_on_other_things_do_no_harm(tmp_path, log):
    assert read(tmp_path, log, bf.CardSet.random(1, seed=1)) == DRAW


def test_the_name_of_a_tab_counts_too(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Newest first"
    for ball in (5, 9, 7):
        book.active.append([ball])
    book.save(tmp_path / "log.xlsx")
    with pytest.raises(bf.BingoError, match="in order"):
        bf.read_calls(tmp_path / "log.xlsx")


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("word,called\ncat,yes\ndog,no", "ticks balls off"),
        ([{"word": "cat", "called": True}, {"word": "dog", "called": False}], "ticks balls off"),
        ("time,word\n10:05,cat\n10:04,dog\n10:03,cow", "time"),
        ("word,result\ncat,\ndog,VOID", "takes this call back"),
        ("game,word\n1,cat\n2,dog", "several games"),
        ("Most recent at top\nword,clue\ncat,purrs\ndog,barks", "in order"),
        ({"words": ["cat", "dog"], "void": "dog"}, "takes a call back"),
        ({"words": ["cat", "dog"], "note": "the dog is void"}, "takes a call back"),
    ],
)
def test_a_log_of_words_that_tells_against_itself(tmp_path, animals, log, cause):
    with pytest.raises(bf.BingoError, match=cause):
        read(tmp_path, log, animals)


@pytest.mark.parametrize(
    "log",
    [
        "word,hint\ncat,may skip a meal\ndog,barks up the wrong tree",
        {"words": ["cat", "dog"], "title": "Recent animals"},
        {"words": ["cat", "dog"], "spare": ["cancel", "void", "reversed"]},
        [{"word": "cat", "call": "pet"}, {"word": "dog", "call": "friend"}],
    ],
)
def test_text_beside_words_is_only_text(tmp_path, animals, log):
    assert read(tmp_path, log, animals) == read(tmp_path, "cat\ndog", animals)


@pytest.mark.parametrize("calls", [[5, 6, 7], ["fox", "owl", "bee"]])
def test_a_comment_on_a_cell_may_take_its_call_back(calls, animals, tmp_path):
    cards = animals if "fox" in calls else bf.CardSet.random(1)
    book, path = openpyxl.Workbook(), tmp_path / "log.xlsx"
    for call in calls:
        book.active.append([call])
    book.active["A2"].comment = openpyxl.comments.Comment("a cheer", "")
    book.save(path)
    assert cards.read_calls(path).tolist() == [5, 6, 7]
    book.active["A2"].comment = openpyxl.comments.Comment("Caller:\nvoid, fell out", "")
    book.save(path)
    with pytest.raises(bf.BingoError, match=r"cell A2: .* takes this call back"):
        cards.read_calls(path)


@pytest.mark.parametrize(
    "title", ["Balls called", "Called numbers", "Friday call log", "Balls drawn in our hall"]
)
@pytest.mark.parametrize("width", [2, 3, 5])
def test_the_words_of_a_title_do_not_head_columns(write, title, width):
    balls = DRAW[:29]
    rows = [" ".join(map(str, balls[at : at + width])) for at in range(0, 29, width)]
    read, said = outcome(bf.read_calls, write("\n".join([title, *rows])))
    if width > len(title.split()):
        assert (read.tolist(), said) == (balls, "")
    else:
        assert read is None
        assert "If both hold balls, make one list of them, with no title" in said


def test_a_count_with_a_slip_is_not_the_balls(write):
    with pytest.raises(bf.BingoError, match=r"are the balls 'Called' .* or 'numbers'"):
        bf.read_calls(write("Called numbers\n1. 42\n2. 52\n6. 39\n"))


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Ball Seconds\n42 12\n7 9\n", "ball"),
        ("Ball Remaining\n42 74\n7 73\n", None),
        ("Ball Winners\n42 0\n7 1\n", None),
        ("Ball,Seconds\n42,12\n7,9\n", None),
        ("Call Ball Seconds\n1 42 12\n2 7 9\n", None),
    ],
)
def test_spaces_may_still_part_the_columns_of_a_table(write, text, column):
    assert bf.read_calls(write(text), column=column).tolist() == [42, 7]


@pytest.mark.parametrize(("header", "mark"), [("Call log", ". "), ("Number,log", ",")])
def test_the_balls_of_a_whole_game_are_not_taken_for_its_order(write, header, mark):
    rows = (f"{call}{mark}{ball}" for call, ball in enumerate(DRAW, 1))
    path = write("\n".join([header, *rows]))
    with pytest.raises(bf.BingoError, match=r"are the balls '\w+' \(1.* or 'log'"):
        bf.read_calls(path)
    assert bf.read_calls(path, column="log").tolist() == DRAW


def test_balls_are_not_taken_for_times(write):
    path = write("Called at\n1. 20\n2. 9\n3. 73\n4. 75\n")
    assert bf.read_calls(path).tolist() == [20, 9, 73, 75]
    with pytest.raises(bf.BingoError, match=r"are the balls 'called' .* or 'Time'"):
        bf.read_calls(write("Time called\nI19 B11\nI21 G50\nN42 O67\n"))
