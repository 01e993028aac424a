"""Price a progressive blackout jackpot over a range of attendance.

The jackpot pays for a blackout within 48 calls, and the limit goes up by one call each night that
nobody wins. The pot starts at 1,000 and grows by 100 a night.
"""

import numpy as np

import bingo_fast as bf

limits = np.arange(48, 76)
nights = np.arange(1, len(limits) + 1)
pots = 1000 + 100 * (nights - 1)

print("Cards  Won on night 1  Mean nights  Mean pot  Cost a night")
for cards in (100, 300, 600, 1200, 2400):
    won = bf.odds(cards, pattern="blackout").cdf[limits]
    # The chance that the jackpot lasts to each night and then goes.
    ends = won * np.cumprod([1, *(1 - won[:-1])])
    length, pot = ends @ nights, ends @ pots
    first = f"1 in {1 / won[0]:,.0f}"
    print(f"{cards:5}  {first:>14}  {length:11.1f}  {pot:8,.0f}  {pot / length:12.2f}")
