"""What a report says of one programme, after its main figures: its terms, packs and games."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import add

import numpy as np

from .. import _core
from .._base.text import counted
from .._report.figures import Chance, Mean, Money, Ranged, money
from .._report.parts import Cell, Facts, Part, Table
from .._results.intervals import deviate, of_share
from . import forecast, season
from .jackpot import heading_of, rows_of, terms_of
from .played import Played, interval_of, mean_of
from .prize import prize_text
from .programme import Programme
from .season import HOT_BALL, Season, counts_of, packs_of
from .stage import jackpots_of, pattern_of
from .summary import Result


def details_of(result: Result) -> Iterator[Part]:
    if isinstance(result, Season):
        played, z = season.stages_of(result), deviate() * counts_of(result)["widening"]
        yield _packs(result, z)
    else:
        played, z = forecast.stages_of(result), deviate()
    yield _stages(played, result.programme, z)
    yield from _jackpots(result, played, z) if isinstance(result, Season) else _lives(played)
    if terms := _terms(result.programme):
        yield Facts(terms, title="It also assumes")


def _terms(programme: Programme) -> list[tuple[str, str]]:
    it = programme
    parts = {
        "Costs": [
            it.costs and f"{money(it.costs)} a night",
            it.costs_per_player and f"{money(it.costs_per_player)} for each player",
            it.levy and f"a levy of {it.levy} of the takings",
        ],
        "A winner's share": [
            it.round_up_to and f"rounded up to {money(it.round_up_to)}",
            it.minimum and f"at least {money(it.minimum)}",
        ],
        "Pace": [
            it.seconds_per_call and f"{it.seconds_per_call:g} seconds a call",
            it.seconds_per_stage and f"{it.seconds_per_stage:g} seconds a stage",
            it.break_minutes and f"{it.break_minutes:g} minutes of breaks",
        ],
    }
    joined = {label: ", ".join(str(part) for part in each if part) for label, each in parts.items()}
    return [(label, text) for label, text in joined.items() if text]


def _amount(sums: _core.Sums, samples: int, z: float, unseen: float = 0, times: int = 1) -> Cell:
    """A mean of hundredths, so many times over."""
    value = sums.total * times / (100 * samples)
    low, high = (end * times / 100 for end in sums.interval(samples, 100 * unseen, z))
    return Money(value, (low, high)) if math.isfinite(high) else f"about {money(value)}"


def _packs(result: Season, z: float) -> Table:
    table, nights, rows = result.table("packs"), result.nights, list[list[Cell]]()
    for at, pack in enumerate(packs_of(result.programme)):
        sums = counts_of(result)["packs"][at]
        sales = _amount(sums, nights * result.seasons, z, times=nights) if sums else "not counted"
        terms = money(pack.price), f"{pack.cards:,}", f"{pack.per_player:g}"
        rows.append([pack.name, *terms, f"{table['games'][at]:,}", sales])
    return Table(("Pack", "Price", "Cards", "Per player", "Games", "Sales"), rows, labels=1)


def _stages(played: Sequence[Played], programme: Programme, z: float) -> Table:
    """A game that is repeated has its rows once, with the means of one game."""
    rows = []
    for _, stages in groupby(played, lambda each: id(each.game)):
        first, *rest = stages
        for place in range(size := len(first.game.stages)):
            rows.append(_row([first, *rest][place::size], programme.minimum, z))
    means = ("Mean calls", "Mean winners", "Chance of a tie", "Mean payout")
    return Table(("Game", "Pattern", "Prize", *means), rows, labels=3)


def _row(repeats: Sequence[Played], minimum: float, z: float) -> list[Cell]:
    played, calls = repeats[0], np.sum([each.calls for each in repeats], axis=0).tolist()
    stage, games, jackpots = played.stage, sum(calls), jackpots_of(played.stage)
    about = [f"{len(repeats)} times"] if len(repeats) > 1 else []
    about += [f"{out} pre-called"] if (out := played.game.pre_called) else []
    name = f"{played.name} ({', '.join(about)})" if about else played.name
    prizes = [prize_text(stage.prize)] if stage.prize or not stage.gift else []
    prizes += [stage.gift] if stage.gift else []
    prizes += [counted(len(jackpots), "jackpot").removeprefix("1 ")] if jackpots else []
    bounds = [f"at least {money(stage.at_least)}"] if stage.at_least else []
    bounds += [] if stage.at_most is None else [f"at most {money(stage.at_most)}"]

    winners = reduce(add, (each.winners for each in repeats))
    mean, ends = winners.total / games, winners.interval(games, 1, z)
    ties = sum(each.ties for each in repeats) / games
    unseen = max((jackpot.amount for jackpot in jackpots), default=minimum)
    return [
        "" if played.place else name,
        pattern_of(stage).title + (" (next)" if stage.next_winner else ""),
        ", ".join([" + ".join(prizes), *bounds]),
        Mean(mean_of(calls), interval_of(calls, 1, z)),
        Mean(mean, ends) if math.isfinite(ends[1]) else f"about {mean:,.2f}",
        Chance(ties, of_share(ties, games, z)),
        _amount(reduce(add, (each.payout for each in repeats)), games, z, unseen),
    ]


def _lives(played: Sequence[Played]) -> Iterator[Facts]:
    for each in played:
        if each.odds:
            place = f"{each.name}, {pattern_of(each.stage).title}"
            yield Facts(rows_of(each.odds), title=place, lead=heading_of(each.odds))


def _jackpots(result: Season, played: Sequence[Played], z: float) -> Iterator[Facts]:
    named = [
        (f"Jackpot of {each.name}, {pattern_of(each.stage).title}", jackpot)
        for each in played
        for jackpot in jackpots_of(each.stage)
    ]
    if result.programme.hot_ball:
        named.append((HOT_BALL, result.programme.hot_ball))
    nights, seasons = result.nights, result.seasons
    for (name, jackpot), it in zip(named, counts_of(result)["jackpots"], strict=True):
        share = it["falls"] / (nights * seasons)
        low, high = of_share(share, nights * seasons, z)
        rows: list[tuple[str, Cell]] = [("Chance that it is won", Chance(share, (low, high)))]
        if nights > 1:
            falls = Ranged(share * nights, (low * nights, high * nights), _three_digits)
            rows = [("Times won in a season", falls)]
        if it["falls"]:
            rows.append(("Mean amount when it is won", _amount(it["paid"], it["falls"], z)))
        rows.append(("Mean amount at the end", _amount(it["left"], seasons, z)))
        yield Facts(rows, title=name, lead=terms_of(jackpot))


def _three_digits(number: float) -> str:
    return np.format_float_positional(number, 3, fractional=False, trim="-")
