"""Numbers with their margins, as text."""

import math

import pytest

import bingo_fast as bf
from bingo_fast._report.figures import Chance, Mean, Money, Ranged, Risk, Rounded, WholeMoney, money


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        (Chance(bf.odds(1, pattern="blackout").cdf[50], None), "1 in 212,085"),
        (Chance(1 - 1e-9, None), "over 99.99%"),
        (Chance(0, (0, 0)), "0%"),
        (Chance(0, (0, 4.8e-6)), "never seen (under 1 in 210,000)"),
        (Chance(2e-6, (0, 9e-6)), "1 in 500,000 (under 1 in 110,000)"),
        (Chance(3e-6, (8e-7, 9e-6)), "1 in 330,000 (1 in 1,200,000 to 1 in 110,000)"),
        (Chance(1 / 492_134, (1 / 493_500, 1 / 490_800)), "1 in 492,100 +/- 1,400"),
        (Chance(1 / 731.2, (1 / 734.5, 1 / 728)), "1 in 731 +/- 4"),
        (Chance(0.134, (0.131, 0.137)), "13.4% +/- 0.3%"),
        (Chance(1, (0.999816, 1)), "100% (at least 99.98%)"),
        (Risk(1 / 43, (1 / 47, 1 / 40)), "1 in 43 (1 in 47 to 1 in 40)"),
        (Risk(0.134, (0.131, 0.137)), "13.4% +/- 0.3%"),
        (Mean(10.82345, None), "10.8234"),
        (Mean(10.82345, (10.77, 10.87)), "10.82 +/- 0.05"),
        (Mean(16.2, (1, 75)), "16 (1 to 75)"),
        (Money(-0.001, None), "0.00"),
        (Money(1200, (1198, 1203)), "1,200.00 +/- 3.00"),
        (Money(1200, (1198, 1209)), "1,200.00 (1,198.00 to 1,209.00)"),
        (Money(1200, (0, math.inf)), "1,200.00 (too few for a margin)"),
        (Money(20.021, (20.019, 20.023)), "20.02"),
        (Money(-5, (-6, -4), "£"), "-£5.00 +/- £1.00"),
        (Money(5, None, "CHF"), "CHF 5.00"),
        (Rounded(72.96, (72.95, 72.97), 0), "73"),
        (Rounded(12.4, (10.1, 14.7), 0, "%"), "12% +/- 2%"),
        (WholeMoney(1200.4, (1198, 1203)), "1,200 +/- 3"),
        (Ranged(5, (4, math.inf), money), "5.00 (4.00 to no limit)"),
    ],
)
def test_a_figure_shows_its_margin(figure, text):
    assert f"{figure}" == text
