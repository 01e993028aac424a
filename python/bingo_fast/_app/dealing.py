"""The cards that an order gives: new ones, or those of the set that it was made from."""

from hashlib import sha256
from typing import NamedTuple

import bingo_fast as bf

from .._base.words import key_of
from . import limits
from .sets import FILE, WORDS, Order
from .work import saved

Texts = tuple[str, ...]


class Origin(NamedTuple):
    """A fixed set."""

    order: Order
    cards: bf.CardSet
    seed: int | None


class Deal(NamedTuple):
    cards: bf.CardSet
    seed: int | None
    keeps_cards: bool | None = False
    """Whether it begins with the origin's. With None, only its owner can say."""
    mends: tuple[tuple[str, str], ...] = ()
    """The origin's words that differ, each with the word that would stand in its place."""


def dealt(order: Order, origin: Origin | None = None) -> Deal:
    if order.game == FILE:
        if not origin:
            raise bf.BingoError("the cards of this set have been removed")
        return Deal(origin.cards, None, True)
    _check_count(order.count)
    words, clues = _list_of(order, origin)
    if not (origin and _may_keep(order, origin, words)):
        return _new(order, words, clues)
    old = origin.cards.words or ()
    places = _places(old, words or ())
    mended = tuple(words[at] for at in places) if words else ()
    mends = tuple(pair for pair in zip(old, mended, strict=True) if pair[0] != pair[1])
    others = sum(key_of(before) != key_of(after) for before, after in mends)
    if old and others == len(old):
        return _new(order, words, clues)
    if order.keeps_cards is False:
        return _new(order, words, clues)._replace(mends=mends)
    cards = _with_more(origin, order.count)
    if mended:
        cards = cards.with_words(mended, [clues[at] for at in places] if clues else None)
    # One word is a mend. Several may as well be next week's list.
    return Deal(cards, origin.seed, True if order.keeps_cards or others <= 1 else None, mends)


def _check_count(count: int) -> None:
    if count > limits.CALLED:
        raise bf.BingoError(f"the app takes at most {limits.CALLED:,} cards, not {count:,}")


def _list_of(order: Order, origin: Origin | None) -> tuple[Texts | None, Texts | None]:
    """A list that has been printed is not read again, since a later release may read it anew."""
    if order.game != WORDS:
        return None, None
    if origin and origin.order.game == WORDS and origin.order.words == order.words:
        return origin.cards.words, origin.cards.clues
    return order.words.read()


def _new(order: Order, words: Texts | None, clues: Texts | None) -> Deal:
    variant = order.grid if order.game == WORDS else order.game
    # Another list gets another set code, and an edit that is taken back gives the old cards.
    seed = int.from_bytes(sha256(repr((order.salt, variant, words)).encode()).digest()[:8])
    cards = bf.CardSet.deal(
        order.count, pattern=order.pattern, seed=seed, variant=variant, words=words, clues=clues
    )
    return Deal(cards, seed)


def _may_keep(order: Order, origin: Origin, words: Texts | None) -> bool:
    def kind(order: Order) -> object:
        return order.game, order.grid, order.pattern

    has_as_many_words = len(words or ()) == len(origin.cards.words or ())
    return (
        kind(order) == kind(origin.order) and has_as_many_words and order.count >= len(origin.cards)
    )


def _places(old: Texts, new: Texts) -> list[int]:
    """For each old word, where it is in the new list. Those that are gone get the rest in turn."""
    place_of = {key_of(word): at for at, word in enumerate(new)}
    found = [place_of.get(key_of(word)) for word in old]
    rest = (at for at in range(len(new)) if at not in found)
    return [next(rest) if at is None else at for at in found]


def _with_more(origin: Origin, count: int) -> bf.CardSet:
    """The seed deals its first cards again, and then others."""
    old = origin.cards
    if count == len(old):
        return old
    cards = bf.CardSet.deal(
        count, pattern=origin.order.pattern, seed=origin.seed, variant=old.variant
    )
    if cards[: len(old)].code != old.code:
        raise bf.BingoError("no more cards can be added to this set; deal other cards")
    return cards


def uploaded(name: str, content: bytes, variant: str) -> bf.CardSet:
    cards = bf.CardSet.read(saved(name, content), variant=variant or None)
    _check_count(len(cards))
    return cards
