"""What the report of a forecast holds, for someone who does not program."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .._base.text import counted, printable
from .._base.variant import variant_of
from .._errors import BingoError
from .._report.figures import Mean, Ranged, Risk, money
from .._report.parts import Axis, Cell, Chart, Facts, Notes, Part, Series, Table
from .._report.report import Report
from .forecast import Forecast, budget_of, has_fixed_cards, has_long_run, stages_of
from .jackpot import heading_of, rows_of
from .played import grows
from .report_parts import mean_money, stages_table
from .stage import pattern_of

_MARGINS = "The night, with any jackpot as on its first night (margins are 95%)"
_NO_LIFE = "Only `season` follows a jackpot that shares its stage, or that grows by a share."


def heading(forecast: Forecast) -> str:
    name, kind = forecast.programme.name, "fixed" if has_fixed_cards(forecast) else "new"
    cards = variant_of(forecast.variant).cards(forecast.cards, kind)
    start = f"{printable(name)}, estimated" if name else "Estimated"
    return f"{start} from {counted(forecast.nights, 'night')}: {cards}, seed {forecast.seed}"


def report_of(forecasts: Sequence[Forecast]) -> Report:
    """Each in full. Several then have a row each."""
    first = forecasts[0]
    if len(forecasts) == 1:
        return Report(heading(first), [*_in_full(first), chart_of(forecasts)])
    if any(forecast.programme != first.programme for forecast in forecasts):
        raise BingoError("forecasts that are compared must be of one programme")
    rows = [_summary(forecast) for forecast in forecasts]
    table = Table([*rows[0]], [[*row.values()] for row in rows])
    each = (Report(heading(forecast), _in_full(forecast)) for forecast in forecasts)
    return Report("", [*each, table, Notes(_outlooks(forecasts)), chart_of(forecasts)])


def chart_of(forecasts: Iterable[Forecast]) -> Chart:
    """How often a night pays each amount or more. At the budget, that is how often it loses."""
    series = []
    for forecast in forecasts:
        table, label = forecast.table("payouts"), variant_of(forecast.variant).cards(forecast.cards)
        amounts = table["payout"].tolist()
        tail = (table["nights"][::-1].cumsum()[::-1] / forecast.nights).tolist()
        drop = [*amounts, amounts[-1]], [*tail, tail[-1] / 2]  # The last step ends downward.
        budget = budget_of(forecast) if forecast.takings else None
        series.append(Series(label, "steps", *drop, mark=budget))
    is_marked = any(each.mark is not None for each in series)
    x = Axis("Payout (dashed: takings less costs)" if is_marked else "Payout", "money")
    return Chart("What a night pays out", x, Axis("Nights that pay this or more", "rarity"), series)


def _in_full(forecast: Forecast) -> Iterator[Part]:
    yield stages_table(stages_of(forecast))
    yield Facts(_night(forecast), title=_MARGINS)
    for played in stages_of(forecast):
        if played.odds:
            place = f"{played.game}, {pattern_of(played.stage).title}"
            yield Facts(rows_of(played.odds), title=place, lead=heading_of(played.odds))
    yield Notes(_over_time(forecast))


def _loss(forecast: Forecast) -> tuple[str, Risk]:
    """A jackpot that has grown makes a loss likelier."""
    night = " on the first night" if grows(forecast.programme) else ""
    chance = Risk(forecast.loss_probability, forecast.interval("loss_probability"))
    return f"Chance of a loss{night}", chance


def _minutes(forecast: Forecast, calls: float) -> str:
    pace = forecast.programme.seconds_per_call
    return f" ({calls * pace / 60:,.0f} minutes)" if pace else ""


def _mean_calls(forecast: Forecast) -> Mean:
    return Mean(forecast.mean_calls, forecast.interval("mean_calls"))


def _night(forecast: Forecast) -> list[tuple[str, Cell]]:
    rows: list[tuple[str, Cell]] = [
        ("Mean payout", mean_money(forecast, "mean_payout")),
        ("Payout on 99 nights in 100", f"at most {money(forecast.payout_quantile(0.99))}"),
        ("Largest payout seen", money(forecast.payout_quantile(1))),
    ]
    takings, costs = forecast.takings, forecast.programme.costs
    if takings or costs:
        rows = [("Takings", money(takings)), ("Costs", money(costs)), *rows]
        rows += [("Mean profit", mean_money(forecast, "mean_profit")), _loss(forecast)]
    calls, long = _mean_calls(forecast), forecast.calls_quantile(0.99)
    rows.append(("Mean length", f"{calls} calls{_minutes(forecast, calls.value)}"))
    rows.append(("Length on 99 nights in 100", f"at most {long:,} calls{_minutes(forecast, long)}"))
    return rows


def _shows_long_run(forecast: Forecast) -> bool:
    return grows(forecast.programme) and has_long_run(forecast.programme)


def _over_time(forecast: Forecast) -> list[str]:
    is_unfollowed = any(each.stage.jackpot and not each.odds for each in stages_of(forecast))
    notes = [_NO_LIFE] if is_unfollowed else []
    if not (_shows_long_run(forecast) and forecast.takings):
        return notes
    profit = Ranged(forecast.long_run_profit, forecast.interval("long_run_profit"), money)
    return [
        f"Over many weeks, as jackpots grow, the mean profit is about {profit} a night.",
        *notes,
    ]


def _summary(forecast: Forecast) -> dict[str, Cell]:
    row: dict[str, Cell] = {
        "Cards": f"{forecast.cards:,}",
        "Takings": money(forecast.takings),
        "Mean payout": mean_money(forecast, "mean_payout"),
        "Mean profit": mean_money(forecast, "mean_profit"),
        **dict([_loss(forecast)]),
        "Mean calls": f"{_mean_calls(forecast)}{_minutes(forecast, forecast.mean_calls)}",
    }
    if _shows_long_run(forecast):
        row["Profit over many weeks"] = mean_money(forecast, "long_run_profit")
    return row


def _outlooks(forecasts: Sequence[Forecast]) -> list[str]:
    """Where the night breaks even."""
    if not forecasts[0].takings:
        return []
    outlooks = {"On average the night": "mean_profit"}
    if grows(forecasts[0].programme):
        outlooks = {"With new jackpots, the night": "mean_profit"}
    if _shows_long_run(forecasts[0]):
        outlooks["Over many weeks, as they grow, it"] = "long_run_profit"
    return [
        f"{start} {end}."
        for start, figure in outlooks.items()
        for end in _break_even({each.cards: getattr(each, figure) for each in forecasts})
    ]


def _break_even(profits: dict[int, float]) -> list[str]:
    if max(profits.values()) < 0:
        return ["loses money at all these sizes"]
    if min(profits.values()) >= 0:
        return ["pays its way at all these sizes"]
    turns = [(a, b) for a, b in pairwise(sorted(profits)) if profits[a] < 0 <= profits[b]]
    return [f"breaks even between {a:,} and {b:,} cards" for a, b in turns]
