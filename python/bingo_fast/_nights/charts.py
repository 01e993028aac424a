"""The chart of forecasts or of seasons."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from .._base.text import listed
from .._base.variant import variant_of
from .._report.figures import money
from .._report.parts import Axis, Chart, Series
from .forecast import Forecast, costs_of
from .sales import players_text
from .season import Season, packs_of, players_in

_POINTS = 500


def chart_of(results: Sequence[Forecast] | Sequence[Season], names: Sequence[str] = ()) -> Chart:
    """The `names` tell apart results of different programmes."""
    labels = names or [*map(_label_of, results)]
    if isinstance(results[0], Forecast):
        return _payouts(cast("Sequence[Forecast]", results), labels)
    seasons = cast("Sequence[Season]", results)
    if all(season.nights == 1 for season in seasons):
        return _profits(seasons, labels)
    series = []
    for season, label in zip(seasons, labels, strict=True):
        _, mean, low, high = ([0, *column.tolist()] for column in season.table("nights").values())
        series.append(Series(label, "line", range(len(mean)), mean, band=(low, high)))
    axes = Axis("Night (shaded: 9 seasons in 10)", "count"), _money_axis("Profit", seasons)
    return Chart("Profit so far", *axes, series)


def _money_axis(label: str, results: Sequence[Forecast] | Sequence[Season]) -> Axis:
    currencies = {result.programme.currency for result in results}
    return Axis(label, "money", currencies.pop() if len(currencies) == 1 else None)


def _label_of(result: Forecast | Season) -> str:
    if isinstance(result, Forecast):
        return variant_of(result.variant).cards(result.cards)
    packs, currency = packs_of(result.programme), result.programme.currency
    prices = listed([money(pack.price, currency=currency) for pack in packs], 4)
    return f"{players_text(players_in(result))}, price{'s' if len(packs) > 1 else ''} {prices}"


def _profits(seasons: Sequence[Season], labels: Sequence[str]) -> Chart:
    """At the dashed line, a curve's height is the chance of a loss."""
    shares = np.linspace(0, 1, _POINTS + 1).tolist()
    series = [
        Series(label, "line", [*map(season.profit_quantile, shares)], shares, mark=0)
        for season, label in zip(seasons, labels, strict=True)
    ]
    axes = _money_axis("Profit", seasons), Axis("Nights with this or less", "share")
    return Chart("What a night makes (dashed: no profit)", *axes, series)


def _payouts(forecasts: Sequence[Forecast], labels: Sequence[str]) -> Chart:
    """How often a night pays each amount or more. At the dashed line, how often it loses."""
    series = []
    for forecast, label in zip(forecasts, labels, strict=True):
        table = forecast.table("payouts")
        amounts = table["payout"].tolist()
        tail = (table["nights"][::-1].cumsum()[::-1] / forecast.nights).tolist()
        drop = [*amounts, amounts[-1]], [*tail, tail[-1] / 2]  # The last step ends downward.
        budget = forecast.takings - costs_of(forecast) if forecast.takings else None
        series.append(Series(label, "steps", *drop, mark=budget))
    is_marked = any(each.mark is not None for each in series)
    x = _money_axis("Payout (dashed: takings less costs)" if is_marked else "Payout", forecasts)
    return Chart("What a night pays out", x, Axis("Nights that pay this or more", "rarity"), series)
