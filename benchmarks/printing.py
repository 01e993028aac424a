"""The time to print sheets and to read them back, and how it grows."""

import tempfile
from functools import partial
from pathlib import Path

import bingo_fast as bf
from measure import check, medians, row, table, times


def sheets() -> None:
    columns = ("Writing 10,000 cards", "Against 1,000", "Reading them back", "Size")
    table("Sheets with a title, six cards on a page", "File", *columns)
    few, many = (bf.CardSet.random(count, seed=1) for count in (1000, 10_000))
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("pdf", "html"):
            path = Path(folder, f"cards.{kind}")
            writes = (partial(cards.write, path, title="Spring Fair") for cards in (few, many))
            short, long, reading = medians(*writes, partial(bf.CardSet.read, path), rounds=3)
            check(bf.CardSet.read(path) == many, kind)
            size = f"{path.stat().st_size / 1e6:.1f} MB"
            row(kind.upper(), f"{long:.2f} s", times(long / short), f"{reading:.2f} s", size)
