"""A command replaces only what it may."""

import os
from pathlib import Path

import pytest

NIGHT = 'players = 9\nprice = 1\n[[game]]\nstages = [{ pattern = "line", prize = 5 }]'


@pytest.mark.parametrize("kind", ["png", "svg", "pdf", "jpg"])
def test_only_a_picture_that_we_drew_is_drawn_again(run, kind):
    path = Path(f"logo.{kind}")
    run(f"odds --cards 5 --plot {path}")
    first = path.read_bytes()
    run(f"odds --cards 50 --plot {path}")
    assert path.read_bytes() != first
    for theirs in (b"", b"a logo", first[:99] + b"an edit" + first[99:], first + b"more"):
        path.write_bytes(theirs)
        assert "--force" in run(f"odds --cards 5 --plot {path}", 2).stderr
        assert path.read_bytes() == theirs
    run(f"odds --cards 5 --plot {path} --force")
    assert path.read_bytes()[:4] == first[:4]


@pytest.mark.parametrize(
    "command", ["simulate --cards 5", "price a.toml --cards 5", "season a.toml"]
)
def test_no_command_draws_over_printed_cards(run, write, command):
    write(NIGHT, "a.toml")
    run("deal 5 -o class.pdf")
    assert "--force" in run(f"{command} --plot class.pdf", 2).stderr


def test_a_sealed_picture_still_opens(run):
    from xml.etree import ElementTree

    from matplotlib.image import imread
    from pypdf import PdfReader

    for kind in ("png", "svg", "pdf", "jpg"):
        run(f"odds --cards 5 --plot a.{kind}")
    assert imread("a.png").shape[:2] == imread("a.jpg").shape[:2]
    assert ElementTree.parse("a.svg").getroot().tag.endswith("svg")
    assert len(PdfReader("a.pdf", strict=True).pages) == 1


@pytest.mark.parametrize(
    "line",
    [
        "simulate --set cards.pdf --plot ./cards.pdf",
        "simulate --set cards.pdf --checkpoint cards.pdf",
        "simulate --cards 5 --checkpoint new.png --plot new.png",
        "odds --set cards.pdf --plot same.pdf",
        "price night.html --set cards.pdf --plot cards.pdf",
        "price night.html -o night.html",
        "season night.html -o night.html",
        "convert cards.pdf -o cards.pdf",
        "calls cards.csv -o cards.csv",
        "deal 5 --words words.csv -o words.csv",
    ],
)
def test_no_output_may_be_an_input(run, write, line):
    run("deal 5 -o cards.pdf -o cards.csv")
    os.link("cards.pdf", "same.pdf")
    write(NIGHT, "night.html")
    write("\n".join(f"word{n}" for n in range(20)), "words.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert "the command reads this file" in run(f"{line} --force", 2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
