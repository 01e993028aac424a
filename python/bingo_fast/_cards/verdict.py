"""The answer to a claim of bingo."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from .._base.text import counted, listed
from .._base.variant import variant_of
from .._pickles import ByAttributes
from .._report.parts import Facts
from .._report.report import Report, Reported
from .card import BingoCard, board_of, numbers_of, words_on
from .pattern import Pattern

_EXPORTED = (
    *("card_id", "pattern", "is_winner", "call", "ball", "late", "shape", "missing"),
    *(
        "other_winners",
        "first_call",
        "is_first",
        "place",
        "other_calls",
        "called",
        "variant",
        "code",
    ),
)


@dataclass(frozen=True)
class Verdict(ByAttributes, Reported):
    """What `CardSet.verify` found. It is true only for a winner."""

    card_id: str
    """The id of the card that claims."""
    pattern: Pattern
    """What it claims."""
    call: int | None
    """The call on which the card won, or None."""
    ball: int | None
    """The ball on which it won."""
    late: bool
    """Whether it had won before the last ball."""
    shape: int
    """The mask of the shape that won, or else of the nearest one."""
    missing: tuple[int, ...]
    """The balls that the nearest shape lacks."""
    other_winners: tuple[str, ...]
    """The ids of all the other cards that have won by the last ball."""
    first_call: int | None
    """The call on which any card first won."""
    card: BingoCard = field(repr=False, compare=False)
    """The card, with every called ball marked."""
    other_calls: tuple[int, ...] = field(compare=False)
    """The call on which each of the other winners won."""
    called: tuple[int, ...] = field(repr=False, compare=False)
    """The balls that it was checked against."""
    code: str | None = field(compare=False)
    """The code of the set, which the printed card must show too."""
    place: int | None = field(compare=False)
    """As in `CardSet.winners`: 1 for the first to win, 2 for those on the next winning call."""

    @property
    def is_winner(self) -> bool:
        """Whether the card has won."""
        return self.call is not None

    @property
    def is_first(self) -> bool:
        """Whether it has won, and no card won on an earlier call."""
        return self.is_winner and self.call == self.first_call

    @property
    def variant(self) -> str:
        """The name of the card's variant."""
        return self.pattern.variant

    @property
    def word(self) -> str | None:
        """The word on which it won, if the set has words."""
        words = words_on(self.card)
        return words[self.ball - 1] if words and self.ball else None

    @property
    def missing_words(self) -> tuple[str, ...] | None:
        """The words that the nearest shape lacks, if the set has words."""
        words = words_on(self.card)
        return tuple(words[ball - 1] for ball in self.missing) if words else None

    def __bool__(self) -> bool:
        return self.is_winner

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names."""
        names = (*_EXPORTED, "word", "missing_words") if words_on(self.card) else _EXPORTED
        data = {name: getattr(self, name) for name in names}
        data["pattern"] = self.pattern.spelling
        return {name: list(v) if isinstance(v, tuple) else v for name, v in data.items()}

    def _named(self, *balls: int) -> str:
        words = words_on(self.card)
        names = (variant_of(self.variant).ball_name(ball, words) for ball in balls)
        return " ".join(f'"{name}"' if words else name for name in names)

    def _heading(self) -> str:
        """The claimant's own result. Whether the game was still on depends on who else claimed."""
        card = f"{variant_of(self.variant).noun.capitalize()} {self.card_id}"
        if self.call is None or self.ball is None:
            after = f" after {counted(len(self.called), 'call')}" if self.called else ""
            return f"{card} has not won: no {self.pattern.title}{after}."
        unit = "word" if self.word else "ball"
        when = f"the last {unit}"
        if self.late:  # A verdict of release 0.1 lacks its calls.
            ago = counted(len(self.called) - self.call, "call") if self.called else "some calls"
            when = f"{ago} ago"
        win = f"on call {self.call}, {unit} {self._named(self.ball)}"
        return f"{card} completed {self.pattern.title} {win}: {when}."

    def _standing(self) -> str:
        others = sorted(zip(self.other_calls, self.other_winners, strict=False), key=itemgetter(0))
        earlier = [other for call, other in others if self.call is None or call < self.call]
        tied = [other for call, other in others if call == self.call]
        sentences = []
        if self.place:
            company = f"with {self._cards(tied)}" if tied else "alone"
            wins = ": it wins" if self.place == 1 and not self.late else ","
            sentences.append(f"Place {self.place}{wins} {company}.")
        if self.first_call and not self.is_first:
            who = self._cards(earlier or self.other_winners)
            sentences.append(f"Ahead of it: {who}. The first win was on call {self.first_call}.")
        return " ".join(sentences)

    def _cards(self, ids: Sequence[str]) -> str:
        return f"{variant_of(self.variant).noun}{'s' if len(ids) > 1 else ''} {listed(ids, 10)}"

    def _rows(self) -> list[tuple[str, str]]:
        kind = variant_of(self.variant)
        face = zip(numbers_of(self.card), kind.slot_bits, strict=True)
        shape = self._named(*(ball for ball, bit in face if self.shape >> bit & 1))
        rows = [("Set code", self.code)] if self.code else []
        rows.append(("Pattern", self.pattern.title))
        if self.called:
            first, last = self._named(self.called[0]), self._named(self.called[-1])
            rows.append(("Calls read", f"{len(self.called)}: first {first}, last {last}"))
        if not self.is_winner:
            rows += [("Nearest shape", shape), ("Missing", self._named(*self.missing))]
        else:
            rows.append(("Winning shape", shape))
        others = sorted(zip(self.other_calls, self.other_winners, strict=False), key=itemgetter(0))
        timed = [f"{other} (call {call})" for call, other in others]
        rows.append(("Other winners", listed(timed or self.other_winners) or "none"))
        return rows

    def report(self) -> Report:
        """The verdict, the marked card, and what it was checked against."""
        return Report(self._heading(), [board_of(self.card), Facts(self._rows())], self._standing())
