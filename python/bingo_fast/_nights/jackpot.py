"""A jackpot, and its life."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from .. import _core
from .._base import checks
from .._base.checks import Integer, Money
from .._base.text import aligned, counted, money, risk
from .._errors import BingoError
from .._pickles import ByAttributes
from .._results.intervals import deviate, of_share
from .._results.result import Result


class Terms(NamedTuple):
    """A jackpot for the core, in hundredths."""

    amount: int
    within: int
    grows_by: int
    extra_calls: int
    cap: int | None


@dataclass(frozen=True, init=False)
class Jackpot(ByAttributes):
    """An amount that is paid in place of a stage's prize, if the stage ends within so many calls.

    On each night that it is not won it `grows_by` an amount, up to `cap`, and is given
    `extra_calls`.
    """

    amount: float
    within: int
    grows_by: float
    extra_calls: int
    cap: float | None

    def __init__(
        self,
        amount: Money,
        within: Integer,
        *,
        grows_by: Money = 0,
        extra_calls: Integer = 0,
        cap: Money | None = None,
    ) -> None:
        vars(self).update(
            amount=checks.money(amount, "amount"),
            within=checks.bounded(within, "within", 1),
            grows_by=checks.money(grows_by, "grows_by"),
            extra_calls=checks.bounded(extra_calls, "extra_calls", 0),
            cap=None if cap is None else checks.money(cap, "cap"),
        )
        if self.cap is not None and self.cap < self.amount:
            raise BingoError(f"cap must be at least the amount, {self.amount:,.2f}, not {cap}")

    @property
    def _terms(self) -> Terms:
        amount, grows_by = checks.hundredths(self.amount), checks.hundredths(self.grows_by)
        cap = None if self.cap is None else checks.hundredths(self.cap)
        return Terms(amount, self.within, grows_by, self.extra_calls, cap)

    def odds(self, result: Result) -> JackpotOdds:
        """Its life, in games whose length follows an `Odds` or a `Simulation`."""
        if not isinstance(result, Result):
            raise checks.wrong_type("result", "an Odds or a Simulation", result)
        return JackpotOdds(
            self, result.cdf.tolist(), getattr(result, "games", None), result.variant
        )


@dataclass(frozen=True, repr=False)
class JackpotOdds(ByAttributes):
    """How long a jackpot lasts, and what it pays. `Jackpot.odds` makes them.

    The figures are exact for the games' `cdf`, which `is_exact` or else is an estimate.
    """

    jackpot: Jackpot
    _cdf: list[float] = field(hash=False)
    _games: int | None
    variant: str

    def __post_init__(self) -> None:
        self._life()

    @property
    def is_exact(self) -> bool:
        """False if the `cdf` comes from simulated games."""
        return self._games is None

    def _life(self) -> _core.Life:
        return _core.Life(self.jackpot._terms, self._cdf)

    @property
    def mean_nights(self) -> float:
        """The mean night of its life on which it falls; infinite if it never does."""
        return self._life().mean_nights()

    @property
    def mean_paid(self) -> float:
        """Its mean amount when it falls. If it never does, this is what it grows toward."""
        return self._life().mean_paid() / 100

    def _cost(self) -> float:
        """Its mean cost for each night. One that was too rare to be seen still pays its growth."""
        if not math.isinf(self.mean_nights):
            return self.mean_paid / self.mean_nights
        return 0 if self.is_exact or self.jackpot.cap is not None else self.jackpot.grows_by

    def chance_by(self, night: Integer) -> float:
        """The chance that it has fallen by this night of its life, counted from 1."""
        return self._life().chance_by(checks.bounded(night, "night", 0))

    def reserve(self, level: float = 0.99) -> float:
        """Its amount on the first night by which it has fallen with this chance."""
        if not 0 < (level := checks.real(level, "level")) <= 1:
            raise BingoError(f"level must be above 0 and at most 1, not {level}")
        return self._life().reserve(level) / 100

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names, with None for an infinite figure."""
        means = {"mean_nights": self.mean_nights, "mean_paid": self.mean_paid}
        figures = means | {"first_night_probability": self.chance_by(1), "reserve": self.reserve()}
        finite = {name: None if math.isinf(value) else value for name, value in figures.items()}
        about = {"is_exact": self.is_exact, "variant": self.variant}
        return {"jackpot": asdict(self.jackpot), **about, **finite}

    def _heading(self) -> str:
        jackpot = self.jackpot
        terms = [f"Jackpot of {money(jackpot.amount)} within {jackpot.within} calls"]
        cap = "" if jackpot.cap is None else f" (up to {money(jackpot.cap)})"
        more = [f"{money(jackpot.grows_by)}{cap}"] * (jackpot.grows_by > 0)
        more += [counted(jackpot.extra_calls, "call")] * (jackpot.extra_calls > 0)
        terms += [f"each night adds {' and '.join(more)}"] * bool(more)
        return f"{'; '.join(terms)}. {'Exact' if self.is_exact else 'Estimated'} odds"

    def _rows(self) -> list[tuple[str, str]]:
        first, unseen = self.chance_by(1), "never" if self.is_exact else "not seen in these games"
        if math.isinf(self.mean_nights):
            return [("Falls", unseen)]
        # An estimate deserves fewer digits.
        digits, ends = (9, []) if self._games is None else (2, self._margins(self._games))
        forms: dict[str, Callable[[float], str]] = {
            "Falls on its first night": lambda chance: risk(chance, digits),
            "Mean life, in nights": lambda life: f"{life:,.{int(life < 100)}f}",
            "Mean amount when it falls": money,
            "Mean cost for each night": money,
            "Reserve for 99 lives in 100": money,
        }
        figures = [
            (odds.chance_by(1), odds.mean_nights, odds.mean_paid, odds._cost(), odds.reserve())
            for odds in (self, *ends)
        ]
        rows = []
        for (name, form), value, *others in zip(forms.items(), *figures, strict=True):
            margin = f" ({' to '.join(map(form, sorted(others)))})" * (len({*others}) > 1)
            rows.append((name, form(value) + margin))
        return rows if first else [(rows[0][0], unseen), *rows[1:]]

    def _margins(self, games: int) -> list[JackpotOdds]:
        """Its life if every chance were at the low end of its 95% interval, and at the high end."""
        return [replace(self, _cdf=cdf.tolist()) for cdf in of_share(self._cdf, games, deviate())]

    def __str__(self) -> str:
        return f"{self._heading()}\n\n{aligned(self._rows())}"

    def __repr__(self) -> str:
        return f"<JackpotOdds. {self._heading()}. Mean nights {self.mean_nights:,.1f}>"

    def _repr_html_(self) -> str:
        from .._base import html

        return html.titled(self._heading(), html.table(self._rows()))
