"""Whether a card set is sound."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from .. import _core
from .._pickles import ByAttributes
from .._render.text import aligned, counted, listed
from . import face as _face
from .pattern import Pattern

# Remarks are made only this far from chance, so that a normal set alarms no one.
_UNLIKELY = 1e-4
_DEVIANCE = 30

_MIDDLE = list(_face.COLUMN_BALLS[2])
_OUTER = [ball for ball in _face.COLUMN_OF if ball not in _MIDDLE]


@dataclass(frozen=True)
class Audit(ByAttributes):
    """What `CardSet.audit` found. It is true only if the set passed."""

    cards: int
    """The number of valid cards."""
    pattern: Pattern
    invalid: list[str]
    """What is wrong with each invalid card. Only a file given to the command can have any."""
    duplicates: list[list[str]]
    """Groups of ids whose cards have the same face."""
    duplicate_ids: list[str]
    """Ids that more than one card has."""
    shared_shapes: int
    """Pairs of winning shapes, on two cards, that hold the same balls and so end together."""
    expected_shared_shapes: float
    sorted_columns: int
    """Columns whose numbers rise or fall from top to bottom."""
    expected_sorted_columns: float
    ball_counts: list[int] = field(repr=False)
    """The cards that hold each ball, indexed by the ball."""
    expected_ball_counts: list[float] = field(repr=False)
    ball_p_value: float
    """The chance that a random set has ball counts at least this uneven."""

    @classmethod
    def _of(
        cls,
        cards: _core.Cards,
        labels: Sequence[str] | range,
        pattern: Pattern,
        invalid: Sequence[str] = (),
    ) -> Audit:
        found = cards.audit(pattern._core)
        is_distinct = isinstance(labels, range) or len(set(labels)) == len(labels)
        uses = Counter(() if is_distinct else map(str, labels))
        found["duplicates"] = [[str(labels[at]) for at in group] for group in found["duplicates"]]
        repeated = [card_id for card_id, count in uses.items() if count > 1]
        return cls(len(cards), pattern, list(invalid), duplicate_ids=repeated, **found)

    @property
    def passed(self) -> bool:
        """False if a card is invalid, or a face or an id is there twice. Nothing else fails."""
        return not (self.invalid or self.duplicates or self.duplicate_ids)

    def __bool__(self) -> bool:
        return self.passed

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names."""
        from copy import deepcopy

        data = {item.name: deepcopy(getattr(self, item.name)) for item in fields(self)}
        return {"passed": self.passed, **data, "pattern": self.pattern._spelling()}

    def _heading(self) -> str:
        cards = counted(self.cards + len(self.invalid), "card")
        return f"Audit {'passed' if self else 'FAILED'}: {cards}, pattern {self.pattern._title()}"

    def _faults(self) -> list[tuple[str, str]]:
        faces = ["cards " + listed(group) for group in self.duplicates]
        if len(faces) > 20:
            faces[20:] = [f"and {len(faces) - 20:,} more groups"]
        kinds = {
            "Invalid cards": self.invalid,
            "Duplicate faces": faces,
            "Duplicate ids": [listed(self.duplicate_ids)] if self.duplicate_ids else [],
        }
        return [
            ("" if at else kind, text)
            for kind, texts in kinds.items()
            for at, text in enumerate(texts or ["none"])
        ]

    def _comparison(self) -> list[tuple[str, str, str, str]]:
        if not self.cards:
            return []
        # Shapes that overlap are shared in clumps, which widens the spread of their count.
        clump = max(1, len(self.pattern.shapes) // 8)
        shared = _beside(self.shared_shapes, self.expected_shared_shapes, clump)
        in_order = _beside(self.sorted_columns, self.expected_sorted_columns)
        if self.cards > 1 and self.sorted_columns == 5 * self.cards:
            in_order = (*in_order[:2], "all sorted, which makes ties more common")
        rows = [("", "This set", "By chance", ""), ("Shared winning shapes", *shared)]
        rows.append(("Sorted columns", *in_order))
        evenness = "more uneven than chance" if self.ball_p_value < _UNLIKELY else "normal"
        if self.ball_p_value > 1 - _UNLIKELY:
            evenness = "more even than chance"
        for name, balls in (("Cards per B, I, G, O ball", _OUTER), ("Cards per N ball", _MIDDLE)):
            counts, mean = [self.ball_counts[b] for b in balls], self.expected_ball_counts[balls[0]]
            spread = 3 * math.sqrt(mean * (1 - mean / self.cards))
            usual = f"{max(0, mean - spread):,.0f} to {min(self.cards, mean + spread):,.0f}"
            rows.append((name, f"{min(counts):,} to {max(counts):,}", usual, evenness))
        return rows

    def __str__(self) -> str:
        faults, comparison = aligned(self._faults()), aligned(self._comparison())
        return f"{self._heading()}\n\n{faults}\n\n{comparison}".rstrip()

    def _repr_html_(self) -> str:
        from .._render import html

        faults, comparison = html.table(self._faults()), html.table(self._comparison())
        return html.titled(self._heading(), faults, "<br>", comparison)


def _beside(found: int, expected: float, clump: int = 1) -> tuple[str, str, str]:
    """A count and its mean, with a remark from the Poisson deviance, which suits small means."""
    deviance = 2 * (found * math.log(found / expected) if found else 0) + 2 * (expected - found)
    remark = "more than chance" if found > expected else "fewer than chance"
    usual = f"{expected:,.0f}" if expected >= 10 else f"{expected:.2g}"
    return f"{found:,}", f"about {usual}", remark if deviance / clump > _DEVIANCE else "normal"
