"""What wins."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from .. import _core
from .._base import checks
from .._base.checks import Count, Integer
from .._base.text import counted
from .._base.variant import USUAL, Variant, VariantName, variant_of
from .._errors import BingoError
from .._pickles import kind_of, rebuilt
from .._report.parts import Shapes
from .._report.report import Report, Reported

_DRAWN = 24


class Pattern(_core.Pattern, Reported):
    """The shapes of which any one wins. Start from `named`, `from_grid` or `from_shapes`."""

    __slots__ = ("_masks",)

    def __init__(self, shapes: _core.Shapes) -> None:
        self._masks = tuple(shapes.masks())

    @classmethod
    def _of(cls, shapes: _core.Shapes, typed: str | None = None) -> Pattern:
        return cls(shapes.typed_as(typed) if typed else shapes)

    @staticmethod
    def named(name: str, *, variant: VariantName = "75") -> Pattern:
        """The pattern of this name, in any case, with or without spaces and hyphens.

        "2 of row" and "double row" are any two shapes of "row"; "crazy t" is "t" in any turn.
        """
        return Pattern(_core.Shapes.named(checks.text(name, "name"), variant_of(variant).name))

    @staticmethod
    def from_grid(text: str, *, variant: VariantName = "75") -> Pattern:
        """One shape: rows of `X` and `.`, with `/` or line ends between them.

        A ticket's grid is three rows of five: its rows without their blanks.
        """
        kind = variant_of(variant)
        return Pattern(_core.Shapes.from_grid(checks.text(text, "a grid"), kind.name))

    @staticmethod
    def from_shapes(shapes: Iterable[Integer], *, variant: VariantName = "75") -> Pattern:
        """Any one of these masks, as `shapes` gives them: bit = row * columns + column."""
        kind = variant_of(variant)
        items = checks.short_list(shapes, "shapes", ordered=False)
        if not items:
            raise BingoError("shapes must have at least one mask")
        masks = [checks.bounded(item, "a shape", 1, 2**32 - 1, "32 bits") for item in items]
        return Pattern(_core.Shapes(masks, 1, kind.name))

    @staticmethod
    def parse(text: str, *, variant: VariantName = "75") -> Pattern:
        """From any text that `pattern=` takes: names and grids, with `|` or `&` between them."""
        return as_pattern(checks.text(text, "text"), variant_of(variant))

    @staticmethod
    def names(*, variant: VariantName = "75") -> list[str]:
        """Those that `named` knows for this variant."""
        return _core.Shapes.names(variant_of(variant).name)

    @property
    def title(self) -> str:
        """What reports call it: its name as that was typed, or its grid, or "of 12 shapes"."""
        return self._shapes.title

    @property
    def spelling(self) -> str:
        """What data calls it: its usual name, or else its grids. `parse` reads that back."""
        return self._shapes.spelling

    @property
    def variant(self) -> str:
        """The name of the variant that it is for."""
        return self._shapes.variant

    @property
    def shapes(self) -> tuple[int, ...]:
        """The masks (bit = row * columns + column): sorted, with no free cell, none in another."""
        return self._masks

    def __or__(self, other: Pattern) -> Pattern:
        """A win on either."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return Pattern(self._shapes.union(other._shapes))

    def __and__(self, other: Pattern) -> Pattern:
        """A shape of each."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return Pattern(self._shapes.both(other._shapes))

    def rotations(self) -> Pattern:
        """Every quarter turn of every shape."""
        return Pattern(self._shapes.rotations())

    def anywhere(self) -> Pattern:
        """Every shift that fits on the card. A centre that was drawn moves like any other cell."""
        return Pattern(self._shapes.anywhere())

    def at_least(self, n: Count) -> Pattern:
        """Any `n` of the shapes; they may overlap."""
        return Pattern(self._shapes.at_least(checks.count(n, "n", 1)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return (self._masks, self.variant) == (other._masks, other.variant)

    def __hash__(self) -> int:
        return hash(self._masks)

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (kind_of(self), self._shapes, self._shapes.typed)

    def __repr__(self) -> str:
        variant = variant_of(self.variant).argument
        if name := self._shapes.name:
            return f"Pattern.named({name!r}{variant})"
        if len(self._masks) > 4:
            return f"<Pattern of {len(self._masks):,} shapes{variant}>"
        return " | ".join(f"Pattern.from_grid({grid!r}{variant})" for grid in self._shapes.grids())

    def report(self) -> Report:
        """Its shapes, drawn."""
        return Report("", [drawing_of(self, pattern_name(self) or "custom")])


def drawing_of(pattern: Pattern, name: str) -> Shapes:
    cut = f", the first {_DRAWN} drawn" if len(pattern.shapes) > _DRAWN else ""
    caption = f"{name}: {counted(len(pattern.shapes), 'shape')}{cut}"
    return Shapes(caption, pattern._shapes.grids()[:_DRAWN])


def shapes_of(pattern: Pattern | str, kind: Variant | None = None) -> _core.Shapes:
    """The pattern as the core takes it."""
    return as_pattern(pattern, kind)._shapes


def pattern_name(pattern: Pattern) -> str | None:
    """As it was typed, or else its usual name, if it has either."""
    return pattern._shapes.typed or pattern._shapes.name


def as_pattern(pattern: Pattern | str, kind: Variant | None) -> Pattern:
    """A pattern from itself, or from names and grids with `|` or `&` between them.

    It is for cards of this kind; without one, a pattern tells its own and text is 75-ball.
    """
    if isinstance(pattern, str):
        return _read(pattern, (kind or USUAL).name)
    if kind or not isinstance(pattern, Pattern):
        _core.shapes_for(pattern, (kind or USUAL).name)  # It refuses another type or variant.
    return pattern


def pattern_for(given: object, name: str, kind: Variant, owner: str) -> Pattern:
    """The same for a record, such as "the programme", that has a variant of its own."""
    if isinstance(pattern := checked_pattern(given, name), Pattern):
        kind.check_same(owner, variant_of(pattern.variant), "the pattern")
    return as_pattern(pattern, kind)


def checked_pattern(given: object, name: str) -> Pattern | str:
    if not isinstance(given, Pattern | str):
        raise checks.wrong_type(name, "a Pattern, a name or a grid", given)
    return given


@lru_cache(maxsize=64)
def _read(text: str, variant: str) -> Pattern:
    return Pattern(_core.shapes_for(text, variant))
