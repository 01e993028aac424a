"""The result of playing many nights."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from .. import _core
from .._pickles import kind_of, rebuilt
from .night_figures import NightFigures

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Forecast(NightFigures):
    """Estimates for a whole night. `Programme.simulate` makes them."""

    _FIGURES: ClassVar[tuple[str, ...]] = (
        *("cards", "nights", "seed", "takings", "mean_payout", "std_payout", "mean_profit"),
        *("loss_probability", "mean_calls", "is_exact", "variant", "long_run_profit"),
    )

    @classmethod
    def _of(
        cls, about: Any, payouts: Any, calls: Any, stages: Any, kept: Any, endings: Any = ()
    ) -> Forecast:
        programme, cards, is_fixed, seed = about
        tally = _core.NightTally(payouts, calls, stages, endings)
        return cls(programme, cards, is_fixed, seed, tally, kept)

    def _about(self) -> tuple[Any, ...]:
        return self._programme, self._cards, self._is_fixed, self._seed

    def __reduce__(self) -> tuple[Any, ...]:
        *counts, endings = self._tally.state()
        return rebuilt, (kind_of(self), self._about(), *counts, self._kept, endings)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names, with the tables and each jackpot's life."""
        data: dict[str, Any] = {"name": self._programme.name, "costs": self._programme.costs}
        data |= {name: getattr(self, name) for name in self._FIGURES}
        tables = {n: {k: v.tolist() for k, v in self.table(n).items()} for n in self._TABLES}
        kept = {"night_payouts": self.night_payouts, "night_calls": self.night_calls}
        lives = [
            {"game": each.game, "pattern": each.spelling} | each.odds.to_dict()
            for each in self._played
            if each.odds
        ]
        nights = {name: None if array is None else array.tolist() for name, array in kept.items()}
        return data | tables | {"jackpots": lives} | nights

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the night's payout against its takings with matplotlib, and return the axes."""
        from .._base.plot import payouts

        table, label = self._payouts(), self._programme._variant.cards(self.cards)
        tail = table["nights"][::-1].cumsum()[::-1] / self.nights
        budget = self._budget / 100 if self.takings else None
        return payouts(ax, table["payout"].tolist(), tail.tolist(), budget, label)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Forecast):
            return NotImplemented
        mine, theirs = [*(self._kept or ())], [*(other._kept or ())]
        is_kept_alike = len(mine) == len(theirs) and all(map(np.array_equal, mine, theirs))
        return (self._about(), self._tally) == (other._about(), other._tally) and is_kept_alike

    def __hash__(self) -> int:
        return hash((self._about(), self.nights))

    def __str__(self) -> str:
        from . import report

        return report.text(self)

    def __repr__(self) -> str:
        from . import report

        return f"<Forecast. {report.heading(self)}. Mean payout {self.mean_payout:,.2f}>"

    def _repr_html_(self) -> str:
        from . import report

        return report.page(self)
