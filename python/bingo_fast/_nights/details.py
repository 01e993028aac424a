"""What a report says of one programme, after its main figures: its packs, games and terms."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from .._base.variant import variant_of
from .._report.figures import Chance, Ranged, money
from .._report.parts import Cell, Facts, Part, Table
from .._results.intervals import deviate, of_share
from . import forecast, season
from .jackpot import heading_of, rows_of, terms_of
from .opening import Result
from .played import Played
from .season import HOT_BALL, Season, counts_of, packs_of
from .stage import jackpots_of
from .stage_table import StageTable, mean_amount


def details_of(result: Result) -> Iterator[Part]:
    if isinstance(result, Season):
        played, z = season.stages_of(result), deviate() * counts_of(result)["widening"]
        yield _packs(result, z)
    else:
        played, z = forecast.stages_of(result), deviate()
    yield from (table := StageTable(played, result.programme, z)).parts()
    if isinstance(result, Season):
        yield from _jackpots(result, played, table, z)
    else:
        yield from _lives(played, table, result.programme.currency)
    yield Facts(_terms(result), title="It assumes")


def cards_of(result: Result) -> str:
    if not isinstance(result, Season):
        return "each card is a player, and any jackpot is as on its first night"
    kind = variant_of(result.variant)
    return f"random {kind.title} {kind.noun}s" + (
        "" if result.mean_takings else ", at a price of 0"
    )


def _terms(result: Result) -> list[tuple[str, str]]:
    it, amount = result.programme, partial(money, currency=result.programme.currency)
    parts: dict[str, list[object]] = {
        "Cards": [cards_of(result)],
        "Costs": [
            it.costs and f"{amount(it.costs)} a night",
            it.costs_per_player and f"{amount(it.costs_per_player)} for each player",
            it.levy and f"a levy of {it.levy} of the takings",
        ],
        "A winner's share": [
            it.round_up_to and f"rounded up to {amount(it.round_up_to)}",
            it.minimum and f"at least {amount(it.minimum)}",
        ],
        "Pace": [
            it.seconds_per_call and f"{it.seconds_per_call:g} seconds a call",
            it.seconds_per_stage and f"{it.seconds_per_stage:g} seconds a stage",
            it.break_minutes and f"{it.break_minutes:g} minutes of breaks",
        ],
    }
    joined = {label: ", ".join(str(part) for part in each if part) for label, each in parts.items()}
    return [(label, text) for label, text in joined.items() if text]


def _packs(result: Season, z: float) -> Table:
    table, nights, rows = result.table("packs"), result.nights, list[list[Cell]]()
    currency = result.programme.currency
    for at, pack in enumerate(packs_of(result.programme)):
        sales: Cell = "not counted"
        if sums := counts_of(result)["packs"][at]:
            sales = mean_amount(sums, nights * result.seasons, z, currency, times=nights)
        terms = money(pack.price, currency=currency), f"{pack.cards:,}", f"{pack.per_player:g}"
        rows.append([pack.name, *terms, f"{table['games'][at]:,}", sales])
    return Table(("Pack", "Price", "Cards", "Per player", "Games", "Sales"), rows, labels=1)


def _lives(played: Sequence[Played], table: StageTable, currency: str | None) -> Iterator[Facts]:
    for each in played:
        if each.odds:
            place = f"{each.name}, {table.title_of(each.stage)}"
            yield Facts(
                rows_of(each.odds, currency), title=place, lead=heading_of(each.odds, currency)
            )


def _jackpots(
    result: Season, played: Sequence[Played], table: StageTable, z: float
) -> Iterator[Facts]:
    named = [
        (f"Jackpot of {each.name}, {table.title_of(each.stage)}", jackpot)
        for each in played
        for jackpot in jackpots_of(each.stage)
    ]
    if result.programme.hot_ball:
        named.append((HOT_BALL, result.programme.hot_ball))
    nights, seasons, currency = result.nights, result.seasons, result.programme.currency
    for (name, jackpot), it in zip(named, counts_of(result)["jackpots"], strict=True):
        share = it["falls"] / (nights * seasons)
        low, high = of_share(share, nights * seasons, z)
        rows: dict[str, Cell] = {"Chance that it is won": Chance(share, (low, high))}
        if nights > 1:
            falls = Ranged(share * nights, (low * nights, high * nights), _three_digits)
            rows = {"Times won in a season": falls}
        if jackpot.grows_by or jackpot.now:
            if it["falls"]:
                rows["Mean amount when it is won"] = mean_amount(
                    it["paid"], it["falls"], z, currency
                )
            rows["Mean amount at the end"] = mean_amount(it["left"], seasons, z, currency)
        yield Facts([*rows.items()], title=name, lead=terms_of(jackpot, currency))


def _three_digits(number: float) -> str:
    return np.format_float_positional(number, 3, fractional=False, trim="-")
