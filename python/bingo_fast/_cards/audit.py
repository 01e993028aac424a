"""Whether a card set is sound."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from .. import _core
from .._base.checks import FilePath
from .._base.code import code_of, digest_of
from .._base.disk import names_of
from .._base.text import listed
from .._base.variant import VariantName, variant_of
from .._errors import BingoError, bad_cards
from .._pickles import ByAttributes
from .._report.parts import Facts
from .._report.report import Report, Reported
from .pattern import Pattern, as_pattern, shapes_of

# Remarks are made only this far from chance, so that a normal set alarms no one.
_UNLIKELY = 1e-4
_SHOWN_GROUPS = 20


@dataclass(frozen=True)
class Audit(ByAttributes, Reported):
    """What `CardSet.audit` found. It is true only if the set passed."""

    cards: int
    """The number of valid cards."""
    pattern: Pattern
    """What wins."""
    invalid: list[str]
    """What is wrong with each invalid card. Only `audit_files` can find any."""
    duplicates: list[list[str]]
    """Groups of ids whose cards have the same face."""
    duplicate_ids: list[str]
    """Ids that more than one card has."""
    shared_shapes: int
    """Pairs of winning shapes, on two cards, that hold the same balls and so end together."""
    expected_shared_shapes: float
    """What chance gives. For tickets it is an estimate, from a fixed sample of strips."""
    sorted_columns: int
    """Columns whose numbers rise or fall from top to bottom."""
    expected_sorted_columns: float
    """What chance gives."""
    ball_counts: list[int] = field(repr=False)
    """The cards that hold each ball, indexed by the ball."""
    expected_ball_counts: list[float] = field(repr=False)
    """What chance gives."""
    ball_p_value: float
    """The chance that a random set has ball counts at least this uneven, by chi-squared."""
    twins: list[list[str]]
    """Groups of ids whose faces differ, but hold the same numbers and always win together."""
    empty_columns: int | None
    """For tickets: columns with no number."""
    unsorted_columns: int | None
    """For tickets: columns whose numbers do not rise from top to bottom."""
    forms_strips: bool | None
    """For tickets: whether each six, in order, hold no ball twice."""
    code: str | None = field(compare=False)
    """The set's code. None where there is none, as for several files or with an invalid card."""
    same_numbers: list[list[str]] = field(compare=False)
    """Groups of ids whose faces differ, but hold the same numbers: twins in a coverall."""

    @property
    def variant(self) -> str:
        """The name of the cards' variant."""
        return self.pattern.variant

    @property
    def passed(self) -> bool:
        """False if a card is invalid or has a twin, or a face or an id is there twice."""
        return not (self.invalid or self.duplicates or self.twins or self.duplicate_ids)

    def __bool__(self) -> bool:
        return self.passed

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names."""
        from copy import deepcopy

        data = {item.name: deepcopy(getattr(self, item.name)) for item in fields(self)}
        data |= {"pattern": self.pattern.spelling, "variant": self.variant}
        return {"passed": self.passed} | data

    def _heading(self) -> str:
        cards = variant_of(self.variant).cards(self.cards + len(self.invalid))
        return f"Audit {'passed' if self else 'FAILED'}: {cards}, pattern {self.pattern.title}"

    def _faults(self) -> list[tuple[str, str]]:
        noun = variant_of(self.variant).noun
        kinds = {"Set code": [self.code]} if self.code else {}
        kinds |= {
            f"Invalid {noun}s": self.invalid,
            "Duplicate faces": _groups(self.duplicates, noun),
            "Twins, which always tie": _groups(self.twins, noun),
            "Duplicate ids": [listed(self.duplicate_ids)] if self.duplicate_ids else [],
        }
        if self.same_numbers and self.same_numbers != self.twins:
            kinds["Same numbers, so they tie in a coverall"] = _groups(self.same_numbers, noun)
        if self.forms_strips is not None:
            kinds["Strips of six"] = ["yes" if self.forms_strips else "no: they repeat balls"]
            for kind, count in (("Empty", self.empty_columns), ("Unsorted", self.unsorted_columns)):
                kinds[f"{kind} columns"] = [f"{count:,}"] if count else []
        return [
            ("" if at else kind, text)
            for kind, texts in kinds.items()
            for at, text in enumerate(texts or ["none"])
        ]

    def _comparison(self) -> list[tuple[str, str, str, str]]:
        shared = _beside(self.shared_shapes, self.expected_shared_shapes, len(self.pattern.shapes))
        rows = [("Shared winning shapes", *shared)]
        kind = variant_of(self.variant)
        if self.forms_strips:  # They hold every ball equally often.
            return rows
        if not kind.is_ticket and kind.rows > 2:  # Two numbers always rise or fall.
            in_order = _beside(self.sorted_columns, self.expected_sorted_columns)
            if self.cards > 1 and self.sorted_columns == kind.columns * self.cards:
                in_order = (*in_order[:2], "all sorted, which makes ties more common")
            rows.append(("Sorted columns", *in_order))
        if kind.slots == kind.balls:  # Every card holds every ball.
            return rows
        evenness = "more uneven than chance" if self.ball_p_value < _UNLIKELY else "normal"
        if self.ball_p_value > 1 - _UNLIKELY:
            evenness = "more even than chance"
        alike: dict[float, list[int]] = {}
        for ball in kind.column_of:
            alike.setdefault(self.expected_ball_counts[ball], []).append(ball)
        for balls in alike.values():
            letters = dict.fromkeys(kind.ball_name(ball)[0] for ball in balls if len(alike) > 1)
            name = f"{kind.noun.capitalize()}s per {', '.join(letters)}".rstrip() + " ball"
            counts, mean = [self.ball_counts[b] for b in balls], self.expected_ball_counts[balls[0]]
            usual = "{:,.0f} to {:,.0f}".format(*_core.usual_holders(mean, self.cards))
            rows.append((name, f"{min(counts):,} to {max(counts):,}", usual, evenness))
        return rows

    def report(self) -> Report:
        """The faults, and the set beside what chance gives."""
        parts = [Facts(self._faults())]
        if self.cards:
            parts.append(Facts(self._comparison(), header=("", "This set", "By chance", "")))
        return Report(self._heading(), parts)


def audited(
    cards: _core.Cards, labels: Sequence[str] | range, pattern: Pattern, invalid: Sequence[str] = ()
) -> Audit:
    found = cards.audit(shapes_of(pattern))
    is_distinct = isinstance(labels, range) or len(set(labels)) == len(labels)
    uses = Counter(() if is_distinct else map(str, labels))
    for copies in ("duplicates", "twins", "same_numbers"):
        found[copies] = [[str(labels[at]) for at in group] for group in found[copies]]
    repeated = [card_id for card_id, count in uses.items() if count > 1]
    found["code"] = None if invalid else code_of(digest_of(cards))
    return Audit(len(cards), pattern, list(invalid), duplicate_ids=repeated, **found)


def audit_files(
    paths: FilePath | Iterable[FilePath],
    *,
    pattern: Pattern | str = "line",
    id_column: str | None = None,
    variant: VariantName | None = None,
    encoding: str | None = None,
) -> Audit:
    """The audit of a file's cards, even if some are invalid, or of several files as one set.

    Across files, an id is `FILE:ID`. The options are those of `CardSet.audit` and `CardSet.read`.
    """
    from .._files.cards.file import read_cards

    names = names_of(paths)
    files = [read_cards(name, id_column, variant, encoding) for name in names]
    for file in files:  # A fault that every card has is the file's, and leaves nothing to audit.
        causes = {cause for _, cause in file.problems}
        if not len(file.cards) and len(causes) == 1 < len(file.problems):
            raise bad_cards(file.problems)
    kind = variant_of(files[0].cards.variant)
    invalid = [place.said(cause) for file in files for place, cause in file.problems]
    if len(files) == 1:
        cards, labels, _, _ = files[0]
        return audited(cards, labels, as_pattern(pattern, kind), invalid)
    numbers, ids = bytearray(), []
    for path, (cards, labels, _, words) in zip(names, files, strict=True):
        kind.check_same(names[0], variant_of(cards.variant), path)
        if (words and words.words) != (files[0].words and files[0].words.words):
            raise BingoError(f"{names[0]} and {path} differ in their words")
        numbers += cards.numbers(0, len(cards))
        ids += [f"{path}:{label}" for label in labels]
    found = audited(_core.Cards(bytes(numbers), kind.name), ids, as_pattern(pattern, kind), invalid)
    return replace(found, code=None)  # No printed card shows that of all the files together.


def _groups(groups: list[list[str]], noun: str) -> list[str]:
    shown = [f"{noun}s {listed(group)}" for group in groups[:_SHOWN_GROUPS]]
    if len(groups) > _SHOWN_GROUPS:
        shown.append(f"and {len(groups) - _SHOWN_GROUPS:,} more groups")
    return shown


def _beside(found: int, expected: float, shapes: int = 1) -> tuple[str, str, str]:
    """A count, its mean and a remark."""
    remark = "normal"
    if _core.is_unusual(found, expected, shapes):
        remark = "more than chance" if found > expected else "fewer than chance"
    usual = f"{expected:,.0f}" if expected >= 10 else f"{expected:.2g}"
    return f"{found:,}", f"about {usual}", remark
