"""The work behind the page of cards, and the reading of a set to call."""

import secrets
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from pydantic import ConfigDict, Field

import bingo_fast as bf

from .._base.text import counted
from .._base.variant import variant_of
from .._report.report import first_part
from . import limits
from .store import State
from .work import saved

WORDS = "words"
"""In place of a variant."""


class Order(State):
    """What the page has been told. The same order always gives the same cards."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    game: str = WORDS
    count: int = 30
    title: str = "Bingo"
    pasted: str = files(__package__).joinpath("examples", "animals.txt").read_text("utf-8")
    has_clues: bool = False
    """Whether commas part the pasted words from their clues."""
    upload: tuple[str, bytes] | None = None
    """A list that stands in for the pasted one."""
    header: bool | None = None
    columns: tuple[int, int] | None = None
    """Those of the words and the clues, from 1. With 0, there are no clues."""
    separator: str | None = None
    encoding: str | None = None
    grid: str | None = None
    pattern: str = "line"
    per_page: int | None = None
    paper: str = "a4"
    games: int = 1
    caller_sheet: bool = True
    salt: str = Field(default_factory=secrets.token_hex)


class Preview(NamedTuple):
    cards: bf.CardSet
    about: str
    card: str
    """As HTML."""


def preview(order: Order) -> Preview:
    cards = dealt(order)
    about = f"{variant_of(cards.variant).cards(len(cards))}, set {cards.code}."
    if words := cards.words:
        clues = f" and {counted(sum(map(bool, cards.clues)), 'clue')}" if cards.clues else ""
        about += f' {counted(len(words), "word")}{clues}, from "{words[0]}" to "{words[-1]}".'
    return Preview(cards, about, first_part(cards.report())._repr_html_())


def dealt(order: Order) -> bf.CardSet:
    if order.count * order.games > limits.PRINTED:
        each = ", counted once for each game" if order.games > 1 else ""
        raise bf.BingoError(f"the app prints at most {limits.PRINTED:,} cards{each}")
    words, clues = _list_of(order) if order.game == WORDS else (None, None)
    variant = order.grid if order.game == WORDS else order.game
    # Another list gets another set code, and an edit that is taken back gives the old cards.
    seed = int.from_bytes(sha256(repr((order.salt, variant, words)).encode()).digest()[:8])
    return bf.CardSet.deal(
        order.count, pattern=order.pattern, seed=seed, variant=variant, words=words, clues=clues
    )


def _list_of(order: Order) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
    pasted = "list.csv" if order.has_clues else "list.txt", order.pasted.encode()
    name, content = order.upload or pasted
    if not order.upload and "," in order.pasted and "\n" not in order.pasted.strip():
        raise bf.BingoError("put each word on a line of its own")
    word, clue = order.columns or (0, 0)
    try:
        words, clues = bf.read_words(
            saved(name, content),
            header=order.header,
            word_column=str(word) if word else None,
            clue_column=str(clue) if clue else None,
            separator=order.separator,
            encoding=order.encoding if order.upload else None,
        )
    except bf.BingoError as error:
        if order.upload or not error.place:
            raise
        raise error.but(place=error.place._replace(file="Your list")) from None
    return words, None if word and not clue else clues


def sheet(order: Order, name: str) -> bytes:
    dealt(order).write(
        name,
        title=order.title or None,
        per_page=order.per_page,
        paper=order.paper,
        caller_sheet=order.caller_sheet,
        games=order.games if order.games > 1 else None,
    )
    return Path(name).read_bytes()


def uploaded(name: str, content: bytes, variant: str) -> bf.CardSet:
    cards = bf.CardSet.read(saved(name, content), variant=variant or None)
    if len(cards) > limits.CALLED:
        raise bf.BingoError(f"the app calls at most {limits.CALLED:,} cards, not {len(cards):,}")
    return cards


def as_file(cards: bf.CardSet) -> bytes:
    cards.write("cards.csv")
    return Path("cards.csv").read_bytes()
