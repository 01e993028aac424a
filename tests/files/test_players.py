"""The players of past nights, from tables as people keep them."""

import openpyxl
import pytest

import bingo_fast as bf

NIGHTS = [55, 62, 48]


@pytest.mark.parametrize(
    "text",
    [
        "55\n62\n48\n",
        "5.5E+01\n\uff16\uff12\n48\n",
        "Players\n55\n\n62\n48.0\n",
        "Date,Players\n2026-01-05,55\n2026-01-12,62\n2026-01-19,48\n",
        "Datum;players\n5.1.2026;55\n12.1.2026;62\n19.1.2026;48\n",
        '[{"players": 55}, {"players": 62}, {"players": 48}]',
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
        ("", "no nights found"),
        ("Players\n", "no nights found"),
        ("1,55\n2,62\n", "line 1: '1 55' has no column named players"),
        ("Takings\n412\n465\n", "line 1: 'Takings' has no column named players"),
        ("Takings\n\n412\n465\n", "line 1: 'Takings' has no column named players"),
        ("55\n62,9\n", "line 2: '62 9' has more than one cell"),
        ("1999\n62\n", "line 1: '1999' may be a year"),
        ("Players,Attendance\n1,2\n", "two columns"),
        ("Date,Players\nJan,55\nFeb,62\nTotal,117\n", "line 4.*is a total"),
        ("Date,Players\nJan,55\nFeb,62\nAVERAGE,58\n", "line 4.*an average"),
        ("Date,Players\nJan,55\nFeb,\nMar,9\n", "line 3.*no players"),
        ("Date,Players\nJan,55\nFeb,closed\n", "line 3.*'closed' is not a whole number"),
        ("Date,Players\nJan,1,200\n", "line 2.*for 1,200 players"),
        ("Players\n1.000\n", "line 2.*not a whole number"),
        ("Players\n55\n0\n", "line 3.*players must be from 1"),
        ("5O\n62\n48\n", "line 1: '5O' has no column"),
    ],
)
def test_a_doubt_names_its_cause(write, text, cause):
    with pytest.raises(bf.BingoError, match=cause):
        bf.read_players(write(text, "a.csv"))


def test_a_file_of_a_great_many_nights(write):
    assert bf.read_players(write("Week,Players\n" + "x,55\n" * 100_000)) == [55] * 100_000
