"""The nights that the app keeps: what the host has set up, called and awarded."""

import secrets
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field

import bingo_fast as bf

from .store import Kept, Name, now
from .tables import SavedTables

Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Place = Annotated[int, Field(ge=0, le=1000)]


class Call(BaseModel):
    ball: int
    at: AwareDatetime | None = Field(default_factory=now)
    """0.4 kept no times."""
    by_hand: bool = False
    is_shown: bool = False
    """Whether the host has revealed a word that was hidden."""


class Paid(BaseModel):
    amount: Amount
    share: Amount
    is_jackpot: bool
    is_hot: bool


class Award(BaseModel):
    call: int
    winners: list[str]
    at: AwareDatetime | None = Field(default_factory=now)
    paid: Paid | None = None
    """Set when its game ends, so that no later edit changes it."""
    first_share: Amount | None = None
    """What each winner got when it was awarded, if the prize was edited since."""


class Sold(BaseModel, frozen=True):
    text: str = ""
    """With none, all were sold."""
    unit: Literal["cards", "strips"] = "cards"


class Play(BaseModel):
    """One game, as far as it has been played."""

    calls: list[Call] = []
    awards: dict[Place, Award] = {}
    """By the place of their stage."""
    on_show: str | None = None
    """The winner whose card the room sees, until the next ball."""
    sold: Sold | None = None
    """Set when it ends, as are the players and the sales."""
    players: int | None = None
    sales: dict[str, Amount] = {}
    is_extra: bool = False
    """Whether it was added by going on past the last game."""

    @property
    def balls(self) -> list[int]:
        return [call.ball for call in self.calls]

    def add(self, call: Call, at: int | None = None) -> None:
        """At the end, or else before the call in this place, which is from 0."""
        if call.ball in self.balls:
            raise bf.BingoError(f"that came out on call {self.balls.index(call.ball) + 1}")
        at = len(self.calls) if at is None else at
        self.calls.insert(at, call)
        self._move_awards(at, 1)

    def drop(self, at: int) -> None:
        del self.calls[at]
        self._move_awards(at, -1)

    def change(self, at: int, ball: int) -> None:
        old = self.calls[at]
        self.add(old.model_copy(update={"ball": ball, "is_shown": False}), at)
        self.drop(at + 1)

    def _move_awards(self, at: int, by: int) -> None:
        self.on_show = None
        for award in self.awards.values():
            award.call += by if award.call > at else 0

    def award(self, stage: int, card_id: str) -> None:
        award = self.awards.setdefault(stage, Award(call=len(self.calls), winners=[]))
        award.winners.append(card_id)
        self.on_show = card_id

    def take_back(self, stage: int, card_id: str) -> None:
        self.awards[stage].winners.remove(card_id)
        if not self.awards[stage].winners:
            del self.awards[stage]
        self.on_show = None


class Note(BaseModel):
    """A correction, for the record."""

    game: Place
    text: str
    at: AwareDatetime = Field(default_factory=now)


class Night(Kept):
    made: AwareDatetime = Field(default_factory=now)
    set_id: Name | None = None
    """With none, the players have cards from elsewhere."""
    sold: Sold = Sold()
    programme: SavedTables
    """No game in it is repeated."""
    players: int | None = None
    sales: dict[str, Amount] = Field(default_factory=dict)
    """By the name of the pack. With no packs, that is empty."""
    hot_ball: int | None = None
    by_hand: bool = False
    hides_words: bool = False
    seconds: Annotated[int, Field(ge=2, le=600)] = 8
    """Between the timer's calls."""
    seed: Annotated[int, Field(ge=0, lt=2**64)] = Field(
        default_factory=lambda: secrets.randbits(53)
    )
    """With it, a ball that is taken back comes again, so that nobody can draw for a better one."""
    plays: Annotated[list[Play], Field(min_length=1)] = Field(default_factory=lambda: [Play()])
    notes: list[Note] = Field(default_factory=list)

    @property
    def play(self) -> Play:
        return self.plays[-1]

    @property
    def variant(self) -> str:
        return str(self.programme.get("variant", "75"))

    @property
    def has_begun(self) -> bool:
        return any(play.calls for play in self.plays)

    @property
    def began(self) -> datetime:
        """At its first call or, with none, when it was made."""
        return next((it.at for play in self.plays for it in play.calls if it.at), self.made)

    def order(self, game: int) -> list[int]:
        """That in which the app draws the balls of a game, which is counted from 0."""
        return [*map(int, bf.draw(self.seed, game, variant=self.variant))]

    def draw(self) -> None:
        called = self.play.balls
        if left := [ball for ball in self.order(len(self.plays) - 1) if ball not in called]:
            self.play.add(Call(ball=left[0]))

    def note(self, text: str) -> None:
        self.notes.append(Note(game=len(self.plays) - 1, text=text))


class Tonight(BaseModel):
    """Which of the nights is being called."""

    version: Literal[5] = 5
    night_id: Name
