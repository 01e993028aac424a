"""Why do rows beat columns in a full hall, when on one card they are equally likely?

Usage: python rows_and_columns.py [GAMES]

A row takes one ball from each letter, and a column five from one letter. A draw soon has a ball
under every letter, and among many cards some row holds those very balls. Five balls under one
letter come later, however many cards are waiting for them.
"""

import sys

import numpy as np

import bingo_fast as bf

games = int(sys.argv[1]) if sys.argv[1:] else 1_000_000

print("Cards  Row first  Column first  Together")
for count in (1, 10, 100, 1000, 10_000):
    cards = bf.CardSet.random(count, seed=1)
    # With one seed, both runs play the same draws.
    row, column = (
        bf.simulate(cards, games, pattern=pattern, seed=1, keep_games=True).game_calls
        for pattern in ("row", "column")
    )
    shares = np.mean([row < column, column < row, row == column], axis=1)
    print("{:5}  {:9.0%}  {:12.0%}  {:8.0%}".format(count, *shares))
