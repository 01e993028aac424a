import json
import random

import numpy as np
import openpyxl
import pytest

import bingo_fast as bf
from support import DATA

EXPECTED = json.loads((DATA / "variants/expected.json").read_text())
SAMPLES = sorted((DATA / "variants").glob("[0-9]*"))
VARIANTS = ["75-no-free", "80", "30", "90"]


def joined(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_samples(path):
    if "name-and-fifteen" in path.name:
        with pytest.raises(bf.BingoError, match="rows are not given"):
            bf.CardSet.read(path)
        return
    cards, variant = bf.CardSet.read(path), path.name[:2]
    assert (cards.variant, cards.grids.tolist()) == (variant, EXPECTED[variant])
    assert [int(one) for one in cards.ids] == [*range(1, len(cards) + 1)]
    assert bf.CardSet.read(path, variant=int(variant)) == cards
    with pytest.raises(bf.BingoError, match=f"{variant}-ball.*75-ball"):
        bf.CardSet.read(path, variant=75)


@pytest.mark.parametrize("kind", [".csv", ".tsv", ".json", ".xlsx"])
@pytest.mark.parametrize("variant", ["75", *VARIANTS])
def test_our_own_files(tmp_path, monkeypatch, variant, kind):
    cards = bf.CardSet(bf.CardSet.random(4, seed=1, variant=variant), ["007", "a,b", "=1", "30"])
    cards.write(path := tmp_path / f"cards{kind}")
    other = "75-no-free" if variant == "75" else "75"
    with monkeypatch.context() as strictly:
        strictly.delattr("bingo_fast._files.cards.read_foreign")
        assert bf.CardSet.read(path) == cards
        with pytest.raises(bf.BingoError, match=rf"{variant}.* for .*cards.*but {other}"):
            bf.CardSet.read(path, variant=other)
    if kind == ".xlsx":
        book = openpyxl.load_workbook(path)
        book.active.insert_rows(1)
        book.save(path)
    elif kind == ".json":
        data = json.loads(path.read_text())
        assert (data["version"], data.get("variant")) in [(1, None), (2, variant)]
        path.write_text(json.dumps(data, indent=1, sort_keys=True))
    else:
        path.write_bytes(b"Our cards\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert bf.CardSet.read(path) == cards
    if variant != "75":
        with pytest.raises(bf.BingoError, match="asked for"):
            bf.CardSet.read(path, variant=other)


def laid_out(cards, rng):
    """The cards in a random layout, and whether it has their ids."""
    blank = rng.choice(["", "0", "--", "X", "*", None])
    grids = [[[n or blank for n in row] for row in grid] for grid in cards.grids.tolist()]
    grids = [[[n for n in row if n is not None] for row in grid] for grid in grids]
    separator = rng.choice(",;\t" + " " * (blank != ""))
    form, has_ids = rng.choice(["flat", "blocks", "across", "long", "json"]), rng.random() < 0.6
    pairs = list(zip(cards.ids, grids, strict=True))
    if form == "json":
        items = [{"id": one, "rows": grid} if has_ids else grid for one, grid in pairs]
        return json.dumps(rng.choice([items, {"cards": items}])), has_ids
    if form == "flat":
        rows = [[one] * has_ids + [n for row in grid for n in row] for one, grid in pairs]
    elif form == "long":
        rows = [[one] * has_ids + row for one, grid in pairs for row in grid]
    else:
        rows, across, gap = [], 1 if form == "blocks" else 2, [""] * rng.randint(0, 1)
        for band in (pairs[at : at + across] for at in range(0, len(pairs), across)):
            rows += [[cell for one, _ in band for cell in [f"No.{one}", "", ""]]] * has_ids
            for parts in zip(*(grid for _, grid in band), strict=True):
                rows.append([cell for part in parts for cell in part + gap])
            rows += [[]] * len(gap)
    return joined(rows, separator), has_ids


@pytest.mark.parametrize("variant", VARIANTS)
def test_random_sets_come_back_from_every_layout(write, variant):
    for seed in range(150):
        rng = random.Random(seed)
        count, first = rng.choice([1, 2, 3, 6, 12]), rng.choice([1, 101])
        cards = bf.CardSet.random(count, seed=seed, variant=variant)
        cards = bf.CardSet(cards, range(first, first + count))
        text, has_ids = laid_out(cards, rng)
        read = bf.CardSet.read(write(text), variant=variant if "75" in variant else None)
        assert read == (cards if has_ids else bf.CardSet(cards.grids)), seed


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", ["80", "30", "90"])
def test_a_lost_or_stray_number_is_never_misread(write, variant):
    cards = bf.CardSet(bf.CardSet.random(6, seed=1, variant=variant), range(101, 107))
    errors = 0
    for seed in range(120):
        rng = random.Random(seed)
        text, _ = laid_out(cards, rng)
        number = str(rng.choice(cards.numbers.ravel().tolist()))
        mark = next(mark for mark in ",;\t " if mark in text)
        change = rng.choice([mark, f"{mark}{number}{mark}{rng.randint(1, 30)}{mark}"])
        try:
            read = bf.CardSet.read(write(text.replace(f"{mark}{number}{mark}", change, 1)))
            assert np.array_equal(read.grids, cards.grids), seed
        except (bf.BingoError, UserWarning):
            errors += 1
    assert errors > 40


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("31,43", ",43", "4 numbers in row 2"),
        (",,,31", ",,21,31", "6 numbers in row 2"),
        ("31,43", "43,31", "43 in row 2"),
        ("31,43", "31,4x", "'4x' in row 2, not a ball"),
        ("79,82", "79,91", "'91' in row 2, not a ball"),
        ("31,43", "30,43", "30 twice"),
    ],
)
@pytest.mark.parametrize("form", ["blocks", "rows", "json"])
def test_a_bad_ticket_is_named(write, form, old, new, cause):
    grids = [joined([n or "" for n in row] for row in grid) for grid in EXPECTED["90"][:2]]
    grids[1] = grids[1].replace(old, new)
    cells = [[row.split(",") for row in grid.splitlines()] for grid in grids]
    text = {
        "blocks": "\n".join(grids),
        "rows": joined([cell for row in grid for cell in row] for grid in cells),
        "json": json.dumps(cells),
    }[form]
    with pytest.raises(bf.BingoError, match=f"ticket 2 has .*{cause}"):
        bf.CardSet.read(write(text))


def test_a_log_is_checked_against_the_variants_balls(write):
    assert bf.read_calls(write("1. 90\n2. 76\n3. 5"), variant=90).tolist() == [90, 76, 5]
    with pytest.raises(bf.BingoError, match="31 is not a ball; they run from 1 to 30"):
        bf.read_calls(write("5 31"), variant="30")
    with pytest.raises(bf.BingoError, match="80-ball has no letters"):
        bf.read_calls(write("B5 N31"), variant=80)
