"""The sets that the app keeps.

A set is a *draft* until it is downloaded or called. Then it is *fixed*, and its cards never change.
An edit of a fixed set is a draft of its own, which names that set as its *origin*.
"""

import secrets
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field

import bingo_fast as bf

from .._base.variant import variant_of
from .._base.words import key_of
from .lists import WordList
from .store import Kept, Name, Store, now

WORDS, FILE = "words", "file"
"""In place of a variant: cards of a list, and cards that were uploaded."""

Count = Annotated[int, Field(ge=1, le=10**15)]
VariantName = Annotated[str, AfterValidator(lambda name: variant_of(name).name)]


class Order(BaseModel):
    """What the page of cards has been told. The same order always gives the same cards."""

    model_config = ConfigDict(frozen=True)

    game: Literal["words", "file", "75", "90", "80", "30"] = "words"
    words: WordList = WordList()
    count: Count = 30
    grid: Literal["3x3", "4x4", "5x5", "5x5 free"] | None = None
    pattern: Literal["line", "blackout"] = "line"
    salt: str = Field(default_factory=secrets.token_hex)
    keeps_cards: bool | None = None
    """The owner's answer to whether these are still the cards of the origin."""
    title: str = "Bingo"
    per_page: Literal[1, 2, 3, 4, 9] | None = None
    paper: Literal["a4", "letter"] = "a4"
    games: Count = 1
    caller_sheet: bool = True


class Printing(BaseModel):
    """Cards that were downloaded together, and the code that they show."""

    start: Annotated[int, Field(ge=0)]
    stop: Count
    code: str


class Mend(BaseModel):
    """A word that older prints have."""

    ball: Count
    was: str
    at: AwareDatetime = Field(default_factory=now)


class Fixed(BaseModel):
    cards: Name
    variant: VariantName
    count: Count
    code: str
    seed: Annotated[int, Field(ge=0, lt=2**64)] | None
    """It deals more. Cards that were uploaded have none."""
    printings: list[Printing] = []
    mends: list[Mend] = []


class Set(Kept):
    order: Order = Field(default_factory=Order)
    changed: AwareDatetime = Field(default_factory=now)
    origin: Name | None = None
    fixed: Fixed | None = None

    @property
    def name(self) -> str:
        return self.order.title.strip() or "Untitled"

    @property
    def about(self) -> str:
        if not self.fixed:
            return "changes that are not printed yet" if self.origin else "not printed yet"
        cards = variant_of(self.fixed.variant).cards(self.fixed.count)
        return f"{cards}, set {' or '.join(self.codes())}"

    def codes(self, place: int | None = None) -> list[str]:
        """Those on paper: of one card, or of any. More cards make another code for the whole."""
        assert self.fixed
        printings = self.fixed.printings
        codes = (it.code for it in printings if place is None or it.start <= place < it.stop)
        return [*dict.fromkeys(codes)] or [self.fixed.code]


def newest_first(store: Store) -> list[Set]:
    return sorted(store.all(Set), key=lambda it: it.changed, reverse=True)


def fixed_as(store: Store, cards: bf.CardSet, seed: int | None) -> Fixed:
    name = store.keep_cards(cards)
    return Fixed(cards=name, variant=cards.variant, count=len(cards), code=cards.code, seed=seed)


def origin_of(store: Store, kept: Set) -> Set | None:
    """The fixed set that it is, or that it was made from, as that is now."""
    stored = (store.load(Set, name) for name in (kept.id, kept.origin) if name)
    return next((it for it in stored if it and it.fixed), None)


def uploaded(store: Store, title: str, cards: bf.CardSet) -> Set:
    fixed = fixed_as(store, cards, None)
    fixed.printings = [Printing(start=0, stop=len(cards), code=cards.code)]
    return Set(order=Order(game="file", title=title, count=len(cards)), fixed=fixed)


def keep_upload(store: Store, title: str, cards: bf.CardSet) -> Set:
    """Cards that are kept already are not kept twice."""
    for kept in store.all(Set):
        with suppress(bf.BingoError, OSError):
            if (
                kept.fixed
                and kept.fixed.code == cards.code
                and store.cards(kept.fixed.cards) == cards
            ):
                return kept
    store.save(kept := uploaded(store, title, cards))
    return kept


def edit(store: Store, kept: Set, order: Order) -> Set:
    """What has the new order. Neither a fixed set nor another tab's work is written over."""
    origin, is_own = origin_of(store, kept), _is_own_draft(store, kept)
    if origin and order.model_copy(update={"salt": origin.order.salt}) == origin.order:
        if is_own:
            store.remove(kept)
        return origin
    if is_own:
        draft = kept.model_copy(update={"order": order, "changed": now()})
    else:  # It has a salt of its own, in case that it becomes a new set.
        salted = order.model_copy(update={"salt": secrets.token_hex()})
        draft = Set(order=salted, origin=origin.id if origin else None)
    store.save(draft)
    return draft


def _is_own_draft(store: Store, kept: Set) -> bool:
    """Whether it is saved as this tab last knew it."""
    return not kept.fixed and store.load(Set, kept.id) == kept


def fix(store: Store, draft: Set, cards: bf.CardSet, seed: int | None, origin: Set | None) -> Set:
    """The draft becomes a set or, if it has the cards of an `origin`, takes that one's place."""
    made = Set(order=draft.order.model_copy(update={"keeps_cards": None}))
    is_own, old = _is_own_draft(store, draft), None
    if origin:
        latest = origin_of(store, origin)
        if not (
            latest and latest.fixed and origin.fixed and latest.fixed.cards == origin.fixed.cards
        ):
            raise bf.BingoError("another window has changed this set; open it again")
        made.id, old = origin.id, latest.fixed
    elif is_own:
        made.id = draft.id
    made.fixed = old if old and store.cards(old.cards) == cards else fixed_as(store, cards, seed)
    if old:
        made.fixed.printings = old.printings
        made.fixed.mends = [*old.mends, *_mends(store.cards(old.cards), cards)]
    store.save(made)
    if is_own and made.id != draft.id:
        store.remove(draft)
    if old and old.cards != made.fixed.cards:
        store.drop_cards(old.cards)
    return made


def _mends(before: bf.CardSet, after: bf.CardSet) -> list[Mend]:
    pairs = enumerate(zip(before.words or (), after.words or (), strict=True), 1)
    return [Mend(ball=ball, was=old) for ball, (old, new) in pairs if key_of(old) != key_of(new)]


def note_printing(store: Store, kept: Set, printing: Printing) -> None:
    assert kept.fixed
    if printing not in kept.fixed.printings:
        kept.fixed.printings.append(printing)
        store.save(kept)
