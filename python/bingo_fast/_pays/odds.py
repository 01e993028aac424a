"""The odds of a pay table, and their report."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from .._base import checks
from .._base.checks import NDArray
from .._base.text import printable
from .._base.variant import variant_of
from .._pickles import kind_of, rebuilt
from .._report import parts
from .._report.report import Report, Reported
from .._results.result import Table, as_lists, read_only

if TYPE_CHECKING:
    from .table import PayTable

_TOTALS = ("return_to_player", "hit_frequency", "std", "volatility_index")
_HEADINGS = ("Pattern", "Within", "Pays", "1 in", "Chance", "Return", "Share of the return")


class PayOdds(Reported):
    """What one card wins for a stake of 1. `PayTable.odds` makes them."""

    is_exact: ClassVar[bool] = True
    TABLES: ClassVar[tuple[str, ...]] = ("rows",)
    """The names that `table` takes."""

    def __init__(
        self, table: PayTable, chances: list[float], contributions: list[float], totals: list[float]
    ) -> None:
        self._table, self._chances, self._contributions = table, chances, contributions
        self._totals = dict(zip(_TOTALS, totals, strict=True))

    @property
    def pay_table(self) -> PayTable:
        """What they are the odds of."""
        return self._table

    @property
    def variant(self) -> str:
        """The name of the table's variant."""
        return self._table.variant

    @property
    def probabilities(self) -> NDArray[np.float64]:
        """For each row, in the given order, the chance that it is the one that pays."""
        return read_only(np.array(self._chances))

    @property
    def return_to_player(self) -> float:
        """The mean win."""
        return self._totals["return_to_player"]

    @property
    def hit_frequency(self) -> float:
        """The chance of a win of more than 0."""
        return self._totals["hit_frequency"]

    @property
    def std(self) -> float:
        """The standard deviation of the win."""
        return self._totals["std"]

    @property
    def volatility_index(self) -> float:
        """1.645 times `std`."""
        return self._totals["volatility_index"]

    def table(self, name: str) -> Table:
        """Equally long columns, as `pandas.DataFrame` takes them: "rows"."""
        checks.table_name(name, self.TABLES)
        patterns, within, pays = zip(*self._table.rows, strict=True)
        return {
            "pattern": np.array([pattern.spelling for pattern in patterns], object),
            "within": np.array(within),
            "pays": np.array(pays),
            "probability": np.array(self._chances),
            "contribution": np.array(self._contributions),
        }

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names, with the table."""
        about = {"name": self._table.name, "variant": self.variant, "is_exact": self.is_exact}
        rows = as_lists(self.table("rows"))
        return about | self._totals | {"probabilities": list(self._chances), "rows": rows}

    @classmethod
    def _of(cls, *state: Any) -> PayOdds:
        return cls(*state)

    def __reduce__(self) -> tuple[Any, ...]:
        figures = self._chances, self._contributions, [*self._totals.values()]
        return rebuilt, (kind_of(self), self._table, *figures)

    def __eq__(self, other: object) -> bool:
        return self._table == other._table if isinstance(other, PayOdds) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._table)

    def _heading(self) -> str:
        start = f"{printable(self._table.name)}, exact" if self._table.name else "Exact"
        kind = variant_of(self.variant)
        return f"{start} odds: one {kind.title} {kind.noun}, for a stake of 1"

    def _rows(self) -> list[list[str]]:
        figures = zip(self._table.rows, self._chances, self._contributions, strict=True)
        return [
            [
                pattern.title,
                str(within),
                f"{pays:,.15g}",
                _one_in(chance),
                f"{chance:#.7g}" if chance else "0",
                f"{part:.4%}",
                f"{part / (self.return_to_player or 1):.2%}",
            ]
            for (pattern, within, pays), chance, part in figures
        ]

    def _summary(self) -> list[tuple[str, str]]:
        hits = self.hit_frequency
        return [
            ("Return to player", f"{self.return_to_player:.4%}"),
            ("Hit frequency", f"{hits:.4%} (1 in {_one_in(hits)})" if hits else "never"),
            ("Standard deviation", f"{self.std:,.4f}"),
            ("Volatility index (90%)", f"{self.volatility_index:,.4f}"),
        ]

    def report(self) -> Report:
        """Each row's chance, and the totals."""
        rows = parts.Table(_HEADINGS, self._rows(), labels=1)
        return Report(self._heading(), [rows, parts.Facts(self._summary())])

    def __repr__(self) -> str:
        return f"<PayOdds. {self._heading()}. Return to player {self.return_to_player:.4%}>"


def _one_in(chance: float) -> str:
    if chance == 0:
        return "never"
    return f"{1 / chance:,.2f}" if chance > 1e-12 else f"{1 / chance:.6e}"
