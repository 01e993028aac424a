"""`deal --words`: the card that suits a list, and what the dealer is told about it."""

import bingo_fast as bf

from .._base.disk import name_of
from .._base.text import counted, printable
from .._base.variant import Pooled, Variant, variant_of
from .._base.words import Words
from .._core import MAX_BALLS
from .._files.words.lists import read_word_list
from .._report.figures import Mean
from .._results.odds import exact_odds


def words_for(path: str, variant: str | None, encoding: str | None) -> tuple[Variant, Words]:
    """The words of a file, and the variant that has a ball for each."""
    words, places = read_word_list(name_of(path), encoding)
    count = len(places)
    side = 5 if count >= 2 * 5 * 5 else 4 if count >= 2 * 4 * 4 else 3
    grid = Pooled(side, side, None, False) if variant is None else Pooled.named(variant)
    if grid and grid.balls is None:
        largest = grid.of(MAX_BALLS)
        card, least, most = f"a {grid.rows}x{grid.columns} card", largest.slots, MAX_BALLS
        wanted = f"from {least} to {most}"
    else:
        kind = variant_of(variant)
        card, least, most, wanted = kind.title, kind.balls, kind.balls, f"exactly {kind.balls}"
    if count > most:
        cause = f"{words.words[most][:40]!r} is word {most + 1} of {count:,}"
        raise bf.BingoError(f"{places[most]}: {cause}, but {card} takes {wanted}")
    if count < least:
        cause = f"the list ends after {counted(count, 'word')}"
        raise bf.BingoError(f"{places[-1]}: {cause}, but {card} takes {wanted}")
    return grid.of(count) if grid else kind, words


def summary(words: Words) -> str:
    first, last = (f'"{printable(words.words[at])}"' for at in (0, -1))
    clues = f" and {counted(sum(map(bool, words.clues)), 'clue')}" if words.clues else ""
    return f"Read {counted(len(words.words), 'word')}{clues}, from {first} to {last}"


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
