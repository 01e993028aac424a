"""The players of past nights, from tables as people keep them."""

import openpyxl
import pytest

import bingo_fast as bf

NIGHTS = [55, 62, 48]


@pytest.mark.parametrize(
    "text",
    [
        "55\n62\n48\n",
        "Heads\n55\n\n62\n48.0\n",
        "Date,Players\n2026-01-05,55\n2026-01-12,62\n2026-01-19,48\n",
        "5.1.2026;55\n12.1.2026;62\n19.1.2026;48\n",
        "Week\tATTENDANCE\tTakings\n1\t55\t600\n2\t62\t700\n3\t48\t500\n",
        "Attendance\n\nWeek,Players\n1,55\n2,62\n3,48\n",
    ],
)
def test_layouts(write, text):
    assert bf.read_players(write(text, "a.csv")) == NIGHTS


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Spring 2026"], [], ["Week", "Players"], *enumerate(NIGHTS, 1)]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert bf.read_players(tmp_path / "a.xlsx") == NIGHTS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no numbers found|empty"),
        ("Players\n", "no nights found"),
        ("1,55\n2,62\n", "several columns have numbers"),
        ("Players,Attendance\n1,2\n", "two columns"),
        ("Date,Players\nJan,55\nFeb,62\nTotal,117\n", "line 4.*may be a total"),
        ("Date,Players\nJan,55\nFeb,62\n,117\n", "line 4.*may be a total"),
        ("Date,Players\nJan,55\nFeb,\nMar,9\n", "line 3.*no players"),
        ("Date,Players\nJan,55\nFeb,closed\n", "line 3.*'closed' is not a whole number"),
        ("Date,Players\nJan,1,200\n", "line 2.*write 1200"),
        ("Players\n1.200\n", "line 2.*not a whole number"),
        ("Players\n55\n0\n", "line 3.*players must be from 1"),
        ("5O\n62\n48\n", "line 1.*is '5O' a night"),
    ],
)
def test_a_doubt_names_its_cause(write, text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.read_players(write(text, "a.csv"))
