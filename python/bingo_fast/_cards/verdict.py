"""The answer to a claim of bingo."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .._pickles import ByAttributes
from .._render.text import aligned, listed, printable
from . import face as _face
from .card import BingoCard
from .pattern import Pattern


@dataclass(frozen=True)
class Verdict(ByAttributes):
    """What `CardSet.verify` found. It is true only for a winner."""

    card_id: str
    pattern: Pattern
    call: int | None
    """The call on which the card won."""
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
    """The call on which any card first won. If it is before `call`, the game was over by then."""
    card: BingoCard = field(repr=False, compare=False)
    """The card, with every called ball marked."""

    @classmethod
    def _of(
        cls,
        card_id: str,
        card: BingoCard,
        balls: list[int],
        pattern: Pattern,
        others: tuple[str, ...],
        first_call: int | None,
    ) -> Verdict:
        claim = card._claim(balls, pattern._core)
        card.drawn(balls)
        return cls(
            card_id=card_id,
            pattern=pattern,
            call=claim["call"],
            ball=claim["call"] and balls[claim["call"] - 1],
            late=claim["late"],
            shape=claim["shape"],
            missing=tuple(claim["missing"]),
            other_winners=others,
            first_call=first_call,
            card=card,
        )

    @property
    def is_winner(self) -> bool:
        """Whether the card has won."""
        return self.call is not None

    def __bool__(self) -> bool:
        return self.is_winner

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names."""
        return {
            "card_id": self.card_id,
            "pattern": self.pattern._spelling(),
            "is_winner": self.is_winner,
            "call": self.call,
            "ball": self.ball,
            "late": self.late,
            "shape": self.shape,
            "missing": list(self.missing),
            "other_winners": list(self.other_winners),
            "first_call": self.first_call,
        }

    def _heading(self) -> str:
        card = f"Card {printable(self.card_id)}"
        if self.ball is None:
            return f"{card} has not won."
        return f"{card} wins on call {self.call}, ball {_face.ball_name(self.ball)}."

    def _rows(self) -> list[tuple[str, str]]:
        face = zip(self.card._state()[0], _face.BY_ROW, strict=True)
        shape = " ".join(_face.ball_name(ball) for ball, bit in face if self.shape >> bit & 1)
        if self.is_winner:
            timing = "yes: it had won before the last ball" if self.late else "no"
            rows = [("Winning shape", shape), ("Late", timing)]
        else:
            missing = " ".join(map(_face.ball_name, self.missing))
            rows = [("Nearest shape", shape), ("Missing", missing)]
        others = listed(self.other_winners) or "none"
        rows.append(("Other winners", others))
        if self.other_winners:
            before = ", before this card" if self.call and self.call != self.first_call else ""
            rows.append(("First win", f"on call {self.first_call}{before}"))
        return [("Pattern", self.pattern._title()), *rows]

    def __str__(self) -> str:
        return f"{self._heading()}\n\n{self.card}\n\n{aligned(self._rows())}"

    def _repr_html_(self) -> str:
        from .._render import html

        return html.titled(self._heading(), self.card._repr_html_(), html.table(self._rows()))
