"""What `deal` says of the cards that it has dealt."""

from collections.abc import Sequence

import bingo_fast as bf

from .._base.text import counted, printable
from .._report.figures import Chance, Mean
from .figures import exact_odds

# The shapes that are judged for ties, over all the cards and games: about a second's work at most.
_WORK = 2**33
_MOST_GAMES = 2**20


def summary(words: Sequence[str], clues: Sequence[str] | None) -> str:
    first, last = (f'"{printable(words[at])}"' for at in (0, -1))
    with_clues = f" and {counted(sum(map(bool, clues)), 'clue')}" if clues else ""
    return f"Read {counted(len(words), 'word')}{with_clues}, from {first} to {last}"


def length_of_a_game(cards: bf.CardSet, pattern: bf.Pattern, *, is_random: bool) -> str:
    game: bf.Odds | bf.Estimate
    if is_random and (exact := exact_odds(len(cards), pattern)):
        game, mean, basis = exact, f"{exact.mean_calls:.1f}", "as many random cards"
    else:
        game = bf.estimate(cards, pattern=pattern, precision=0.1, seed=0)
        mean, basis = str(Mean(game.mean_calls, game.interval("mean_calls"))), "these cards"
    return (
        f"With {basis}, the first {pattern.title} takes {mean} calls on average, "
        f"and {game.quantile(0.05)} to {game.quantile(0.95)} calls in 9 games out of 10"
    )


def ties_beside_chance(cards: bf.CardSet, pattern: bf.Pattern) -> str:
    """The same on any machine. No draw of a simulation has a part in a design."""
    games = min(max(_WORK // (len(cards) * len(pattern.shapes)), 64), _MOST_GAMES)
    run = bf.simulate(cards, games, pattern=pattern, seed=0, progress=False)
    ties = Chance(run.tie_probability, run.interval("tie_probability"))
    played = counted(run.games, "simulated game")
    lines = [f"Chance of a tie, pattern {pattern.title}: {ties} in {played}"]
    if random := exact_odds(len(cards), pattern):
        lines.append(f"With as many random cards: {Chance(random.tie_probability, None)}")
    return "\n".join(lines)
