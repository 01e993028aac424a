"""The main figures of a forecast or a season, each under its label."""

import math
from collections.abc import Callable
from functools import partial

from .. import _core
from .._report.figures import Chance, Figure, Interval, Money, Ranged, Risk, Rounded, money, percent
from .._report.parts import Cell
from .._results.intervals import deviate, of_share
from .forecast import Forecast, costs_of, grows, has_long_run, share_over_cap
from .opening import Result, usual_profits
from .season import Season, counts_of

Figures = dict[str, Cell]

CASH = "First night's cash"
LONG_RUN = "Profit over many weeks"
RESERVE = "Cash to start with, for 99 seasons in 100"


def accounts_of(result: Result) -> Figures:
    """From the takings to the chance of a loss."""
    return _of_a_night(result) if isinstance(result, Forecast) else _of_a_season(result)


def more_of(result: Result) -> Figures:
    """The cash that it needs, its largest prizes and its length."""
    return _more_of_a_night(result) if isinstance(result, Forecast) else _more_of_a_season(result)


def _money(result: Result, name: str) -> Money:
    return Money(getattr(result, name), result.interval(name), result.programme.currency)


def _amount(result: Result, amount: float) -> str:
    return money(amount, currency=result.programme.currency)


def _chance(result: Result, name: str) -> Chance:
    kind = Risk if name == "loss_probability" else Chance
    return kind(getattr(result, name), result.interval(name))


def _usual_profit(result: Result) -> str:
    return "about " + " to ".join(
        dict.fromkeys(_amount(result, it) for it in usual_profits(result))
    )


def _of_a_night(forecast: Forecast) -> Figures:
    payout = _money(forecast, "mean_payout")
    if not (forecast.takings or costs_of(forecast)):
        return {"Mean payout": payout}
    # A jackpot that has grown makes a loss likelier.
    loss = "Chance of a loss on the first night" if grows(forecast) else "Chance of a loss"
    figures: Figures = {
        "Takings": _amount(forecast, forecast.takings),
        "Costs": _amount(forecast, costs_of(forecast)),
        "Mean payout": payout,
        CASH: _money(forecast, "mean_profit"),
        "Cash on 9 nights out of 10": _usual_profit(forecast),
        loss: _chance(forecast, "loss_probability"),
    }
    if grows(forecast) and has_long_run(forecast):
        figures[LONG_RUN] = _money(forecast, "long_run_profit")
    return figures


def _more_of_a_night(forecast: Forecast) -> Figures:
    figures: Figures = {}
    if (over := share_over_cap(forecast)) is not None:
        figures[_cap_label(forecast)] = Chance(over, of_share(over, forecast.nights, deviate()))
    figures |= _large_payouts(forecast, forecast.payout_quantile, forecast.nights)
    figures["Mean calls"] = Rounded(forecast.mean_calls, forecast.interval("mean_calls"), 1)
    figures["Calls on 99 nights in 100, at most"] = f"{forecast.calls_quantile(0.99):,}"
    if forecast.programme.seconds_per_call:
        minutes = _core.Programme(forecast.programme).minutes
        calls = forecast.mean_calls, *forecast.interval("mean_calls"), forecast.calls_quantile(0.99)
        mean, low, high, long = (minutes(each) or 0 for each in calls)
        figures |= _lengths(forecast, mean, (low, high), long)
    return figures


def _of_a_season(season: Season) -> Figures:
    figures: Figures = {
        "Takings": _money(season, "mean_takings"),
        "Prizes": _money(season, "mean_payout"),
        "Costs": _money(season, "mean_costs"),
    }
    if season.mean_owed:
        figures["Owed to the jackpots"] = _money(season, "mean_owed")
    figures["Profit"] = _money(season, "mean_profit")
    if season.nights == 1:
        usual, loss = "Profit on 9 nights out of 10", "Chance of a loss"
    else:
        usual, loss = "Profit in 9 seasons out of 10", "Chance of a losing season"
    return figures | {usual: _usual_profit(season), loss: _chance(season, "loss_probability")}


def _more_of_a_season(season: Season) -> Figures:
    figures: Figures = {}
    if season.nights > 1 or season.mean_owed:
        figures["Chance of a losing night, in cash"] = _chance(season, "night_loss_probability")
    reserve = RESERVE if season.nights > 1 else RESERVE.replace("seasons", "nights")
    figures[reserve] = _point(season, season.reserve, season.seasons)
    if (share := season.payout_share) is not None:
        ends = season.interval("payout_share")
        figures["Prizes as a share of the takings"] = Ranged(share, ends, percent)
    if season.over_cap_probability is not None:
        figures[_cap_label(season)] = _chance(season, "over_cap_probability")
    figures |= _large_payouts(season, season.night_payout_quantile, season.seasons * season.nights)
    if (minutes := season.mean_minutes) is not None:
        long = season.minutes_quantile(0.99) or 0
        figures |= _lengths(season, minutes, season.interval("mean_minutes"), long)
    return figures


def _cap_label(result: Result) -> str:
    return f"Nights over the payout cap of {result.programme.payout_cap}"


def _large_payouts(result: Result, quantile: Callable[[float], float], nights: int) -> Figures:
    return {
        "Prizes on 99 nights in 100, at most": _point(result, quantile, nights),
        "Most that any night paid": _amount(result, quantile(1)),
    }


def _point(result: Result, quantile: Callable[[float], float], samples: int) -> Figure:
    """The 99% point, and those at the ends of the interval of that share."""
    low, high = of_share(0.99, samples, deviate())
    if high == 1:
        return Money(quantile(0.99), (quantile(low), math.inf), result.programme.currency)
    return Ranged(quantile(0.99), (quantile(low), quantile(high)), partial(_amount, result))


def _lengths(result: Result, mean: float, interval: Interval, long: float) -> Figures:
    programme = result.programme
    only = "" if programme.seconds_per_stage or programme.break_minutes else ", calling only"
    return {
        "Length of a night": f"about {Rounded(mean, interval, 0)} minutes{only}",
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
