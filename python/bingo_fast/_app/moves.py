"""What a host can do in a game. Each move changes a copy of the table's night."""

import bingo_fast as bf

from .night import Call, Night, Paid, Play
from .table import Table
from .tables import like

GOOD = ("wins", "ties")
"""The standings in which a card can be given a prize."""


def tap(night: Night, ball: int) -> None:
    night.play.add(Call(ball=ball, by_hand=True))


def draw_the_first(table: Table, night: Night) -> None:
    """The balls that are out at the start."""
    for _ in range(table.programme.games[table.game].pre_called - len(night.play.calls)):
        night.draw()


def undo(table: Table, night: Night) -> None:
    """The last call or, before the first, the step to this game."""
    play = night.play
    if any(award.call == len(play.calls) for award in play.awards.values()):
        raise bf.BingoError("a prize was awarded on this call; take that back first")
    if play.calls:
        drop_call(table, night, len(play.calls) - 1)
    elif table.game:
        _reopen(night)


def drop_call(table: Table, night: Night, at: int) -> None:
    night.note(f"Call {at + 1}, {table.name_of(night.play.calls[at].ball)}, was taken back.")
    night.play.drop(at)


def change_call(table: Table, night: Night, at: int, ball: int) -> None:
    old = table.name_of(night.play.calls[at].ball)
    night.note(f"Call {at + 1} was corrected from {old} to {table.name_of(ball)}.")
    night.play.change(at, ball)


def insert_call(table: Table, night: Night, at: int, ball: int) -> None:
    night.note(f"{table.name_of(ball)} had been missed, and was put in as call {at + 1}.")
    night.play.add(Call(ball=ball, by_hand=True), at)


def award(table: Table, night: Night, stage: int, card_id: str) -> None:
    if table.referee.check(card_id)[stage].standing not in GOOD:
        raise bf.BingoError("the game has changed; check the card again")
    night.play.award(stage, card_id)


def take_back(table: Table, night: Night, stage: int, card_id: str) -> None:
    name, prize = table.prizes()[stage]
    night.note(f"{name} was taken back from {table.named((card_id,))} (call {prize.call}).")
    night.play.take_back(stage, card_id)


def keep_first_shares(before: Table, after: Table) -> None:
    """An edit may change what an award pays. The record then has both amounts."""
    if after.night.id != before.night.id or after.game > before.game:
        return
    pairs = zip(before.prizes(after.game), after.prizes(), strict=False)
    for stage, ((_, old), (_, new)) in enumerate(pairs):
        if new.winners and old.winners == new.winners and old.share != new.share:
            award = after.play.awards[stage]
            first = award.first_share or old.share
            award.first_share = None if first == new.share else first


def next_game(table: Table, night: Night) -> None:
    """Past the last game, it is one more of the same, without its jackpots."""
    night.play.sold, night.play.on_show = night.sold, None
    night.play.players, night.play.sales = night.players, dict(night.sales)
    for stage, (_, prize) in enumerate(table.prizes()):
        if prize.share is not None:
            night.play.awards[stage].paid = Paid.model_validate(prize, from_attributes=True)
    games = night.programme["game"]
    is_extra = len(night.plays) == len(games)
    if is_extra:
        games.append(like(games[-1]))
    night.plays.append(Play(is_extra=is_extra))


def _reopen(night: Night) -> None:
    """A game that was added goes again, unless the host has made it their own."""
    games, at = night.programme["game"], len(night.plays) - 1
    if night.plays.pop().is_extra and games[at:] == [like(games[at - 1])]:
        games.pop()
    night.play.sold = None
    for award in night.play.awards.values():
        award.paid = None
