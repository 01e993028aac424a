"""The games of a night, and playing many such nights."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import FilePath, Integer, Money
from .._base.text import counted
from .._base.variant import Variant, VariantName, variant_of
from .._cards.card_set import CardSet, Hall, hall_of
from .._cards.pattern import Pattern, as_pattern, shapes_of
from .._errors import BingoError, placed
from .._pickles import ByAttributes
from .._results.estimate import Estimate
from .._results.simulation import MAX_KEPT
from .._runs.driver import Collector, Driver
from .._runs.estimate import estimate
from .._runs.tasks import Job
from .forecast import Forecast
from .stage import NamedStages, Stage, names_of, night_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_STAGES = 1000


@dataclass(frozen=True, init=False, repr=False)
class Programme(ByAttributes):
    """The games of one night, each played in stages on one draw, and the night's money.

    Args:
        games: a list of lists of stages, or a mapping from each game's name to its stages.
        name: heads the reports.
        variant: that of the cards.
        price: what one card pays for the whole night.
        costs: of the night, other than its prizes.
        seconds_per_call: shows the night's length in minutes too.
        minimum: the least share of a split prize.
        round_up_to: each share is first rounded up to a multiple of this.
    """

    games: tuple[NamedStages, ...]
    name: str | None
    variant: str
    price: float
    costs: float
    seconds_per_call: float | None
    minimum: float
    round_up_to: float | None
    _names: tuple[str, ...] = field(init=False)

    def __init__(
        self,
        games: Iterable[Iterable[Stage]] | Mapping[str, Iterable[Stage]],
        *,
        name: str | None = None,
        variant: VariantName = "75",
        price: Money = 0,
        costs: Money = 0,
        seconds_per_call: float | None = None,
        minimum: Money = 0,
        round_up_to: Money | None = None,
    ) -> None:
        pace, unit = seconds_per_call, round_up_to
        vars(self).update(
            name=None if name is None else checks.text(name, "name"),
            variant=variant_of(variant).name,
            price=checks.money(price, "price"),
            costs=checks.money(costs, "costs"),
            seconds_per_call=None if pace is None else checks.real(pace, "seconds_per_call"),
            minimum=checks.money(minimum, "minimum"),
            round_up_to=None if unit is None else checks.money(unit, "round_up_to"),
        )
        for setting in ("seconds_per_call", "round_up_to"):
            if getattr(self, setting) == 0:
                raise BingoError(f"{setting} must be more than 0")
        checked = _checked(_named(games), variant_of(self.variant))
        vars(self).update(games=checked, _names=names_of(checked))

    def __setstate__(self, state: dict[str, Any]) -> None:
        usual = names_of(map(NamedStages, state["games"]))  # These follow a game's place.
        names = [None if a == b else a for a, b in zip(state["_names"], usual, strict=True)]
        vars(self).update(state, games=tuple(map(NamedStages, state["games"], names)))
        typed = vars(self).pop("_called", {})  # Release 0.2 kept these apart from the patterns.
        for stage in (stage for game in self.games for stage in game if stage.pattern in typed):
            shapes = shapes_of(stage.pattern).typed_as(typed[stage.pattern])
            vars(stage).update(pattern=Pattern(shapes))

    @classmethod
    def read(cls, path: FilePath) -> Programme:
        """The programme in a TOML file, which has the same keys and a `[[game]]` for each game."""
        from .file import read_programme

        return read_programme(path, cls)

    def simulate(
        self,
        cards: CardSet | Integer,
        nights: Integer,
        *,
        seed: Integer | None = None,
        threads: Integer | None = None,
        keep_nights: bool = False,
        progress: bool | None = None,
        executor: Executor | None = None,
    ) -> Forecast:
        """Play so many nights, each with its jackpots as they are given.

        A `CardSet` plays every game, and a number deals new cards for every game. Game `j` of
        night `n` is game `n * len(games) + j` of the seed. `keep_nights` records each night's
        payout and calls. The other arguments, and an exception's `partial`, are as for `simulate`.
        """
        hall = hall_of(cards)
        if hall.variant:
            hall.variant.check_same("the cards", variant_of(self.variant), "the programme")
        most = _core.MAX_GAMES // len(self.games)
        nights = checks.bounded(nights, "nights", 1, most, "10^15 games in all")
        seed, driver = checks.seed_or_new(seed), Driver(threads, progress, executor)
        if keep := checks.flag(keep_nights, "keep_nights"):
            checks.bounded(nights, "nights", 1, MAX_KEPT, "10^9 kept nights")
        job = Job(hall.cards, _core.Nights, night_of(self), seed, keep)

        def odds_of(pattern: Pattern) -> Estimate:
            return estimate(cards, pattern=pattern, seed=seed, threads=threads, progress=progress)

        collector = _Nights(self, hall, seed, nights if keep else 0, odds_of)
        return driver.run(job, range(nights), "nights", collector)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        size = f"{counted(len(self.games), 'game')}, {counted(sum(map(len, self.games)), 'stage')}"
        return f"<Programme{name}: {size}, {variant_of(self.variant).title}>"


class _Nights(Collector[Forecast]):
    def __init__(
        self,
        programme: Programme,
        hall: Hall,
        seed: int,
        kept: int,
        odds_of: Callable[[Pattern], Estimate],
    ) -> None:
        self.odds_of = odds_of
        self.about = programme, hall.size, hall.variant is not None, seed
        self.payouts, self.calls = np.empty(kept), np.empty(kept, np.int32)
        self.tally: _core.NightTally | None = None

    def add(self, places: slice, part: Any) -> None:
        tally, self.payouts[places], self.calls[places] = part
        if self.tally is None:
            self.tally = tally
        else:
            self.tally.add(tally)

    def result(self) -> Forecast | None:
        if self.tally is None:
            return None
        kept = self.payouts[: self.tally.nights()], self.calls[: self.tally.nights()]
        return Forecast(*self.about, self.tally, kept if len(self.payouts) else None, self.odds_of)


def _named(games: object) -> list[tuple[str | None, object]]:
    if isinstance(games, Mapping):
        return [(checks.text(name, "a game's name"), games[name]) for name in games]
    listed = islice(checks.iterable(games, "games"), MAX_STAGES + 1)
    return [(game.name if isinstance(game, NamedStages) else None, game) for game in listed]


def game_place(number: int, name: object) -> str:
    return f"game {number}" + (f" ({name[:40]!r})" if isinstance(name, str) else "")


def _checked(games: list[tuple[str | None, object]], kind: Variant) -> tuple[NamedStages, ...]:
    """The stages of each game with their patterns looked up."""
    if not games:
        raise BingoError("a programme needs at least one game")
    checked, room = [], MAX_STAGES
    for number, (name, given) in enumerate(games, 1):
        place = game_place(number, name)
        if isinstance(given, Stage):
            raise checks.wrong_type(place, "a list of stages", given)
        if not (stages := list(islice(checks.iterable(given, place), room + 1))):
            raise BingoError(f"{place} has no stage")
        if (room := room - len(stages)) < 0:
            raise BingoError(f"the programme is over the limit of {MAX_STAGES:,} stages")
        for at, stage in enumerate(stages):
            if not isinstance(stage, Stage):
                raise checks.wrong_type(f"{place}, stage {at + 1}", "a Stage", stage)
            with placed(f"{place}, stage {at + 1}"):
                if stage.jackpot and (within := stage.jackpot.within) > kind.balls:
                    last = f"{kind.title} has only {kind.balls} balls"
                    raise BingoError(f"the jackpot is within {within} calls, but {last}")
                if isinstance(stage.pattern, Pattern):
                    own = variant_of(stage.pattern.variant)
                    kind.check_same("the programme", own, "the pattern")
                pattern = as_pattern(stage.pattern, kind)
            stages[at] = Stage(pattern, stage.prize, jackpot=stage.jackpot)
        checked.append(NamedStages(stages, name))
    return tuple(checked)
