"""A season of random halls, against as many nights on one fixed set."""

from functools import partial
from pathlib import Path

import bingo_fast as bf
from measure import at_most, check, medians, row, table

CLUB = Path(__file__).parent.parent / "tests" / "data" / "programmes" / "club.toml"
USUAL_TICKETS = 1560


def seasons() -> None:
    columns = "One thread", f"Against those nights on {USUAL_TICKETS:,} fixed tickets"
    table("2,000 seasons of 52 nights", "Programme", *columns, "Two threads against one")
    club = bf.Programme.read(CLUB)
    stages = bf.Programme([list(game) for game in club.games], variant=club.variant)
    tickets = bf.CardSet.random(USUAL_TICKETS, seed=1, variant=club.variant)
    season = partial(club.season, seed=1)
    check(abs(season().mean_profit - 1278) < 150, "season")
    fixed = partial(stages.simulate, tickets, 52 * 2000, seed=1, threads=1)
    one, two, nights = medians(partial(season, threads=1), partial(season, threads=2), fixed)
    row(
        "10 games, 80 to 180 players", f"{one:.2f} s", at_most(one / nights, 3), f"{one / two:.2f}x"
    )
