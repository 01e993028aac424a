"""From a word list to a checked claim."""

import csv
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

import bingo_fast as bf
from support import COMMAND

WORDS = ["fig", "salt, pepper", "1/2", "=2", "7", "cr\xe8me", "word", "[x]", "-", 'a "b"']


def listed(count):
    words = [*WORDS, *(f"w{n}" for n in range(200))][:count]
    Path("list.txt").write_text("\n".join(words), "utf-8")


@pytest.mark.parametrize(
    ("count", "option", "variant"),
    [
        (12, "", "3x3 of 12"),
        (31, "", "3x3 of 31"),
        (32, "", "4x4 of 32"),
        (50, "", "5x5 of 50"),
        (30, "--variant '5x5 free' --few-ties", "5x5 of 30 free"),
        (30, "--variant '2x4 of 30'", "2x4 of 30"),
        (90, "--variant 90", "90"),
    ],
)
def test_the_words_tell_the_variant(run, count, option, variant):
    listed(count)
    text = run(f"deal 9 --words list.txt -o a.csv --seed 1 {option}").stdout
    cards = bf.CardSet.read("a.csv")
    assert (cards.variant, cards.words) == (variant, bf.read_words("list.txt")[0])
    assert f'Read {count} words, from "fig" to "{cards.words[-1]}"' in text
    if "few" in option or variant == "90":
        assert re.search(r"With these cards, .* \+/- ", text)
    else:
        assert f"takes {bf.odds(9, variant=variant).mean_calls:.1f} calls on average" in text


@pytest.mark.parametrize(
    ("count", "option", "cause"),
    [
        (8, "", "line 8: the list ends after 8 words, but a 3x3 card takes from 9 to 120"),
        (130, "", "line 121: 'w110' is word 121 of 130, but a game takes at most 120"),
        (
            31,
            "--variant '4x4 of 30'",
            "line 31: 'w20' is word 31 of 31, but 4x4 of 30 takes exactly",
        ),
        (31, "--variant 75", "line 31: the list ends after 31 words, but 75-ball takes exactly 75"),
    ],
)
def test_too_few_or_too_many(run, count, option, cause):
    listed(count)
    assert f"list.txt, {cause}" in run(f"deal 9 --words list.txt -o a.csv {option}", 2).stderr
    assert not Path("a.csv").exists()


@pytest.fixture
def balls(run):
    """Those that `verify` reads from `--calls`."""
    listed(12)
    run("deal 1 --words list.txt -o a.csv --seed 1")

    def balls(calls, status=1, options=""):
        line = f"verify a.csv 1 --pattern blackout --format json --calls {shlex.quote(calls)}"
        result = run(f"{line} {options}", status)
        return result.stderr if status == 2 else json.loads(result.stdout)["called"]

    return balls


def test_typed_calls(balls):
    assert balls('FIG, "salt, pepper",7 , 1/2,') == [1, 2, 5, 3]
    assert (balls("1/2"), balls("salt, pepper")) == ([3], [2])
    assert "call 2: 'creme' is not one of the words; the nearest is 'cr\xe8me'" in balls(
        "7,creme", 2
    )
    assert "'fig' is called twice, on call 1 and on call 3" in balls("fig,7,fig", 2)
    assert "missing.txt: No such file" in balls("missing.txt", 2)


def test_calls_that_may_be_misread(run):
    words = ["Hello", "Goodbye", "Hello, Goodbye", '"Heroes"', '12" single', *"abcd"]
    cards = bf.CardSet.random(2, seed=1, variant="3x3 of 9")
    cards.with_words(words, [f"clue {n}" for n in range(9)]).write("a.csv")
    line = "winners a.csv --calls"
    assert "'Hello, Goodbye' one call or 2" in run(f"{line} 'a, hello,goodbye'", 2).stderr
    assert not run(f"""{line} 'a, "hello", "goodbye", "hello, goodbye"'""").stderr
    assert "first Goodbye, last a" in run(f"{line} 'clue 1, A'").stdout
    assert "Put commas between calls" in run(f"{line} 'a b c'", 2).stderr
    Path("log").write_text(run("calls a.csv --seed 1").stdout)
    assert "after 9 calls" in run(f"{line} log").stdout


