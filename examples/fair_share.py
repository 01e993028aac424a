"""Does each card of a printed set get a fair share of the prizes?

Usage: python fair_share.py [GAMES [CARD_FILE]]

Alone, all cards are equally good. In a set, a card whose balls are on many others splits more of
its wins and is beaten to more of them.
"""

import sys

import bingo_fast as bf

games = int(sys.argv[1]) if sys.argv[1:] else 20_000_000
cards = bf.CardSet.read(sys.argv[2]) if sys.argv[2:] else bf.CardSet.random(100, seed=1)

run = bf.simulate(cards, games, seed=1)
# One chance in 20 of a false alarm over the whole set, not for each card.
low, high = run.interval("shares", level=1 - 0.05 / len(cards))
fair = 1 / len(cards)

print(f"{(low > fair).sum()} cards get more than a fair share, and {(high < fair).sum()} get less")
for name, at in (("Best", run.shares.argmax()), ("Worst", run.shares.argmin())):
    print(f"{name}: card {cards.ids[at]}, {low[at] / fair:.1%} to {high[at] / fair:.1%} of fair")
