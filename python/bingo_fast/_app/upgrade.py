"""What release 0.4 saved: its one list becomes a set, and its one game a night."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

import bingo_fast as bf

from . import dealing, nights, sets
from .lists import WHOLE, WordList
from .night import Award, Call, Night, Play, Sold
from .store import Store, now
from .tables import Tables

_ID = "from04"
"""Of the set and of the night. If the upgrade is cut short, it then makes no second one."""


class Order(BaseModel):
    model_config = ConfigDict(val_json_bytes="base64", extra="allow")

    version: Literal[4] = 4
    pasted: str
    has_clues: bool = False
    upload: tuple[str, bytes] | None = None


class Prize(BaseModel):
    pattern: str
    amount: float = 0
    winners: list[str] = []
    awarded_on: int = 0


class Game(BaseModel):
    version: Literal[4] = 4
    variant: str = "75"
    cards: str | None = Field(None, pattern=r"^set-[0-9a-f]+\.json$")
    sold: str = ""
    prizes: list[Prize] = [Prize(pattern="line")]
    round_up_to: float | None = None
    by_hand: bool = False
    calls: list[int] = []
    answered: int = 0
    seed: int = 0


def is_due(folder: Path) -> bool:
    return (folder / "order.json").exists() or (folder / "game.json").exists()


def upgrade(folder: Path) -> list[str]:
    """A job, which gives its notices. The old files move to a folder of their own."""
    store, kept = Store(folder), None
    if order := store.load(Order):
        try:
            kept = _set_of(store, order)
        except ValueError:
            store.set_aside(order)
    if game := store.load(Game):
        try:
            nights.go_to(store, _night_of(store, game, kept))
        except ValueError:
            store.set_aside(game)
    (old := folder / "release-0.4").mkdir(exist_ok=True)
    for path in [*folder.glob("order.json"), *folder.glob("game.json"), *folder.glob("set-*.json")]:
        path.rename(old / f"{path.stem}-{now():%Y%m%d%H%M%S}.json")
    return store.take_notices()


def _set_of(store: Store, old: Order) -> sets.Set:
    """It may have been printed, so it is fixed. If it cannot be dealt, it is a draft."""
    fields: dict[str, Any] = dict(old)
    if old.has_clues and not old.upload:
        fields["upload"] = "list.csv", old.pasted.encode()
    elif not old.upload:
        fields |= {"separator": WHOLE, "encoding": None}
    order = sets.Order.model_validate(fields | {"words": WordList.model_validate(fields)})
    kept = sets.Set(id=_ID, order=order)
    with suppress(bf.BingoError):
        cards, seed, *_ = dealing.dealt(order)
        kept.fixed = sets.fixed_as(store, cards, seed)
        kept.fixed.printings = [sets.Printing(start=0, stop=len(cards), code=cards.code)]
    store.save(kept)
    return kept


def _night_of(store: Store, game: Game, listed: sets.Set | None) -> Night:
    prizes = [*_with_repeats_together(game.prizes, game.variant)]
    stages: list[Tables] = [
        {"pattern": prize.pattern, "prize": prize.amount} | ({"next_winner": True} if again else {})
        for prize, again in prizes
    ]
    programme: Tables = {"variant": game.variant, "game": [{"together": True, "stages": stages}]}
    if game.round_up_to:
        programme["round_up_to"] = game.round_up_to
    calls = [
        Call(ball=ball, at=None, by_hand=game.by_hand, is_shown=_was_shown(game, count))
        for count, ball in enumerate(game.calls, 1)
    ]
    awards = {
        at: Award(call=prize.awarded_on, winners=prize.winners, at=None)
        for at, (prize, _) in enumerate(prizes)
        if prize.winners
    }
    return Night(
        id=_ID,
        set_id=_set_called(store, game.cards, listed) if game.cards else None,
        sold=Sold(text=game.sold),
        programme=programme,
        by_hand=game.by_hand,
        seed=game.seed,
        plays=[Play(calls=calls, awards=awards)],
    )


def _was_shown(game: Game, count: int) -> bool:
    return game.by_hand or count < len(game.calls) or count == game.answered


def _with_repeats_together(prizes: list[Prize], variant: str) -> Iterator[tuple[Prize, bool]]:
    """A prize for the next winner must follow the one that it waits for."""
    alike: dict[bf.Pattern, list[Prize]] = {}
    for prize in prizes:
        alike.setdefault(bf.Pattern.parse(prize.pattern, variant=variant), []).append(prize)
    return ((prize, at > 0) for run in alike.values() for at, prize in enumerate(run))


def _set_called(store: Store, name: str, listed: sets.Set | None) -> str:
    """The id of the set that has the game's cards."""
    try:
        cards = bf.CardSet.read(store.folder / name)
    except (bf.BingoError, OSError):
        return "lost"  # The night opens, and asks for its cards.
    if listed and listed.fixed and store.cards(listed.fixed.cards) == cards:
        return listed.id
    kept = sets.uploaded(store, "The cards of your last game", cards)
    kept.id = f"{_ID}game"
    store.save(kept)
    return kept.id
