"""Forecasts in words, for someone who does not program."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from .._base import html
from .._base.tables import aligned, headed
from .._base.text import counted, estimate, estimated_chance, money, printable, risk
from .._base.variant import variant_of
from .._cards.pattern import title_of
from .._results.intervals import deviate, of_share
from .forecast import Forecast, has_fixed_cards, stages_of
from .jackpot import heading_of, rows_of
from .stage import grows

_MARGINS = "The night, with any jackpot as on its first night (margins are 95%)"
_MEANS = ("Mean calls", "Mean winners", "Chance of a tie", "Mean payout")
_STAGES = ("Game", "Pattern", "Prize", *_MEANS)


def heading(forecast: Forecast) -> str:
    name, kind = forecast.programme.name, "fixed" if has_fixed_cards(forecast) else "new"
    cards = variant_of(forecast.variant).cards(forecast.cards, kind)
    start = f"{printable(name)}, estimated" if name else "Estimated"
    return f"{start} from {counted(forecast.nights, 'night')}: {cards}, seed {forecast.seed}"


def _stages(forecast: Forecast) -> list[list[str]]:
    table = forecast.table("stages")
    return [
        [
            printable(played.game) if played.is_first else "",
            f"{title_of(played.stage.pattern)} + jackpot"
            if played.odds
            else title_of(played.stage.pattern),
            money(played.stage.prize),
            f"{table['mean_calls'][at]:.1f}",
            f"{table['mean_winners'][at]:,.2f}",
            _ties(played.ties, forecast.nights),
            money(table["mean_payout"][at]),
        ]
        for at, played in enumerate(stages_of(forecast))
    ]


def _ties(ties: int, nights: int) -> str:
    share = ties / nights
    low, high = of_share(share, nights, deviate())
    margin = math.ceil(1000 * max(share - low, high - share)) / 10
    return f"{share:.1%} +/- {margin:.1f}%"


def _mean_money(forecast: Forecast, name: str) -> str:
    value, (low, high) = getattr(forecast, name), forecast.interval(name)
    near, far = sorted((value - low, high - value))
    if far > 2 * near:  # A tie or a jackpot that has not been seen makes it lopsided.
        return f"{money(value)} ({money(low)} to {money(high)})"
    return f"{money(value)} +/- {money(far)}"


def _loss_label(forecast: Forecast) -> str:
    """A jackpot that has grown makes a loss likelier."""
    night = " on the first night" if grows(forecast.programme) else ""
    return f"Chance of a loss{night}"


def _loss(forecast: Forecast) -> str:
    share, (low, high) = forecast.loss_probability, forecast.interval("loss_probability")
    if low > 0 and high <= 0.1:
        return f"{risk(share)} ({risk(low)} to {risk(high)})"
    return "every night played" if share == 1 else estimated_chance(share, low, high)


def _minutes(forecast: Forecast, calls: float) -> str:
    pace = forecast.programme.seconds_per_call
    return f" ({calls * pace / 60:,.0f} minutes)" if pace else ""


def _night(forecast: Forecast) -> list[tuple[str, str]]:
    rows = [
        ("Mean payout", _mean_money(forecast, "mean_payout")),
        ("Payout on 99 nights in 100", f"at most {money(forecast.payout_quantile(0.99))}"),
        ("Largest payout seen", money(forecast.payout_quantile(1))),
    ]
    takings, costs = forecast.takings, forecast.programme.costs
    if takings or costs:
        rows = [("Takings", money(takings)), ("Costs", money(costs)), *rows]
        rows.append(("Mean profit", _mean_money(forecast, "mean_profit")))
        rows.append((_loss_label(forecast), _loss(forecast)))
    calls, long = forecast.mean_calls, forecast.calls_quantile(0.99)
    length = estimate(calls, *forecast.interval("mean_calls"))
    rows.append(("Mean length", f"{length} calls{_minutes(forecast, calls)}"))
    rows.append(("Length on 99 nights in 100", f"at most {long:,} calls{_minutes(forecast, long)}"))
    return rows


def _over_time(forecast: Forecast) -> list[str]:
    if not (grows(forecast.programme) and forecast.takings):
        return []
    profit, (low, high) = forecast.long_run_profit, forecast.interval("long_run_profit")
    figures = f"about {money(profit)} a night ({money(low)} to {money(high)})"
    return [f"Over many weeks, as jackpots grow, the mean profit is {figures}."]


def _lives(forecast: Forecast) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
    for played in stages_of(forecast):
        if played.odds:
            place = f"{printable(played.game)}, {title_of(played.stage.pattern)}"
            yield place, heading_of(played.odds), rows_of(played.odds)


def text(forecast: Forecast) -> str:
    parts = [heading(forecast), headed(_STAGES, _stages(forecast), labels=2)]
    parts.append(f"{_MARGINS}\n{_indented(_night(forecast))}")
    parts += [f"{place}\n  {terms}\n{_indented(rows)}" for place, terms, rows in _lives(forecast)]
    return "\n\n".join(parts + _over_time(forecast))


def _indented(rows: Sequence[Sequence[str]]) -> str:
    return "  " + aligned(rows).replace("\n", "\n  ")


def page(forecast: Forecast) -> str:
    parts = [html.table([_STAGES, *_stages(forecast)])]
    parts.append(html.titled(_MARGINS, html.table(_night(forecast))))
    for place, terms, rows in _lives(forecast):
        parts.append(html.titled(f"{place}: {terms}", html.table(rows)))
    return html.titled(heading(forecast), *parts, *map(html.titled, _over_time(forecast)))


def by_size(forecasts: Sequence[Forecast]) -> str:
    """One row for each size of hall, and where the night breaks even."""
    rows = [_summary(forecast) for forecast in forecasts]
    table = headed(list(rows[0]), [list(row.values()) for row in rows])
    outlooks = {"On average the night": "mean_profit"}
    if grows(forecasts[0].programme):
        outlooks = {
            "With new jackpots, the night": "mean_profit",
            "Over many weeks, as they grow, it": "long_run_profit",
        }
    notes = [
        f"{start} {end}."
        for start, figure in outlooks.items()
        for end in _break_even({each.cards: getattr(each, figure) for each in forecasts})
    ]
    return "\n".join([table, "", *notes]) if notes and forecasts[0].takings else table


def _summary(forecast: Forecast) -> dict[str, str]:
    row = {
        "Cards": f"{forecast.cards:,}",
        "Takings": money(forecast.takings),
        "Mean payout": _mean_money(forecast, "mean_payout"),
        "Mean profit": money(forecast.mean_profit),
        _loss_label(forecast): _loss(forecast),
        "Mean calls": f"{forecast.mean_calls:,.0f}{_minutes(forecast, forecast.mean_calls)}",
    }
    if grows(forecast.programme):
        row["Profit over many weeks"] = _mean_money(forecast, "long_run_profit")
    return row


def _break_even(profits: dict[int, float]) -> list[str]:
    if max(profits.values()) < 0:
        return ["loses money at all these sizes"]
    if min(profits.values()) >= 0:
        return ["pays its way at all these sizes"]
    turns = [(a, b) for a, b in pairwise(sorted(profits)) if profits[a] < 0 <= profits[b]]
    return [f"breaks even between {a:,} and {b:,} cards" for a, b in turns]
