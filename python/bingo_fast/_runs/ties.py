"""A set's chance of a tie, in words, beside that of random cards."""

from __future__ import annotations

import time

from .._base.text import chance, counted, estimated_chance
from .._cards.card_set import CardSet
from .._cards.pattern import Pattern, title_of
from .._results.odds import exact_odds
from .simulate import simulate

_SECONDS = 0.8
_MOST_GAMES = 2**20


def ties_beside_chance(cards: CardSet, pattern: Pattern) -> str:
    """Simulates for about a second at most. No draw of a simulation has a part in a design."""
    deadline = time.monotonic() + _SECONDS
    run = simulate(cards, 64, pattern=pattern, seed=0, progress=False)
    took = 0.0
    # Each batch doubles the games, so it takes up to twice as long as the last.
    while run.games < _MOST_GAMES and (start := time.monotonic()) + 2 * took < deadline:
        games = run.games
        run += simulate(cards, games, pattern=pattern, seed=0, first_game=games, progress=False)
        took = time.monotonic() - start
    ties = estimated_chance(run.tie_probability, *run.interval("tie_probability"))
    played = counted(run.games, "simulated game")
    lines = [f"Chance of a tie, pattern {title_of(pattern)}: {ties} in {played}"]
    if random := exact_odds(len(cards), pattern):
        lines.append(f"With as many random cards: {chance(random.tie_probability)}")
    return "\n".join(lines)
