"""A pay table, and its file."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from .. import _core
from .._base import checks
from .._base.checks import FilePath, Integer, Money
from .._base.disk import name_of
from .._base.text import counted
from .._base.variant import Variant, VariantName, variant_of
from .._cards.pattern import Pattern, pattern_for, shapes_of
from .._errors import BingoError, Place, placed, warn
from .._pickles import ByAttributes
from .odds import PayOdds

Row: TypeAlias = tuple[Pattern, int, float]

_KEYS = ("pattern", "within", "pays")
_MOST_PAID = 10**12


@dataclass(frozen=True, init=False, repr=False)
class PayTable(ByAttributes):
    """What one card wins for a stake of 1. Only the highest row that is met pays.

    Args:
        rows: each is `(pattern, within, pays)`, and is met if the pattern is complete within so
            many calls. Of rows that pay the same, the first counts.
        variant: that of the card.
        name: heads the report.
    """

    rows: tuple[Row, ...]
    variant: str
    name: str | None

    def __init__(
        self,
        rows: Iterable[tuple[Pattern | str, Integer, Money]],
        *,
        variant: VariantName = "75",
        name: str | None = None,
    ) -> None:
        kind, most = variant_of(variant), _core.MAX_PAY_ROWS
        given = list(islice(checks.iterable(rows, "rows"), most + 1))
        if not 1 <= len(given) <= most:
            raise BingoError(f"a pay table must have from 1 row to the limit of {most} rows")
        vars(self).update(
            rows=tuple(
                _checked(row, Place(line=at, unit="row"), kind) for at, row in enumerate(given, 1)
            ),
            variant=kind.name,
            name=None if name is None else checks.text(name, "name"),
        )

    @classmethod
    def read(cls, path: FilePath) -> PayTable:
        """The table in a TOML file: its `rows`, and perhaps its `variant` and `name`."""
        from .._files.toml import check_keys, parsed, tables_in, toml_text

        name = name_of(path)
        text = toml_text(name, "a pay table")
        with placed(Place(name), types_too=True):
            data = parsed(text)
            check_keys(data, ("rows", "variant", "name"), ["rows"])
            example = 'rows = [{ pattern = "line", within = 20, pays = 5 }]'
            rows = tables_in(data.pop("rows"), "rows", example)
            for at, row in enumerate(rows, 1):
                with placed(Place(line=at, unit="row")):
                    check_keys(row, _KEYS, _KEYS)
            return cls([(row["pattern"], row["within"], row["pays"]) for row in rows], **data)

    def odds(self) -> PayOdds:
        """Its exact odds. A row that can never be the one that pays gets a warning."""
        rows = [(shapes_of(pattern), within, pays) for pattern, within, pays in self.rows]
        odds = PayOdds(self, *_core.pay_odds(rows))
        for at, (pattern, within, _) in enumerate(self.rows):
            if odds.probabilities[at] == 0:
                fewest = shapes_of(pattern).fewest_calls()
                cause = "whenever it is met, so is a row that pays more, or as much and comes first"
                if within < fewest:
                    cause = f"it takes at least {fewest} calls"
                warn(f"row {at + 1} ({pattern.title} within {within}) never pays: {cause}")
        return odds

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        size = counted(len(self.rows), "row")
        return f"<PayTable{name}: {size}, {variant_of(self.variant).title}>"


def _checked(row: object, place: Place, kind: Variant) -> Row:
    with placed(place):
        parts = list(islice(checks.iterable(row, "it"), len(_KEYS) + 1))
        if len(parts) != len(_KEYS):
            raise BingoError("it must be (pattern, within, pays)")
        pattern = checks.keyed("pattern", pattern_for, parts[0], kind, "the pay table")
        within = checks.keyed(
            "within", checks.count, parts[1], 1, kind.balls, f"{kind.balls} balls"
        )
        if (pays := checks.keyed("pays", checks.real, parts[2])) > _MOST_PAID:
            raise Place(key="pays").error(f"it is over the limit of 10^12: {pays:g}")
    return pattern, within, pays
