import csv
import os
import random
import stat

import openpyxl
import pytest

import bingo_fast as bf
from bingo_fast._files.own import cards as writing
from support import DATA, posix_only, python

IDS = [
    "0007",
    "=1+1",
    "<b>",
    "+1",
    "-1",
    "@a",
    "'=1",
    "'",
    "'x",
    " a ",
    "a,b",
    'a"b',
    "a;b",
    "a\tb",
]
IDS += [
    "a\nb",
    "1.0",
    '="7"',
    "é漢😀",
    "FREE",
    "B1",
    "id",
    "# 7",
    "a: 1",
    "[[",
    "#N/A",
    "1 2 3 4 5",
]
KINDS = [".csv", ".tsv", ".txt", ".json", ".xlsx"]


def with_ids(ids):
    return bf.CardSet(bf.CardSet.random(len(ids), seed=1), ids)


def test_our_csv(tmp_path):
    bf.CardSet.read(DATA / "cards/wrapped.json").write(tmp_path / "six.csv")
    assert (tmp_path / "six.csv").read_bytes() == (DATA / "cards/own.csv").read_bytes()


@pytest.mark.parametrize("kind", KINDS)
def test_ids_read_back_the_same(tmp_path, kind):
    rng, path = random.Random(1), tmp_path / f"cards{kind}"
    odd = ["".join(rng.choices("'\"=+ \t,;|:1.0aB[{#", k=rng.randint(1, 6))) for _ in range(500)]
    for ids in (IDS, odd, *([one] for one in IDS), *([one] * 2 for one in IDS)):
        with_ids(ids).write(path)
        assert bf.CardSet.read(path) == with_ids(ids), ids


@pytest.mark.parametrize("card_id", ["007", "1e3", "1-2", "1.50", "MAR1", "TRUE", "9" * 16, "'007"])
def test_an_id_that_a_spreadsheet_would_change_is_guarded(tmp_path, write, card_id):
    with_ids([card_id, "7"]).write(tmp_path / "cards.csv")
    rows = list(csv.reader((tmp_path / "cards.csv").read_text("utf-8").splitlines()))
    assert [row[0] for row in rows] == ["id", "'" + card_id, "7"]
    saved_again = write("".join(";".join(row) + "\r\n" for row in rows))
    for path in (tmp_path / "cards.csv", saved_again):
        assert bf.CardSet.read(path).ids == (card_id, "7")


@pytest.mark.parametrize("card_id", ["007", "'007", "'1e3", "101.000", "'1,000"])
def test_ids_that_release_0_1_wrote_bare_read_the_same(write, card_id):
    header, row = (DATA / "cards/own.csv").read_text("utf-8").splitlines()[:2]
    cell = f'"{card_id}"' if "," in card_id else card_id
    assert bf.CardSet.read(write(f"{header}\n{cell}{row[1:]}\n")).ids == (card_id,)


@pytest.mark.parametrize("kind", KINDS)
def test_our_own_files_need_no_other_reader(tmp_path, monkeypatch, kind):
    monkeypatch.delattr("bingo_fast._files.cards.file.read_by_shape")
    with_ids(IDS).write(tmp_path / f"cards{kind}")
    assert bf.CardSet.read(tmp_path / f"cards{kind}") == with_ids(IDS)


@posix_only("limit on the size of files")
@pytest.mark.parametrize(("count", "room"), [(2000, 50_000), (2, 3000), (20, 100)])
def test_a_full_disk_is_a_clean_error(tmp_path, count, room):
    code = f"""
import resource, bingo_fast as bf, bingo_fast._files.xlsx, bingo_fast._files.cards
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
try:
    bf.CardSet.random({count}).write("cards.xlsx")
except OSError as error:
    print(error.filename)
"""
    result = python(code, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)})
    assert (result.stdout, result.stderr, os.listdir(tmp_path)) == ("cards.xlsx\n", "", [])


def test_ids_stay_text(tmp_path):
    for kind in (".csv", ".xlsx"):
        with_ids(IDS).write(tmp_path / f"cards{kind}")
    with open(tmp_path / "cards.csv", encoding="utf-8", newline="") as file:
        assert not any(row[0].startswith(tuple("=+-@")) for row in csv.reader(file))
    column = openpyxl.load_workbook(tmp_path / "cards.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in column[1:]] == [(one, "s") for one in IDS]


@pytest.mark.parametrize("card_id", ["\0", "\ud800", "x" * 40_000], ids=range(3))
def test_an_id_that_only_json_can_hold(tmp_path, card_id):
    with pytest.raises(bf.BingoError, match=r"write \.json"):
        with_ids([card_id]).write(tmp_path / "cards.csv")
    with_ids([card_id]).write(tmp_path / "cards.json")
    assert bf.CardSet.read(tmp_path / "cards.json").ids == (card_id,)


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_too_large_to_read_back_is_refused_and_nothing_is_lost(write, monkeypatch, kind):
    monkeypatch.setattr(writing, "CARD_FILE", writing.CARD_FILE._replace(size=1500))
    path = write("old", f"cards{kind}")
    with pytest.raises(bf.BingoError, match="could not be read back"):
        with_ids(["x" * 2000]).write(path)
    assert path.read_text("utf-8") == "old"
    assert os.listdir(path.parent) == [path.name]


def test_bad_targets(tmp_path):
    cards = with_ids(["1"])
    with pytest.raises(bf.BingoError, match=r"must end in \.csv"):
        cards.write(tmp_path / "cards.doc")
    with pytest.raises(FileNotFoundError, match=r"cards\.csv"):
        cards.write(tmp_path / "missing" / "cards.csv")
    with pytest.raises(TypeError):
        cards.write(1)


@posix_only("modes, or pipes among its files")
def test_links_and_modes_are_kept_and_pipes_are_not_replaced(tmp_path, write):
    target = write("old", "cards.csv")
    target.chmod(0o640)
    (tmp_path / "link.csv").symlink_to(target)
    with_ids(["1"]).write(tmp_path / "link.csv")
    assert bf.CardSet.read(target) == with_ids(["1"])
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(bf.BingoError, match="not a regular file"):
        with_ids(["1"]).write(tmp_path / "pipe.csv")
