"""Forecasts in words, for someone who does not program."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from .._base import html
from .._base.text import (
    aligned,
    counted,
    estimate,
    estimated_chance,
    headed,
    money,
    printable,
    risk,
)
from .._cards.pattern import title_of
from .jackpot import heading_of, rows_of

if TYPE_CHECKING:
    from .forecast import Forecast

_STAGES = (
    "Game",
    "Pattern",
    "Prize",
    "Mean calls",
    "Mean winners",
    "Chance of a tie",
    "Mean payout",
)


def heading(forecast: Forecast) -> str:
    programme = forecast.programme
    cards = programme._variant.cards(forecast.cards, "fixed" if forecast._is_fixed else "new")
    nights = f"from {counted(forecast.nights, 'night')}: {cards}, seed {forecast.seed}"
    return (
        f"{printable(programme.name)}, estimated {nights}"
        if programme.name
        else f"Estimated {nights}"
    )


def _stages(forecast: Forecast) -> list[list[str]]:
    table = forecast.table("stages")
    return [
        [
            printable(played.game) if played.is_first else "",
            f"{title_of(played.pattern)} + jackpot" if played.odds else title_of(played.pattern),
            money(played.stage.prize),
            f"{table['mean_calls'][at]:.1f}",
            f"{table['mean_winners'][at]:,.2f}",
            f"{table['tie_probability'][at]:.1%}",
            money(table["mean_payout"][at]),
        ]
        for at, played in enumerate(forecast._played)
    ]


def _mean_money(forecast: Forecast, name: str) -> str:
    value, (low, high) = getattr(forecast, name), forecast.interval(name)
    near, far = sorted((value - low, high - value))
    if far > 2 * near:  # A tie or a jackpot that has not been seen makes it lopsided.
        return f"{money(value)} ({money(low)} to {money(high)})"
    return f"{money(value)} +/- {money(far)}"


def _loss_label(forecast: Forecast) -> str:
    """A jackpot that has grown makes a loss likelier."""
    return "Chance of a loss on the first night" if forecast._grows else "Chance of a loss"


def _loss(forecast: Forecast) -> str:
    share, (low, high) = forecast.loss_probability, forecast.interval("loss_probability")
    if low > 0 and high <= 0.1:
        return f"{risk(share)} ({risk(low)} to {risk(high)})"
    return "every night played" if share == 1 else estimated_chance(share, low, high)


def _minutes(forecast: Forecast, calls: float) -> str:
    pace = forecast.programme.seconds_per_call
    return f" ({calls * pace / 60:,.0f} minutes)" if pace else ""


def _night(forecast: Forecast) -> list[tuple[str, str]]:
    calls, long = forecast.mean_calls, forecast.calls_quantile(0.99)
    rows = [
        ("Mean payout", _mean_money(forecast, "mean_payout")),
        ("Payout on 99 nights in 100", f"at most {money(forecast.payout_quantile(0.99))}"),
        ("Largest payout seen", money(forecast.payout_quantile(1))),
    ]
    if forecast.takings or forecast.programme.costs:
        rows[:0] = [
            ("Takings", money(forecast.takings)),
            ("Costs", money(forecast.programme.costs)),
        ]
        rows += [("Mean profit", _mean_money(forecast, "mean_profit"))]
        rows += [(_loss_label(forecast), _loss(forecast))]
    length = estimate(calls, *forecast.interval("mean_calls"))
    rows += [("Mean length", f"{length} calls{_minutes(forecast, calls)}")]
    return [
        *rows,
        ("Length on 99 nights in 100", f"at most {long:,} calls{_minutes(forecast, long)}"),
    ]


def _over_time(forecast: Forecast) -> list[str]:
    if not (forecast._grows and forecast.takings):
        return []
    profit, (low, high) = forecast.long_run_profit, forecast.interval("long_run_profit")
    figures = f"about {money(profit)} a night ({money(low)} to {money(high)})"
    return [f"Over many weeks, as jackpots grow, the mean profit is {figures}."]


def _lives(forecast: Forecast) -> list[tuple[str, str, list[tuple[str, str]]]]:
    return [
        (
            f"{printable(played.game)}, {title_of(played.pattern)}",
            heading_of(played.odds),
            rows_of(played.odds),
        )
        for played in forecast._played
        if played.odds
    ]


_MARGINS = "The night, with any jackpot as on its first night (margins are 95%)"


def text(forecast: Forecast) -> str:
    parts = [heading(forecast), headed(_STAGES, _stages(forecast), labels=2)]
    parts.append(f"{_MARGINS}\n{_indented(_night(forecast))}")
    parts += [f"{place}\n  {terms}\n{_indented(rows)}" for place, terms, rows in _lives(forecast)]
    return "\n\n".join(parts + _over_time(forecast))


def _indented(rows: Sequence[Sequence[str]]) -> str:
    return "  " + aligned(rows).replace("\n", "\n  ")


def page(forecast: Forecast) -> str:
    night = html.titled(_MARGINS, html.table(_night(forecast)))
    lives = (
        html.titled(f"{at}: {terms}", html.table(rows)) for at, terms, rows in _lives(forecast)
    )
    stages = html.table([_STAGES, *_stages(forecast)])
    return html.titled(
        heading(forecast), stages, night, *lives, *map(html.titled, _over_time(forecast))
    )


def by_size(forecasts: Sequence[Forecast]) -> str:
    """One row for each size of hall, and where the night breaks even."""
    header = [
        "Cards",
        "Takings",
        "Mean payout",
        "Mean profit",
        _loss_label(forecasts[0]),
        "Mean calls",
    ]
    rows = [
        [
            *(f"{each.cards:,}", money(each.takings), _mean_money(each, "mean_payout")),
            *(money(each.mean_profit), _loss(each)),
            f"{each.mean_calls:,.0f}{_minutes(each, each.mean_calls)}",
        ]
        for each in forecasts
    ]
    first = {each.cards: each.mean_profit for each in forecasts}
    outlooks = {"On average the night": first}
    if forecasts[0]._grows:
        lasting = {each.cards: each.long_run_profit for each in forecasts}
        header.append("Profit over many weeks")
        rows = [
            [*row, _mean_money(f, "long_run_profit")]
            for row, f in zip(rows, forecasts, strict=True)
        ]
        outlooks = {
            "With new jackpots, the night": first,
            "Over many weeks, as they grow, it": lasting,
        }
    notes = [
        f"{start} {end}." for start, profits in outlooks.items() for end in _break_even(profits)
    ]
    table = headed(header, rows)
    return "\n".join([table, "", *notes]) if notes and forecasts[0].takings else table


def _break_even(profits: dict[int, float]) -> list[str]:
    if max(profits.values()) < 0:
        return ["loses money at all these sizes"]
    if min(profits.values()) >= 0:
        return ["pays its way at all these sizes"]
    turns = [(a, b) for a, b in pairwise(sorted(profits)) if profits[a] < 0 <= profits[b]]
    return [f"breaks even between {a:,} and {b:,} cards" for a, b in turns]
