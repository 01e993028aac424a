"""Who comes to a night, and what they buy."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

import numpy as np

from .._base import checks
from .._base.checks import Count, Integer, Money, keyed
from .._base.text import counted
from .._errors import BingoError, Place, placed
from .._pickles import ByAttributes

Players: TypeAlias = int | tuple[int, ...] | dict[str, int]
GivenPlayers: TypeAlias = "Integer | Iterable[Integer] | Mapping[str, Integer]"

_MOST_PACKS = 100
_MOST_PAST_NIGHTS = 100_000
_PER_PLAYER = (0.001, 1000)


@dataclass(frozen=True, init=False)
class Pack(ByAttributes):
    """Cards that are sold together, such as a book.

    Args:
        name: by which a game asks for it.
        price: of one pack.
        cards: those that one pack has for each of its games. With 0 it only brings in money.
        per_player: the packs that a player buys, on average.
    """

    name: str
    price: float
    cards: int
    per_player: float

    def __init__(self, name: str, price: Money, *, cards: Count = 1, per_player: float = 1) -> None:
        vars(self).update(
            name=keyed("name", checks.text, name),
            price=keyed("price", checks.money, price),
            cards=keyed("cards", checks.card_count, cards, 0),
            per_player=keyed("per_player", checks.real, per_player),
        )
        least, most = _PER_PLAYER
        if not least <= self.per_player <= most:
            raise Place(key="per_player").error(
                f"it must be from {least} to {most:,}, not {per_player}"
            )


GivenPacks: TypeAlias = str | Pack | Iterable[str | Pack]


def pack_names(given: object, name: str) -> str | tuple[str, ...]:
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    packs = islice(checks.iterable(given, name), _MOST_PACKS + 1) if is_list else (given,)
    names = tuple(it.name if isinstance(it, Pack) else checks.text(it, name) for it in packs)
    if not names:
        raise BingoError(f"{name} is an empty list; name at least one pack")
    return names[0] if len(names) == 1 else names


def checked_packs(given: object) -> tuple[Pack, ...]:
    packs = tuple(islice(checks.iterable(given, "packs"), _MOST_PACKS + 1))
    if len(packs) > _MOST_PACKS:
        raise BingoError(f"the programme is over the limit of {_MOST_PACKS} packs")
    for number, pack in enumerate(packs, 1):
        if not isinstance(pack, Pack):
            with placed(Place(pack=number)):
                raise checks.wrong_type("it", "a Pack", pack)
    return packs


def checked_players(given: object, name: str) -> Players:
    if isinstance(given, Mapping):
        if set(given) != {"least", "most"}:
            raise BingoError("write a range of players as { least = 80, most = 180 }")
        least, most = (keyed(key, checks.player_count, given[key]) for key in ("least", "most"))
        if least > most:
            raise BingoError(f"the least is {least:,}, which is more than the most, {most:,}")
        return {"least": least, "most": most}
    if isinstance(given, str):
        wanted = "a number, a list of past nights, or { least = 80, most = 180 }"
        raise checks.wrong_type(name, wanted, given)
    if not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0:
        return checks.player_count(given, name)
    nights = list(islice(given, _MOST_PAST_NIGHTS + 1))
    if not 1 <= len(nights) <= _MOST_PAST_NIGHTS:
        raise BingoError(f"a list of players must have from 1 to {_MOST_PAST_NIGHTS:,} nights")
    return tuple(checks.player_count(night, f"night {at}") for at, night in enumerate(nights, 1))


def players_text(players: Players) -> str:
    nights = players.values() if isinstance(players, dict) else np.atleast_1d(players).tolist()
    least, most = min(nights), max(nights)
    return counted(most, "player") if least == most else f"{least:,} to {most:,} players"
