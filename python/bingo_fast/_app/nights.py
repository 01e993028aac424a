"""Which night is being called, and the way from one night to another."""

from copy import deepcopy

import bingo_fast as bf

from . import starts
from .night import Night, Tonight
from .sets import Set
from .store import Store
from .table import Table

_FIRST = "first"
"""The id of the night that there is before any is started. It is saved once it is changed."""


def _tonight(store: Store) -> tuple[Night, Set | None]:
    chosen = store.load(Tonight)
    night = store.load(Night, chosen.night_id) if chosen else None
    night = night or store.load(Night, _FIRST) or _blank()
    return night, store.load(Set, night.set_id) if night.set_id else None


def _blank() -> Night:
    return Night(id=_FIRST, programme=starts.plain("75"))


def table_of(store: Store, night: Night, kept: Set | None) -> Table:
    if not night.set_id:
        return Table(night, None, None)
    if not (kept and kept.fixed):
        return Table(night, None, None, "The set of this night is no longer there.")
    try:
        cards = store.cards(kept.fixed.cards)
    except (bf.BingoError, OSError):
        problem = "The cards of this night cannot be read. Upload their file under Cards."
        return Table(night, kept, None, problem)
    return Table(night, kept, cards)


def table(store: Store, known: Table | None = None) -> Table:
    """As it is now: the `known` one, unless another tab has changed something."""
    night, kept = _tonight(store)
    if known and (night, kept) == (known.night, known.set):
        return known
    if known and night.id == known.night.id == _FIRST and not store.load(Night, _FIRST):
        return known
    try:
        return table_of(store, night, kept)
    except bf.BingoError:
        store.set_aside(night)
        return table(store)


def newest_first(store: Store) -> list[Night]:
    return sorted(store.all(Night), key=lambda it: it.began, reverse=True)


def go_to(store: Store, night: Night) -> None:
    """It is saved too, unless it cannot be."""
    table_of(store, night, store.load(Set, night.set_id) if night.set_id else None)
    store.save(night)
    store.save(Tonight(night_id=night.id))


def remove(store: Store, night: Night) -> None:
    """It must be as it was seen, and not the one that is being called."""
    if night.id == _tonight(store)[0].id or store.load(Night, night.id) not in (None, night):
        raise bf.BingoError("another window has opened this night, so it was kept")
    store.remove(night)


def played_with(store: Store, kept: Set) -> list[Night]:
    return [night for night in newest_first(store) if night.set_id == kept.id]


def remove_with_set(store: Store, kept: Set, seen: list[Night]) -> None:
    """A night's record needs its set, so they go together, if they are as they were `seen`."""
    if played_with(store, kept) != seen or store.load(Set, kept.id) not in (None, kept):
        raise bf.BingoError("another window has used this set, so it was kept")
    for night in seen:
        store.remove(night)
    store.remove(kept)
    if kept.fixed:
        store.drop_cards(kept.fixed.cards)


def new(kept: Set) -> Night:
    assert kept.fixed
    return Night(set_id=kept.id, programme=starts.plain(kept.fixed.variant, kept))


def again(night: Night) -> Night:
    """Another night with the same cards and games."""
    programme = deepcopy(night.programme)
    extras = {at for at, play in enumerate(night.plays) if play.is_extra}
    programme["game"] = [
        it for at, it in enumerate(programme["game"]) if not at or at not in extras
    ]
    habits = night.model_dump(include={"set_id", "by_hand", "hides_words", "seconds"})
    return Night(programme=programme, **habits)


def to_go_on_with(store: Store, kept: Set) -> Night | None:
    """Tonight, if that has this set or could take it; or else the set's latest night."""
    assert kept.fixed
    now = table(store)
    if now.night.set_id == kept.id:
        return now.night
    latest = next(iter(played_with(store, kept)), None)
    is_wanting = now.cards is None and now.kind.name == kept.fixed.variant
    is_set_up = now.night.programme != starts.plain(now.kind.name)
    if is_wanting and (now.night.has_begun or (is_set_up and not latest)):
        return now.night
    return latest