@pytest.mark.parametrize(
    "log",
    [
        "\ufeffFig \r\n\r\nsalt, pepper\r\n7\r\n",
        'fig\n"salt, pepper"\n7',
        "1. fig\n2. salt, pepper\n3. 7",
        'fig, "salt, pepper", 7',
        "Monday\nCall;Word\n1;fig\n2;salt, pepper\n3;7",
        "call;word\n1.0;fig\n2.0;salt, pepper\n3.0;7",
        "Calls\nfig\nsalt, pepper\n7",
        '["fig", "salt, pepper", "7"]',
    ],
)
def test_logs(balls, log):
    Path("log.txt").write_text(log, "utf-8")
    assert balls("log.txt") == [1, 2, 5]


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("fog\n7", "line 1: 'fog' is not one of the words; the nearest is 'fig'"),
        ("call,word\n1,fig\n3,7", "line 3: '3' under 'call' is out of turn"),
        ("word,note\nfig,\n7,VOID", "line 3: 'VOID' under 'note'"),
        ('[{"word": "fig"}, {"word": "7", "void": true}]', "item 2: 'true' under 'void'"),
        ("Newest first\ncall,word\n1,fig\n2,7", "the newest call is first"),
        ('{"words": ["fig", "7"], "order": "newest first"}', "the key 'order' is left over"),
        (json.dumps({"words": [*WORDS, "w0", "w1"], "drawn": 3}), "the key 'drawn' is left over"),
        ("\n", "no calls found"),
    ],
)
def test_bad_logs(balls, log, cause):
    Path("log.txt").write_text(log, "utf-8")
    assert cause in balls("log.txt", 2)


def test_a_file_of_cards_is_no_log(balls):
    assert "a.csv" in balls("a.csv", 2)


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_the_list_to_call_reads_back(run, balls, form):
    Path("log").write_text(run(f"calls a.csv --seed 3 --format {form}").stdout, "utf-8")
    assert balls("log", 0, "--upto 12") == bf.draw(3, variant="3x3 of 12").tolist()


def test_clues_are_called_and_words_win(run):
    Path("sums.csv").write_text(
        "Answer,Question\n" + "".join(f"{n + n},{n}+{n}\n" for n in range(20))
    )
    assert "Read 20 words and 20 clues" in run("deal 5 --words sums.csv -o a.pdf --seed 1").stdout
    run("convert a.pdf -o a.xlsx -o class.pdf --no-caller-sheet")
    assert bf.CardSet.read("class.pdf").clues is None
    data = json.loads(run("calls a.xlsx --seed 1 --format json").stdout)
    assert data["words"] == [str(2 * ball - 2) for ball in data["calls"]]
    assert data["clues"] == [f"{ball - 1}+{ball - 1}" for ball in data["calls"]]
    rows = json.loads(run(f"winners a.pdf --calls {','.join(data['words'])} --format json").stdout)
    assert rows == data["winners"]
    assert rows[0]["word"] == data["words"][rows[0]["call"] - 1]


def test_a_separator_parts_the_lines_of_a_list(run):
    Path("sums.txt").write_text("".join(f"{n} x 7 = {7 * n}\n" for n in range(1, 10)))
    deal = "deal 2 --words sums.txt -o a.csv --seed 1 --force"
    assert '--separator " = "' in run(deal, 2).stderr
    assert 'from "1 x 7 = 7"' in run(f"{deal} --separator none").stdout
    run(f"{deal} --separator ' = ' --no-header --word-column 2 --clue-column 1")
    assert (bf.CardSet.read("a.csv").words[0], bf.CardSet.read("a.csv").clues[0]) == ("7", "1 x 7")
    assert "give --words" in run("deal 2 -o b.csv --separator tab", 2).stderr


