"""Price a progressive blackout jackpot over a range of attendance.

The jackpot pays for a blackout within 48 calls, and the limit goes up by one call each night that
nobody wins. The pot starts at 1,000 and grows by 100 a night.
"""

import bingo_fast as bf

jackpot = bf.Jackpot(1000, within=48, grows_by=100, extra_calls=1)

print("Cards  Won on night 1  Mean nights  Mean pot  Cost a night  99% reserve")
for cards in (100, 300, 600, 1200, 2400):
    life = jackpot.odds(bf.odds(cards, pattern="blackout"))
    first, cost = f"1 in {1 / life.chance_by(1):,.0f}", life.mean_paid / life.mean_nights
    means = f"{life.mean_nights:11.1f}  {life.mean_paid:8,.0f}"
    print(f"{cards:5}  {first:>14}  {means}  {cost:12.2f}  {life.reserve():11,.0f}")
