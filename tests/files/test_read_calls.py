"""Logs of calls: every stated shape reads back, and whatever else a log has is refused."""

import json
import random
import string
from itertools import permutations

import openpyxl
import pytest

import bingo_fast as bf
from files.layouts import joined
from support import DATA

BALLS = [
    int(ball) for ball in (DATA / "calls/plain.txt").read_text("utf-8").replace(",", " ").split()
]
WORDS = ["cat", "dog", "cow", "hen", "fox", "owl", "bee", "ant", "elk", "yak", "bat", "eel"]
NUMBERS = bf.CardSet.random(1, seed=1)
ANIMALS = bf.CardSet.random(1, seed=1, variant="3x3 of 12").with_words(WORDS)

TEXTS = [
    ("", "{ball}\n"),
    ("", "{ball}.0;"),
    ("Ball\n", "{ball}\n"),
    ("Game 3\n\n", "{letter} {ball}\r\n"),
    ("Bingo night, 2026-12-25\n", "{ball} "),
    ("Friday, 3\xa0March\n", "{ball}\n"),
    ("# from the hall\n", "{letter}{ball} "),
    ("St Mary's 75-ball bingo, 7pm, 12 May\n", "{ball}\n"),
    ("Friday\n======\n", "{n}. {ball}\n"),
    ("Year 6\n", "{n}) {letter}-{ball} "),
    ("", "Call {n} - {ball}\n"),
    ("", "19:{n:02}:30 {letter}-{ball}\n"),
    ("", "[19:{n:02}] {ball}\n"),
    ("2026-12-25 19:30\n", "{ball} 19:{n:02}\n"),
]
TABLES = [
    ("call,ball", "{n},{ball}"),
    ("BALL,Call", "{letter}-{ball},{n}"),
    (",ball", "{z},{ball}"),
    ("game,call,letter,ball,time", "3,{n},{letter},{ball},19:{n:02}:07"),
    ("ball,caller", "{ball},desk"),
    ("call,ball,word", "{n},{ball},w{ball}"),
]
TABLES_WITH_NO_BALL = [
    ("#,Number", "{n},{ball}"),
    (",0", "{z},{ball}"),
    ("", "{n},{letter},{ball}"),
]


