"""A jackpot, and its life."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from .. import _core
from .._base import checks
from .._base.checks import Integer, Money, keyed, optional
from .._base.text import counted, listed
from .._cards.pattern import shapes_of
from .._errors import BingoError
from .._pickles import ByAttributes
from .._report.figures import Ranged, money, risk
from .._report.parts import Cell, Facts
from .._report.report import Report, Reported
from .._results.estimate import Estimate, cdf_interval
from .._results.intervals import deviate, of_share
from .._results.result import Result
from .prize import Sum, checked_sum, sum_text
from .sales import GivenPacks, pack_names


@dataclass(frozen=True, init=False)
class Jackpot(ByAttributes):
    """An amount that a stage pays if it ends within so many calls.

    Args:
        amount: when it is new.
        within: the calls then. A hot ball has none.
        grows_by: an amount, added after each night on which it is not won; or a share of the
            game's sales such as "5%", added on every night before the game.
        extra_calls: added after each night on which it is not won.
        cap: the most that it grows to.
        must_go: from this night of its life on, any call meets it.
        on_top: adds it to the stage's prize. Otherwise it is paid instead, if it is more.
        now: where it stands on the first night, as `{"amount": 410, "within": 53, "night": 7}`.
            Each key may be left out. When it falls, it starts anew.
        pack: for a hot ball, the pack or packs whose sales its share is of; by default the first.
    """

    amount: float
    within: int | None
    grows_by: Sum
    extra_calls: int
    cap: float | None
    must_go: int | None
    on_top: bool
    now: dict[str, float] | None = field(hash=False)
    pack: str | tuple[str, ...] | None

    def __init__(
        self,
        amount: Money,
        within: Integer | None = None,
        *,
        grows_by: Money | str = 0,
        extra_calls: Integer = 0,
        cap: Money | None = None,
        must_go: Integer | None = None,
        on_top: bool = False,
        now: Mapping[str, Money] | None = None,
        pack: GivenPacks | None = None,
    ) -> None:
        vars(self).update(
            amount=keyed("amount", checks.money, amount),
            within=optional("within", checks.count, within, 1),
            grows_by=keyed("grows_by", checked_sum, grows_by),
            extra_calls=keyed("extra_calls", checks.count, extra_calls, 0),
            cap=optional("cap", checks.money, cap),
            must_go=optional("must_go", checked_nights, must_go),
            on_top=keyed("on_top", checks.flag, on_top),
            now=optional("now", _checked_now, now),
            pack=optional("pack", pack_names, pack),
        )
        _core.check_jackpot(self)

    def odds(self, result: Result) -> JackpotOdds:
        """Its life, in games whose length follows an `Odds`, an `Estimate` or a `Simulation`."""
        if not isinstance(result, Result):
            raise checks.wrong_type("result", "an Odds, an Estimate or a Simulation", result)
        games, earliest = getattr(result, "games", None), shapes_of(result.pattern).fewest_calls()
        estimate = result if isinstance(result, Estimate) else None
        return JackpotOdds(self, result.cdf.tolist(), games, result.variant, earliest, estimate)


def checked_jackpot(given: object, name: str, wanted: str = "a Jackpot") -> Jackpot:
    if not isinstance(given, Jackpot):
        raise checks.wrong_type(name, wanted, given)
    return given


def checked_nights(value: object, name: str) -> int:
    return checks.count(value, name, 1, _core.MAX_NIGHTS, f"{_core.MAX_NIGHTS:,} nights")


def _checked_now(given: object, name: str) -> dict[str, float] | None:
    if not isinstance(given, Mapping):
        raise checks.wrong_type(name, "such as { amount = 410, within = 53, night = 7 }", given)
    readers: dict[str, Callable[[object, str], float]] = {
        "amount": checks.money,
        "within": lambda calls, name: checks.count(calls, name, 1),
        "night": checked_nights,
    }
    for key in given.keys() - readers.keys():
        raise BingoError(f"unknown key {key!r:.40}; the keys are {', '.join(readers)}")
    now = {key: keyed(key, read, given[key]) for key, read in readers.items() if key in given}
    return now or None


@dataclass(frozen=True, repr=False)
class JackpotOdds(ByAttributes, Reported):
    """How long a jackpot lasts, and what it pays. `Jackpot.odds` makes them."""

    jackpot: Jackpot
    """What they are the odds of."""
    _cdf: list[float] = field(hash=False)
    _games: int | None
    variant: str
    """The name of the variant that is played."""
    _earliest: int = field(compare=False)
    """No game ends before this call."""
    _estimate: Estimate | None = None
    """The source of the `cdf` and its margins, unless it is exact or comes from so many games."""

    def __post_init__(self) -> None:
        self._life()

    @property
    def is_exact(self) -> bool:
        """False if the games' `cdf` is an estimate."""
        return self._games is None and self._estimate is None

    def _life(self) -> _core.Life:
        return _core.Life(self.jackpot, self._cdf, self._earliest)

    @property
    def mean_nights(self) -> float:
        """The mean night of its life on which it falls; infinite if it never does."""
        return self._life().mean_nights()

    @property
    def mean_paid(self) -> float:
        """Its mean amount when it falls. If it never does, this is what it grows toward."""
        return self._life().mean_paid() / 100

    def chance_by(self, night: Integer) -> float:
        """The chance that it has fallen by this night of its life, counted from 1."""
        return self._life().chance_by(checks.count(night, "night", 0))

    def reserve(self, level: float = 0.99) -> float:
        """Its amount on the first night by which it has fallen with this chance."""
        return self._life().reserve(checks.reserve_level(level)) / 100

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data under the attribute names, with None for an infinite figure."""
        means = {"mean_nights": self.mean_nights, "mean_paid": self.mean_paid}
        figures = means | {"first_night_probability": self.chance_by(1), "reserve": self.reserve()}
        finite = {name: None if math.isinf(value) else value for name, value in figures.items()}
        about = {"is_exact": self.is_exact, "variant": self.variant}
        return {"jackpot": asdict(self.jackpot), **about, **finite}

    def report(self) -> Report:
        """Its terms and its life."""
        return Report(heading_of(self), [Facts(rows_of(self))])

    def __repr__(self) -> str:
        return f"<JackpotOdds. {heading_of(self)}. Mean nights {self.mean_nights:,.1f}>"


def lives_of(odds: JackpotOdds, z: float) -> list[_core.Life]:
    """Its life; then that with every chance at the low end of its interval, and at the high."""
    if odds._estimate is not None:
        low, high = cdf_interval(odds._estimate, z)
    elif odds._games is not None:
        low, high = of_share(odds._cdf, odds._games, z)
    else:
        return [odds._life()] * 3
    high[: odds._earliest] = 0
    # An earlier stage may rule out the calls that were not seen, and then it never falls.
    rarest = replace(odds, _cdf=list(low), _earliest=odds._cdf.count(0))
    return [odds._life(), rarest._life(), replace(odds, _cdf=list(high))._life()]


def terms_of(jackpot: Jackpot, currency: str | None) -> str:
    """In words, to follow "Jackpot of"."""
    amount = partial(money, currency=currency)
    terms = amount(jackpot.amount) + (" on top of the prize," if jackpot.on_top else "")
    terms += f" within {jackpot.within} calls" if jackpot.within else ""
    added = []
    if jackpot.grows_by:
        packs = [jackpot.pack] if isinstance(jackpot.pack, str) else jackpot.pack
        whose = f" of {listed(packs)}" if packs and isinstance(jackpot.grows_by, str) else ""
        cap = "" if jackpot.cap is None else f" (up to {amount(jackpot.cap)})"
        added.append(sum_text(jackpot.grows_by, currency) + whose + cap)
    if jackpot.extra_calls:
        added.append(counted(jackpot.extra_calls, "call"))
    terms += f"; each night adds {' and '.join(added)}" if added else ""
    terms += f"; it must go on night {jackpot.must_go:,}" if jackpot.must_go else ""
    if now := jackpot.now:
        terms += f"; it is now {amount(now.get('amount', jackpot.amount))}"
        terms += f" within {now['within']} calls" if "within" in now else ""
        terms += f", on night {now['night']:,}" if "night" in now else ""
    return terms


def heading_of(odds: JackpotOdds, currency: str | None = None) -> str:
    method = "Exact" if odds.is_exact else "Estimated"
    return f"Jackpot of {terms_of(odds.jackpot, currency)}. {method} odds"


def rows_of(odds: JackpotOdds, currency: str | None = None) -> list[tuple[str, Cell]]:
    lives, amount = lives_of(odds, deviate()), partial(money, currency=currency)
    unseen = "never" if odds.is_exact else "not seen in these games"
    if math.isinf(odds.mean_nights):
        return [("Falls", unseen if lives[0].can_fall() else "never")]

    def row(figure: Callable[[_core.Life], float], form: Callable[[float], str]) -> Ranged:
        value, *ends = map(figure, lives)
        return Ranged(value, None if odds.is_exact else (min(ends), max(ends)), form)

    digits = 9 if odds.is_exact else 3 if odds._estimate else 2  # As many as they deserve.
    first = row(lambda life: life.chance_by(1), lambda chance: risk(chance, digits))
    nights = row(_core.Life.mean_nights, lambda n: f"{n:,.1f}" if n < 100 else f"{n:,.0f}")
    return [
        ("Falls on its first night", first if odds.chance_by(1) else unseen),
        ("Mean life, in nights", nights),
        ("Mean amount when it falls", row(lambda life: life.mean_paid() / 100, amount)),
        ("Mean cost for each night", row(lambda life: life.mean_cost() / 100, amount)),
        ("Reserve for 99 lives in 100", row(lambda life: life.reserve(0.99) / 100, amount)),
    ]
