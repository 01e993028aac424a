"""The keys of a programme that the budget's form shows."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..._errors import BingoError
from .. import typed


class Key(NamedTuple):
    name: str
    label: str
    read: Callable[[str], Any]
    default: str | None = ""
    """What an empty field means. With None, it must be filled in."""
    is_rare: bool = False
    """Then it is shown only if an uploaded file has it."""

    def value_of(self, text: str) -> Any:
        """None leaves the key out."""
        if not text and self.default is None:
            raise BingoError("fill this in")
        return self.read(text) if text else None


NAME = Key("name", "Name", str)
CURRENCY = Key("currency", "Currency, such as $", str)
PLAYERS = Key("players", "Players: 80, or 60 to 100", typed.players, None)
COSTS = Key("costs", "Costs of a night", typed.amount, "0")
PRICE = Key("price", "Price of a card", typed.amount, "0")
MORE = [
    Key("costs_per_player", "Costs for each player", typed.amount, "0"),
    Key("levy", "Levy, as a share", typed.share, "0%"),
    Key("minimum", "Least share of a prize", typed.amount, "0"),
    Key("round_up_to", "Round shares up to", typed.amount),
    Key("seconds_per_call", "Seconds for a call", typed.rate),
    Key("seconds_per_stage", "Seconds for a claim", typed.rate, "0"),
    Key("break_minutes", "Minutes of breaks", typed.rate, "0"),
]
PACK = [
    Key("price", "Price", typed.amount, None),
    Key("cards", "Cards in each game", typed.whole, "1"),
    Key("per_player", "Bought per player", typed.rate, "1"),
]
GAME = [
    Key("name", "Name of the game", str),
    Key("repeat", "Times played", typed.count, "1"),
    Key("pre_called", "Balls out at the start", typed.whole, "0", is_rare=True),
]
PRIZE = Key("prize", "Prize, or share such as 5%", typed.amount_or_share, "0")
STAGE = [
    Key("at_least", "But at least", typed.amount, is_rare=True),
    Key("at_most", "But at most", typed.amount, is_rare=True),
    Key("gift", "Gift", str, is_rare=True),
]
JACKPOT = [
    Key("amount", "Jackpot", typed.amount, None),
    Key("within", "Within calls", typed.count, None),
    Key("grows_by", "Grows each night by", typed.amount_or_share, "0"),
    Key("extra_calls", "Calls added each night", typed.whole, "0"),
    Key("cap", "Grows up to", typed.amount, is_rare=True),
    Key("must_go", "Must go on night", typed.count, is_rare=True),
]
KEPT = {
    "hot_ball": "a hot ball",
    "payout_cap": "a legal cap on the prizes",
    "now": "where the jackpot stands now",
    "on_top": "the jackpot is paid on top of the prize",
}
ORDER = {False: "One after another", True: "All at once, as in tambola"}
WHO = {False: "Any card with it", True: "The next, as a second house"}