def entries(entry, balls):
    for n, ball in enumerate(balls, 1):
        yield entry.format(n=n, z=n - 1, ball=ball, letter="BINGO"[(ball - 1) // 15])


def table(header, row, balls):
    return [line.split(",") for line in (header, *entries(row, balls))]


@pytest.mark.parametrize("name", ["lettered.txt", "numbered.txt", "plain.txt"])
def test_samples(name):
    assert len(BALLS) == 37
    assert bf.read_calls(DATA / "calls" / name).tolist() == BALLS


@pytest.mark.parametrize(("head", "entry"), TEXTS)
@pytest.mark.parametrize("count", [1, 2, 3, 37])
def test_text_reads_back(write, head, entry, count):
    text = head + "".join(entries(entry, BALLS[:count]))
    assert bf.read_calls(write(text)).tolist() == BALLS[:count]


@pytest.mark.parametrize(("header", "row"), TABLES + TABLES_WITH_NO_BALL)
@pytest.mark.parametrize("separator", [",", ";", "\t", " | "])
@pytest.mark.parametrize("title", [[], [["Friday bingo", "3 March"], []]])
def test_a_table_reads_back(write, header, row, separator, title):
    for game in range(10):
        balls = bf.draw(1, game).tolist()[: 5 + 6 * game]
        text = joined(title + table(header, row, balls), separator)
        assert bf.read_calls(write(text)).tolist() == balls


@pytest.mark.parametrize(
    "wrap",
    [
        list,
        lambda balls: {"calls": balls},
        lambda balls: {"Title": "Friday", "date": "2026-03-13", "Balls": [*map(str, balls)]},
        lambda balls: [{"call": n, "ball": ball} for n, ball in enumerate(balls, 1)],
        lambda balls: {
            "calls": [{"ball": ball, "at": 1700000000 + n} for n, ball in enumerate(balls)]
        },
    ],
)
def test_json_reads_back(write, wrap):
    assert bf.read_calls(write(json.dumps(wrap(BALLS)))).tolist() == BALLS


@pytest.mark.parametrize("form", [" ", ",", "\n", "json", "table"])
def test_every_short_draw_is_read_as_it_stands(write, form):
    # Any ball past the count is like any other, so these stand for all draws of up to four.
    short = (balls for size in range(1, 5) for balls in permutations([1, 2, 3, 4, 30], size))
    for balls in map(list, [*short, (1, 7, 2, 9, 3, 40)]):
        texts = {
            "json": json.dumps(balls),
            "table": joined(table("call,ball", "{n},{ball}", balls)),
        }
        text = texts.get(form) or form.join(map(str, balls))
        assert bf.read_calls(write(text, "a.json" if form == "json" else "a")).tolist() == balls


@pytest.mark.parametrize("claim", ["house", "BINGO!", "Line", "(corners)", "two lines", "blackout"])
@pytest.mark.parametrize("form", ["42\n17\n{}\n5", "42\n17 {}\n5", "42, 17, {}, 5", "42 17 5 {}"])
def test_a_claim_may_be_noted(write, claim, form):
    assert bf.read_calls(write(form.format(claim))).tolist() == [42, 17, 5]


def unknown_text(rng):
    letters = string.ascii_lowercase + "\xe4\xf1\u044e\u732b"
    word = "".join(rng.choices(letters, k=rng.randint(6, 9)))
    return rng.choice([word, f"# {word}", f"({word})", f"{word} line", "#", "x", "?", "*", "--x"])


@pytest.mark.parametrize(("head", "entry"), TEXTS)
def test_any_unknown_text_after_the_first_ball_is_refused(write, head, entry):
    for seed in range(40):
        rng = random.Random(seed)
        parts, at = [*entries(entry, BALLS[:9])], rng.randrange(9)
        end = "\n" if "\n" in entry else " "
        parts[at] = parts[at].rstrip() + rng.choice([" ", "\n", "\t"]) + unknown_text(rng) + end
        with pytest.raises(bf.BingoError, match=r"line \d"):
            bf.read_calls(write(head + "".join(parts)))


@pytest.mark.parametrize(("header", "row"), TABLES[:-1])
def test_any_unknown_text_in_a_table_is_refused_unless_the_column_is_named(write, header, row):
    for seed in range(40):
        rng = random.Random(seed)
        rows = table(header, row, BALLS[:9])
        cells, at = rng.choice(rows[1:]), rng.randrange(len(rows[0]) + 1)
        cells[at : at + 1] = [unknown_text(rng)]
        with pytest.raises(bf.BingoError, match=f"line {rows.index(cells) + 1}: "):
            bf.read_calls(path := write(joined(rows)))
        if at != header.lower().split(",").index("ball"):
            assert bf.read_calls(path, column="ball").tolist() == BALLS[:9]


@pytest.mark.parametrize("form", ["lines", "table", "key", "objects"])
def test_any_unknown_text_beside_words_is_refused(write, form):
    for seed in range(30):
        rng = random.Random(seed)
        text, at = unknown_text(rng), rng.randrange(3)
        calls = ["fox", "elk", "bee"]
        notes = [text * (row == at) for row in range(3)]
        log = {
            "lines": "\n".join([*calls[: at + 1], text, *calls[at + 1 :]]),
            "table": joined([["word", "note"], *zip(calls, notes, strict=True)]),
            "key": json.dumps({"words": calls, text: "elk"}),
            "objects": json.dumps(
                [{"word": w, "note": n} for w, n in zip(calls, notes, strict=True)]
            ),
        }[form]
        with pytest.raises(bf.BingoError):
            ANIMALS.read_calls(write(log))
        if form != "lines":
            column = "words" if form == "key" else "word"
            assert ANIMALS.read_calls(write(log), column=column).tolist() == [5, 9, 7]


@pytest.mark.parametrize(("header", "row"), TABLES + TABLES_WITH_NO_BALL)
def test_damage_to_one_cell_gives_an_error_or_the_same_calls(write, header, row):
    errors = 0
    for seed in range(100):
        rng = random.Random(seed)
        rows = table(header, row, BALLS[:12])
        cells = rng.choice(rows[1:])
        cell = cells[at := rng.randrange(len(cells))]
        cells[at : at + 1] = rng.choice([[], [cell, cell], [""], [f"{cell}x"], ["999"], ["0"]])
        try:
            assert bf.read_calls(write(joined(rows))).tolist() == BALLS[:12], seed
        except bf.BingoError:
            errors += 1
    assert errors > 50


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ((DATA / "bad/wrong-letter.txt").read_text("utf-8"), "line 1: 16 is not under B"),
        ("5\n9\n5", r"line 3: ball 5 is called twice, on call 1 \(line 1\) and on call 3"),
        ("", "no balls found"),
        ("5 76", "76 is not a ball"),
        ("5 0 7", "0 is not a ball"),
        ("9\n5 -7", "line 2: '-7' is not a ball"),
        ("9\n5 7.5", "line 2: '7.5' is not a ball"),
        ("#REF!\n17\n5", "line 1: '#REF!' may be a title or a call"),
        ("4x\n5", "line 1: '4x' may be a title or a call"),
        ("Bingo 17\n42\n5", "line 1: 'Bingo 17' may be a title or a call"),
        ("42\n17\nLine 12", "line 3: 'Line 12' is not"),
        ("42\n4 corners", "line 2: '4 corners' is not"),
        ("42\n17\n-----\n5\n9", "line 3: '-----' is not a ball"),
        ("42 [17] 5\n9", r"line 1: '42 \[17\] 5' may be a title or a call"),
        ("42\n[17]\n5", r"line 2: '\[17\]' is not a ball"),
        ("42\n(17)\n5", r"line 2: '\(17\)' is not a ball"),
        ("1 B7 2 B9 3 N40", "seem to count the calls"),
        ('[1, "B7", 2, "B9"]', "seem to count the calls"),
        ("1 18 2 7 3 24 4 26 5 17 6 40", "seem to count the calls"),
        ("1,2,3,4,5\n42,7,63,29,55\n71,13,48,22,66", "seem to count the calls"),
        ("21,75\n63,26\n41\n22", "do the calls run across, or down"),
        ("1. 42\n2. 17\n4. 5", "line 3: '4.' is out of turn"),
        ("1. 42\n17\n2. 5", "line 2: '17' has no count"),
        ("19:03 7\n19:02 9", "line 2: the times run backwards"),
        ("2026-12-26 19:01 7\n2026-12-25 19:02 9", "line 2: the times run backwards"),
        ("Most recent first\ncall,ball\n1,42\n2,17", "line 1: .* the newest call is first"),
        ("1,42\n2,9\n4,7\n5,8", "line 3: '4' in column 1 is out of turn"),
        ("3,7\n2,9\n1,42", "counts down"),
        ("9\ncall,ball\n1,42", "line 1: '9' is above the header"),
        ("call,ball\n1,42\n2,\n3,7", "line 3: '2' has no call under 'ball'"),
        ("Number;Call\n42;1", "has no column named 'ball'"),
        ("ball,letter\n42,N\n7,G", "line 3: 'G' under 'letter' does not go with the call"),
        ("ball,word\n42,\n17,void", "line 3: 'void' under 'word'"),
        ('{"calls": [NaN, 17, 5]}', "item 1: 'NaN' is not a ball"),
        ('{"calls": [5, 9], "game": [1, 2]}', "the key 'game' is left over"),
        ('{"calls": [5, 9], "balls": [7]}', "the key 'balls' is left over"),
        ('{"calls": [5, 9], "title": "Latest first"}', "the newest call is first"),
        ('{"calls": [5, 9], "variant": "90"}', "90-ball calls"),
        ('[{"ball": 5, "m": {"void": 0}}, {"ball": 9, "m": {"void": 1}}]', "item 1: .* under 'm'"),
        ("[[42, 17], [5, 9]]", "item 1: .* is not a ball"),
    ],
)
def test_bad_logs(write, text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.read_calls(write(text))


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("Game 1,Game 2\n9,42\n8,17\n7,5\n6,", "game 2"),
        ("ball,number\n9,42\n8,17\n70,5", "Number"),
        ("9,42\n30,17\n70,5", "2"),
        ('{"called": [5, 17, 42], "order": [42, 17, 5]}', "order"),
        ('[{"a": [9], "b": 42}, {"a": 30, "b": 17}, {"b": 5}]', "b"),
    ],
)
def test_a_column_that_is_named_is_taken(write, text, column):
    assert bf.read_calls(write(text), column=column).tolist() == [42, 17, 5]
    with pytest.raises(bf.BingoError, match="'other'"):
        bf.read_calls(write(text), column="other")


