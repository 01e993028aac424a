"""The result of measuring a user's statistic."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _core
from .._base.checks import NDArray
from .._base.text import counted, listed
from .._base.variant import variant_of
from .._errors import BingoError
from .._pickles import kind_of, rebuilt
from .._report.report import Report, Reported
from . import intervals, measured
from .result import Table, as_lists
from .summaries import Summaries, Summed, span_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Subject(NamedTuple):
    """The games that were measured."""

    cards: int
    is_fixed: bool
    variant: str
    seed: int
    first_game: int
    played: int


class Measurement(Reported):
    """The mean of a statistic, with its margin. `measure` makes them.

    Its figures are numbers for a statistic of the shape (n,), and arrays of k for (n, k). For a
    dict they are dicts, and `measurement[key]` is the `Measurement` of one key.
    """

    def __init__(
        self, subject: Subject, summaries: Summaries, name: str | int | None = None
    ) -> None:
        self._subject, self._summaries, self._name = subject, summaries, name

    @classmethod
    def _of(cls, subject: Any, kept: Any, name: str | int | None) -> Measurement:
        if isinstance(kept, dict):
            return cls(Subject(*subject), {key: Summed(*it) for key, it in kept.items()}, name)
        return cls(Subject(*subject), Summed(*kept), name)

    def __reduce__(self) -> tuple[Any, ...]:
        own = self._summaries
        kept = tuple(own) if isinstance(own, Summed) else {key: (*own[key],) for key in own}
        return rebuilt, (kind_of(self), tuple(self._subject), kept, self._name)

    @property
    def seed(self) -> int:
        """The seed that was given or picked."""
        return self._subject.seed

    @property
    def first_game(self) -> int:
        """The number of the first game."""
        return self._subject.first_game

    @property
    def played(self) -> int:
        """The games that were played, whether they counted or not."""
        return self._subject.played

    @property
    def games(self) -> Any:
        """The games that counted: those whose value was not NaN."""
        return self._each(lambda summed: _shaped(summed, summed.summary.games()))

    @property
    def mean(self) -> Any:
        """The mean over the games that counted, or NaN if none did. For booleans it is a chance."""
        return self._each(lambda summed: _shaped(summed, summed.summary.means()))

    @property
    def std(self) -> Any:
        """The standard deviation of one game's value."""
        return self._each(lambda summed: _shaped(summed, summed.summary.deviations()))

    def interval(self, level: float = 0.95) -> Any:
        """The low and high ends of a confidence interval for the mean, or for each column's."""
        z = intervals.deviate(level)
        return self._each(lambda it: tuple(_shaped(it, end) for end in measured.ends_of(it, z)))

    def _each(self, figure: Callable[[Summed], Any]) -> Any:
        if isinstance(self._summaries, Summed):
            return figure(self._summaries)
        return {key: figure(summed) for key, summed in self._summaries.items()}

    def table(self) -> Table:
        """Equally long columns, as `pandas.DataFrame` takes them.

        Booleans and whole numbers of the shape (n,) give each "value" that was seen, its "games"
        and its "share". The shape (n, k) gives each "column" from 0, its "mean", and the "low" and
        "high" ends of its 95% interval.
        """
        if not isinstance(summed := self._summaries, Summed):
            example = f"measurement[{next(iter(summed))!r}].table()"
            raise BingoError(f"each key has a table of its own, as in {example}")
        if (table := measured.table_of(summed)) is None:
            wanted = f"at most {_core.Summary.MOST_VALUES:,} different whole numbers within int64"
            raise BingoError(f"a table needs booleans or {wanted}; round or group the values")
        return table

    def __getitem__(self, key: str | int) -> Measurement:
        if key not in (summaries := self._by_key()):
            raise KeyError(f"{key!r} is not among {listed([*map(repr, summaries)], 10)}")
        return Measurement(self._subject, summaries[key], key)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._by_key())

    def _by_key(self) -> dict[Any, Summed]:
        if isinstance(self._summaries, Summed):
            raise TypeError("it has no keys, since the statistic gave an array and not a dict")
        return self._summaries

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, with the 95% interval as "low" and "high", and None for what is unknown.

        The figures of a dict are under "measurements", by key.
        """
        figures: dict[str, Any] = self._each(_figures_of)
        if not isinstance(self._summaries, Summed):
            figures = {"measurements": {str(key): each for key, each in figures.items()}}
        return self._subject._asdict() | figures

    def _named(self) -> dict[str, Summed]:
        if isinstance(self._summaries, Summed):
            return {"" if self._name is None else str(self._name): self._summaries}
        return {str(key): summed for key, summed in self._summaries.items()}

    def _heading(self) -> str:
        cards, is_fixed, variant, seed, first, played = self._subject
        games = span_of(range(first, first + played)) if first else counted(played, "game")
        hall = variant_of(variant).cards(cards, "fixed" if is_fixed else "new")
        return f"Estimated from {games}: {hall}, seed {seed}"

    def report(self) -> Report:
        """Its means with their 95% margins, and a chart."""
        return Report(self._heading(), measured.parts_of(self._named(), self.played))

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the share of each value, or else the mean of each column, and return the axes."""
        from .._report.plot import draw

        if (chart := measured.chart_of(self._named())) is None:
            raise BingoError("there is nothing to plot, since no game counted")
        return draw(chart, ax)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Measurement):
            return NotImplemented
        return (self._subject, self._summaries) == (other._subject, other._summaries)

    def __hash__(self) -> int:
        return hash(self._subject)

    def __repr__(self) -> str:
        return f"<Measurement. {self._heading()}. {measured.in_brief(self._named())}>"


def _shaped(summed: Summed, figures: NDArray[Any]) -> Any:
    return figures.item() if summed.columns is None else figures


def _figures_of(summed: Summed) -> dict[str, Any]:
    def plain(figures: NDArray[Any]) -> Any:
        known = [figure if math.isfinite(figure) else None for figure in figures.tolist()]
        return known[0] if summed.columns is None else known

    summary, (low, high) = summed.summary, measured.ends_of(summed, intervals.deviate())
    figures = {"games": summary.games(), "mean": summary.means(), "std": summary.deviations()}
    data = {name: plain(each) for name, each in (figures | {"low": low, "high": high}).items()}
    table = measured.table_of(summed) if summed.columns is None else None
    return data if table is None else data | {"table": as_lists(table)}
