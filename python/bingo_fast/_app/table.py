"""The caller's table: a night with its cards and its referee, and the words for what it holds."""

from functools import lru_cache

import numpy as np

import bingo_fast as bf

from .._base.books import MOST_GAMES, Game, games_of
from .._base.text import capitalised, listed
from .._base.variant import variant_of
from .._report.figures import money
from .night import Call, Night, Sold
from .sets import Set
from .tables import pack_names

Prize = bf.Referee.Prize

HIDDEN = "?"
_ORDINALS = {1: "", 2: "second ", 3: "third "}


class Table:
    """It never changes. Making one refuses a night that cannot be."""

    def __init__(
        self, night: Night, kept: Set | None, cards: bf.CardSet | None, problem: str = ""
    ) -> None:
        self.night, self.set, self.cards = night, kept, cards
        self.problem = problem
        """Why a night that has cards must do without them."""
        self.programme = bf.Programme.from_dict(night.programme)
        if any(game.repeat > 1 for game in self.programme.games):
            raise bf.BingoError("each game of a night is played once")
        self.kind, self.play = variant_of(self.programme.variant), night.play
        self.words, self.clues = (cards.words, cards.clues) if cards else (None, None)
        mends = kept.fixed.mends if kept and kept.fixed else []
        self.mends = [it for it in mends if it.ball <= len(self.words or ())]
        self.sold = sold_of(cards, night.sold) if cards else None
        self._check_winners()
        self.referee = self._referee()
        self._check_hot_ball()
        self.game = len(night.plays) - 1
        """The one that is being played, from 0."""

    def _referee(self) -> bf.Referee:
        night = self.night
        games = [
            (play.balls, {at: (it.call, it.winners) for at, it in play.awards.items()})
            for play in night.plays
        ]
        sales = [night.sales.get(name) for name in pack_names(night.programme) or [""]]
        try:
            return bf.Referee(
                self.programme,
                games,
                cards=self.sold,
                players=night.players,
                sales=sales,
                hot_ball=night.hot_ball,
            )
        except bf.BingoError as error:
            if not (error.place and error.place.game and error.place.stage) or error.place.key:
                raise
            stage = self.programme.games[error.place.game - 1].stages[error.place.stage - 1]
            name = title_of(bf.Pattern.parse(str(stage.pattern), variant=self.kind.name))
            advice = "To make this change, take the award back first"
            raise bf.BingoError(f"{name}: {error.cause}. {advice}") from None

    def _check_winners(self) -> None:
        winners = [it for award in self.play.awards.values() for it in award.winners]
        if self.play.on_show not in (None, *winners):
            raise bf.BingoError("the room can be shown only a winner's card")
        for winner in winners:
            if self.sold and not _has(self.sold, winner):
                raise bf.BingoError(f"this leaves out {self.kind.noun} {winner}, which has won")

    def _check_hot_ball(self) -> None:
        """It falls once a night, and what a game paid is fixed when that ends."""
        if not (self.programme.hot_ball and self.night.hot_ball):
            return
        for game, play in enumerate(self.night.plays[:-1]):
            prizes = self.referee.prizes(game)
            for at, award in play.awards.items():
                is_known = prizes[at].amount is not None
                if award.paid and is_known and award.paid.is_hot != prizes[at].is_hot:
                    what = "paid the hot ball" if award.paid.is_hot else "was won on this hot ball"
                    raise bf.BingoError(
                        f"game {game + 1} is over and {what}, so this cannot change"
                    )

    @property
    def title(self) -> str:
        return self.programme.name or (self.set.name if self.set else "Bingo")

    def is_at(self, other: "Table") -> bool:
        """Whether both are at one game of one night, with the same set."""
        mine, theirs = ((it.night.id, it.game, it.night.set_id) for it in (self, other))
        return mine == theirs

    def page_of(self, game: int) -> Game | None:
        """Its colour, if the set is a book that has a page for it."""
        games = min(self.set.order.games, MOST_GAMES) if self.set else 1
        return games_of(games)[game] if game < games and games > 1 else None

    def about_cards(self) -> str:
        if not (self.set and self.cards):
            return f"{self.kind.title}, with no cards to check claims against"
        return f"{self.set.name}: {self.set.about}; {self.about_sold(self.night.sold)}"

    def about_sold(self, sold: Sold) -> str:
        if not (self.cards and sold.text):
            return "all sold"
        which = f"{'strips' if sold.unit == 'strips' else self.kind.noun + 's'} {sold.text}"
        return f"{len(sold_of(self.cards, sold)):,} sold ({which})"

    def card_of(self, typed: str) -> str:
        """The id of the card that is claimed."""
        if not typed:
            raise bf.BingoError(f"type the number that is printed on the {self.kind.noun}.")
        if not (self.cards and self.sold):
            return typed
        (card_id,) = self.cards[[self.cards.index_of(typed)]].ids
        if not _has(self.sold, card_id):
            raise bf.BingoError(f"{self.kind.noun} {card_id} was not sold.")
        return card_id

    def name_of(self, ball: int) -> str:
        return self.words[ball - 1] if self.words else self.kind.ball_name(ball)

    def name_when(self, call: Call) -> str:
        """As it was called, before any later mend."""
        later = (it for it in self.mends if not call.at or it.at > call.at)
        return next((it.was for it in later if it.ball == call.ball), self.name_of(call.ball))

    def first_name_of(self, ball: int) -> str:
        return next((it.was for it in self.mends if it.ball == ball), self.name_of(ball))

    def clue_of(self, ball: int) -> str:
        return self.clues[ball - 1] if self.clues else ""

    def has_answer(self, ball: int) -> bool:
        """Whether its word waits for the host to show it."""
        return bool(self.words and self.night.hides_words) or bool(self.clue_of(ball))

    def is_hidden(self, call: Call) -> bool:
        return self.has_answer(call.ball) and not call.is_shown

    def said(self, call: Call, *, with_answers: bool = False) -> str:
        """What the room may know of a call."""
        if with_answers or not self.is_hidden(call):
            return self.name_of(call.ball)
        return HIDDEN if self.night.hides_words else self.clue_of(call.ball)

    def shown(self, *, with_answers: bool = False) -> list[int]:
        """The balls that have been called, less those that are hidden."""
        return [it.ball for it in self.play.calls if with_answers or not self.is_hidden(it)]

    def prizes(self, game: int | None = None) -> list[tuple[str, Prize]]:
        """With their names. Those of a game that has ended are as they were paid."""
        game = self.game if game is None else game
        prizes = self.referee.prizes(game)
        for at, award in self.night.plays[game].awards.items():
            prizes[at] = prizes[at]._replace(**dict(award.paid or ()))
        titles = [title_of(prize.pattern) for prize in prizes]
        counts = (titles[: at + 1].count(title) for at, title in enumerate(titles))
        starts = (_ORDINALS.get(count, f"{count}th ") for count in counts)
        names = (start + title for start, title in zip(starts, titles, strict=True))
        return [(capitalised(name), it) for name, it in zip(names, prizes, strict=True)]

    def money(self, amount: float) -> str:
        return money(amount, currency=self.programme.currency)

    def worth(self, prize: Prize) -> str:
        """Such as "$500.00 within 48 calls (the jackpot)" or "$5.00 each and Hamper"."""
        amount, text = prize.share if prize.winners else prize.amount, ""
        if amount:
            text = self.money(amount) + (" each" if len(prize.winners) > 1 else "")
            text += f" within {prize.until} calls" if prize.until else ""
        extras = {"the jackpot": prize.is_jackpot, "the hot ball": prize.is_hot}
        if text and any(extras.values()):
            text += f" ({' and '.join(name for name, is_in in extras.items() if is_in)})"
        return " and ".join(filter(None, (text, prize.gift)))

    def named(self, ids: tuple[str, ...]) -> str:
        """Such as "tickets 4, 9". With no cards, the host has typed what they like."""
        noun = f"{self.kind.noun}{'s' if len(ids) > 1 else ''} " if self.night.set_id else ""
        return noun + listed(ids)


def title_of(pattern: bf.Pattern) -> str:
    if "/" in pattern.title or pattern.title.startswith("of "):
        return "drawn pattern"
    return "full house" if pattern.title == "blackout" else pattern.title


def _has(cards: bf.CardSet, card_id: str) -> bool:
    try:
        return cards[[cards.index_of(card_id)]].ids == (card_id,)
    except bf.BingoError:
        return False


@lru_cache(maxsize=8)
def sold_of(cards: bf.CardSet, sold: Sold) -> bf.CardSet:
    """It is asked at every ball, and a large set is slow."""
    if not sold.text:
        return cards
    if sold.unit == "cards":
        return cards.select(sold.text)
    kind = variant_of(cards.variant)
    strip_of = np.arange(len(cards)) // (kind.balls // kind.slots) + 1
    strips = bf.CardSet(cards[: strip_of[-1]], ids=range(1, strip_of[-1] + 1))
    try:
        chosen = [*map(int, strips.select(sold.text).ids)]
    except bf.BingoError:
        how = "write those that were sold such as 1-16, 20"
        raise bf.BingoError(f"the strips run from 1 to {len(strips):,}; {how}") from None
    return cards[np.flatnonzero(np.isin(strip_of, chosen))]
