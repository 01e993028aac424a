"""What the report of a season holds, for a treasurer who does not program."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import groupby, islice, pairwise

import numpy as np

from .._base.text import counted, printable
from .._base.variant import variant_of
from .._errors import BingoError
from .._report.figures import Chance, Figure, Money, Ranged, WholeMoney, money
from .._report.parts import Axis, Cell, Chart, Facts, Notes, Part, Series, Table
from .._report.report import Report
from .._results.intervals import deviate, of_share
from .break_even import FEWEST_SEASONS, break_even, turning_point
from .game import GameStages
from .played import Played
from .report_parts import mean_money, stages_table
from .sales import players_text, span_of
from .season import HOT_BALL, Season, players_in, price_of, stages_of
from .stage import jackpots_of

_RESERVE = "Cash to start with, for 99 seasons in 100"
_NIGHT_PRIZES = "Prizes on 99 nights in 100, at most"
_JACKPOT_HEADINGS = (
    *("Jackpot", "Starts at", "Falls in a season"),
    *("Mean amount when it falls", "Mean left at the end"),
)
_OWED = "A jackpot that is left at the end is not counted against the profit."


def heading(season: Season) -> str:
    name, nights = season.programme.name, counted(season.nights, "night")
    start = f"{printable(name)}: a" if name else "A"
    played = f"estimated from {counted(season.seasons, 'season')}, seed {season.seed}"
    return f"{start} season of {nights}, {played}"


def _assumed(season: Season, *, with_players: bool = True) -> str:
    kind = variant_of(season.variant)
    facts = [f"{players_text(players_in(season))} a night"] if with_players else []
    facts.append(f"random {kind.title} {kind.noun}s")
    if not season.mean_takings:
        facts.append("a price of 0")
    if len(season.table("jackpots")["game"]):
        facts.append("jackpots that start new")
    return f"It assumes {', '.join(facts)}. Margins are 95%."


def _chance(season: Season, name: str) -> Chance:
    return Chance(getattr(season, name), season.interval(name))


def _point(quantile: Callable[[float], float], share: float, samples: int) -> Figure:
    """A quantile, and those at the ends of the interval of its share."""
    low, high = of_share(share, samples, deviate())
    if high == 1:
        return Money(quantile(share), (quantile(low), math.inf))
    return Ranged(quantile(share), (quantile(low), quantile(high)), money)


def _reserve(season: Season) -> Figure:
    return _point(season.reserve, 0.99, season.seasons)


def _night_prizes(season: Season) -> Figure:
    return _point(season.night_payout_quantile, 0.99, season.seasons * season.nights)


def _break_even(season: Season) -> str:
    if season.seasons < FEWEST_SEASONS:
        return "too few seasons to tell"
    players, least, most, again = break_even(season)
    if players is None:
        return "none found, even with far more players"
    margin = f" ({least or players:,} {f'to {most:,}' if most else 'or more'})"
    start = f"about {counted(players, 'player')} on every night{margin if least != most else ''}"
    return f"{start}; with {again:,} it loses again" if again else start


def _summary(season: Season, *, searches: bool) -> list[tuple[str, Cell]]:
    usual = " to ".join(money(season.profit_quantile(q)) for q in (0.05, 0.95))
    rows: list[tuple[str, Cell]] = [
        ("Takings", mean_money(season, "mean_takings")),
        ("Prizes", mean_money(season, "mean_payout")),
        ("Costs", money(season.programme.costs * season.nights)),
        ("Profit", mean_money(season, "mean_profit")),
        ("Profit in 9 seasons out of 10", f"about {usual}"),
        ("Chance of a losing season", _chance(season, "loss_probability")),
        ("Chance of a losing night", _chance(season, "night_loss_probability")),
        (_RESERVE, _reserve(season)),
        (_NIGHT_PRIZES, _night_prizes(season)),
        ("Most that any night paid", money(season.night_payout_quantile(1))),
    ]
    if searches and season.mean_takings:
        rows.append(("Break-even", _break_even(season)))
    return rows


def _stages(season: Season) -> Iterator[Played]:
    """A game that is repeated has its rows once, with the means of one game."""

    def kind(game: GameStages) -> object:
        return tuple(game), game.name, game.pack, game.together

    played = iter(stages_of(season))
    for _, equal in groupby(season.programme.games, kind):
        repeats = [list(islice(played, len(game))) for game in equal]
        yield from map(_joined, zip(*repeats, strict=True))


def _joined(repeats: Sequence[Played]) -> Played:
    return repeats[0]._replace(
        game=repeats[0].game + (f" ({len(repeats)} times)" if len(repeats) > 1 else ""),
        calls=np.sum([each.calls for each in repeats], axis=0).tolist(),
        winners=sum(each.winners for each in repeats),
        ties=sum(each.ties for each in repeats),
        hundredths=sum(each.hundredths for each in repeats),
    )


def _jackpots(season: Season) -> list[list[Cell]]:
    named = [
        (f"{played.game}, within {jackpot.within} calls", jackpot)
        for played in stages_of(season)
        for jackpot in jackpots_of(played.stage)
    ]
    if season.programme.hot_ball:
        named.append((HOT_BALL, season.programme.hot_ball))
    table, rows = season.table("jackpots"), list[list[Cell]]()
    for at, (name, jackpot) in enumerate(named):
        falls, nights = table["falls"][at], season.nights
        low, high = of_share(falls / nights, nights * season.seasons, deviate())
        often = Ranged(falls, (low * nights, high * nights), _three_digits)
        paid = money(table["mean_paid"][at]) if falls else "not seen"
        rows.append([name, money(jackpot.amount), often, paid, money(table["mean_left"][at])])
    return rows


def _three_digits(number: float) -> str:
    return np.format_float_positional(number, 3, fractional=False, trim="-")


def chart_of(seasons: Iterable[Season]) -> Chart:
    """The profit after each night, from 0 at the start."""
    series = []
    for season in seasons:
        _, mean, low, high = ([0, *column.tolist()] for column in season.table("nights").values())
        label = f"{players_text(players_in(season))}, price {price_of(season):,.2f}"
        series.append(Series(label, "line", range(len(mean)), mean, band=(low, high)))
    axes = Axis("Night (shaded: 9 seasons in 10)", "count"), Axis("Profit", "money")
    return Chart("Profit so far", *axes, series)


def report_of(seasons: Sequence[Season], *, searches: bool) -> Report:
    """With `searches`, more seasons are played to find the break-even."""
    if len(seasons) > 1:
        return _compared(seasons, searches=searches)
    [season] = seasons
    parts: list[Part] = [Facts(_summary(season, searches=searches)), chart_of(seasons)]
    if jackpots := _jackpots(season):
        parts.append(Table(_JACKPOT_HEADINGS, jackpots, labels=1, note=_OWED))
    return Report(heading(season), [*parts, stages_table(_stages(season))], _assumed(season))


def _varied(seasons: Sequence[Season]) -> tuple[str, list[float]]:
    """The one thing in which they differ, "players" or "price", and its values."""
    programmes = [season.programme for season in seasons]
    differing = {
        name
        for name in (field.name for field in fields(programmes[0]))
        if any(getattr(each, name) != getattr(programmes[0], name) for each in programmes)
    }
    crowds = [span_of(players_in(season)) for season in seasons]
    if len({season.nights for season in seasons}) == 1:
        if differing <= {"players"} and all(least == most for least, most in crowds):
            return "players", [most for _, most in crowds]
        if differing <= {"price", "packs"}:
            return "price", [*map(price_of, seasons)]
    raise BingoError(
        "seasons that are compared may differ only in a number of players, or in price"
    )


def _whole(figure: Figure) -> WholeMoney:
    return WholeMoney(figure.value, figure.interval)


def _compared(seasons: Sequence[Season], *, searches: bool) -> Report:
    first, (key, values) = seasons[0], _varied(seasons)
    columns: dict[str, Sequence[Cell]] = {
        key.title(): [money(value) if key == "price" else f"{value:,}" for value in values],
        "Takings": [_whole(mean_money(season, "mean_takings")) for season in seasons],
        "Prizes": [_whole(mean_money(season, "mean_payout")) for season in seasons],
        "Profit": [mean_money(season, "mean_profit") for season in seasons],
        "Chance of a losing season": [_chance(season, "loss_probability") for season in seasons],
        "Chance of a losing night": [_chance(s, "night_loss_probability") for s in seasons],
        "Cash to start with (99%)": [_whole(_reserve(season)) for season in seasons],
    }
    profits = {value: season.mean_profit for season, value in zip(seasons, values, strict=True)}
    turns = Notes(_turns(first, key, profits, searches))
    parts: list[Part] = [Table.of_columns(columns), turns, chart_of(seasons)]
    return Report(heading(first), parts, _assumed(first, with_players=key == "price"))


def _turns(season: Season, key: str, profits: dict[float, float], searches: bool) -> list[str]:
    these = "these prices" if key == "price" else "these numbers of players"
    if max(profits.values()) < 0:
        return [f"The season does not break even at any of {these}."]
    if min(profits.values()) >= 0:
        return [f"The season at least breaks even at all {these}."]
    turns = []
    for low, high in pairwise(sorted(profits)):
        is_rising = profits[low] < 0
        if searches and is_rising != (profits[high] < 0):
            value = turning_point(season, key, low, high, is_rising=is_rising)
            place = f"about {value:,.0f} players"
            if key == "price":
                place = f"a price of about {money(value)}"
            turns.append(
                f"The season {'breaks even' if is_rising else 'turns to a loss'} at {place}."
            )
    return turns
