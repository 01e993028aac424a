"""The loops that a user writes on single cards, against tuned plain Python."""

from functools import partial

import bingo_fast as bf
from measure import at_least, bests, check, row, table
from plain_card import PlainCard, first_wins, minimums

_CARDS, _DRAWS = 100, 50


def _made(kind: type, faces: list[list[int]]) -> list[object]:
    return [kind(face) for face in faces]


def one_card() -> None:
    columns = ("Work", "`BingoCard`", "`PlainCard`", "Times as fast")
    table(f"One card at a time, {_CARDS} cards", *columns)
    faces = bf.CardSet.random(_CARDS, seed=1).numbers.tolist()
    draws = bf.draw(1, range(_DRAWS)).tolist()
    kinds = (bf.BingoCard, PlainCard)
    halls = [_made(kind, faces) for kind in kinds]
    wins = [partial(first_wins, cards, draws) for cards in halls]
    leasts = [partial(minimums, cards, draws[0]) for cards in halls]
    for ours, plain in (wins, leasts):
        check(ours() == plain(), "BingoCard")
    for work, contenders, steps, target in (
        ("`first_wins`, a card and a ball", wins, _CARDS * sum(wins[0]()), 1.8),
        ("`minimums`, a card and a ball", leasts, _CARDS * len(draws[0]), 8),
        ("Making a card from a list", [partial(_made, kind, faces) for kind in kinds], _CARDS, 2),
    ):
        fast, slow = bests(*contenders, rounds=31)
        each = (f"{took / steps * 1e9:,.0f} ns" for took in (fast, slow))
        row(work, *each, at_least(slow / fast, target))
