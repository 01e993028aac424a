"""Forecasts in words, for someone who does not program."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .._base.text import counted, estimate, estimated_chance, money, printable, risk
from .._base.variant import variant_of
from .._cards.pattern import title_of
from .._report import html
from .._report.text import headed
from .forecast import Forecast, has_fixed_cards, has_long_run, stages_of
from .jackpot import heading_of, rows_of
from .played import grows
from .report_parts import STAGE_HEADINGS, indented, mean_money, stage_row

_MARGINS = "The night, with any jackpot as on its first night (margins are 95%)"
_NO_LIFE = "Only `season` follows a jackpot that shares its stage, or that grows by a share."


def heading(forecast: Forecast) -> str:
    name, kind = forecast.programme.name, "fixed" if has_fixed_cards(forecast) else "new"
    cards = variant_of(forecast.variant).cards(forecast.cards, kind)
    start = f"{printable(name)}, estimated" if name else "Estimated"
    return f"{start} from {counted(forecast.nights, 'night')}: {cards}, seed {forecast.seed}"


def _stages(forecast: Forecast) -> list[list[str]]:
    return [stage_row(played, forecast.nights) for played in stages_of(forecast)]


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
        ("Mean payout", mean_money(forecast, "mean_payout")),
        ("Payout on 99 nights in 100", f"at most {money(forecast.payout_quantile(0.99))}"),
        ("Largest payout seen", money(forecast.payout_quantile(1))),
    ]
    takings, costs = forecast.takings, forecast.programme.costs
    if takings or costs:
        rows = [("Takings", money(takings)), ("Costs", money(costs)), *rows]
        rows.append(("Mean profit", mean_money(forecast, "mean_profit")))
        rows.append((_loss_label(forecast), _loss(forecast)))
    calls, long = forecast.mean_calls, forecast.calls_quantile(0.99)
    length = estimate(calls, *forecast.interval("mean_calls"))
    rows.append(("Mean length", f"{length} calls{_minutes(forecast, calls)}"))
    rows.append(("Length on 99 nights in 100", f"at most {long:,} calls{_minutes(forecast, long)}"))
    return rows


def _shows_long_run(forecast: Forecast) -> bool:
    return grows(forecast.programme) and has_long_run(forecast.programme)


def _over_time(forecast: Forecast) -> list[str]:
    is_unfollowed = any(each.stage.jackpot and not each.odds for each in stages_of(forecast))
    notes = [_NO_LIFE] if is_unfollowed else []
    if not (_shows_long_run(forecast) and forecast.takings):
        return notes
    profit, (low, high) = forecast.long_run_profit, forecast.interval("long_run_profit")
    figures = f"about {money(profit)} a night ({money(low)} to {money(high)})"
    return [f"Over many weeks, as jackpots grow, the mean profit is {figures}.", *notes]


def _lives(forecast: Forecast) -> Iterator[tuple[str, str, list[tuple[str, str]]]]:
    for played in stages_of(forecast):
        if played.odds:
            place = f"{printable(played.game)}, {title_of(played.stage.pattern)}"
            yield place, heading_of(played.odds), rows_of(played.odds)


def text(forecast: Forecast) -> str:
    parts = [heading(forecast), headed(STAGE_HEADINGS, _stages(forecast), labels=2)]
    parts.append(f"{_MARGINS}\n{indented(_night(forecast))}")
    parts += [f"{place}\n  {terms}\n{indented(rows)}" for place, terms, rows in _lives(forecast)]
    return "\n\n".join(parts + _over_time(forecast))


def page(forecast: Forecast) -> str:
    parts = [html.table([STAGE_HEADINGS, *_stages(forecast)])]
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
        outlooks = {"With new jackpots, the night": "mean_profit"}
    if _shows_long_run(forecasts[0]):
        outlooks["Over many weeks, as they grow, it"] = "long_run_profit"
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
        "Mean payout": mean_money(forecast, "mean_payout"),
        "Mean profit": money(forecast.mean_profit),
        _loss_label(forecast): _loss(forecast),
        "Mean calls": f"{forecast.mean_calls:,.0f}{_minutes(forecast, forecast.mean_calls)}",
    }
    if _shows_long_run(forecast):
        row["Profit over many weeks"] = mean_money(forecast, "long_run_profit")
    return row


def _break_even(profits: dict[int, float]) -> list[str]:
    if max(profits.values()) < 0:
        return ["loses money at all these sizes"]
    if min(profits.values()) >= 0:
        return ["pays its way at all these sizes"]
    turns = [(a, b) for a, b in pairwise(sorted(profits)) if profits[a] < 0 <= profits[b]]
    return [f"breaks even between {a:,} and {b:,} cards" for a, b in turns]
