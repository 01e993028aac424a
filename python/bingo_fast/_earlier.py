"""What opens the pickles and sheets of earlier releases, so that the classes know only today's.

Three things cannot stand here, since pickles of release 0.1 reach them by name: `_tally.py`, and
the default variant of `BingoCard._of` and of the core's `Cards` and `Shapes`.
"""

import re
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
    "Jackpot": {"must_go": None, "on_top": False},
    "JackpotOdds": {"_earliest": 0, "_estimate": None},
    "Programme": {"players": None, "packs": (), "hot_ball": None},
    "Stage": {"at_least": 0.0, "at_most": None, "next_winner": False},
}

FIRST_SHEET_HEAD = b"<title>Bingo cards</title>\n<style>\n@page { margin: 12mm; }\n"
"""An HTML sheet of release 0.1 has this, no mark and no code. Its cards are 75-ball."""
FIRST_SHEET_CARD = re.compile(r"<table><caption>Card (?P<id>[^<]*)(?P<grid>.*)", re.S)


def todays_state(names: list[str], state: dict[str, Any]) -> dict[str, Any]:
    """The attributes of an object. The names are those of its class and of that one's bases."""
    for name in names:
        for key, value in _ADDED_LATER.get(name, {}).items():
            state.setdefault(key, value.copy() if isinstance(value, list) else value)
    if "Programme" in names and "_rules" not in state:
        _upgrade_programme(state)
    return state


def _upgrade_programme(state: dict[str, Any]) -> None:
    """Release 0.2 had no packs or `together`, and kept typed names apart from their patterns."""
    state["_rules"] = ((None, False),) * len(state["games"])
    typed = state.pop("_called", {})
    for stage in (stage for game in state["games"] for stage in game if stage.pattern in typed):
        pattern = stage.pattern
        shapes = _core.shapes_for(pattern, pattern.variant).typed_as(typed[pattern])
        vars(stage).update(pattern=type(pattern)(shapes))


def todays_parts(names: list[str], parts: tuple[Any, ...]) -> tuple[Any, ...]:
    """The arguments that rebuild an object."""
    if "Forecast" in names and len(parts) == 5:
        # Release 0.2 had no endings or estimates. Its jackpots keep the odds that its nights gave.
        _, _, _, stages, _ = parts
        return *parts, [{}] * len(stages), []
    return parts
