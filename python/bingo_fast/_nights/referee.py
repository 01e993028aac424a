"""A real night of a programme: who may have each prize, and what it pays."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Count, Integer, Money
from .._base.text import counted
from .._base.variant import variant_of
from .._cards.card import numbers_of
from .._cards.card_set import CardSet
from .._cards.keys import id_of
from .._cards.pattern import Pattern, as_pattern, shapes_of
from .._errors import BingoError, Place, placed
from .._pickles import record_of
from .programme import Programme
from .stage import Stage

GivenAwards: TypeAlias = "Mapping[int, tuple[Count, Iterable[str | Integer]]]"
Standing: TypeAlias = Literal["has", "wins", "ties", "lacks", "waits", "missed", "out"]


class _Played(NamedTuple):
    stages: tuple[Stage, ...]
    called: list[int]
    awards: dict[int, tuple[int, tuple[str, ...]]]


class Referee:
    """Judges the claims of a real night, and says what each prize pays.

    Args:
        programme: the night's games. Repeats count as games of their own.
        games: those so far, of which the last is being played. Each is
            `(balls, {stage: (call, ids)})`, with the stages that were awarded, counted from 0.
        cards: those that play the last game. With none, a claim is taken at its word.
        players: all who came, if a prize goes in steps of players.
        sales: what each pack took, in their order, if a prize is a share. None is for not known.
        hot_ball: the ball that was drawn for it.
    """

    class Prize(NamedTuple):
        """A stage as it stands. Until it is won, its amount is that of the present call."""

        pattern: Pattern
        """What wins it."""
        gift: str | None
        """Any prize in kind."""
        is_in_play: bool
        """Whether it is being played for now."""
        call: int | None
        """That on which it was awarded."""
        winners: tuple[str, ...]
        """Their ids."""
        amount: float | None = None
        """None if it depends on players or sales that are not given."""
        share: float | None = None
        """What each winner is handed."""
        is_jackpot: bool = False
        """Whether the amount has a jackpot in it."""
        is_hot: bool = False
        """Whether it has the hot ball in it."""
        until: int | None = None
        """The last call on which it pays this amount, if that is still to change."""

        def __reduce__(self) -> tuple[Any, ...]:
            return record_of, ("Referee", "Prize", *self)

    class Claim(NamedTuple):
        """How a card stands with a stage."""

        standing: Standing
        """One of the words that `check` lists."""
        call: int | None
        """That on which it completed the pattern."""
        calls_late: int
        """The balls that have come since it could first have claimed."""
        shape: tuple[int, ...]
        """The balls of the shape that it completed, or else of the nearest."""

        def __reduce__(self) -> tuple[Any, ...]:
            return record_of, ("Referee", "Claim", *self)

    def __init__(
        self,
        programme: Programme,
        games: Iterable[tuple[Iterable[Integer], GivenAwards]],
        *,
        cards: CardSet | None = None,
        players: Count | None = None,
        sales: Iterable[Money | None] | None = None,
        hot_ball: Integer | None = None,
    ) -> None:
        if not isinstance(programme, Programme):
            raise checks.wrong_type("programme", "a Programme", programme)
        if not isinstance(cards, CardSet | None):
            raise checks.wrong_type("cards", "a CardSet", cards)
        self._cards, self._kind = cards, variant_of(programme.variant)
        if cards is not None:
            self._kind.check_same("the programme", variant_of(cards.variant), "the cards")
        given = checks.short_list(games, "games")
        self._games, self._last = _all_games(programme, given), len(given) - 1
        self._core = _core.Referee(programme, [*map(_counts_of, self._games)])
        if players is not None:
            players = checks.player_count(players, "players")
        if hot_ball is not None:
            hot_ball = checks.bounded(hot_ball, "hot_ball", 1, self._kind.balls)
        self._worths = self._core.worths(players, _sales_of(programme, sales), hot_ball)
        self._check_winners()

    @property
    def needs_players(self) -> bool:
        """Whether some prize depends on the number of players."""
        return self._core.needs_players()

    @property
    def needs_sales(self) -> tuple[int, ...]:
        """The packs, counted from 0, whose sales some prize depends on."""
        return tuple(self._core.needs_sales())

    def prizes(self, game: Count | None = None) -> list[Prize]:
        """One for each stage of a game, counted from 0; by default of the one being played."""
        at = self._last if game is None else checks.count(game, "game", 0, len(self._games) - 1)
        first = sum(len(earlier.stages) for earlier in self._games[:at])
        stages, _, awards = self._games[at]
        prizes = []
        for place, stage in enumerate(stages):
            is_in_play = at == self._last and self._core.is_in_play(at, place)
            call, winners = awards.get(place, (None, ()))
            money: dict[str, Any] = dict(self._worths[first + place] or {})
            for key in ("amount", "share"):
                money[key] = None if money.get(key) is None else money[key] / 100
            pattern = self._pattern(stage)
            prizes.append(self.Prize(pattern, stage.gift, is_in_play, call, winners, **money))
        return prizes

    def check(self, card_id: str | Integer) -> list[Claim]:
        """How a card stands with each stage of the game being played.

        It "has" the prize already, "wins" it, or "ties" with those who have it. Or else it "lacks"
        the pattern, "waits" for an earlier stage or for the pre-called balls, "missed" the call
        on which the prize went, or is "out" of a prize for the next winner.
        """
        name, claims = id_of(card_id), []
        if self._cards is not None:
            (name,) = self._cards[[self._cards.index_of(name)]].ids
        stages, _, awards = self._games[self._last]
        for at, stage in enumerate(stages):
            call, shape = self._completed(name, stage)
            standing: Standing = self._core.standing(self._last, at, call)
            if at in awards and name in awards[at][1]:
                standing = "has"
            late = self._core.calls_late(self._last, at, call) if call else 0
            claims.append(self.Claim(standing, call, late, shape))
        return claims

    def unclaimed(self) -> list[tuple[str, ...]]:
        """For each stage of the game being played, the cards that could claim it now."""
        if (cards := self._cards) is None:
            raise BingoError("this needs the cards", option="cards", advice="give cards=")
        stages, called, awards = self._games[self._last]
        found = []
        for at, stage in enumerate(stages):
            standings = {
                call: self._core.standing(self._last, at, call)
                for call in range(1, len(called) + 1)
            }
            good = [call for call, standing in standings.items() if standing in ("wins", "ties")]
            calls = cards.win_calls(called, pattern=self._pattern(stage))
            ids = cards[np.flatnonzero(np.isin(calls, good))].ids
            found.append(tuple(it for it in ids if at not in awards or it not in awards[at][1]))
        return found

    def _pattern(self, stage: Stage) -> Pattern:
        return as_pattern(stage.pattern, self._kind)

    def _completed(self, card_id: str, stage: Stage) -> tuple[int | None, tuple[int, ...]]:
        """The call on which the card had the pattern, and the balls of its best shape."""
        called = self._games[self._last].called
        if self._cards is None:
            return len(called) or None, ()
        card = self._cards[self._cards.index_of(card_id)]
        claim = _core.claim(card, called, shapes_of(self._pattern(stage)))
        face = zip(numbers_of(card), self._kind.slot_bits, strict=True)
        return claim["call"], tuple(ball for ball, bit in face if claim["shape"] >> bit & 1)

    def _check_winners(self) -> None:
        stages, _, awards = self._games[self._last]
        for at, (call, winners) in awards.items() if self._cards is not None else ():
            for winner in winners:
                with placed(Place(game=self._last + 1, stage=at + 1)):
                    completed, _ = self._completed(winner, stages[at])
                    if completed is None or completed > call:
                        who = f"{self._kind.noun} {winner}"
                        raise BingoError(
                            f"{who} has this prize, but not its pattern by call {call}"
                        )


def _all_games(programme: Programme, given: list[Any]) -> list[_Played]:
    """With those that have not begun."""
    planned = [game.stages for game in programme.games for _ in range(game.repeat)]
    if not 1 <= len(given) <= len(planned):
        has = f"the programme has {counted(len(planned), 'game')}"
        raise BingoError(f"{has}, so games must have from 1 to {len(planned)}, not {len(given):,}")
    games = []
    for at, stages in enumerate(planned):
        with placed(Place(game=at + 1)):
            games.append(_played(stages, given[at]) if at < len(given) else _Played(stages, [], {}))
    return games


def _played(stages: tuple[Stage, ...], given: object) -> _Played:
    balls, given_awards = _pair(given, "a game", "its balls and its awards")
    called = [checks.bounded(it, "a ball", 1) for it in checks.short_list(balls, "its balls")]
    if not isinstance(given_awards, Mapping):
        raise checks.wrong_type("its awards", "a mapping", given_awards)
    awards = {}
    for key, award in given_awards.items():
        at = checks.bounded(key, "an awarded stage, counted from 0,", 0, len(stages) - 1)
        with placed(Place(stage=at + 1)):
            call, ids = _pair(award, "an award", "its call and its winners")
            winners = tuple(map(id_of, checks.short_list(ids, "its winners", ordered=False)))
            if not winners or len(set(winners)) < len(winners):
                raise BingoError("an award needs its winners, each of them once")
            so_far = f"the {counted(len(called), 'call')} so far"
            awards[at] = checks.count(call, "its call", 1, len(called), so_far), winners
    return _Played(stages, called, awards)


def _pair(given: object, name: str, parts: str) -> tuple[Any, Any]:
    if not isinstance(given, tuple | list) or len(given) != 2:
        raise checks.wrong_type(name, f"a pair of {parts}", given)
    return given[0], given[1]


def _counts_of(game: _Played) -> tuple[list[int], list[tuple[int, int] | None]]:
    counts = {at: (call, len(winners)) for at, (call, winners) in game.awards.items()}
    return game.called, [counts.get(at) for at in range(len(game.stages))]


def _sales_of(programme: Programme, given: object) -> list[int | None]:
    """With no packs, there is one amount: that of the cards."""
    count = len(programme.packs) or 1
    sales = [None] * count if given is None else checks.short_list(given, "sales")
    if len(sales) != count:
        raise BingoError(f"sales must have {counted(count, 'amount')}, not {len(sales):,}")
    return [None if it is None else checks.hundredths(checks.money(it, "sales")) for it in sales]
