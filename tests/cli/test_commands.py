import csv
import json
import os
import subprocess

import pytest

import bingo_fast as bf
from bingo_fast._cli.options import count
from support import COMMAND, DATA


def test_deal_and_simulate(run, tmp_path):
    run("deal 40 -o cards.csv --seed 1")
    cards = bf.CardSet.random(40, seed=1)
    line = "simulate --set cards.csv --games 20k --seed 2 --pattern X"
    expected = bf.simulate(cards, 20_000, seed=2, pattern="x").to_dict()
    exact = bf.odds(40, pattern="x")
    assert json.loads(run(f"{line} --format json").stdout) == expected | {"exact": exact.to_dict()}
    [row] = csv.DictReader(run(f"{line} --format csv").stdout.splitlines())
    assert float(row["mean_calls"]) == expected["mean_calls"]
    assert f"{exact.mean_calls:.4f}" in run(f"{line} --plot length.png").stdout
    assert "never seen (under 1 in" in run(f"{line} --within 7").stdout
    assert (tmp_path / "length.png").read_bytes().startswith(b"\x89PNG")


def test_odds(run):
    assert json.loads(run("odds --cards 50,1k --format json").stdout) == [
        bf.odds(n).to_dict() for n in (50, 1000)
    ]
    table = run("odds --cards 50,100 --within 20 --held 6").stdout
    assert all(figure in table for figure in ("66.41%", "87.71%", "12.00%"))
    assert "1 in 212,085" in run("odds --cards 1 --pattern coverall --within 50").stdout
    [row] = csv.DictReader(
        run("odds --cards 50 --within 20 --held 6 --format csv").stdout.splitlines()
    )
    assert float(row["any_win"]) == bf.odds(50).player(6).any_win


def test_patterns(run):
    assert str(bf.Pattern.named("kite")) in run("patterns").stdout
    assert len(json.loads(run("patterns --format json").stdout)) == 37
    drawn = run("patterns 'crazy L' X...X/...../...../...../X...X").stdout
    assert drawn == f"{bf.Pattern.named('crazy L')}\n\n{bf.Pattern.named('corners')}\n"


def test_audit(run):
    assert "passed" in run("audit DATA/cards/own.csv").stdout
    assert "cards 3, 7" in run("audit DATA/bad/duplicate-face.csv", 1).stdout
    audit = json.loads(run("audit DATA/bad/two-invalid-cards.csv --format json", 1).stdout)
    assert (audit["passed"], audit["cards"], len(audit["invalid"])) == (False, 4, 2)
    assert not run("audit DATA/cards/number-in-centre.txt").stderr


def test_verify(run):
    assert (
        "call 37, ball G-55"
        in run("verify DATA/cards/own.csv 5 --calls DATA/calls/plain.txt").stdout
    )
    lost = run("verify DATA/cards/own.csv 4 --calls 'B11 i18, N-31' --format json", 1)
    assert json.loads(lost.stdout)["missing"] == [57, 61]


def test_ids_cannot_steer_a_terminal_or_a_spreadsheet(run):
    bf.CardSet([bf.BingoCard.MY_WINNER] * 2, ["=1+1", "[red]\x1b[2J"]).write("cards.json")
    assert "=1+1, [red]\\x1b[2J" in run("audit cards.json", 1).stdout
    out = run("audit cards.json --format csv", 1).stdout
    assert "'=1+1" in out
    assert "\x1b" not in out


def test_games(run):
    assert run("play DATA/games/corners-first.txt").stdout.split()[-1] == "63"
    run("new-game game.txt --seed 3")
    game = bf.Bingo()
    game.read("game.txt")
    assert run("play game.txt").stdout.split()[-1] == str(game.play_game())


@pytest.mark.parametrize("line", ["deal 3 -o file.csv", "new-game file.csv"])
def test_only_force_replaces_a_file(run, write, line):
    path = write("old", "file.csv")
    assert "--force" in run(line, 2).stderr
    assert path.read_text("utf-8") == "old"
    run(f"{line} --force")
    assert path.read_text("utf-8") != "old"


