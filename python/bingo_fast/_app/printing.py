"""The work behind the page of cards: the sheet to print, and its first page."""

from pathlib import Path
from typing import NamedTuple

import bingo_fast as bf

from .._base.text import counted
from .._base.variant import variant_of
from . import limits
from .dealing import Deal, Origin, dealt
from .sets import Order


class Preview(NamedTuple):
    deal: Deal
    about: str
    page: str = ""
    """The sheet as HTML, cut after its first page."""
    pages: int = 0
    obstacle: bf.BingoError | None = None
    """Why there is no sheet. The cards can still be called."""


def preview(order: Order, origin: Origin | None, part: slice) -> Preview:
    deal = dealt(order, origin)
    about = _about(cards := deal.cards[part])
    try:
        html = sheet(order, cards, "html").decode()
    except bf.BingoError as error:
        return Preview(deal, about, obstacle=error)
    first, end, _ = html.partition("</section>")
    return Preview(deal, about, first + end, html.count(end))


def _about(cards: bf.CardSet) -> str:
    about = f"{variant_of(cards.variant).cards(len(cards))}, set {cards.code}."
    if not (words := cards.words):
        return about
    clues = f" and {counted(sum(map(bool, cards.clues)), 'clue')}" if cards.clues else ""
    return f'{about} {counted(len(words), "word")}{clues}, from "{words[0]}" to "{words[-1]}".'


def sheet(order: Order, cards: bf.CardSet, kind: str) -> bytes:
    if len(cards) * order.games > limits.PRINTED:
        each = ", counted once for each game" if order.games > 1 else ""
        raise bf.BingoError(f"the app prints at most {limits.PRINTED:,} cards{each}")
    cards.write(
        name := f"cards.{kind}",
        title=order.title or None,
        per_page=order.per_page,
        paper=order.paper,
        caller_sheet=order.caller_sheet,
        games=order.games if order.games > 1 else None,
    )
    return Path(name).read_bytes()
