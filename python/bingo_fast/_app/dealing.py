"""The cards that an order gives: new ones, or those of the set that it was made from."""

from difflib import SequenceMatcher
from hashlib import sha256
from itertools import product
from typing import NamedTuple

import bingo_fast as bf

from .._base.words import key_of
from . import limits
from .sets import FILE, WORDS, Order
from .work import saved

Texts = tuple[str, ...]

_SPELLING = 0.75
"""The likeness from which a changed word is offered as a mend, with no question."""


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
    if old and set(map(key_of, old)).isdisjoint(map(key_of, words or ())):
        return _new(order, words, clues)
    places = _places(old, words or ())
    mended = tuple(words[at] for at in places) if words else ()
    mends = tuple(pair for pair in zip(old, mended, strict=True) if pair[0] != pair[1])
    if order.keeps_cards is False:
        return _new(order, words, clues)._replace(mends=mends)
    cards = _with_more(origin, order.count)
    if mended:
        cards = cards.with_words(mended, [clues[at] for at in places] if clues else None)
    # Another word, or several, may as well be next week's list.
    changes = [_likeness(*pair) for pair in mends if key_of(pair[0]) != key_of(pair[1])]
    is_spelling = len(changes) <= 1 and all(likeness >= _SPELLING for likeness in changes)
    return Deal(cards, origin.seed, True if order.keeps_cards or is_spelling else None, mends)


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


def _likeness(old: str, new: str) -> float:
    """The share of their letters that both have, in order."""
    return SequenceMatcher(None, key_of(old), key_of(new), autojunk=False).ratio()


def _places(old: Texts, new: Texts) -> list[int]:
    """For each old word, where it is in the new list, or else the word that is most like it."""
    place_of = {key_of(word): at for at, word in enumerate(new)}
    found = {ball: place_of[key] for ball, key in enumerate(map(key_of, old)) if key in place_of}
    gone = [ball for ball in range(len(old)) if ball not in found]
    come = [at for at in range(len(new)) if at not in found.values()]
    pairs = product(gone, come)
    for ball, at in sorted(pairs, key=lambda it: -_likeness(old[it[0]][:60], new[it[1]][:60])):
        if ball not in found and at not in found.values():
            found[ball] = at
    return [found[ball] for ball in range(len(old))]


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
