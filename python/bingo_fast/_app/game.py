"""The record of a game that is being called: its balls, and the prizes that the host has given."""

import secrets

from pydantic import BaseModel, Field

import bingo_fast as bf

from .._base.spreadsheet import csv_cell
from .store import State


class Prize(BaseModel):
    pattern: str
    amount: float = 0
    winners: list[str] = Field(default_factory=list)
    awarded_on: int = 0
    """The count of calls when its first winner got it."""


class Game(State):
    variant: str = "75"
    cards: str | None = None
    """The name of the set in the store."""
    sold: str = ""
    prizes: list[Prize] = Field(default_factory=lambda: [Prize(pattern="line")])
    round_up_to: float | None = None
    by_hand: bool = False
    calls: list[int] = Field(default_factory=list)
    answered: int = 0
    """The call whose clue has had its answer shown."""
    seed: int = Field(default_factory=lambda: secrets.randbits(53))
    """With it, a ball that is taken back comes again, so that nobody can draw for a better one."""

    def again(self) -> "Game":
        """The next game, with the same cards and prizes."""
        prizes = [Prize(pattern=prize.pattern, amount=prize.amount) for prize in self.prizes]
        return Game(
            **self.model_dump(exclude={"calls", "answered", "seed", "prizes"}), prizes=prizes
        )

    def with_cards(self, variant: str, cards: str | None) -> "Game":
        if variant == self.variant:
            return self.again().model_copy(update={"cards": cards, "sold": ""})
        return Game(variant=variant, cards=cards, by_hand=self.by_hand)

    def draw(self) -> None:
        order = bf.draw(self.seed, variant=self.variant).tolist()
        self.calls += [ball for ball in order if ball not in self.calls][:1]

    def call(self, ball: int) -> None:
        if ball in self.calls:
            raise bf.BingoError(f"that came out on call {self.calls.index(ball) + 1}")
        self.calls.append(ball)

    def undo(self) -> None:
        if any(prize.winners and prize.awarded_on == len(self.calls) for prize in self.prizes):
            raise bf.BingoError("a prize was awarded on this call; take that back first")
        del self.calls[-1:]

    def bar_to(self, prize: Prize, verdict: bf.Verdict) -> str | None:
        """Why a card that has the pattern cannot be given this prize. The rest is for the host."""
        if verdict.card_id in prize.winners:
            return "It has this prize."
        if prize.winners and (verdict.call or 0) > prize.awarded_on:
            return f"This prize was awarded on call {prize.awarded_on}, so this is no tie."
        same = [each for each in self.prizes if each.pattern == prize.pattern]
        if any(verdict.card_id in each.winners for each in same):
            return "It has already won a prize with this pattern."
        if not prize.winners and next(each for each in same if not each.winners) is not prize:
            return "An earlier prize for this pattern is still open."
        return None

    def award(self, at: int, verdict: bf.Verdict) -> None:
        if list(verdict.called) != self.calls or not verdict or at >= len(self.prizes):
            raise bf.BingoError("the game has changed; check the card again")
        prize = self.prizes[at]
        if reason := self.bar_to(prize, verdict):
            raise bf.BingoError(reason)
        prize.awarded_on = prize.awarded_on if prize.winners else len(self.calls)
        prize.winners.append(verdict.card_id)

    def log(self, words: tuple[str, ...] | None) -> bytes:
        """As CSV, which `verify` reads."""
        lines = ["call,ball,word" if words else "call,ball"]
        for count, ball in enumerate(self.calls, 1):
            lines.append(f"{count},{ball}" + (f",{csv_cell(words[ball - 1])}" if words else ""))
        return "".join(f"{line}\n" for line in lines).encode()
