"""Timing and reporting. Contenders take turns, so that a busy machine slows them alike."""

import statistics
import sys
import time
from collections.abc import Callable

Work = Callable[[], object]


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*works: Work, rounds: int = 5) -> list[float]:
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def bests(*works: Work, rounds: int = 9) -> list[float]:
    """For short calls, which a neighbour on the host can only slow down."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def games_for(play: Callable[[int], object], duration: float) -> int:
    """How many games take a little longer than this."""
    play(1)
    games = 64
    while (took := seconds(lambda games=games: play(games))) < duration / 4:
        games *= 4
    return int(1.15 * games * duration / took) + 1


def rates(*players: Callable[[int], object], duration: float = 1.0, rounds: int = 5) -> list[float]:
    """Games a second for each player."""
    sizes = [games_for(play, duration) for play in players]
    works = [lambda p=play, n=size: p(n) for play, size in zip(players, sizes, strict=True)]
    return [size / took for size, took in zip(sizes, medians(*works, rounds=rounds), strict=True)]


def check(is_right: bool, contender: str) -> None:
    if not is_right:
        raise SystemExit(f"{contender} gave a wrong answer")


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.{1 + (ratio < 3)}f}x"


def expect(is_met: bool, figure: str, bound: str) -> str:
    """The figure. One that is outside the bound that we hold it to is named on standard error."""
    if not is_met:
        print(f"slower than expected in the next row: {figure}, not {bound}", file=sys.stderr)
    return figure


def at_least(ratio: float, bound: float) -> str:
    return expect(ratio >= bound, times(ratio), f"at least {bound:g}x")


def at_most(ratio: float, bound: float) -> str:
    return expect(ratio <= bound, times(ratio), f"at most {bound:g}x")


def per_second(rate: float) -> str:
    return f"{rate / 1e6:.{1 + (rate < 1e6)}f} million"
