import errno
import json
import os
import re
import sys
from pathlib import Path

import numpy as np
import pypdf
import pytest

import bingo_fast as bf
from bingo_fast._files.own import sheets
from support import python


@pytest.mark.parametrize("variant", ["75", "75-no-free", "80", "30", "90"])
def test_every_output_holds_the_same_set(run, variant):
    names = ["a.pdf", "a.html", "a.csv"]
    said = run(f"deal 7 -o {' -o '.join(names)} --variant {variant} --first-id 101 --seed 1").stdout
    assert "to a.pdf, a.html, a.csv (seed 1)" in said
    cards = bf.CardSet(bf.CardSet.random(7, seed=1, variant=variant), range(101, 108))
    calls = " ".join(map(str, cards.numbers[2]))
    for name in names:
        assert bf.CardSet.read(name) == cards
        assert cards.code in run(f"audit {name}").stdout
        verdict = json.loads(run(f"verify {name} 103 --calls '{calls}' --format json").stdout)
        assert (verdict["is_winner"], verdict["code"]) == (True, cards.code)


@pytest.mark.parametrize("command", ["deal 5", "convert set.csv"])
def test_print_options(run, command):
    run("deal 5 -o set.csv")
    run(f"{command} -o a.pdf -o a.json --title Fair --per-page 2 --paper letter --caller-sheet")
    pages = pypdf.PdfReader("a.pdf").pages
    assert [page.extract_text().count("Fair") for page in pages] == [2, 2, 1, 1]
    assert pages[0].mediabox.width == 612
    assert bf.CardSet.read("a.pdf") == bf.CardSet.read("a.json")


def test_convert_keeps_the_cards_and_ids(run):
    run("convert DATA/cards/wrapped.json -o a.pdf -o a.csv")
    assert run("convert a.pdf -o b.csv").stdout == "Wrote 6 cards to b.csv\n"
    assert Path("b.csv").read_bytes() == Path("a.csv").read_bytes()


def test_an_audit_with_an_invalid_card_has_no_code(run):
    run("deal 3 -o a.csv --seed 1")
    Path("a.csv").write_text(Path("a.csv").read_text("utf-8").replace("\n1,10,", "\n1,70,"))
    assert json.loads(run("audit a.csv --format json", 1).stdout)["code"] is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("5 -o old.csv", "old.csv: this file exists"),
        ("5 -o b.doc", "must end in"),
        ("5 -o missing/b.pdf", "missing/b.pdf: No such file"),
        ("5 -o ./a.csv", "named twice"),
        ("5 -o b.pdf --title 漢", "the font lacks"),
        ("5 -o b.pdf --font missing.ttf", "missing.ttf: No such file"),
        ("6 -o b.pdf --variant 90 --per-page 4", "1 or 2 strips"),
        ("10M -o b.pdf", "limit of 100,000 cards"),
        ("5 --title Fair", "need a .pdf or .html"),
        ("5 --first-id -1", "--first-id must be from 0"),
    ],
)
def test_a_fault_is_found_before_the_cards_are_dealt(run, monkeypatch, arguments, message):
    monkeypatch.delattr(bf.CardSet, "deal")
    Path("old.csv").write_text("old")
    assert message in run(f"deal -o a.csv {arguments}", 2).stderr
    assert os.listdir() == ["old.csv"]


def test_a_missing_extra_is_found_first_too(run, monkeypatch):
    monkeypatch.delattr(bf.CardSet, "deal")
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.delitem(sys.modules, "bingo_fast._files.xlsx", raising=False)
    monkeypatch.delattr("bingo_fast._files.xlsx", raising=False)
    assert "[xlsx]" in run("deal 5 -o a.csv -o a.xlsx", 2).stderr


