"""The title of a budget's report, its first sentence, and its foot."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from .._base.text import capitalised, counted, printable
from .._base.variant import variant_of
from .._report.figures import about_chance, money
from .._report.parts import Passage
from .forecast import Forecast, costs_of, grows, has_fixed_cards, has_long_run
from .sales import players_text
from .season import Season, players_in

Result: TypeAlias = Forecast | Season

NINE_IN_TEN = (0.05, 0.95)
_WHOLE_FROM = 20
"""Amounts as large as this are told without their hundredths."""
_MARGINS = (
    "Each +/- or range in brackets is a 95% margin: the doubt that is left by playing only so "
    "many. A figure with none is exact, or its margin is too small to show. No margin allows for a "
    "wrong guess at the crowd."
)


def heading(result: Result, *, with_size: bool = True) -> str:
    name, size = printable(result.programme.name or ""), size_of(result, with_size=with_size)
    return f"{name}: {size}" if name else capitalised(size)


def size_of(result: Result, *, with_size: bool = True) -> str:
    """Its nights and, `with_size`, its cards or players."""
    if isinstance(result, Forecast):
        kind = "fixed" if has_fixed_cards(result) else "new"
        length, size = "one night", variant_of(result.variant).cards(result.cards, kind)
    else:
        length = f"a season of {result.nights:,} nights" if result.nights > 1 else "one night"
        size = players_text(players_in(result))
    return f"{length} with {size}" if with_size else length


def opening(result: Result, on: str = "On") -> str:
    """What it makes, the range in which nine in ten fall, and the chance of a loss.

    `on` is its first word, which has no capital after a name.
    """
    unit = "season" if isinstance(result, Season) and result.nights > 1 else "night"
    low, high = usual_profits(result)
    places = 0 if max(abs(low), abs(high)) >= _WHOLE_FROM else 2
    amount = partial(money, places=places, currency=result.programme.currency)

    def makes(profit: float) -> str:
        return f"{'loses' if profit < 0 else 'makes'} about {amount(abs(profit))}"

    if isinstance(result, Forecast) and not (result.takings or costs_of(result)):
        mean, usual = amount(result.mean_payout), _between(amount(-high), amount(-low))
        return f"{on} average the night pays about {mean}, and 9 nights in 10 pay {usual}."
    if low < 0 < high:
        usual = f"end between a loss of {amount(-low)} and a profit of {amount(high)}"
    elif low < 0:
        usual = f"lose {_between(amount(-high), amount(-low))}"
    else:
        usual = f"make {_between(amount(low), amount(high))}"
    loss = about_chance(result.loss_probability, result.interval("loss_probability"))
    is_first = isinstance(result, Forecast) and grows(result)
    sentence = (
        f"{on} average the {'first night' if is_first else unit} {makes(result.mean_profit)}; "
        f"9 {unit}s in 10 {usual}, and the chance of a loss is {loss}."
    )
    if isinstance(result, Forecast) and is_first and has_long_run(result):
        later = f"as the jackpots grow, a night {makes(result.long_run_profit)}"
        return f"{sentence} Over many weeks, {later}."
    return sentence


def _between(low: str, high: str) -> str:
    return low if low == high else f"between {low} and {high}"


def usual_profits(result: Result) -> tuple[float, float]:
    """Nine in ten lie between these."""
    if isinstance(result, Season):
        low, high = map(result.profit_quantile, NINE_IN_TEN)
        return low, high
    least, most = map(result.payout_quantile, NINE_IN_TEN)
    budget = result.takings - costs_of(result)
    return round(budget - most, 2), round(budget - least, 2)


def foot(results: Sequence[Result]) -> Passage:
    """How they were found."""
    played = " and ".join(dict.fromkeys(map(played_for, results)))
    return Passage([f"Estimated by computer from {played}. {_MARGINS}"], is_small=True)


def played_for(result: Result) -> str:
    if isinstance(result, Forecast):
        return f"{counted(result.nights, 'night')}, seed {result.seed}"
    return (
        f"{counted(result.seasons, 'season' if result.nights > 1 else 'night')}, seed {result.seed}"
    )
