"""90-ball strips: their specification, their rules, and their evenness."""

import json
from collections import Counter
from functools import cache
from itertools import accumulate, count, product
from math import factorial, prod

import numpy as np
import pytest

import bingo_fast as bf
from oracle import VARIANTS
from runs.generator import xoshiro
from support import DATA, chi_squared_z

COUNTS = [counts for counts in product((1, 2, 3), repeat=9) if sum(counts) == 15]


@cache
def layouts(counts):
    options = [[rows for rows in range(8) if rows.bit_count() == n] for n in counts]
    return [o for o in product(*options) if all(sum(c >> r & 1 for c in o) == 5 for r in range(2))]


@cache
def plans(left):
    """Each plan and its weight, as docs/random-stream.md describes them."""
    found = Counter()
    for counts in COUNTS:
        rest = tuple(sorted(a - b for a, b in zip(left, counts, strict=True)))
        if rest[0] >= sum(rest) // 15 >= rest[-1] / 3:
            weight = 96 * len(layouts(tuple(sorted(counts)))) // prod(map(factorial, counts))
            plan = tuple(n for _, n in sorted(zip(left, counts, strict=True)))
            found[plan] += weight * (plans(rest).total() if any(rest) else 1)
    return found


def specified_tickets(outputs):
    def accepted(n):
        return next(word for word in outputs if word * n % 2**64 >= 2**64 % n)

    def mixed(items):
        word = accepted(factorial(len(items := list(items))))
        for place in range(len(items) - 1, 0, -1):
            other, word = divmod(word * (place + 1), 2**64)
            items[place], items[other] = items[other], items[place]
        return items

    columns = [mixed(balls) for balls in VARIANTS["90"]]
    while columns[0]:
        ties = mixed(range(9))
        ranked = sorted(range(9), key=lambda at, ties=ties: (len(columns[at]), ties[at]))
        weights = plans(tuple(len(columns[at]) for at in ranked))
        total, ordered = weights.total(), sorted(weights)
        wide = ((next(outputs) << 64 | next(outputs)) >> 128 - total.bit_length() for _ in count())
        number = next(number for number in wide if number < total)
        plan = ordered[sum(end <= number for end in accumulate(map(weights.get, ordered)))]
        options, grid = layouts(tuple(sorted(plan))), np.zeros((3, 9), int)
        layout = options[accepted(len(options)) * len(options) >> 64]
        for rank, rows in zip(sorted(range(9), key=plan.__getitem__), layout, strict=True):
            balls = sorted(columns[ranked[rank]].pop() for _ in range(plan[rank]))
            grid[[row for row in range(3) if rows >> row & 1], ranked[rank]] = balls
        yield grid


def test_strips_follow_the_specification():
    tickets = [t for strip in range(20) for t in specified_tickets(xoshiro(7, 2, strip, 0, 4))]
    assert np.array_equal(bf.CardSet.random(118, seed=7, variant=90).grids, tickets[:118])
    dealt = xoshiro(7, 1, 70, 0, 4)
    hall = bf.CardSet([*specified_tickets(dealt), *specified_tickets(dealt)])[:9]
    fresh, fixed = (bf.simulate(h, 1, seed=7, first_game=70, variant=90) for h in (9, hall))
    assert np.array_equal(fresh.counts, fixed.counts)


@pytest.fixture(scope="module")
def strips():
    return bf.CardSet.random(6 * 50_000, seed=1, variant=90).grids.reshape(-1, 6, 3, 9)


def test_strips_obey_the_rules(strips):
    assert (np.sort(strips.reshape(len(strips), -1))[:, -90:] == np.arange(1, 91)).all()
    assert ((strips > 0).sum(axis=3) == 5).all()
    assert (strips > 0).any(axis=2).all()
    assert ((strips == 0) | (strips == np.maximum.accumulate(strips, axis=2))).all()


@pytest.mark.parametrize("ticket", range(6))
def test_each_ticket_of_a_strip_has_full_columns_as_often_as_a_uniform_one(strips, ticket):
    reference = json.loads((DATA / "variants.json").read_text("utf-8"))
    chances = reference["90, chance that a ticket of a uniform strip has 0, 1, 2, 3 full columns"]
    counts = np.bincount((strips[:, ticket] > 0).all(axis=1).sum(axis=1))
    assert abs(chi_squared_z(counts, np.multiply(chances, len(strips)))) < 4
    # A dealer that made every layout of a ticket equally likely would be noticed.
    alone = np.bincount([n.count(3) for n in COUNTS]) * [1710, 639, 240, 90]
    assert [str(alone.sum())] == reference["published: 90, ticket layouts"]["values"]
    assert chi_squared_z(counts, alone / alone.sum() * len(strips)) > 10


def test_balls_and_rows_are_even(strips):
    holders = np.argsort(strips.reshape(len(strips), -1))[:, -90:] // 27
    by_ticket = [(holders == ticket).sum(axis=0) for ticket in range(6)]
    assert abs(chi_squared_z(by_ticket, freedom=89 * 5, scale=89 / 90)) < 4
    alone = (strips > 0) & ((strips > 0).sum(axis=2, keepdims=True) == 1)
    by_row = alone.sum(axis=(0, 1))
    assert chi_squared_z(by_row, np.tile(by_row.mean(axis=0), (3, 1)), freedom=18) < 4