def test_a_write_that_fails_replaces_no_file(run, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(sheets.Sheet, "write", full)
    Path("a.csv").write_text("old")
    assert "b.pdf: No space left" in run("deal 5 -o a.csv -o b.pdf --force", 2).stderr
    assert (os.listdir(), Path("a.csv").read_text("utf-8")) == (["a.csv"], "old")


@pytest.mark.parametrize("refused", ["a.pdf", "b.csv", "c.json", "d.tsv"])
@pytest.mark.parametrize(
    ("error", "status"), [(PermissionError(errno.EACCES, "In use"), 2), (KeyboardInterrupt, 130)]
)
def test_a_rename_that_fails_replaces_no_file(run, monkeypatch, refused, error, status):
    def replace(source, target, real=os.replace):
        if target.endswith(refused):
            raise error
        real(source, target)

    run("deal 5 -o a.pdf -o c.json -o d.tsv --seed 1")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    monkeypatch.setattr(os, "replace", replace)
    said = run("deal 5 -o a.pdf -o b.csv -o c.json -o d.tsv --force", status).stderr
    assert (f"error: {refused}: In use" if status == 2 else "interrupted") in said
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_file_that_cannot_be_put_back_is_named(run, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EIO, "Disk gone")

    def replace(*names, real=os.replace):
        real(*names)
        monkeypatch.setattr(os, "replace", refuse)

    run("deal 5 -o a.csv -o b.csv")
    old = Path("a.csv").read_text("utf-8")
    monkeypatch.setattr(os, "replace", replace)
    said = run("deal 5 -o a.csv -o b.csv --force", 2).stderr
    copy = re.search(r"a\.csv has the new content.*the old is in (.*)", said)[1]
    assert Path(copy).read_text("utf-8") == old
    assert "error: b.csv: Disk gone" in said


def test_few_ties_are_shown_beside_chance(run):
    _, ours, random = run("deal 30 -o a.csv --few-ties --seed 1").stdout.splitlines()
    assert ours == "Chance of a tie, pattern line: 6.96% +/- 0.05% in 1,048,576 simulated games"
    assert random == f"With as many random cards: {bf.odds(30).tie_probability:.2%}"


def test_few_ties(run):
    said = run("deal 8 -o a.csv --few-ties --pattern corners --variant 80 --seed 1").stdout
    assert bf.CardSet.read("a.csv") == bf.CardSet.design(8, pattern="corners", variant=80, seed=1)
    assert f"{bf.odds(8, pattern='corners', variant=80).tie_probability:.2%}" in said
    assert "90-ball" in run("deal 6 -o b.csv --few-ties --variant 90", 2).stderr


@pytest.mark.parametrize(
    ("variant", "pattern", "count"),
    [("2x2 of 7", "row", 90), ("3x3 of 10", "line", 1500), ("30", "blackout", 4000)],
)
def test_deal_passes_over_duplicates_and_twins(run, variant, pattern, count):
    said = run(f"deal {count} --variant '{variant}' --pattern {pattern} -o a.csv --seed 1").stdout
    passed_over, cards = int(re.search(r"Passed over (\d+)", said)[1]), bf.CardSet.read("a.csv")
    stream = bf.CardSet.random(count + passed_over, seed=1, variant=variant)
    audit = stream.audit(pattern=pattern)
    later = {int(one) - 1 for group in audit.duplicates + audit.twins for one in group[1:]}
    assert cards == bf.CardSet(np.delete(stream.numbers, [*later], axis=0), variant=variant)
    assert cards.audit(pattern=pattern)


@pytest.mark.parametrize(
    ("variant", "pattern", "room"),
    [("2x2 of 7", "line", 35), ("2x2 of 5", "row", 15), ("2x3 of 6", "line", 60)],
)
def test_too_few_different_cards(run, variant, pattern, room):
    options = f"--variant '{variant}' --pattern {pattern} -o a.csv --seed 1"
    assert f"only {room} different cards" in run(f"deal {room + 1} {options}", 2).stderr
    assert not os.listdir()
    run(f"deal {room} {options}")
    assert bf.CardSet.read("a.csv").audit(pattern=pattern)


def test_a_set_with_no_copies_is_the_seeds_own(run):
    assert "Passed" not in run("deal 300 -o a.csv --pattern corners --seed 1").output
    assert bf.CardSet.read("a.csv") == bf.CardSet.random(300, seed=1)


def test_windows_expands_no_title_but_the_files_of_an_audit(run):
    code = """
import os, sys, types, click.core
click.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
sys.argv[1:] = ["deal", "1", "-o", "a.html", "--title", "Win $PATH"]
from bingo_fast.__main__ import main
main()
"""
    python(code, check=True)
    assert "<title>Win $PATH</title>" in Path("a.html").read_text("utf-8")
    run("deal 2 -o b.html")
    assert "3 cards" in run("audit *.html").stdout
