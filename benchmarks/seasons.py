"""A season of random halls against as many nights on one fixed set, and solving against it."""

from functools import partial
from pathlib import Path

import bingo_fast as bf
from measure import at_most, bests, check, medians, row, table

CLUB = Path(__file__).parent.parent / "tests" / "data" / "programmes" / "club.toml"
USUAL_TICKETS = 1560


def seasons() -> None:
    columns = "One thread", f"Against those nights on {USUAL_TICKETS:,} fixed tickets"
    table("2,000 seasons of 52 nights", "Programme", *columns, "Two threads against one")
    club = bf.Programme.read(CLUB)
    stages = bf.Programme(club.games, variant=club.variant)
    tickets = bf.CardSet.random(USUAL_TICKETS, seed=1, variant=club.variant)
    season = partial(club.season, seed=1)
    check(abs(season().mean_profit - 718) < 150, "season")
    fixed = partial(stages.simulate, tickets, 52 * 2000, seed=1, threads=1)
    one, nights = medians(partial(season, threads=1), fixed)
    alone, two = bests(partial(season, threads=1), partial(season, threads=2), rounds=30)
    row(
        "10 games, 80 to 180 players",
        f"{one:.2f} s",
        at_most(one / nights, 3),
        f"{alone / two:.2f}x",
    )

    table("Solving that programme, one thread", "For", "Against its 2,000 seasons")
    for unknown in ("players", "price"):  # It has no fixed prize.
        solve = partial(club.solve, unknown, seed=1, threads=1)
        solving, playing = medians(solve, partial(season, threads=1))
        row(unknown, at_most(solving / playing, 1))