def test_typed_calls_are_words_or_clues_as_the_option_says(run):
    cards = bf.CardSet.random(1, seed=1, variant="2x2 of 4")
    cards.with_words(["hot", "cold", "up", "down"], ["cold", "hot", "down", "up"]).write("a.csv")
    assert "--calls-column" in run("winners a.csv --calls hot", 2).stderr
    assert "last cold" in run("winners a.csv --calls hot --calls-column clue").stdout


def test_an_encoding_is_named_for_lists_and_logs(run):
    Path("list.csv").write_bytes("pies\nkot\nżółw\nsłoń\nwąż".encode("cp1250"))
    deal = "deal 2 --words list.csv --variant 2x2 -o a.csv --seed 1"
    assert "--encoding" in run(deal, 2).stderr
    assert 'to "wąż"' in run(f"{deal} --encoding cp1250").stdout
    assert re.search("line 3.*--encoding", run("winners a.csv --calls list.csv", 2).stderr)
    assert "last wąż" in run("winners a.csv --calls list.csv --encoding cp1250").stdout


def test_columns_of_chinese_words_line_up(run):
    cards = bf.CardSet.random(1, seed=1, variant="2x2 of 4")
    cards.with_words(["猫", "熊猫", "e\u0301", "ox"]).write("a.csv")
    # As a terminal lays them out: two columns for a Chinese character, and none for an accent.
    as_shown = str.maketrans({"猫": "..", "熊": "..", "\u0301": ""})
    table = run("calls a.csv --seed 1").stdout.translate(as_shown).splitlines()[4:]
    assert [row.rindex("|") for row in table] == [12] * 4
    card = str(bf.CardSet.read("a.csv")[0]).translate(as_shown).splitlines()
    assert len(card[0]) == len(card[1])


ODD = ["a | b", "|", "| c |", "1/2", "'1/2", "007", "猫 | 犬", "żółw", "x\u200by", "=1+1", "void"]
ODD += ["word", "a;b", '"q"', "-", "---+---", "Call", "12", "# 5 void", "newest first", "\\", "[1]"]


@pytest.mark.parametrize("kind", ["txt", "csv", "json"])
@pytest.mark.parametrize("clues", [None, ODD[::-1], ["p | q; r"] * len(ODD)])
def test_a_saved_list_reads_back_for_any_word(run, kind, clues):
    cards = bf.CardSet.random(2, seed=1, variant=f"2x2 of {len(ODD)}")
    bf.CardSet(cards, ["void | 7", "8 | 9"]).with_words(ODD, clues).write("a.json")
    assert f"22 calls to log.{kind} (seed 3)" in run(f"calls a.json --seed 3 -o log.{kind}").stdout
    verdict = run(f"verify a.json '8 | 9' --calls log.{kind} --upto 22 --format json").stdout
    assert json.loads(verdict)["called"] == bf.draw(3, variant=cards.variant).tolist()
    if kind == "csv":
        cells = [
            row["word"] for row in csv.DictReader(Path("log.csv").read_text("utf-8").split("\n"))
        ]
        assert {"'1/2", "''1/2", "'007", "'=1+1", "12"} <= {*cells}
    assert "add --force" in run(f"calls a.json -o log.{kind}", 2).stderr
    run(f"calls a.json -o log.{kind} --force")


def test_the_name_of_a_saved_list_gives_its_format(run):
    assert "must end in .txt" in run("calls -o log.pdf", 2).stderr
    assert "no name for --format json" in run("calls -o log.csv --format json", 2).stderr
    run("calls --seed 1 -o log.csv")
    assert bf.read_calls("log.csv").tolist() == bf.draw(1).tolist()


def test_a_list_that_is_redirected_under_a_code_page_reads_back(run):
    bf.CardSet.random(2, seed=1, variant=f"2x2 of {len(ODD)}").with_words(ODD).write("a.json")
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    Path("log").write_bytes(subprocess.check_output([*COMMAND, "calls", "a.json"], env=env))
    assert "after 22 calls" in run("winners a.json --calls log").stdout
