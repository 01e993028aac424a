"""The time for a pay table."""

from functools import partial
from pathlib import Path

import bingo_fast as bf
from exact import first_odds
from measure import at_most, check, medians, row, table

TEN_ROWS = Path(__file__).parent.parent / "tests" / "data" / "paytables" / "ten-rows.toml"


def pays() -> None:
    table("Pay tables", "Table", "Time", "Against `odds(1000)`")
    odds = bf.PayTable.read(TEN_ROWS).odds
    check(abs(odds().return_to_player - 0.8862425448) < 1e-9, "pays")
    ours, other = medians(odds, partial(first_odds, 1000), rounds=9)
    row("Ten rows", f"{ours * 1e3:.0f} ms", at_most(ours / other, 2))
