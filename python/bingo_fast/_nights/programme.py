"""The games of a night, and playing many such nights."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from .. import _core
from .._base import checks
from .._base.checks import Count, FilePath, Integer, Money, keyed, optional
from .._base.text import counted
from .._base.variant import VariantName, variant_of
from .._cards.card_set import CardSet
from .._errors import BingoError
from .._pickles import ByAttributes
from .._runs.driver import Driver
from . import play
from .forecast import Forecast
from .game import Game, changed, checked_games, looked_up
from .jackpot import Jackpot, checked_jackpot
from .prize import checked_currency, checked_share
from .sales import GivenPlayers, Pack, Players, checked_packs, checked_players
from .season import Season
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
        seconds_per_call: gives the night a length in minutes.
        minimum: the least share of a split prize.
        round_up_to: each share is first rounded up to a multiple of this.
        players: for a season: a number, a list of past nights, or `{"least": 80, "most": 180}`.
        packs: what the players buy. With none, each buys one card.
        hot_ball: a jackpot with no calls, for the night's first win on a ball drawn beforehand.
        costs_per_player: added to the costs for each who comes.
        levy: a share of the takings, such as "3%", that is added to the costs.
        payout_cap: a legal limit on a night's prizes, as a share of its takings. It is reported,
            and not enforced.
        seconds_per_stage: for each claim and changeover.
        break_minutes: for all the night's breaks.
        currency: a sign or letters, such as "$", to show with the amounts of its reports.
    """

    games: tuple[Game, ...] = field(compare=False)
    name: str | None
    variant: str
    price: float
    costs: float
    seconds_per_call: float | None
    minimum: float
    round_up_to: float | None
    players: Players | None = field(hash=False)
    packs: tuple[Pack, ...]
    hot_ball: Jackpot | None
    costs_per_player: float
    levy: str | None
    payout_cap: str | None
    seconds_per_stage: float
    break_minutes: float
    currency: str | None
    _looked_up: tuple[Game, ...] = field(init=False)
    """The games as the core reads them. Two names for one pattern make no difference here."""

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
        costs_per_player: Money = 0,
        levy: str | None = None,
        payout_cap: str | None = None,
        seconds_per_stage: float = 0,
        break_minutes: float = 0,
        currency: str | None = None,
    ) -> None:
        vars(self).update(
            name=optional("name", checks.text, name),
            variant=keyed("variant", lambda name, _: variant_of(name).name, variant),
            price=keyed("price", checks.money, price),
            costs=keyed("costs", checks.money, costs),
            seconds_per_call=optional("seconds_per_call", checks.real, seconds_per_call),
            minimum=keyed("minimum", checks.money, minimum),
            round_up_to=optional("round_up_to", checks.money, round_up_to),
            players=optional("players", checked_players, players),
            packs=checked_packs(packs),
            hot_ball=optional("hot_ball", checked_jackpot, hot_ball),
            costs_per_player=keyed("costs_per_player", checks.money, costs_per_player),
            levy=optional("levy", checked_share, levy),
            payout_cap=optional("payout_cap", checked_share, payout_cap),
            seconds_per_stage=keyed("seconds_per_stage", checks.real, seconds_per_stage),
            break_minutes=keyed("break_minutes", checks.real, break_minutes),
            currency=optional("currency", checked_currency, currency),
            games=checked_games(games),
        )
        self._look_up()
        _core.Programme(self).check()

    def _look_up(self) -> None:
        vars(self).update(_looked_up=looked_up(self.games, variant_of(self.variant)))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_looked_up"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._look_up()

    @classmethod
    def read(cls, path: FilePath) -> Programme:
        """The programme in a TOML file, which has the same keys and a `[[game]]` for each game."""
        from .file import read_programme

        return read_programme(path, cls)

    def write(self, path: FilePath) -> None:
        """Write a TOML file that `read` gives back equal."""
        from .file import write_programme

        write_programme(path, self)

    @classmethod
    def from_dict(cls, tables: Mapping[str, Any]) -> Programme:
        """From the tables of a programme's file, as `tomllib` or `to_dict` gives them."""
        from .file import programme_of

        if not isinstance(tables, Mapping):
            raise checks.wrong_type("tables", "a dict", tables)
        return programme_of(tables, cls)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data with the keys of its file, less those that have their defaults."""
        from .file import tables_of

        return tables_of(self)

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
        """Play so many nights, with each card as a player and the jackpots as on the first.

        A `CardSet` plays every game, and a number deals new cards for every game. Game `j` of
        night `n` is game `n * g + j` of the seed, if a night has `g` games with their repeats.
        `keep_nights` records each night's payout and calls. The other arguments, and an
        exception's `partial`, are as for `simulate`.
        """
        driver = Driver(threads, progress, executor)
        return play.nights(
            self, cards, nights, seed, checks.flag(keep_nights, "keep_nights"), driver
        )

    def season(
        self,
        nights: Count = 52,
        *,
        players: GivenPlayers | None = None,
        price: Money | None = None,
        pack: str | None = None,
        seasons: Count = 2000,
        seed: Integer | None = None,
        threads: Count | None = None,
        progress: bool | None = None,
        executor: Executor | None = None,
    ) -> Season:
        """Play so many seasons of so many nights, with random cards and jackpots that roll over.

        `players` and `price` replace the programme's. The price is that of the named `pack`, or
        else of the first. The other arguments, and an exception's `partial`, are as for `simulate`.
        One seed gives one answer on any machine, threads or executor, but a later release may use
        a better method.
        """
        fields: dict[str, object] = (
            {} if players is None else {"players": keyed("players", checked_players, players)}
        )
        if pack is not None and price is None:
            raise BingoError("pack says whose price to change, so it needs a price", option="price")
        at = 0 if pack is None else self._pack_to_price(pack)
        if price is not None and self.packs:
            priced = changed(self.packs[at], price=checks.money(price, "price"))
            fields["packs"] = (*self.packs[:at], priced, *self.packs[at + 1 :])
        elif price is not None:
            fields["price"] = checks.money(price, "price")
        driver = Driver(threads, progress, executor)
        return play.seasons(changed(self, **fields), nights, seasons, seed, driver)

    def solve(
        self,
        unknown: Literal["players", "price", "prizes"],
        *,
        profit: Money = 0,
        pack: str | None = None,
        nights: Count = 52,
        seed: Integer | None = None,
        threads: Count | None = None,
    ) -> float | None:
        """What gives a season of so many nights this mean profit, or None if nothing does.

        It is an estimate: a number whose attribute `interval` has the ends of its 95% interval.

        Args:
            unknown: "players" gives the smallest crowd that makes the profit, if every larger one
                makes it too. If crowds become too slow to play first, an error says how far the
                search went. "price" gives the lowest for one pack. "prizes" gives the largest
                factor for every prize that is a fixed amount, jackpots aside.
            pack: the name of that pack; by default the first that has cards.
        """
        if checks.text(unknown, "unknown") != "price" and pack is not None:
            raise BingoError('pack says whose price to find, so the unknown must be "price"')
        return play.solve(self, unknown, self._pack_to_price(pack), profit, nights, seed, threads)

    def _pack_to_price(self, pack: object) -> int:
        return _core.Programme(self).pack_to_price(
            None if pack is None else checks.text(pack, "pack")
        )

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        games = sum(game.repeat for game in self.games)
        stages = sum(game.repeat * len(game.stages) for game in self.games)
        size = f"{counted(games, 'game')}, {counted(stages, 'stage')}"
        return f"<Programme{name}: {size}, {variant_of(self.variant).title}>"
