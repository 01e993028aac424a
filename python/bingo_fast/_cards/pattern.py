"""What wins."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from .. import _core
from .._base import checks
from .._base.checks import Integer
from .._base.text import counted, side_by_side
from .._base.variant import USUAL, VARIANTS, Variant, VariantName, variant_of
from .._errors import BingoError
from .._pickles import kind_of, rebuilt

NAMES = {name: _core.Shapes.names(name) for name in VARIANTS}
_EVERYDAY = dict(_core.Shapes.everyday_names())
_DRAWN = 24


class Pattern:
    """The shapes of which any one wins. Start from `Pattern.named` or `Pattern.from_grid`."""

    __slots__ = ("_core", "_shapes", "_typed")

    def __init__(self, core: _core.Shapes) -> None:
        if not isinstance(core, _core.Shapes):
            raise TypeError("make a pattern with Pattern.named(name) or Pattern.from_grid(text)")
        self._core = core
        self._shapes = tuple(core.masks())
        self._typed: str | None = None

    @classmethod
    def _of(cls, core: _core.Shapes, typed: str | None = None) -> Pattern:
        pattern = cls(core)
        pattern._typed = typed
        return pattern

    @staticmethod
    def named(name: str, *, variant: VariantName = "75") -> Pattern:
        """The pattern of this name, in any case and with spaces, `_` or `-` between its words.

        "2 of row" is any two of the shapes of "row".
        """
        kind = variant_of(variant)
        key = re.sub(r"[\s_-]+", "-", checks.text(name, "name").strip().lower())
        several = re.fullmatch(r"([0-9]{1,18})-of-(.+)", key)
        key = several[2] if several else key
        if _EVERYDAY.get(key, key) not in NAMES[kind.name]:
            raise _unknown(name, key, kind)
        pattern = _named(key, kind.name)
        return as_typed(pattern.at_least(int(several[1])) if several else pattern, name)

    @staticmethod
    def from_grid(text: str, *, variant: VariantName = "75") -> Pattern:
        """One shape: rows of `X` and `.`, with `/` or line ends between them.

        A ticket's grid is three rows of five: its rows without their blanks.
        """
        return Pattern(_core.Shapes.from_grid(_text_of_grid(text), variant_of(variant).name))

    @property
    def variant(self) -> str:
        """The name of the variant that it is for."""
        return self._core.variant

    @property
    def _variant(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def shapes(self) -> tuple[int, ...]:
        """The masks (bit = row * columns + column): sorted, with no free cell, none in another."""
        return self._shapes

    def __or__(self, other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented
        return Pattern(self._core.union(other._core))

    def rotations(self) -> Pattern:
        """Every quarter turn of every shape."""
        return Pattern(self._core.rotations())

    def anywhere(self) -> Pattern:
        """Every shift that fits on the card. A centre that was drawn moves like any other cell."""
        return Pattern(self._core.anywhere())

    def at_least(self, n: Integer) -> Pattern:
        """Any `n` of the shapes; they may overlap."""
        return Pattern(self._core.at_least(checks.bounded(n, "n", 1)))

    def _name(self) -> str | None:
        names = ("blackout", *NAMES[self.variant])  # On a small card it has other names too.
        return next((name for name in names if _named(name, self.variant) == self), None)

    def _spelling(self) -> str:
        """Text that `pattern=` takes for this pattern."""
        return self._name() or "|".join(self._core.grids())

    def _title(self) -> str:
        if name := self._typed or self._name():
            return name
        return self._spelling() if len(self._shapes) == 1 else f"of {len(self._shapes):,} shapes"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return (self._shapes, self.variant) == (other._shapes, other.variant)

    def __hash__(self) -> int:
        return hash(self._shapes)

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (kind_of(self), self._core, self._typed)

    def __repr__(self) -> str:
        variant = self._variant.argument
        if name := self._name():
            return f"Pattern.named({name!r}{variant})"
        if len(self._shapes) > 4:
            return f"<Pattern of {len(self._shapes):,} shapes{variant}>"
        return " | ".join(f"Pattern.from_grid({grid!r}{variant})" for grid in self._core.grids())

    def _heading(self) -> str:
        cut = f", the first {_DRAWN} drawn" if len(self._shapes) > _DRAWN else ""
        return (
            f"{self._typed or self._name() or 'custom'}: {counted(len(self._shapes), 'shape')}{cut}"
        )

    def __str__(self) -> str:
        grids = (grid.split("/") for grid in self._core.grids()[:_DRAWN])
        return f"{self._heading()}\n{side_by_side(grids, 10)}"

    def _repr_html_(self) -> str:
        from .._base import html

        return html.titled(self._heading(), *map(html.shape, self._core.grids()[:_DRAWN]))


@cache
def _named(name: str, variant: str) -> Pattern:
    return Pattern._of(_core.Shapes.named(name, variant), name)


def as_typed(pattern: Pattern, text: str) -> Pattern:
    """The same pattern, which reports then show under the user's own name for it."""
    typed = " ".join(text.split())
    return pattern if typed == pattern._typed else Pattern._of(pattern._core, typed)


