"""The examples in the README, the docs and examples/ all run, and print what they say."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner

import bingo_fast
from bingo_fast._cli import app
from released import record
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    text, names = page.read_text("utf-8"), {}
    for name, block in re.findall(r"(?ms)`([\w-]+\.(?:toml|txt|csv))`:\s*^```\w+\n(.*?)^```", text):
        (tmp_path / name).write_text(block, "utf-8")
    for kind, block in re.findall(r"(?ms)^```(pycon|console)\n(.*?)^```", text):
        if kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
            continue
        for line, expected in re.findall(r"(?ms)^\$ bingo-fast (.*?)\n(.*?)(?=^\$|\Z)", block):
            printed = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).stdout
            assert doctest.OutputChecker().check_output(expected, printed, FLAGS), printed
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link


@pytest.mark.parametrize(
    ("script", "arguments", "expected"),
    [
        ("jackpot.py", [], r"100 +1 in 7,995 "),
        ("rows_and_columns.py", ["2000"], r"(?s)row first +(4[5-9]|5[0-2]).*row first +7\d"),
        ("fair_share.py", ["200000"], r"Best: card \d+, .* to 1\d\d\.\d% of fair"),
        ("answer_key.py", ["3"], r"game03.txt,\d+,\d+\n$"),
    ],
)
def test_examples(script, arguments, expected, tmp_path):
    command = [sys.executable, ROOT / "examples" / script, *arguments]
    assert re.search(expected, subprocess.check_output(command, cwd=tmp_path, text=True))


def test_the_packages_own_example():
    results = doctest.testmod(bingo_fast)
    assert (results.failed, results.attempted > 3) == (0, True)


def test_links_to_sections_lead_somewhere():
    links = [
        (page.parent / name if name else page, section)
        for page in PAGES
        for name, section in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text("utf-8"))
    ]
    assert len(links) > 20
    for page, section in links:
        assert section in anchors_of(page), page


def anchors_of(page):
    """As GitHub makes them: a heading that comes again gets a number."""
    anchors = []
    for heading in re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8")):
        anchor = re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))
        anchors.append(f"{anchor}-1" if anchor in anchors else anchor)
    return anchors


def test_the_api_page_has_every_public_name():
    parts = re.split(r"(?m)^### (.*)", (ROOT / "docs/api.md").read_text("utf-8"))
    sections = dict(zip(parts[1::2], parts[2::2], strict=True))
    names = [name for name in record.interface() if not name.startswith("bingo-fast")]
    assert "CardSet.verify" in names
    for name in set(names) - set(sections):
        owner, member = name.split(".")
        assert re.search(rf"`({owner}\.)?{member}\b", sections[owner]), name
