"""The report that `price` and `season` share, for someone who does not program."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from .._base.text import counted
from .._report.figures import Figure, WholeMoney, money
from .._report.parts import Cell, Facts, Notes, Table
from .._report.report import Report
from .charts import chart_of, label_of
from .details import details_of
from .forecast import Forecast, grows
from .game import changed
from .sales import players_text
from .season import Season, packs_of, players_in
from .summary import (
    CASH,
    LONG_RUN,
    RESERVE,
    Result,
    assumed,
    figures_of,
    heading,
    length_of,
    notes_on,
)

# A row has the figures whose labels begin so. Those of many nights are in whole units.
_IN_A_ROW = ("Mean payout", CASH, "Chance of a", LONG_RUN, "Mean calls", "Nights over")
_ROUNDED = ("Takings", "Prizes", RESERVE)
_HOW = "Each was played many times by computer, and its amounts are the means. Margins are 95%."


def report_of(results: Sequence[Forecast] | Sequence[Season]) -> Report:
    """Results of one programme have a row each. Those of several stand side by side."""
    first = results[0]
    if len(results) == 1:
        parts = Facts([*figures_of(first).items()]), Notes(notes_on(first)), chart_of(results)
        return Report(heading(first), [*parts, *details_of(first)], assumed(first))
    if len({_but_for_its_crowd_and_price(result) for result in results}) > 1:
        return _side_by_side(results)
    if isinstance(first, Forecast):
        return _of_sizes(cast("Sequence[Forecast]", results))
    return _of_crowds_or_prices(cast("Sequence[Season]", results))


def _but_for_its_crowd_and_price(result: Result) -> object:
    if isinstance(result, Forecast):
        return result.programme
    packs = [changed(pack, price=0) for pack in result.programme.packs[:1]]
    packs += result.programme.packs[1:]
    programme = changed(result.programme, players=None, price=0, packs=tuple(packs))
    return programme, length_of(result)


def _side_by_side(results: Sequence[Forecast] | Sequence[Season]) -> Report:
    compared: Sequence[Result] = results
    names = [f"{at}. {it.programme.name or 'Programme'}" for at, it in enumerate(compared, 1)]
    figures = [figures_of(result) for result in compared]
    labels: list[str] = []
    for each in figures:  # A label that only some have keeps its place among the others.
        for before, label in pairwise(["", *each]):
            if label not in labels:
                labels.insert(labels.index(before) + 1 if before else 0, label)
    rows = [[label, *(each.get(label, "none") for each in figures)] for label in labels]
    summary = Facts([["For", *map(_size_of, compared)], *rows], header=["", *names])
    notes = Notes([*dict.fromkeys(note for result in results for note in notes_on(result))])
    each_one = (
        Report(f"{at}. {heading(result)}", details_of(result), assumed(result))
        for at, result in enumerate(compared, 1)
    )
    title = f"{len(results)} budgets compared"
    return Report(title, [summary, notes, chart_of(results, names), *each_one], _HOW)


def _size_of(result: Result) -> str:
    if isinstance(result, Forecast):
        return label_of(result)
    return f"{counted(result.nights, 'night')} of {players_text(players_in(result))}"


def _a_row_each(about: dict[str, Sequence[Cell]], results: Sequence[Result]) -> Table:
    figures, columns = [figures_of(result) for result in results], dict(about)
    is_long = isinstance(results[0], Season) and results[0].nights > 1
    for label in dict.fromkeys(label for each in figures for label in each):
        cells = [each.get(label, "none") for each in figures]
        if label in _ROUNDED and is_long:
            whole = (
                WholeMoney(it.value, it.interval) if isinstance(it, Figure) else it for it in cells
            )
            columns[label] = [*whole]
        elif label in ("Takings", "Prizes", "Profit") or label.startswith(_IN_A_ROW):
            columns[label] = cells
    return Table.of_columns(columns)


def _of_crowds_or_prices(seasons: Sequence[Season]) -> Report:
    crowds = [players_text(players_in(season)).rpartition(" ")[0] for season in seasons]
    prices = [money(packs_of(season.programme)[0].price) for season in seasons]
    about: dict[str, Sequence[Cell]] = {}
    if len({*crowds}) > 1 or len({*prices}) == 1:
        about["Players"] = crowds
    if len({*prices}) > 1:
        about["Price"] = prices
    these = "these numbers of players" if "Players" in about else "these prices"
    profits, notes = [season.mean_profit for season in seasons], notes_on(seasons[0])
    if max(profits) < 0:
        notes.append(f"It does not break even at any of {these}.")
    elif min(profits) >= 0:
        notes.append(f"It at least breaks even at all {these}.")
    parts = _a_row_each(about, seasons), Notes(notes), chart_of(seasons)
    return Report(
        heading(seasons[0]), parts, assumed(seasons[0], with_players="Players" not in about)
    )


def _of_sizes(forecasts: Sequence[Forecast]) -> Report:
    """Each in full, and then where the night breaks even."""
    each_one = (
        Report(heading(it), [Facts([*figures_of(it).items()]), *details_of(it)], assumed(it))
        for it in forecasts
    )
    table = _a_row_each({"Cards": [f"{each.cards:,}" for each in forecasts]}, forecasts)
    first, notes = forecasts[0], notes_on(forecasts[0])
    outlooks = {
        "On the first night, in cash, it" if grows(first) else "On average the night": "mean_profit"
    }
    if LONG_RUN in figures_of(first):
        outlooks["Over many weeks, as the jackpots grow, it"] = "long_run_profit"
    for start, figure in outlooks.items() if first.takings else ():
        profits = {each.cards: getattr(each, figure) for each in forecasts}
        notes += [f"{start} {end}." for end in _turns(profits)]
    return Report("", [*each_one, table, Notes(notes), chart_of(forecasts)])


def _turns(profits: dict[int, float]) -> list[str]:
    if max(profits.values()) < 0:
        return ["loses money at all these sizes"]
    if min(profits.values()) >= 0:
        return ["pays its way at all these sizes"]
    return [
        f"{'breaks even' if profits[a] < 0 else 'turns to a loss'} between {a:,} and {b:,} cards"
        for a, b in pairwise(sorted(profits))
        if (profits[a] < 0) != (profits[b] < 0)
    ]
