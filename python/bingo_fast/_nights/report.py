"""The report that `price` and `season` share, for a committee to read in a minute."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from .._report.figures import Money, WholeMoney, money
from .._report.parts import Cell, Facts, Notes, Part, Passage, Table
from .._report.report import Report
from .charts import chart_of
from .details import cards_of, details_of
from .forecast import Forecast, grows
from .game import changed
from .opening import Result, foot, heading, opening, size_of
from .sales import players_text
from .season import Season, packs_of, players_in
from .summary import CASH, LONG_RUN, RESERVE, Figures, accounts_of, more_of, notes_on

# A row has the figures whose labels begin so. Those of many nights are in whole units.
_IN_A_ROW = ("Mean payout", CASH, "Chance of a", LONG_RUN, "Mean calls", "Nights over")
_ROUNDED = ("Takings", "Prizes", RESERVE)
_NOT_THE_RANGE = "A +/- is the margin of an average, not the range of the results"
_AVERAGES = f"On average. {_NOT_THE_RANGE}"


def report_of(results: Sequence[Forecast] | Sequence[Season]) -> Report:
    """Results of one programme have a row each. Those of several stand side by side."""
    first = results[0]
    if len(results) == 1:
        parts = Passage([opening(first)]), *_in_full(first, chart_of(results)), foot(results)
        return Report(heading(first), parts)
    if len({_but_for_its_crowd_and_prices(result) for result in results}) > 1:
        return _side_by_side(results)
    if isinstance(first, Forecast):
        return _of_sizes(cast("Sequence[Forecast]", results))
    return _of_crowds_or_prices(cast("Sequence[Season]", results))


def _in_full(result: Result, *chart: Part) -> list[Part]:
    return [
        Facts([*accounts_of(result).items()], title=_AVERAGES),
        Notes(notes_on(result)),
        *chart,
        Facts([*more_of(result).items()], title="To plan for"),
        *details_of(result),
    ]


def _figures_of(result: Result) -> Figures:
    return accounts_of(result) | more_of(result)


def _openings(results: Sequence[Result], names: Sequence[str]) -> Passage:
    return Passage(
        [f"{name}: {opening(it, 'on')}" for name, it in zip(names, results, strict=True)]
    )


def _but_for_its_crowd_and_prices(result: Result) -> object:
    if isinstance(result, Forecast):
        return result.programme
    packs = tuple(changed(pack, price=0) for pack in result.programme.packs)
    return changed(result.programme, players=None, price=0, packs=packs), result.nights


def _side_by_side(results: Sequence[Forecast] | Sequence[Season]) -> Report:
    compared: Sequence[Result] = results
    names = [f"{at}. {it.programme.name or 'Programme'}" for at, it in enumerate(compared, 1)]
    figures = [_figures_of(result) for result in compared]
    labels: list[str] = []
    for each in figures:  # A label that only some have keeps its place among the others.
        for before, label in pairwise(["", *each]):
            if label not in labels:
                labels.insert(labels.index(before) + 1 if before else 0, label)
    rows = [[label, *(each.get(label, "none") for each in figures)] for label in labels]
    summary = Facts([["For", *map(size_of, compared)], *rows], ["", *names], _AVERAGES)
    notes = Notes([*dict.fromkeys(note for result in results for note in notes_on(result))])
    each_one = (
        Report(f"{at}. {heading(result)}", details_of(result))
        for at, result in enumerate(compared, 1)
    )
    first = _openings(compared, names), summary, notes, chart_of(results, names)
    return Report(f"{len(results)} budgets compared", [*first, *each_one, foot(compared)])


def _a_row_each(about: dict[str, Sequence[Cell]], results: Sequence[Result]) -> Table:
    figures, columns = [_figures_of(result) for result in results], dict(about)
    is_long = isinstance(results[0], Season) and results[0].nights > 1
    for label in dict.fromkeys(label for each in figures for label in each):
        cells = [each.get(label, "none") for each in figures]
        if label in _ROUNDED and is_long:
            columns[label] = [WholeMoney.of(it) if isinstance(it, Money) else it for it in cells]
        elif label in ("Takings", "Prizes", "Profit") or label.startswith(_IN_A_ROW):
            columns[label] = cells
    return Table.of_columns(columns)._replace(note=f"{_NOT_THE_RANGE}.")


def _of_crowds_or_prices(seasons: Sequence[Season]) -> Report:
    first, prices = seasons[0], _prices_that_differ(seasons)
    crowds = [players_text(players_in(season)) for season in seasons]
    has_crowds = len({*crowds}) > 1 or not prices
    about: dict[str, Sequence[Cell]] = {}
    if has_crowds:
        about["Players"] = [crowd.rpartition(" ")[0] for crowd in crowds]
    told = ([crowds] if has_crowds else []) + [*prices.values()]
    names = [", ".join(each) for each in zip(*told, strict=True)]
    these = "these numbers of players" if has_crowds else "these prices"
    profits, notes = [season.mean_profit for season in seasons], notes_on(first)
    if max(profits) < 0:
        notes.append(f"It does not break even at any of {these}.")
    elif min(profits) >= 0:
        notes.append(f"It at least breaks even at all {these}.")
    notes.append(f"It assumes {cards_of(first)}.")
    openings = _openings(seasons, [f"{'With' if has_crowds else 'At'} {name}" for name in names])
    table, chart = _a_row_each({**about, **prices}, seasons), chart_of(seasons)
    parts = openings, table, Notes(notes), chart, foot(seasons)
    return Report(heading(first, with_size=not has_crowds), parts)


def _prices_that_differ(seasons: Sequence[Season]) -> dict[str, list[str]]:
    """Under the heads of their columns."""
    currency, columns = seasons[0].programme.currency, {}
    for at, packs in enumerate(zip(*(packs_of(it.programme) for it in seasons), strict=True)):
        if len({pack.price for pack in packs}) > 1:
            head = f"Price of {packs[0].name}" if at else "Price"
            columns[head] = [money(pack.price, currency=currency) for pack in packs]
    return columns


def _of_sizes(forecasts: Sequence[Forecast]) -> Report:
    """A row for each and where the night breaks even, and then each in full."""
    table = _a_row_each({"Cards": [f"{each.cards:,}" for each in forecasts]}, forecasts)
    first, turns = forecasts[0], list[str]()
    outlooks = {
        "On the first night, in cash, it" if grows(first) else "On average the night": "mean_profit"
    }
    if LONG_RUN in accounts_of(first):
        outlooks["Over many weeks, as the jackpots grow, it"] = "long_run_profit"
    for start, figure in outlooks.items() if first.takings else ():
        profits = {each.cards: getattr(each, figure) for each in forecasts}
        turns += [f"{start} {end}." for end in _turns(profits)]
    openings = _openings(forecasts, [f"With {each.cards:,} cards" for each in forecasts])
    each_one = (Report(heading(it), _in_full(it)) for it in forecasts)
    summary = openings, Notes(turns), table, Notes(notes_on(first)), chart_of(forecasts)
    return Report(heading(first, with_size=False), [*summary, *each_one, foot(forecasts)])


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
