"""A set's chance of a tie, in words, beside that of random cards."""

from .._base.text import counted
from .._cards.card_set import CardSet
from .._cards.pattern import Pattern
from .._report.figures import Chance
from .._results.odds import exact_odds
from .simulate import simulate

# The shapes that are judged, over all the cards and games: about a second's work at most.
_WORK = 2**33
_MOST_GAMES = 2**20


def ties_beside_chance(cards: CardSet, pattern: Pattern) -> str:
    """The same on any machine. No draw of a simulation has a part in a design."""
    games = min(max(_WORK // (len(cards) * len(pattern.shapes)), 64), _MOST_GAMES)
    run = simulate(cards, games, pattern=pattern, seed=0, progress=False)
    ties = Chance(run.tie_probability, run.interval("tie_probability"))
    played = counted(run.games, "simulated game")
    lines = [f"Chance of a tie, pattern {pattern.title}: {ties} in {played}"]
    if random := exact_odds(len(cards), pattern):
        lines.append(f"With as many random cards: {Chance(random.tie_probability, None)}")
    return "\n".join(lines)
