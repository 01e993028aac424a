"""The keys of a programme that the forms show."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .. import typed


class Key(NamedTuple):
    name: str
    label: str
    read: Callable[[str], Any]
    default: str | None = ""
    """What an empty field means. With None, it must be filled in."""

    @property
    def is_money(self) -> bool:
        return self.read in (typed.amount, typed.amount_or_share)


NAME = Key("name", "Name", str)
CURRENCY = Key("currency", "Currency, such as $", str)
PLAYERS = Key("players", "Players: 80, or 60-100", typed.players, None)
COSTS = Key("costs", "Costs of a night", typed.amount, "0")
PRICE = Key("price", "Price of a card", typed.amount, "0")
SPLIT = [
    Key("minimum", "Least for a winner", typed.amount, "0"),
    Key("round_up_to", "Round shares up to", typed.amount),
]
MORE = [
    Key("costs_per_player", "Costs for each player", typed.amount, "0"),
    Key("levy", "Levy, as a share", typed.share, "0%"),
    Key("payout_cap", "Legal cap, as a share", typed.share),
    *SPLIT,
    Key("seconds_per_call", "Seconds for a call", typed.rate),
    Key("seconds_per_stage", "Seconds for a claim", typed.rate, "0"),
    Key("break_minutes", "Minutes of breaks", typed.rate, "0"),
]
PACK = [
    Key("price", "Price", typed.amount, None),
    Key("cards", "Cards in each game", typed.whole, "1"),
    Key("per_player", "Bought per player", typed.rate, "1"),
]
GAME_NAME = Key("name", "Name of the game", str)
REPEAT = Key("repeat", "Times played", typed.count, "1")
PRE_CALLED = Key("pre_called", "Balls out at the start", typed.whole, "0")
PRIZE = Key("prize", "Prize: 20, or 5%", typed.amount_or_share, "0")
GIFT = Key("gift", "Gift", str)
BOUNDS = [
    Key("at_least", "But at least", typed.amount),
    Key("at_most", "But at most", typed.amount),
]
STEP_PRIZE = Key("prize", "Pays", typed.amount_or_share, None)
STEP_STARTS = {
    "players": Key("start", "From so many players", typed.whole, None),
    "calls": Key("start", "Within so many calls", typed.count, None),
}
JACKPOT = [
    Key("amount", "Jackpot", typed.amount, None),
    Key("within", "Within calls", typed.count, None),
]
HOT_BALL = Key("amount", "Hot ball pays", typed.amount, None)
GROWTH = [
    Key("grows_by", "Grows each night by", typed.amount_or_share, "0"),
    Key("cap", "Grows up to", typed.amount),
]
LIFE = [
    Key("extra_calls", "Calls added each night", typed.whole, "0"),
    Key("must_go", "Must go on night", typed.count),
]
KEPT = {
    "now": "where it stands now",
    "on_top": "it is paid on top of the prize",
}
"""What a jackpot may have that has no field."""
ORDER = {False: "One after another", True: "All at once, as in tambola"}
WHO = {False: "Any card with it", True: "The next, as a second house"}
STEPS = {"": "One amount", "players": "Steps of players", "calls": "Steps of calls"}
