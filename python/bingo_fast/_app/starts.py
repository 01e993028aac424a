"""The programmes that a night can start from."""

from copy import deepcopy

import bingo_fast as bf

from .._base.variant import variant_of
from .sets import Set
from .tables import Tables, check_size, pack_names, packs_of, put

PLAIN = "One plain game"

_HOUSE = {"pattern": "full house"}
_LINES = [{"pattern": f"{row} line"} for row in ("top", "middle", "bottom")]
_SECOND_HOUSE = {"pattern": "full house", "next_winner": True}
_PRESETS: dict[str, dict[str, list[Tables]]] = {
    "90": {
        "British prizes": [{"stages": [{"pattern": "line"}, {"pattern": "two lines"}, _HOUSE]}],
        "Tambola prizes": [
            {
                "together": True,
                "stages": [{"pattern": "early five"}, *_LINES, _HOUSE, _SECOND_HOUSE],
            }
        ],
    },
    "75": {
        "Five patterns": [
            {"stages": [{"pattern": name}]}
            for name in ("line", "corners", "x", "frame", "full house")
        ]
    },
}
_FOR_ANY = {"A line, then a full house": [{"stages": [{"pattern": "line"}, _HOUSE]}]}
_OF_A_NIGHT = ("name", "currency", "minimum", "round_up_to", "pack", "hot_ball")


def presets(variant: str, kept: Set | None) -> dict[str, list[Tables]]:
    """The games of each. The plain game is for the pattern that the set was dealt for."""
    pattern = "full house" if kept and kept.order.pattern == "blackout" else "line"
    plain = {PLAIN: [{"stages": [{"pattern": pattern}]}]}
    return deepcopy(plain | _FOR_ANY | _PRESETS.get(variant, {}))


def plain(variant: str, kept: Set | None = None) -> Tables:
    return {"variant": variant, "game": presets(variant, kept)[PLAIN]}


def is_preset(programme: Tables, kept: Set | None) -> bool:
    """Whether nothing that was typed would go with its games."""
    games = presets(str(programme.get("variant", "75")), kept).values()
    return programme["game"] in games and "hot_ball" not in programme


def with_games(programme: Tables, other: Tables) -> Tables:
    """The other's games, and the settings that it does not have."""
    kept = {key: it for key, it in programme.items() if key not in ("pack", "hot_ball")}
    return deepcopy(kept | other)


def from_budget(budget: Tables, variant: str | None) -> Tables:
    """With each repeat as a game of its own. `variant` is that of the night's cards, if any."""
    try:
        programme = bf.Programme.from_dict(budget)
    except bf.BingoError:
        raise bf.BingoError("the budget has a mistake; mend that first, under Budget") from None
    if variant not in (None, programme.variant):
        its, theirs = (variant_of(it).title for it in (programme.variant, variant))
        raise bf.BingoError(f"the budget is for {its}, but these cards are for {theirs}")
    tables = programme.to_dict()
    night = {key: tables[key] for key in _OF_A_NIGHT if key in tables}
    night |= {"variant": programme.variant, "game": []}
    for game in tables["game"]:
        repeats = game.pop("repeat", 1)
        night["game"] += [deepcopy(game) for _ in range(repeats)]
    check_size(night)
    for table in (*night["game"], *filter(None, [night.get("hot_ball")])):
        put(table, "pack", packs_of(table, night) or None)
    return night


def without_idle_packs(tables: Tables) -> Tables:
    """A night's packs only name its sales, so one whose games are removed has no cards."""
    tables = deepcopy(tables)
    played = {name.lower() for game in tables["game"] for name in packs_of(game, tables)}
    for name, pack in zip(pack_names(tables), tables.get("pack", []), strict=True):
        pack["cards"] = int(name.lower() in played)
    return tables
