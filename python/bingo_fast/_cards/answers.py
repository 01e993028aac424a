"""What cards do in one game or in many. The core fills arrays that are made here."""

from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import NDArray
from .._base.memory import check_room, machine_bytes, room_for, too_large
from .._base.variant import variant_of
from .._errors import BingoError

Draws = NDArray[np.integer[Any]]
"""As `given_draws` gives them."""

_BYTES_IN_A_ROW = 80  # Of a table of winners, and of the list that it is made from.
_MOST_IN_A_BYTE = 255


class Asked(NamedTuple):
    """Some games, as the core takes them."""

    hall: _core.Cards | int
    draws: Draws | tuple[int, int, int]
    """A row for each game; or a seed, the first of its games, and their number."""
    pattern: _core.Shapes
    threads: int | None

    @classmethod
    def given(
        cls, cards: _core.Cards, draws: Draws, pattern: _core.Shapes, threads: object
    ) -> "Asked":
        return cls(cards, np.atleast_2d(draws), pattern, checks.threads(threads))

    @property
    def games(self) -> int:
        return self.draws[2] if isinstance(self.draws, tuple) else len(self.draws)

    @property
    def cards(self) -> int:
        return self.hall if isinstance(self.hall, int) else len(self.hall)

    @property
    def balls(self) -> int:
        return variant_of(self.pattern.variant).balls

    @property
    def calls(self) -> int:
        """Those of each game."""
        return self.balls if isinstance(self.draws, tuple) else int(self.draws.shape[1])

    @property
    def noun(self) -> str:
        return "games" if isinstance(self.draws, tuple) else "draws"


def win_calls(asked: Asked) -> NDArray[np.int16]:
    answers = _room_for_each_card(asked)
    _core.fill_answers(asked, None, answers.reshape(-1))
    return answers


def min_to_win(asked: Asked, upto: Any) -> NDArray[np.int16]:
    answers = _room_for_each_card(asked)
    _core.fill_answers(asked, _for_each_game(asked, upto), answers.reshape(-1))
    return answers


def min_to_win_once(asked: Asked, cards: _core.Cards, draw: Draws, upto: Any) -> NDArray[np.int16]:
    """For one list of balls, which may have some twice."""
    called = draw if upto is None else draw[: _first_calls(asked, upto)]
    return cards.min_to_win(checks.integers(called.tolist(), "called"), asked.pattern)


def _room_for_each_card(asked: Asked) -> NDArray[np.int16]:
    what = f"the answers for {asked.games:,} {asked.noun} and {asked.cards:,} cards"
    return room_for((asked.games, asked.cards), np.int16, what)


def counts(asked: Asked, away: object, upto: Any) -> NDArray[np.int64]:
    """The cards that are so many balls from a win. A range has the calls of each column."""
    distance = min(checks.count(away, "away", 0), _MOST_IN_A_BYTE)
    what = f"the counts of {asked.games:,} games"
    if has_columns := isinstance(upto, range):
        for end in (*upto[:1], *upto[-1:]):
            _first_calls(asked, end)
        found = room_for((asked.games, len(upto)), np.int64, what)
        calls = np.array(upto, np.uint8)
    else:
        found = room_for((asked.games,), np.int64, what)
        calls = _for_each_game(asked, upto, "for a column after each of many calls, give a range")
    _core.fill_counts(asked, distance, calls, has_columns, found.reshape(-1))
    return found


def _first_calls(asked: Asked, upto: object) -> int:
    return checks.count(upto, "upto", 0, asked.calls, _calls_of(asked))


def _calls_of(asked: Asked) -> str:
    return f"{asked.calls} calls {'of a game' if isinstance(asked.draws, tuple) else 'given'}"


def _for_each_game(asked: Asked, upto: Any, advice: str | None = None) -> NDArray[np.uint8]:
    """Draws with more calls than a byte holds are bad, and the core says so."""
    checks.check_unmasked(upto, "upto")
    if np.ndim(upto) == 0:
        return np.full(asked.games, min(_first_calls(asked, upto), _MOST_IN_A_BYTE), np.uint8)
    if (each := np.asarray(upto)).dtype.kind != "f":
        each = checks.integer_array(upto, "upto")
    if each.shape != (asked.games,):
        wanted = f"one number, or one for each of the {asked.games:,} {asked.noun}"
        raise BingoError(f"upto must be {wanted}, not of the shape {each.shape}", advice=advice)
    fits = (each >= 0) & (each <= asked.calls)
    if each.dtype.kind == "f":
        fits &= each == each.round()
    if not fits.all():
        row = fits.argmin()
        wanted = f"a whole number from 0 to the {_calls_of(asked)}"
        raise BingoError(f"upto must be {wanted}, not {each[row]} (row {row}, counted from 0)")
    return each.astype(np.uint8)


def winners(asked: Asked, places: object) -> dict[str, NDArray[Any]]:
    """All the columns that are numbers."""
    what = f"the winners of {asked.games:,} {asked.noun}"
    if asked.calls == asked.balls:  # Then each has a winner.
        check_room(asked.games * _BYTES_IN_A_ROW, what)
    wanted, most = checks.count(places, "places", 1), machine_bytes() // _BYTES_IN_A_ROW
    try:
        found = _core.Winners(asked, wanted, most)
    except MemoryError:
        raise too_large(what) from None
    columns = room_for((len(found.COLUMNS), len(found)), np.int64, what)
    found.fill(asked.threads, columns)
    return dict(zip(found.COLUMNS, columns, strict=True))
