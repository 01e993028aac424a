"""Why do rows beat columns in a full hall, when on one card they are equally likely?

Usage: python rows_and_columns.py [GAMES]

A row takes one ball from each letter, and a column five from one letter. A draw soon has a ball
under every letter, and among many cards some row holds those very balls. Five balls under one
letter come later, however many cards are waiting for them.
"""

import sys

import numpy as np

import bingo_fast as bf


def race(games: bf.Games) -> dict[str, np.ndarray]:
    row, column = games.calls(pattern="row"), games.calls(pattern="column")
    return {"row first": row < column, "column first": column < row, "together": row == column}


games = int(sys.argv[1]) if sys.argv[1:] else 1_000_000

for count in (1, 100, 10_000):
    print(bf.measure(race, bf.CardSet.random(count, seed=1), games, seed=1), end="\n\n")
