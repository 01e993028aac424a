"""Seasons in words, for a treasurer who does not program."""

from collections.abc import Callable, Sequence
from itertools import groupby, islice, pairwise

import numpy as np

from .._base.text import counted, estimated_chance, money, printable
from .._base.variant import variant_of
from .._report import html
from .._report.text import headed
from .._results.intervals import deviate, of_share
from .break_even import FEWEST_SEASONS, break_even, turning_point
from .game import GameStages
from .played import Played
from .report_parts import STAGE_HEADINGS, indented, mean_money, stage_row
from .sales import players_text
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


def _chance(season: Season, name: str) -> str:
    share, (low, high) = getattr(season, name), season.interval(name)
    return "every one played" if share == 1 else estimated_chance(share, low, high)


def _point(quantile: Callable[[float], float], share: float, samples: int) -> str:
    """A quantile, and those at the ends of the interval of its share."""
    low, high = of_share(share, samples, deviate())
    if high == 1:
        return f"{money(quantile(share))} (too few for a margin)"
    low, high = quantile(low), quantile(high)
    return money(quantile(share)) + (f" ({money(low)} to {money(high)})" if low < high else "")


def _reserve(season: Season) -> str:
    return _point(season.reserve, 0.99, season.seasons)


def _night_prizes(season: Season) -> str:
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


def _summary(season: Season, *, searches: bool) -> list[tuple[str, str]]:
    usual = " to ".join(money(season.profit_quantile(q)) for q in (0.05, 0.95))
    rows = [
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


def _stages(season: Season) -> list[list[str]]:
    """A game that is repeated has its rows once, with the means of one game."""

    def kind(game: GameStages) -> object:
        return tuple(game), game.name, game.pack, game.together

    rows, played = [], iter(stages_of(season))
    for _, equal in groupby(season.programme.games, kind):
        repeats = [list(islice(played, len(game))) for game in equal]
        for stages in zip(*repeats, strict=True):
            rows.append(stage_row(_joined(stages), season.seasons * season.nights * len(repeats)))
    return rows


def _joined(repeats: Sequence[Played]) -> Played:
    return repeats[0]._replace(
        game=repeats[0].game + (f" ({len(repeats)} times)" if len(repeats) > 1 else ""),
        calls=np.sum([each.calls for each in repeats], axis=0).tolist(),
        winners=sum(each.winners for each in repeats),
        ties=sum(each.ties for each in repeats),
        hundredths=sum(each.hundredths for each in repeats),
    )


def _jackpots(season: Season) -> list[list[str]]:
    named = [
        (f"{printable(played.game)}, within {jackpot.within} calls", jackpot)
        for played in stages_of(season)
        for jackpot in jackpots_of(played.stage)
    ]
    if season.programme.hot_ball:
        named.append((HOT_BALL, season.programme.hot_ball))
    table, rows = season.table("jackpots"), []
    for at, (name, jackpot) in enumerate(named):
        falls, nights = table["falls"][at], season.nights
        low, high = of_share(falls / nights, nights * season.seasons, deviate())
        often = "{} ({} to {})".format(*map(_three_digits, (falls, low * nights, high * nights)))
        paid = money(table["mean_paid"][at]) if falls else "not seen"
        rows.append([name, money(jackpot.amount), often, paid, money(table["mean_left"][at])])
    return rows


def _three_digits(number: float) -> str:
    return np.format_float_positional(number, 3, fractional=False, trim="-")


def text(season: Season, *, searches: bool = True) -> str:
    """With `searches`, more seasons are played to find the break-even."""
    assumed = _assumed(season)
    parts = [f"{heading(season)}\n{assumed}", indented(_summary(season, searches=searches))]
    if jackpots := _jackpots(season):
        parts.append(f"{headed(_JACKPOT_HEADINGS, jackpots, labels=1)}\n{_OWED}")
    return "\n\n".join([*parts, headed(STAGE_HEADINGS, _stages(season), labels=2)])


def page(season: Season) -> str:
    assumed = _assumed(season)
    parts = [html.titled(assumed, html.table(_summary(season, searches=True)))]
    if jackpots := _jackpots(season):
        parts.append(html.titled(_OWED, html.table([_JACKPOT_HEADINGS, *jackpots])))
    return html.titled(heading(season), *parts, html.table([STAGE_HEADINGS, *_stages(season)]))


def compared(
    seasons: Sequence[Season], key: str, values: Sequence[float], *, searches: bool
) -> str:
    """A row for each value of "players" or of "price", and where the season breaks even."""
    first, is_price = seasons[0], key == "price"
    headings = [key.title(), "Takings", "Prizes", "Profit", "Chance of a losing season"]
    headings += ["Chance of a losing night", "Cash to start with (99%)"]
    rows = [
        [
            money(price_of(season)) if is_price else f"{value:,}",
            *(f"{mean:,.0f}" for mean in (season.mean_takings, season.mean_payout)),
            mean_money(season, "mean_profit"),
            *(_chance(season, name) for name in ("loss_probability", "night_loss_probability")),
            f"about {season.reserve():,.0f}",
        ]
        for season, value in zip(seasons, values, strict=True)
    ]
    assumed = _assumed(first, with_players=is_price)
    profits = {value: season.mean_profit for season, value in zip(seasons, values, strict=True)}
    turns = "\n".join(_turns(first, key, profits, searches))
    return f"{heading(first)}\n{assumed}\n\n{headed(headings, rows)}\n\n{turns}"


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