@pytest.mark.parametrize(
    "text", ["1000000", "1_000_000", "1,000,000", "1e6", "1M", "0.001b", "1000k"]
)
def test_counts(text):
    assert count(text, "N") == 10**6


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate", "either --cards"),
        ("simulate --cards 5 --set x.csv", "either --cards"),
        ("simulate --cards 1.5", "whole number"),
        ("simulate --cards 1.000", "whole number"),
        ("deal 5 -o x.csv --first-id 2.000", "whole number"),
        ("deal 5 -o x.pdf --per-page 2.000", "whole number"),
        ("calls --seed 1.000", "whole number"),
        ("calls --game 1.000", "whole number"),
        ("odds --cards 5 --threads 1.000", "whole number"),
        ("winners DATA/cards/own.csv --calls 7 --places 1.000", "whole number"),
        ("audit DATA/cards/own.csv --pattern blackout --pattern line", '"a | b"'),
        ("verify DATA/cards/own.csv 1 --calls 7 --pattern x --pattern=corners", '"a | b"'),
        ("deal 5 -o x.csv --few-ties --pattern x --pattern line", '"a | b"'),
        ("odds --cards 5 --pattern x --pattern line", '"a | b"'),
        ("simulate --cards 5 --pattern x --pattern line", '"a | b"'),
        ("verify DATA/cards/own.csv 1 --calls 7 --calls 8", "one --calls"),
        ("odds --cards 5 --within 9 --within 10", "with commas"),
        ("simulate --set a.csv --set b.csv", "one --set"),
        ("simulate --cards 5 --games 1e99", "10^15"),
        ("simulate --cards 5 --games 1e15 --plot x.doc", ".png"),
        ("simulate --cards 5 --games 1e15 --plot no/x.png", "no/x.png"),
        ("simulate --cards 5 --games 1e15 --checkpoint no/x.json", "no/x.json"),
        ("simulate --cards 5 --seed -1", "seed"),
        ("simulate --set missing.csv", "missing.csv"),
        ("simulate --set DATA/bad/two-invalid-cards.csv", "card 5"),
        ("odds --cards 1,000", "1000 or 1k"),
        ("odds --cards 11M", "10 million"),
        ("odds --cards 5 --within 76", "--within"),
        ("odds --cards 5 --held 6", "held"),
        ("odds --cards 5 --pattern lien", "line"),
        ("deal 0 -o x.csv", "10 million"),
        ("new-game folder/", "folder/"),
        ("audit .", "error: ."),
        ("audit DATA/bad/ninety-ball.csv", "90-ball"),
        ("verify DATA/cards/own.csv 9 --calls 7", "no card has"),
        ("verify DATA/cards/own.csv 1 --calls log.txt", "log.txt"),
        ("verify DATA/cards/own.csv 1 --calls '7 7'", "twice"),
        ("play DATA/cards/own.csv", "own.csv"),
    ],
)
def test_bad_input(run, line, cause):
    result = run(line, 2)
    assert cause in result.stderr
    assert not result.stdout


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "patterns"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_no_terminal_setting_cuts_the_digits_of_a_table():
    command = [*COMMAND, "odds", "--cards", "1M,2M", "--within", "4", "--held", "1"]
    env = os.environ | {"FORCE_COLOR": "1", "TERM": "dumb", "COLUMNS": "20"}
    assert "\n1,000,000 | " in subprocess.check_output(command, env=env, text=True)


def test_variants(run):
    line = (
        "simulate --cards 12 --games 500 --seed 1 --variant 90 --pattern 'full house' --within 80"
    )
    data = json.loads(run(f"{line} --format json").stdout)
    expected = bf.simulate(12, 500, seed=1, variant=90, pattern="blackout")
    assert (data["counts"], data["exact"]) == (expected.counts.tolist(), None)
    assert "12 new 90-ball tickets" in run(line).stdout
    header, row = csv.reader(run(f"{line} --format csv").stdout.splitlines())
    assert row[-7:-4] == ["", "", "90"]
    assert header[-5:-2] == ["variant", "within_low", "within_high"]
    assert "random 80-ball cards" in run("odds --cards 1,100 --variant 80").stdout
    assert "early-five: 3,003 shapes" in run("patterns --variant 90").stdout


def test_a_list_that_could_be_one_number_gets_a_warning(run):
    result = run("odds --cards 1,200 --format json")
    assert [odds["cards"] for odds in json.loads(result.stdout)] == [1, 200]
    assert "1200" in result.stderr
    assert not run("odds --cards 50,100,600").stderr
    assert not run("odds --cards 10,60").stderr
    assert not run("odds --cards '1, 200'").stderr


@pytest.mark.parametrize("typed", ["Full House", "coverall", "2 of row", "row | column"])
@pytest.mark.parametrize(
    "line",
    [
        "odds --cards 5",
        "odds --cards 5,6",
        "simulate --cards 5 --games 9 --checkpoint run.json",
        "audit DATA/cards/own.csv",
        f"verify DATA/cards/own.csv 1 --upto 75 --calls {','.join(map(str, range(1, 76)))}",
    ],
    ids=lambda line: line[:16],
)
def test_text_shows_a_pattern_as_it_was_typed_and_data_does_not(run, line, typed):
    for _ in range(2):  # The second time, the run comes from its checkpoint.
        assert typed in run(f"{line} --pattern '{typed}'").stdout
    for form in ("json", "csv"):
        assert typed not in run(f"{line} --pattern '{typed}' --format {form}").stdout


def test_pays(run):
    path = "paytables/ten-rows.toml"
    odds = bf.PayTable.read(DATA / path).odds()
    assert run(f"pays DATA/{path}").stdout == f"{odds}\n"
    assert json.loads(run(f"pays DATA/{path} --format json").stdout) == odds.to_dict()
    lines = run(f"pays DATA/{path} --format csv").stdout.splitlines()
    assert lines[0] == "pattern,within,pays,probability,contribution"
    assert float(lines[1].split(",")[3]) == odds.probabilities[0]
    assert "contribution" in run(f"pays DATA/{path} --table rows").stdout
