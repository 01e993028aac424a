"""The main figures of a forecast or a season, each under its label."""

import math
from collections.abc import Callable
from typing import TypeAlias

from .. import _core
from .._base.text import counted, printable
from .._base.variant import variant_of
from .._report.figures import Chance, Figure, Mean, Money, Ranged, Risk, money, percent
from .._report.parts import Cell
from .._results.intervals import deviate, of_share
from .forecast import Forecast, costs_of, grows, has_fixed_cards, has_long_run, share_over_cap
from .sales import players_text
from .season import Season, counts_of, players_in

Result: TypeAlias = Forecast | Season

CASH = "First night's cash"
LONG_RUN = "Profit over many weeks"
RESERVE = "Cash to start with, for 99 seasons in 100"


def heading(result: Result) -> str:
    name = printable(result.programme.name or "")
    if isinstance(result, Forecast):
        kind = "fixed" if has_fixed_cards(result) else "new"
        cards = variant_of(result.variant).cards(result.cards, kind)
        start = f"{name}, estimated" if name else "Estimated"
        return f"{start} from {counted(result.nights, 'night')}: {cards}, seed {result.seed}"
    return f"{name}: {length_of(result)}" if name else length_of(result).capitalize()


def length_of(season: Season) -> str:
    if season.nights == 1:
        return f"one night, estimated from {counted(season.seasons, 'night')}, seed {season.seed}"
    played = f"estimated from {counted(season.seasons, 'season')}, seed {season.seed}"
    return f"a season of {counted(season.nights, 'night')}, {played}"


def assumed(result: Result, *, with_players: bool = True) -> str:
    if isinstance(result, Forecast):
        return "Each card is a player, and any jackpot is as on its first night. Margins are 95%."
    kind = variant_of(result.variant)
    facts = [f"{players_text(players_in(result))} a night"] if with_players else []
    facts.append(f"random {kind.title} {kind.noun}s")
    if not result.mean_takings:
        facts.append("a price of 0")
    return f"It assumes {' and '.join(facts)}. Margins are 95%."


def figures_of(result: Result) -> dict[str, Cell]:
    return _of_forecast(result) if isinstance(result, Forecast) else _of_season(result)


def _money(result: Result, name: str) -> Money:
    return Money(getattr(result, name), result.interval(name))


def _chance(season: Season, name: str) -> Chance:
    return Chance(getattr(season, name), season.interval(name))


def _of_forecast(forecast: Forecast) -> dict[str, Cell]:
    nights, has_money = forecast.nights, forecast.takings or costs_of(forecast)
    figures: dict[str, Cell] = {}
    if has_money:
        figures |= {"Takings": money(forecast.takings), "Costs": money(costs_of(forecast))}
    figures["Mean payout"] = _money(forecast, "mean_payout")
    if has_money:
        # A jackpot that has grown makes a loss likelier.
        loss = "Chance of a loss on the first night" if grows(forecast) else "Chance of a loss"
        figures[CASH] = _money(forecast, "mean_profit")
        figures[loss] = Risk(forecast.loss_probability, forecast.interval("loss_probability"))
        if grows(forecast) and has_long_run(forecast):
            figures[LONG_RUN] = _money(forecast, "long_run_profit")
    if (over := share_over_cap(forecast)) is not None:
        figures[_cap_label(forecast)] = Chance(over, of_share(over, nights, deviate()))
    figures |= _large_payouts(forecast.payout_quantile, nights)
    figures["Mean calls"] = Mean(forecast.mean_calls, forecast.interval("mean_calls"))
    figures["Calls on 99 nights in 100, at most"] = f"{forecast.calls_quantile(0.99):,}"
    if forecast.programme.seconds_per_call:
        minutes = _core.Programme(forecast.programme).minutes
        calls = forecast.mean_calls, *forecast.interval("mean_calls"), forecast.calls_quantile(0.99)
        mean, low, high, long = (minutes(each) or 0 for each in calls)
        figures |= _lengths(forecast, Mean(mean, (low, high)), long)
    return figures


def _of_season(season: Season) -> dict[str, Cell]:
    figures: dict[str, Cell] = {
        "Takings": _money(season, "mean_takings"),
        "Prizes": _money(season, "mean_payout"),
        "Costs": _money(season, "mean_costs"),
    }
    if season.mean_owed:
        figures["Owed to the jackpots"] = _money(season, "mean_owed")
    figures["Profit"] = _money(season, "mean_profit")
    points = dict.fromkeys(money(season.profit_quantile(q)) for q in (0.05, 0.95))
    usual = f"about {' to '.join(points)}"
    if season.nights == 1:
        figures["Profit on 9 nights out of 10"] = usual
        figures["Chance of a loss"] = Risk(
            season.loss_probability, season.interval("loss_probability")
        )
    else:
        figures["Profit in 9 seasons out of 10"] = usual
        figures["Chance of a losing season"] = _chance(season, "loss_probability")
    if season.nights > 1 or season.mean_owed:
        figures["Chance of a losing night, in cash"] = _chance(season, "night_loss_probability")
    reserve = RESERVE if season.nights > 1 else RESERVE.replace("seasons", "nights")
    figures[reserve] = _point(season.reserve, season.seasons)
    if (share := season.payout_share) is not None:
        ends = season.interval("payout_share")
        figures["Prizes as a share of the takings"] = Ranged(share, ends, percent)
    if season.over_cap_probability is not None:
        figures[_cap_label(season)] = _chance(season, "over_cap_probability")
    figures |= _large_payouts(season.night_payout_quantile, season.seasons * season.nights)
    if (minutes := season.mean_minutes) is not None:
        long = season.minutes_quantile(0.99) or 0
        figures |= _lengths(season, Mean(minutes, season.interval("mean_minutes")), long)
    return figures


def _cap_label(result: Result) -> str:
    return f"Nights over the payout cap of {result.programme.payout_cap}"


def _large_payouts(quantile: Callable[[float], float], nights: int) -> dict[str, Cell]:
    return {
        "Prizes on 99 nights in 100, at most": _point(quantile, nights),
        "Most that any night paid": money(quantile(1)),
    }


def _point(quantile: Callable[[float], float], samples: int) -> Figure:
    """The 99% point, and those at the ends of the interval of that share."""
    low, high = of_share(0.99, samples, deviate())
    if high == 1:
        return Money(quantile(0.99), (quantile(low), math.inf))
    return Ranged(quantile(0.99), (quantile(low), quantile(high)), money)


def _lengths(result: Result, mean: Mean, long: float) -> dict[str, Cell]:
    programme = result.programme
    only = "" if programme.seconds_per_stage or programme.break_minutes else ", calling only"
    return {
        "Length of a night": f"{mean} minutes{only}",
        "Length on 99 nights in 100, at most": f"about {long:,.0f} minutes{only}",
    }


def notes_on(result: Result) -> list[str]:
    """What its figures leave out, or could be taken to mean."""
    if isinstance(result, Forecast):
        terms = "shares its stage, grows by a share, or has `now`"
        return [] if has_long_run(result) else [f"Only `season` follows a jackpot that {terms}."]
    if counts_of(result).get("is_in_cash"):
        return ["An earlier release played this season, and took nothing off for its jackpots."]
    if result.mean_owed:
        return ["What the jackpots have grown by is owed to the players, and so is not profit."]
    return []