def test_a_table_may_have_a_frame(write):
    rule = "+------+------+\n"
    text = f"{rule}| call | ball |\n{rule}| 1 | 42 |\n| 2 | 17 |\n{rule}"
    assert bf.read_calls(write(text)).tolist() == [42, 17]


def test_a_printed_array(write):
    assert bf.read_calls(write(str(bf.draw(1)))).tolist() == bf.draw(1).tolist()


def test_a_clock_may_pass_midnight(write):
    assert bf.read_calls(write("time,ball\n23:59,42\n0:00,17")).tolist() == [42, 17]


def test_a_file_of_nine_rising_calls_is_refused_but_typed_ones_are_not(write):
    text = joined([sorted(BALLS)[:9]])
    with pytest.raises(bf.BingoError, match="9 balls are in rising order"):
        bf.read_calls(write(text))
    assert NUMBERS.parse_calls(text).tolist() == sorted(BALLS)[:9]
    assert len(bf.read_calls(write(joined([sorted(BALLS)[:8]])))) == 8
    with pytest.raises(bf.BingoError, match="12 words are in the order of their list"):
        ANIMALS.read_calls(write("\n".join(WORDS)))


@pytest.mark.parametrize(
    ("cards", "calls"), [(NUMBERS, [5, 9, 7]), (ANIMALS, ["fox", "elk", "bee"])]
)
@pytest.mark.parametrize("mark", ["comment", "crossed out", "newest call is first"])
def test_what_a_workbook_says_beside_its_cells(tmp_path, cards, calls, mark):
    book, path = openpyxl.Workbook(), tmp_path / "log.xlsx"
    for call in calls:
        book.active.append([call])
    book.save(path)
    assert cards.read_calls(path).tolist() == [5, 9, 7]
    if mark == "comment":
        book.active["A2"].comment = openpyxl.comments.Comment("a cheer", "")
    elif mark == "crossed out":
        book.active["A2"].font = openpyxl.styles.Font(strike=True)
    else:
        book.active.title = "Newest first"
    book.save(path)
    with pytest.raises(bf.BingoError, match=f": .*{mark}"):
        cards.read_calls(path)


def test_a_call_that_is_a_word_and_a_clue_is_settled_by_its_kind(write):
    words, clues = ["hot", "cold", "up", "down"], ["cold", "hot", "down", "up"]
    cards = bf.CardSet.random(1, seed=1, variant="2x2 of 4").with_words(words, clues)
    for read, calls in ((cards.parse_calls, "hot, up"), (cards.read_calls, write("hot\nup"))):
        with pytest.raises(bf.BingoError, match="'hot' is a word, and also the clue") as caught:
            read(calls)
        assert caught.value.option == "column"
        assert read(calls, column="word").tolist() == [1, 3]
        assert read(calls, column="clue").tolist() == [2, 4]
    assert cards.read_calls(write("Clue\nhot\nup")).tolist() == [2, 4]