def _unknown(name: str, key: str, kind: Variant) -> BingoError:
    names = NAMES[kind.name]
    if others := [VARIANTS[other].title for other in NAMES if key in NAMES[other]]:
        cause = f"{key!r} is a pattern of {', '.join(others)}, but not of {kind.title}"
        return BingoError(f"{cause}; try {', '.join(names)}")
    everyday = [said for said, known in _EVERYDAY.items() if known in names]
    near = [known for known in (*names, *everyday) if _is_slip(key[:100], known)]
    advice = f"did you mean {' or '.join(near)}?" if near else f"try {', '.join(names)}, or a grid"
    return BingoError(f"no pattern is named {name[:100]!r}; {advice}")


def _is_slip(typed: str, known: str) -> bool:
    """Whether it is that name mistyped. Another word makes another game: arrow, top-row."""
    from difflib import SequenceMatcher

    def is_near(word: str, right: str) -> bool:
        is_alike = sorted(word) == sorted(right) or SequenceMatcher(a=word, b=right).ratio() >= 0.75
        return is_alike and word[:1] == right[0] and abs(len(word) - len(right)) <= 1

    words, right = typed.split("-"), known.split("-")
    if len(words) != len(right):
        return "".join(words) == "".join(right)
    return all(map(is_near, words, right))


def _text_of_grid(text: object) -> str:
    """Rust takes only whole characters, so a lone surrogate becomes a `?` that it can refuse."""
    return checks.text(text, "a grid").encode(errors="replace").decode()


def as_pattern(pattern: Pattern | str, kind: Variant | None) -> Pattern:
    """A pattern from itself, or from names and grids with `|` between them.

    It is for cards of this kind; without one, a pattern tells its own and text is 75-ball.
    """
    if isinstance(pattern, Pattern):
        (kind or pattern._variant).check_same("the cards", pattern._variant, "the pattern")
        return pattern
    if not isinstance(pattern, str):
        raise checks.wrong_type("pattern", "a Pattern, a name or a grid", pattern)
    if pattern in NAMES[(kind or USUAL).name]:
        return _named(pattern, (kind or USUAL).name)
    parts = []
    for part in pattern.split("|"):
        read = Pattern.from_grid if re.search(r"[/.\n]|^X{5}", part.strip()) else Pattern.named
        parts.append(read(part, variant=(kind or USUAL).name))
    are_names = all(part._typed for part in parts)
    while len(parts) > 1:  # In pairs, since each union goes through all of its shapes.
        parts = [a | b for a, b in zip(parts[::2], [*parts[1::2], parts[-1]], strict=False)]
    return as_typed(parts[0], pattern) if are_names else parts[0]
