"""What opens the pickles and sheets of earlier releases, so that the classes know only today's.

Three things cannot stand here, since pickles of release 0.1 reach them by name: `_tally.py`, and
the default variant of `BingoCard._of` and of the core's `Cards` and `Shapes`.
"""

import re
import sys
from itertools import groupby
from typing import Any

from . import _core

# The attributes that a pickle may lack, by its class.
_ADDED_LATER: dict[str, dict[str, Any]] = {
    # After release 0.1:
    "Audit": {
        **dict.fromkeys(("empty_columns", "unsorted_columns", "forms_strips", "code")),
        "twins": [],
        "same_numbers": [],
    },
    "PlayerOdds": {"variant": "75"},
    "Simulation": {"_labels": None},
    "Verdict": {"other_calls": (), "called": (), "code": None},
    # After release 0.2:
    "JackpotOdds": {"_earliest": 0, "_estimate": None},
    # After release 0.2, 0.3 or 0.4:
    "Game": {"pre_called": 0},
    "Jackpot": {"must_go": None, "on_top": False, "now": None, "pack": None},
    "Programme": {
        **dict.fromkeys(("players", "hot_ball", "levy", "payout_cap", "currency")),
        **dict.fromkeys(("costs_per_player", "seconds_per_stage", "break_minutes"), 0.0),
        "packs": (),
    },
    "Stage": {"at_least": 0.0, "at_most": None, "next_winner": False, "gift": None},
}

FIRST_SHEET_HEAD = b"<title>Bingo cards</title>\n<style>\n@page { margin: 12mm; }\n"
"""An HTML sheet of release 0.1 has this, no mark and no code. Its cards are 75-ball."""
FIRST_SHEET_CARD = re.compile(r"<table><caption>Card (?P<id>[^<]*)(?P<grid>.*)", re.S)


def todays_state(names: list[str], state: dict[str, Any]) -> dict[str, Any]:
    """The attributes of an object. The names are those of its class and of that one's bases."""
    for name in names:
        for key, value in _ADDED_LATER.get(name, {}).items():
            state.setdefault(key, value.copy() if isinstance(value, list) else value)
    if "Programme" in names and "_names" in state:
        _upgrade_programme(state)
    if "Programme" in names and "_written" in state:  # Release 0.4 had its games under this name.
        state["games"] = state.pop("_written")
    if "Game" in names:
        state.pop("_is_from_a_file", None)
    if "Verdict" in names and "place" not in state:
        state["place"] = _place_of(state["call"], state["first_call"], state["other_calls"])
    return state


def _place_of(call: int | None, first_call: int | None, other_calls: tuple[int, ...]) -> int | None:
    """Release 0.1 kept no other calls, so only its first place is known."""
    if call is None or not (other_calls or call == first_call):
        return None
    return 1 + len({other for other in other_calls if other < call})


def _upgrade_programme(state: dict[str, Any]) -> None:
    """Up to release 0.3, it held the stages, the name and the rules of each game that is played."""
    games, names = state.pop("games"), state.pop("_names")
    # Release 0.2 had no packs or `together`, and kept typed names apart from their patterns.
    rules, typed = state.pop("_rules", [(None, False)] * len(games)), state.pop("_called", {})
    for stage in (stage for game in games for stage in game if stage.pattern in typed):
        pattern = stage.pattern
        shapes = _core.shapes_for(pattern, pattern.variant).typed_as(typed[pattern])
        vars(stage).update(pattern=type(pattern)(shapes))
    names = [None if name == f"Game {at}" else name for at, name in enumerate(names, 1)]
    game_of, written = sys.modules[__package__].Game, []
    for (stages, name, (pack, together)), equal in groupby(zip(games, names, rules, strict=True)):
        count = len([*equal])
        repeat = 1 if any(stage.jackpot for stage in stages) else count
        game = game_of(stages, name=name, pack=pack, together=together, repeat=repeat)
        written += [game] * (count // repeat)
    state["games"] = tuple(written)


def todays_parts(names: list[str], parts: tuple[Any, ...]) -> tuple[Any, ...]:
    """The arguments that rebuild an object. Up to release 0.3, its counts were in tuples."""
    if "Forecast" in names and len(parts) > 4:
        return _upgraded_forecast(*parts)
    if "Season" in names and isinstance(parts[-1], tuple):
        programme, seed, counts = parts
        return programme, seed, _upgraded_season(programme, *counts)
    return parts


def _upgraded_forecast(
    about: Any, payouts: Any, calls: Any, stages: Any, kept: Any, endings: Any = (), odds: Any = ()
) -> tuple[Any, ...]:
    """Release 0.2 lacked the last two. Its jackpots keep the odds that its nights gave."""
    counted = [*map(_upgraded_stage, stages, endings or [{}] * len(stages))]
    return about, {"payouts": payouts, "calls": calls, "stages": counted}, kept, odds


def _upgraded_stage(counts: tuple[Any, ...], endings: Any) -> dict[str, Any]:
    calls, winners, ties, jackpots, payout = counts
    sums = {"winners": _core.Sums(winners, None), "payout": _core.Sums(payout, None)}
    return {"calls": calls, "ties": ties, "jackpots": jackpots, "endings": endings} | sums


def _upgraded_season(programme: Any, *counts: Any) -> dict[str, Any]:
    """It keeps its figures, in which nothing was owed. Its nights' lengths were not counted."""
    *histograms, night_payouts, running, stages, jackpots, unseen_payout = counts
    names = ("takings", "payout", "profit", "reserve", "losing_nights")
    figures, seasons = dict(zip(names, histograms, strict=True)), histograms[0].samples()
    costs = round(programme.costs * 100) * len(running)
    for name, value in {"costs": costs, "owed": 0, "nights_over_cap": 0}.items():
        figures[name] = _core.Histogram(1, 0, [(value, seasons)], value * seasons)
    sales = _core.Sums(round(figures["takings"].mean() * seasons), None)
    return {
        "figures": figures,
        "night_payouts": night_payouts,
        "night_calls": None,
        "running": running,
        "stages": [_upgraded_stage(stage, {}) for stage in stages],
        "jackpots": [
            {"falls": falls, "paid": _core.Sums(paid, None), "left": _core.Sums(left, None)}
            for falls, paid, left in jackpots
        ],
        "packs": [None] * len(programme.packs) if len(programme.packs) > 1 else [sales],
        "unseen_payout": unseen_payout,
        "widening": 1.0,
        "is_in_cash": bool(jackpots),
    }
