"""The speed of reading card files."""

import csv
import json
import tempfile
from functools import partial
from pathlib import Path

import bingo_fast as bf
from measure import at_most, check, medians, row, table, times


def _bare_pass(path: Path) -> int:
    """Converts each number, and keeps nothing but the last row."""
    with path.open(newline="") as file:
        rows = csv.reader(file)
        next(rows)
        for cells in rows:
            numbers = [int(cell) for cell in cells if cell != "FREE"]
    return numbers[0]


def _bare_load(path: Path) -> int:
    with path.open() as file:
        return len(json.load(file)["cards"])


def files() -> None:
    table("Files", "Work", "Time", "Ratio")
    few, many = (bf.CardSet.random(count, seed=1) for count in (10**5, 10**6))
    with tempfile.TemporaryDirectory() as folder:
        sets = {"few.csv": few, "many.csv": many, "few.json": few, "saved.csv": many}
        paths = {name: Path(folder, name) for name in sets}
        for name, cards in sets.items():
            cards.write(paths[name])
        # As a spreadsheet saves it, so that it goes to the readers of other people's files.
        paths["saved.csv"].write_bytes(paths["saved.csv"].read_bytes().replace(b"\n", b"\r\n"))
        reads = [partial(bf.CardSet.read, path) for path in paths.values()]
        bare = [partial(_bare_pass, paths["many.csv"]), partial(_bare_load, paths["few.json"])]
        check([read() for read in reads] == [*sets.values()], "a reader")
        check([work() for work in bare] == [len(many), len(few)], "a bare reader")
        small, large, ours, saved, plain_csv, plain_json = medians(*reads, *bare, rounds=3)
    for work, took, plain in (
        (
            "Reading a million cards against `csv.reader` with `int` on every number",
            large,
            plain_csv,
        ),
        ("The same, saved by a spreadsheet", saved, plain_csv),
        ("Reading 100,000 cards of JSON against `json.load`", ours, plain_json),
    ):
        row(work, f"{took:.1f} s", at_most(took / plain, 2))
    row("Reading a million against 100,000", f"{large:.1f} s", times(large / small))
    small, large = medians(few.audit, many.audit)
    row("Auditing a million against 100,000", f"{large:.2f} s", times(large / small))
