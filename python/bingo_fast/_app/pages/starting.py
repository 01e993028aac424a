"""The way from a set to its night."""

from .. import nights, record
from ..sets import Set
from ..store import Store
from .widgets import asked

_GO_ON, _START = "Go on with it", "Start a new night"


async def take_to_a_night(store: Store, kept: Set) -> bool:
    """Whether the set is now the one that is called. No night loses anything by it."""
    night = nights.to_go_on_with(store, kept)
    if night and night.has_begun:
        question = (
            f"A night was begun on {record.day(night.began)}, and is at game {len(night.plays)}."
        )
        if not (answer := await asked(f"{question} It is kept either way.", _GO_ON, _START)):
            return False
        night = nights.to_go_on_with(store, kept)  # As it is now.
        if night and answer == _START:
            night = nights.again(night) if night.set_id == kept.id else None
    night = night or nights.new(kept)
    night.set_id = kept.id
    nights.go_to(store, night)
    return True
