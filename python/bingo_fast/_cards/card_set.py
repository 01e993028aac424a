"""Many valid cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from .. import _checks, _core
from .._checks import FilePath, Integer
from .._errors import BingoError, bad_cards
from .._pickles import kind_of, rebuilt
from .._render.text import counted, listed, printable
from . import face as _face
from .audit import Audit
from .card import BingoCard
from .pattern import Pattern, as_pattern
from .verdict import Verdict

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_SHOWN = 6


class CardSet:
    """Valid cards with their ids, from an (n, 24) or (n, 5, 5) array or from `BingoCard`s.

    A set never changes. Its ids are text, by default "1", "2" and so on.
    """

    _cards: _core.Cards
    _labels: Sequence[str] | range
    """A range stands for the default ids, which would take more memory than the cards."""

    def __init__(
        self,
        cards: ArrayLike | Iterable[BingoCard],
        ids: Iterable[str | Integer] | None = None,
    ) -> None:
        if isinstance(cards, CardSet):
            ids = cards.ids if ids is None else ids
            cards = cards.numbers
        numbers = _number_rows(cards)
        self._labels = range(1, len(numbers) + 1) if ids is None else _ids(ids, len(numbers))
        self._cards = _core.Cards(_valid_bytes(numbers, self._labels))

    @classmethod
    def _of(cls, cards: _core.Cards, labels: Sequence[str] | range) -> CardSet:
        made = cls.__new__(cls)
        made._cards, made._labels = cards, labels
        return made

    @classmethod
    def random(cls, count: Integer, *, seed: Integer | None = None) -> CardSet:
        """Independent, uniformly random cards, with columns in no order."""
        count = _checks.card_count(count, "count")
        return cls._of(_core.Cards.random(count, _checks.seed_or_new(seed)), range(1, count + 1))

    @classmethod
    def read(cls, path: FilePath, *, id_column: str | None = None) -> CardSet:
        """The cards of a CSV, TSV, text, JSON or XLSX file, in any of the usual layouts.

        `id_column` names the column or JSON key that holds the ids.
        """
        from .._files.cards import read_cards

        cards, labels, problems = read_cards(path, id_column)
        if problems:
            raise bad_cards(problems)
        return cls._of(cards, labels)

    def write(self, path: FilePath) -> None:
        """Write a .csv, .tsv, .txt, .json or .xlsx file, or an .html sheet to print."""
        from .._files.cards import write_cards

        write_cards(path, self._cards, self._labels)

    @cached_property
    def _numbers(self) -> NDArray[np.int16]:
        wide = np.frombuffer(self._bytes(), np.uint8).astype(np.int16)
        wide.flags.writeable = False
        return wide

    @property
    def numbers(self) -> NDArray[np.int16]:
        """A read-only (n, 24) array; each row runs column by column."""
        return self._numbers.reshape(-1, _face.SLOTS)

    @cached_property
    def _ids(self) -> tuple[str, ...]:
        return tuple(map(str, self._labels))

    @property
    def ids(self) -> tuple[str, ...]:
        """The id of each card."""
        return self._ids

    def _bytes(self) -> bytes:
        return self._cards.numbers(0, len(self))

    @cached_property
    def _digest(self) -> str:
        from hashlib import sha256

        return sha256(self._bytes()).hexdigest()

    def __len__(self) -> int:
        return len(self._labels)

    @overload
    def __getitem__(self, key: Integer) -> BingoCard: ...
    @overload
    def __getitem__(self, key: slice) -> CardSet: ...
    def __getitem__(self, key: Integer | slice) -> BingoCard | CardSet:
        places = range(len(self))
        if isinstance(key, slice):
            chosen = places[key]
            low, high = sorted((chosen[0], chosen[-1])) if chosen else (0, -1)
            span = np.frombuffer(self._cards.numbers(low, high + 1), np.uint8)
            faces = span.reshape(-1, _face.SLOTS)[:: key.step].tobytes()
            return self._of(_core.Cards(faces), self._labels[key])
        if not -len(self) <= (index := _checks.integer(key, "an index")) < len(self):
            raise IndexError(f"the index is outside a set of {counted(len(self), 'card')}")
        return BingoCard._of(self._cards.numbers(places[index], places[index] + 1))

    def __iter__(self) -> Iterator[BingoCard]:
        return (self[index] for index in range(len(self)))

    def index_of(self, card_id: str | Integer) -> int:
        """The place of the card with exactly this id, or else with the same number."""
        wanted = _id(card_id)
        places = [at for at, known in enumerate(self.ids) if known == wanted]
        if not places and (number := _digits(wanted)) is not None:
            places = [at for at, known in enumerate(self.ids) if _digits(known) == number]
        if not places:
            raise BingoError(f"no card has the id {wanted!r}; the ids are {self._some_ids()}")
        if len(places) > 1:
            found = listed([f"{self.ids[at]!r} (card {at + 1})" for at in places])
            raise BingoError(f"the id {wanted!r} is ambiguous: it fits {found}")
        return places[0]

    def _some_ids(self) -> str:
        return listed(self._labels, 3)

    def min_to_win(
        self, called: Iterable[Integer], *, pattern: Pattern | str = "line"
    ) -> NDArray[np.int16]:
        """For each card, the fewest further balls that would make it win."""
        balls = _checks.integers(called, "called", ordered=False)
        return self._cards.min_to_win(balls, as_pattern(pattern)._core)

    def win_calls(
        self, draw: ArrayLike | Iterable[Integer], *, pattern: Pattern | str = "line"
    ) -> NDArray[np.int16]:
        """The call on which each card wins, or `NEVER`. Several draws give a row each."""
        draws = _checks.integer_array(draw, "draw")
        if draws.ndim not in (1, 2):
            raise BingoError(f"draw must have 1 or 2 dimensions, not {draws.ndim}")
        # A 76th ball must repeat or be no ball, so the core needs no more to name the fault.
        rows = np.array(np.atleast_2d(draws)[:, : _core.NEVER], np.int64, order="C")
        calls = self._cards.win_calls(rows, as_pattern(pattern)._core)
        return calls.reshape(*draws.shape[:-1], len(self))

    def verify(
        self, card_id: str | Integer, called: Iterable[Integer], *, pattern: Pattern | str = "line"
    ) -> Verdict:
        """Check a claim against the balls called so far, in order."""
        index, pattern = self.index_of(card_id), as_pattern(pattern)
        balls = _checks.integers(called, "called")
        calls = self.win_calls(balls, pattern=pattern)
        winners = np.flatnonzero(calls != _core.NEVER).tolist()
        others = tuple(self.ids[at] for at in winners if at != index)
        first_call = int(calls.min()) if winners else None
        return Verdict._of(self.ids[index], self[index], balls, pattern, others, first_call)

    def audit(self, *, pattern: Pattern | str = "line") -> Audit:
        """Look for duplicates, and compare the set with what chance gives."""
        return Audit._of(self._cards, self._labels, as_pattern(pattern))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CardSet):
            return NotImplemented
        same_ids = self._labels == other._labels or self.ids == other.ids
        return same_ids and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (kind_of(self), self._cards, self._labels)

    def __repr__(self) -> str:
        return f"<CardSet of {counted(len(self), 'card')}: {self._some_ids()}>"

    def _repr_html_(self) -> str:
        from .._render import html

        shown = self[:_SHOWN]
        cards = map(html.card, (card._cells() for card in shown), shown.ids)
        cut = f", the first {_SHOWN} shown" if len(self) > _SHOWN else ""
        return html.titled(counted(len(self), "card") + cut, *cards)


def _number_rows(cards: Any) -> NDArray[np.integer[Any]]:
    """24 numbers for each card, column by column."""
    if not hasattr(cards, "__array__"):
        if isinstance(cards, Sequence) and cards:
            _checks.card_count(len(cards))
        items = islice(_checks.iterable(cards, "cards"), _core.MAX_CARDS + 1)
        cards = [list(c._state()[0]) if isinstance(c, BingoCard) else c for c in items]
    elif np.ndim(cards):
        _checks.card_count(len(cards))
    array = _checks.integer_array(cards, "cards")
    if array.ndim:
        _checks.card_count(len(array))
    if array.shape[1:] == (_face.SLOTS,):
        return array
    if array.shape[1:] != (5, 5):
        raise BingoError(f"cards must have the shape (n, 24) or (n, 5, 5), not {array.shape}")
    cells = array.reshape(-1, 25)
    if (filled := np.flatnonzero(cells[:, _face.CENTRE])).size:
        at = filled[0]
        raise BingoError(f"card {at + 1} has {cells[at, _face.CENTRE]} in the centre, not 0")
    return cells[:, _face.BY_ROW]


def _valid_bytes(numbers: NDArray[np.integer[Any]], labels: Sequence[str] | range) -> bytes:
    """The numbers as bytes. A value that would wrap is named as it was given."""
    unfit = (numbers < 0) | (numbers > _face.LARGEST)
    data = np.where(unfit, 0, numbers).astype(np.uint8).tobytes()
    faults = dict(_core.faults(data))
    for at in np.flatnonzero(unfit.any(axis=1)).tolist():
        slots = np.flatnonzero(unfit[at]).tolist()
        faults[at] = ", ".join(_face.no_ball(numbers[at, slot], slot) for slot in slots)
    if faults:
        names = {at: printable(str(labels[at])) for at in faults}
        raise bad_cards([f"card {names[at]} has {fault}" for at, fault in faults.items()])
    return data


def _id(value: object) -> str:
    if isinstance(value, str):
        return str(value)
    try:
        return str(_checks.bounded(value, "a numeric id", -(10**29), 10**29))
    except TypeError:
        raise _checks.wrong_type("an id", "text or an integer", value) from None


def _ids(values: object, count: int) -> tuple[str, ...]:
    ids = tuple(map(_id, islice(_checks.iterable(values, "ids"), count + 1)))
    if len(ids) != count:
        found = "more" if len(ids) > count else f"{len(ids):,}"
        raise BingoError(f"{counted(count, 'card')} need as many ids, not {found}")
    return ids


def _digits(card_id: str) -> str | None:
    """The number that an id spells, without leading zeros."""
    digits = card_id.strip()
    return digits.lstrip("0") if digits.isdecimal() else None
