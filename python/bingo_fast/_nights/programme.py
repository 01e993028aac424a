"""The games of a night, and playing many such nights."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Count, FilePath, Integer, Money
from .._base.text import counted
from .._base.variant import VariantName, variant_of
from .._cards.card_set import CardSet, Hall, hall_of
from .._cards.pattern import Pattern
from .._errors import BingoError
from .._pickles import ByAttributes
from .._results.estimate import Estimate
from .._results.simulation import MAX_KEPT
from .._runs.driver import Collector, Driver
from .._runs.estimate import estimate
from .._runs.tasks import Job
from .fields import night_of
from .forecast import Forecast, no_estimate
from .game import Game, GameStages, checked_games, names_of
from .jackpot import Jackpot
from .sales import GivenPlayers, Pack, Players, checked_packs, checked_players
from .season import Season
from .season_run import play_seasons
from .stage import Stage

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True, init=False, repr=False)
class Programme(ByAttributes):
    """The games of one night, each played in stages on one draw, and the night's money.

    Args:
        games: each a `Game` or a list of stages; or a mapping from each game's name to that.
        name: heads the reports.
        variant: that of the cards.
        price: what one card pays for the whole night, if there are no packs.
        costs: of the night, other than its prizes.
        seconds_per_call: shows the night's length in minutes too.
        minimum: the least share of a split prize.
        round_up_to: each share is first rounded up to a multiple of this.
        players: for a season: a number, a list of past nights, or `{"least": 80, "most": 180}`.
        packs: what the players buy. With none, each buys one card.
        hot_ball: a jackpot with no calls, for the night's first win on a ball drawn beforehand.
    """

    games: tuple[GameStages, ...]
    name: str | None
    variant: str
    price: float
    costs: float
    seconds_per_call: float | None
    minimum: float
    round_up_to: float | None
    _names: tuple[str, ...] = field(init=False)
    _rules: tuple[tuple[str | None, bool], ...] = field(init=False)
    """The `pack` and `together` of each game."""
    players: Players | None = field(hash=False)
    packs: tuple[Pack, ...]
    hot_ball: Jackpot | None

    def __init__(
        self,
        games: Iterable[Game | Iterable[Stage]] | Mapping[str, Game | Iterable[Stage]],
        *,
        name: str | None = None,
        variant: VariantName = "75",
        price: Money = 0,
        costs: Money = 0,
        seconds_per_call: float | None = None,
        minimum: Money = 0,
        round_up_to: Money | None = None,
        players: GivenPlayers | None = None,
        packs: Iterable[Pack] = (),
        hot_ball: Jackpot | None = None,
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
            players=None if players is None else checked_players(players),
            packs=checked_packs(packs),
            hot_ball=_checked_hot_ball(hot_ball),
        )
        if self.packs and self.price:
            raise BingoError("price cannot stand beside packs, since each pack has its own")
        for setting in ("seconds_per_call", "round_up_to"):
            if getattr(self, setting) == 0:
                raise BingoError(f"{setting} must be more than 0")
        checked = checked_games(games, variant_of(self.variant), self.packs)
        rules = tuple((game.pack, game.together) for game in checked)
        vars(self).update(games=checked, _names=names_of(checked), _rules=rules)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle holds each game as a plain tuple of stages."""
        super().__setstate__(state)
        usual = names_of(map(GameStages, self.games))  # These follow a game's place.
        names = [None if a == b else a for a, b in zip(self._names, usual, strict=True)]
        games = zip(self.games, names, self._rules, strict=True)
        vars(self).update(games=tuple(GameStages(game, name, *rule) for game, name, rule in games))

    @classmethod
    def read(cls, path: FilePath) -> Programme:
        """The programme in a TOML file, which has the same keys and a `[[game]]` for each game."""
        from .file import read_programme

        return read_programme(path, cls)

    def simulate(
        self,
        cards: CardSet | Count,
        nights: Count,
        *,
        seed: Integer | None = None,
        threads: Count | None = None,
        keep_nights: bool = False,
        progress: bool | None = None,
        executor: Executor | None = None,
    ) -> Forecast:
        """Play so many nights, with each card as a player and the jackpots as they are given.

        A `CardSet` plays every game, and a number deals new cards for every game. Game `j` of
        night `n` is game `n * len(games) + j` of the seed. `keep_nights` records each night's
        payout and calls. The other arguments, and an exception's `partial`, are as for `simulate`.
        """
        if self.packs or self.hot_ball:
            what = "packs" if self.packs else "a hot ball"
            cause = f"the programme has {what}, which only `season` plays"
            raise BingoError(f"{cause}; use that instead")
        hall = hall_of(cards)
        if hall.variant:
            hall.variant.check_same("the cards", variant_of(self.variant), "the programme")
        most = _core.MAX_GAMES // len(self.games)
        nights = checks.count(nights, "nights", 1, most, "10^15 games in all")
        seed, driver = checks.seed_or_new(seed), Driver(threads, progress, executor)
        if keep := checks.flag(keep_nights, "keep_nights"):
            checks.bounded(nights, "nights", 1, MAX_KEPT, "10^9 kept nights")
        job = Job(hall.cards, _core.Nights, night_of(self), seed, keep)

        def odds_of(pattern: Pattern) -> Estimate:
            return estimate(cards, pattern=pattern, seed=seed, threads=threads, progress=progress)

        collector = _Nights(self, hall, seed, nights if keep else 0, odds_of)
        return driver.run(job, range(nights), "nights", collector)

    def season(
        self,
        nights: Count = 52,
        *,
        players: GivenPlayers | None = None,
        price: Money | None = None,
        seasons: Count = 2000,
        seed: Integer | None = None,
        threads: Count | None = None,
        progress: bool | None = None,
        executor: Executor | None = None,
    ) -> Season:
        """Play so many seasons of so many nights, with random cards and jackpots that start new.

        `players` and `price` (that of the first pack) replace the programme's. The other arguments,
        and an exception's `partial`, are as for `simulate`. One seed gives one answer on any
        machine, threads or executor, but a later release may use a better method.
        """
        changed = copy.copy(self)  # `replace` would repeat the warnings about its games.
        if players is not None:
            vars(changed).update(players=checked_players(players))
        if price is not None and self.packs:
            first = replace(self.packs[0], price=checks.money(price, "price"))
            vars(changed).update(packs=(first, *self.packs[1:]))
        elif price is not None:
            vars(changed).update(price=checks.money(price, "price"))
        return play_seasons(changed, nights, seasons, seed, Driver(threads, progress, executor))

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
        odds_of: Callable[[Pattern], Estimate | None],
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

    def partial(self) -> Forecast | None:
        self.odds_of = no_estimate
        return self.result()


def _checked_hot_ball(given: object) -> Jackpot | None:
    if not isinstance(given, Jackpot | None):
        raise checks.wrong_type("hot_ball", "a Jackpot", given)
    for key in ("within", "extra_calls", "must_go"):
        if given and getattr(given, key):
            raise BingoError(f"hot_ball is won on a ball, whatever the calls, so it takes no {key}")
    return given
