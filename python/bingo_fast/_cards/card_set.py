"""Many valid cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, overload

import numpy as np

from .. import _core
from .._base import checks
from .._base.checks import Count, FilePath, Integer, NDArray
from .._base.code import code_of, digest_of
from .._base.disk import name_of, names_of
from .._base.progress import Progress
from .._base.text import counted, listed
from .._base.variant import Variant, VariantName, agreed, variant_of
from .._base.words import Words, variant_for
from .._errors import BingoError, bad_cards
from .._files import read_calls
from .._pickles import kind_of, rebuilt
from .._report.report import Report, Reported
from . import answers
from .arrays import card_array, valid_bytes
from .audit import Audit, audited
from .card import BingoCard, board_of, card_of, words_on
from .dealing import dealt
from .draws import draw, given_draws
from .keys import id_of, ids_of, places_in
from .pattern import Pattern, as_pattern, shapes_of
from .selection import Ids, finder_of
from .verdict import Verdict

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Called: TypeAlias = "ArrayLike | Iterable[Integer | str]"
_SHOWN = 6


class CardSet(Reported):
    """Valid cards with their ids, from an array of numbers or of grids, or from `BingoCard`s.

    A set never changes. Its ids are text, by default "1", "2" and so on. Without a `variant`, the
    shape of the array tells it: (n, 24) or (n, 5, 5) for 75-ball.
    """

    _cards: _core.Cards
    _labels: Sequence[str] | range
    """A range stands for the default ids, which would take more memory than the cards."""
    _words: Words | None = None
    _passed_over = 0
    _whole_code: str | None = None
    """That of the set which these cards were selected from."""

    def __init__(
        self,
        cards: ArrayLike | Iterable[BingoCard],
        ids: Iterable[str | Integer] | None = None,
        *,
        variant: VariantName | None = None,
    ) -> None:
        if isinstance(cards, CardSet):
            agreed(variant, cards._variant, "the cards")
            self._cards, self._words = cards._cards, cards._words
            self._labels = cards._labels if ids is None else ids_of(ids, len(cards))
            return
        if isinstance(cards, list | tuple):
            self._words = _words_of_all(cards)
        numbers, kind = card_array(cards, variant)
        self._labels = range(1, len(numbers) + 1) if ids is None else ids_of(ids, len(numbers))
        self._cards = _core.Cards(valid_bytes(numbers, kind, self._labels), kind.name)

    @classmethod
    def _of(
        cls,
        cards: _core.Cards,
        labels: Sequence[str] | range,
        words: tuple[Any, Any] | None = None,
        whole_code: str | None = None,
    ) -> CardSet:
        made = cls.__new__(cls)
        made._cards, made._labels, made._words = cards, labels, Words(*words) if words else None
        made._whole_code = whole_code
        return made

    @classmethod
    def random(
        cls, count: Count, *, seed: Integer | None = None, variant: VariantName = "75"
    ) -> CardSet:
        """Independent, uniformly random cards with columns in no order, or strips of tickets."""
        count = checks.card_count(count, "count")
        cards = _core.Cards.random(count, checks.seed_or_new(seed), variant_of(variant).name)
        return cls._of(cards, range(1, count + 1))

    @classmethod
    def deal(
        cls,
        count: Count,
        *,
        pattern: Pattern | str = "line",
        seed: Integer | None = None,
        variant: VariantName | None = None,
        words: Iterable[str] | None = None,
        clues: Iterable[str] | None = None,
    ) -> CardSet:
        """The cards of `random`, less any that would always win with an earlier one.

        Tickets stay in their strips, so none is left out. With `words`, the variant may be just
        a grid such as "4x4", and by default it is the grid that suits so many words.
        """
        kind = None if variant is None or words is not None else variant_of(variant)
        if words is not None:
            words = checks.short_list(words, "words")
            kind = variant_for(words, variant)
        elif clues is not None:
            raise BingoError("clues need words")
        shapes, count = shapes_of(pattern, kind), checks.card_count(count, "count")
        cards, passed_over = dealt(count, checks.seed_or_new(seed), shapes)
        named = None if words is None else Words.given(words, clues, variant_of(shapes.variant))
        made = cls._of(cards, range(1, count + 1), named)
        made._passed_over = passed_over
        return made

    @property
    def passed_over(self) -> int:
        """The seed's cards that `deal` left out. It is 0 for a set that came any other way."""
        return self._passed_over

    @classmethod
    def design(
        cls,
        count: Count,
        *,
        pattern: Pattern | str = "line",
        seed: Integer | None = None,
        variant: VariantName | None = None,
        progress: bool | None = None,
    ) -> CardSet:
        """Up to 100,000 cards that seldom tie under the pattern, and have no twins.

        Ties become rarer, not impossible. One seed gives one set on any machine, but a later
        release may design better, so keep the file. The variant is that of the pattern, or else
        75-ball. By default, long work shows a bar on a terminal or in a notebook.
        """
        shapes = shapes_of(pattern, None if variant is None else variant_of(variant))
        most = _core.Design.MOST_CARDS
        count = checks.count(count, "count", 1, most, f"{most:,} designed cards")
        wanted = None if progress is None else checks.flag(progress, "progress")
        design = _core.Design(shapes, count, checks.seed_or_new(seed))
        with closing(Progress(design.revisions, wanted, "revisions")) as bar:
            bar.show(done := 0)
            while done < design.revisions:
                bar.show(done := design.step())
        return cls._of(design.finish(), range(1, count + 1))

    @classmethod
    def read(
        cls,
        path: FilePath,
        *,
        id_column: str | None = None,
        variant: VariantName | None = None,
        encoding: str | None = None,
    ) -> CardSet:
        """The cards of a CSV, TSV, text, JSON or XLSX file, or of a PDF or HTML sheet of ours.

        `id_column` names the column or JSON key that holds the ids. Without a `variant`, it is the
        one that the file names or fits. `encoding` is for text that is not UTF-8.
        """
        from .._files.cards.file import read_cards

        cards, labels, problems, words = read_cards(path, id_column, variant, encoding)
        if problems:
            raise bad_cards(problems)
        return cls._of(cards, labels, words)

    def write(
        self,
        path: FilePath | Iterable[FilePath],
        *,
        title: str | None = None,
        per_page: Count | None = None,
        paper: str = "a4",
        caller_sheet: bool | None = None,
        font: FilePath | None = None,
        games: Count | None = None,
        dry_run: bool = False,
    ) -> None:
        """Write a .csv, .tsv, .txt, .json or .xlsx file, or a .pdf or .html sheet to print.

        Given a list of files, it writes them all or none. A `dry_run` writes nothing, but finds
        what would stand in the way: a missing folder or extra, a bad option, too many cards.

        The other options are for sheets. A page takes 1, 2, 3, 4, 6 (the default) or 9 cards; or 1
        (the default) or 2 strips; or 3, 6 or 12 tickets. `paper` is "a4" or "letter". The caller's
        sheet comes last, with every ball to tick. A set with clues has it by default, and without
        it the file holds no clues. `font` is a TrueType file. `games` prints books: each page comes
        once for each game, with that game's number and colour.
        """
        from .._files.outputs import Outputs
        from .._sheets.options import Options

        options = Options(title, per_page, paper, caller_sheet, font, games)
        outputs = Outputs(names_of(path), self._variant, self._labels, self._words, options)
        if not checks.flag(dry_run, "dry_run"):
            outputs.write(self._cards)

    def with_words(self, words: Iterable[str], clues: Iterable[str] | None = None) -> CardSet:
        """The same cards with a word for each ball, in order, and perhaps a clue to read out.

        The words must differ in more than their case. Cards, sheets and verdicts then show them,
        and a call that is given as text is a word.
        """
        named = Words.given(words, clues, self._variant)
        return self._of(self._cards, self._labels, named, self._whole_code)

    @property
    def words(self) -> tuple[str, ...] | None:
        """The word of each ball from 1, if the set has words."""
        return self._words.words if self._words else None

    @property
    def clues(self) -> tuple[str, ...] | None:
        """What the caller reads out for each word, if the set has clues."""
        return self._words.clues if self._words else None

    @property
    def variant(self) -> str:
        """The name of the cards' variant."""
        return self._cards.variant

    @property
    def _variant(self) -> Variant:
        return variant_of(self.variant)

    @property
    def never(self) -> int:
        """What `win_calls` gives a card that has not won: the number of balls plus one."""
        return self._variant.never

    @cached_property
    def _numbers(self) -> NDArray[np.int16]:
        return _widened(self._bytes())

    @property
    def numbers(self) -> NDArray[np.int16]:
        """A read-only array with a row for each card: column by column, or a ticket row by row."""
        return self._numbers.reshape(-1, self._variant.slots)

    @cached_property
    def _grids(self) -> NDArray[np.int16]:
        return _widened(self._cards.cells())

    @property
    def grids(self) -> NDArray[np.int16]:
        """A read-only (n, rows, columns) array, with 0 for a free or blank cell."""
        return self._grids.reshape(-1, self._variant.rows, self._variant.columns)

    @cached_property
    def _ids(self) -> tuple[str, ...]:
        return tuple(map(str, self._labels))

    @property
    def ids(self) -> tuple[str, ...]:
        """The id of each card."""
        return self._ids

    def _ids_at(self, places: NDArray[Any]) -> tuple[str, ...]:
        """A few do not repay the text of all the ids."""
        labels = self._labels if 2 * len(places) < len(self) else self._ids
        return tuple([str(labels[at]) for at in places.tolist()])

    @cached_property
    def _finder(self) -> Ids:
        return finder_of(self._labels)

    def _bytes(self) -> bytes:
        return self._cards.numbers(0, len(self))

    @cached_property
    def _digest(self) -> str:
        return digest_of(self._cards)

    @property
    def code(self) -> str:
        """Six characters that follow from the numbers and their order. Printed cards show it.

        What `select` gives has the code of the whole set.
        """
        return self._whole_code or code_of(self._digest)

    def __len__(self) -> int:
        """The number of cards."""
        return len(self._labels)

    @overload
    def __getitem__(self, key: Integer) -> BingoCard: ...
    @overload
    def __getitem__(self, key: slice | Sequence[Integer] | NDArray[Any]) -> CardSet: ...
    def __getitem__(self, key: Any) -> BingoCard | CardSet:
        """An index gives a new `BingoCard`. A slice, a list of indices or a mask gives a set."""
        if isinstance(key, slice):
            return self._chosen(np.fromiter(range(len(self))[key], int), self._labels[key])
        if isinstance(key, list) or getattr(key, "ndim", 0) > 0:
            places = places_in(key, len(self))
            return self._chosen(places, self._ids_at(places))
        if not -len(self) <= (index := checks.integer(key, "an index")) < len(self):
            raise IndexError(f"the index is outside a set of {counted(len(self), 'card')}")
        index %= len(self)
        return card_of(self._cards.numbers(index, index + 1), self.variant, self.words)

    def select(self, ids: str | Iterable[str | Integer]) -> CardSet:
        """The cards with these ids, such as those that were sold, in the order of the set.

        A text such as "1-720, 801" may have ranges of numeric ids. The `code` stays the one that
        is printed on the cards.
        """
        wanted = (
            ids
            if isinstance(ids, str)
            else [*map(id_of, checks.iterable(ids, "ids", ordered=False))]
        )
        places = np.flatnonzero(self._finder.chosen(wanted))
        part = self._chosen(places, self._ids_at(places))
        part._whole_code = self.code
        return part

    def _chosen(self, places: NDArray[Any], labels: Sequence[str] | range) -> CardSet:
        cards = self._cards.take(places.astype(np.int64, copy=False))
        return self._of(cards, labels, self._words)

    def __add__(self, other: CardSet) -> CardSet:
        """The cards of both sets, with their ids, which may then repeat."""
        if not isinstance(other, CardSet):
            return NotImplemented
        self._variant.check_same("one set", other._variant, "the other")
        if self._words != other._words:
            raise BingoError("the two sets differ in their words or clues")
        cards = _core.Cards(self._bytes() + other._bytes(), self.variant)
        return self._of(cards, self.ids + other.ids, self._words)

    def __iter__(self) -> Iterator[BingoCard]:
        numbers, variant, words = self._cards.numbers, self.variant, self.words
        return (card_of(numbers(at, at + 1), variant, words) for at in range(len(self)))

    def index_of(self, card_id: str | Integer) -> int:
        """The index of the card with exactly this id, or else with the same number."""
        return self._finder.place_of(id_of(card_id))

    def _some_ids(self) -> str:
        return listed(self._labels, 3)

    def _draws(self, given: object, name: str, *, ordered: bool = True) -> answers.Draws:
        return given_draws(given, name, self._variant, self._words, ordered=ordered)

    def _asked(
        self, draws: answers.Draws, pattern: Pattern | str, threads: object
    ) -> answers.Asked:
        return answers.Asked.given(self._cards, draws, shapes_of(pattern, self._variant), threads)

    def draw(
        self, seed: Integer, game: Count | range = 0, *, threads: Count | None = None
    ) -> NDArray[np.int16]:
        """The balls of one game of one seed, in the order they are called, for these cards.

        A `range` of games gives a row for each. They are those that `simulate` plays with the seed.
        """
        return draw(seed, game, variant=self.variant, threads=threads)

    def read_calls(
        self, path: FilePath, *, column: str | None = None, encoding: str | None = None
    ) -> NDArray[np.int16]:
        """The balls of a call log for these cards, in order. With words, the log has words.

        `column` and `encoding` are those of `bingo_fast.read_calls`. With words, `column` may
        also say that all the calls are a "word", or a "clue".
        """
        from .._files.calls.of_words import read_word_log

        if not self._words:
            return read_calls(path, column=column, variant=self.variant, encoding=encoding)
        column = None if column is None else checks.text(column, "column")
        balls = read_word_log(name_of(path), self._words, self._variant, column, encoding)
        return np.array(balls, np.int16)

    def parse_calls(self, text: str, *, column: str | None = None) -> NDArray[np.int16]:
        """The balls of typed calls, such as "B7 N42 70" or, with words, "fig, ice cream".

        Where a call may be either, `column` says that all are a "word", or a "clue".
        """
        from .._files.calls.log import typed_calls
        from .._files.calls.of_words import typed_words

        text = checks.text(text, "text")
        column = None if column is None else checks.text(column, "column")
        if self._words:
            return np.array(typed_words(text, self._words, column), np.int16)
        return np.array(typed_calls(text, self._variant, column), np.int16)

    def min_to_win(
        self,
        called: Called,
        *,
        pattern: Pattern | str = "line",
        upto: ArrayLike | None = None,
        threads: Count | None = None,
    ) -> NDArray[np.int16]:
        """For each card, the fewest further balls that would make it win.

        A 2-D array of draws gives a row for each. `upto` counts only the first calls: it is one
        number, or one for each draw.
        """
        if upto is not None:
            checks.iterable(called, "called")  # A set has no first calls.
        draws = self._draws(called, "called", ordered=False)
        asked = self._asked(draws, pattern, threads)
        if draws.ndim == 1:
            return answers.min_to_win_once(asked, self._cards, draws, upto)
        return answers.min_to_win(asked, asked.calls if upto is None else upto)

    def win_calls(
        self, draw: Called, *, pattern: Pattern | str = "line", threads: Count | None = None
    ) -> NDArray[np.int16]:
        """The call on which each card wins, or `never`. A 2-D array of draws gives a row each."""
        draws = self._draws(draw, "draw")
        calls = answers.win_calls(self._asked(draws, pattern, threads))
        return calls.reshape(-1) if draws.ndim == 1 else calls

    def verify(
        self,
        card_id: str | Integer,
        called: Iterable[Integer | str],
        *,
        pattern: Pattern | str = "line",
    ) -> Verdict:
        """Check a claim against the balls called so far, in order."""
        index, pattern = self.index_of(card_id), as_pattern(pattern, self._variant)
        if (draws := self._draws(called, "called")).ndim != 1:
            raise BingoError("a claim is checked against one draw, so called must have 1 dimension")
        calls, balls = self.win_calls(draws, pattern=pattern), draws.tolist()
        winners = np.flatnonzero(calls != self.never)
        rivals, card = winners[winners != index], self[index]
        claim = _core.claim(card, balls, shapes_of(pattern))
        card.drawn(balls)
        # Each call on which some card wins fills one place.
        winners_by_call = np.bincount(calls[winners])
        place = (
            int(np.count_nonzero(winners_by_call[: claim["call"] + 1])) if claim["call"] else None
        )
        return Verdict(
            card_id=str(self._labels[index]),
            pattern=pattern,
            call=claim["call"],
            ball=balls[claim["call"] - 1] if claim["call"] else None,
            late=claim["late"],
            shape=claim["shape"],
            missing=tuple(claim["missing"]),
            other_winners=self._ids_at(rivals),
            other_calls=tuple(calls[rivals].tolist()),
            called=tuple(balls),
            first_call=int(calls.min()) if len(winners) else None,
            card=card,
            code=self.code,
            place=place,
        )

    def winners(
        self,
        called: Called,
        *,
        pattern: Pattern | str = "line",
        places: Count = 1,
        threads: Count | None = None,
    ) -> dict[str, NDArray[Any]]:
        """A table of the cards that have won, as `pandas.DataFrame` takes it.

        Its columns are "place", "call", "ball", "id", any "word", "card" (its index + 1) and
        "cells" (a mask of all the shapes that the card had complete on that call). For a 2-D array
        of draws, "draw" comes first: its row, from 0.

        Place 1 is all the cards that win first, and place 2 those that win on the next call on
        which any does. The rows are in the order of draw, place and card.
        """
        draws = self._draws(called, "called")
        table = answers.winners(self._asked(draws, pattern, threads), places)
        if draws.ndim == 1:
            del table["draw"]
        return with_names(self, table)

    def _ids_of(self, cards: NDArray[np.int64]) -> NDArray[Any]:
        """From their places, counted from 1."""
        if len(cards) < len(self):
            return np.array(self._ids_at(cards - 1), object)
        return self._ids_from_1.take(cards)

    @cached_property
    def _ids_from_1(self) -> NDArray[Any]:
        return np.array([None, *self.ids], object)

    def audit(self, *, pattern: Pattern | str = "line") -> Audit:
        """Look for duplicates and twins, and compare the set with what chance gives."""
        return audited(self._cards, self._labels, as_pattern(pattern, self._variant))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CardSet):
            return NotImplemented
        same_ids = self._labels == other._labels or self.ids == other.ids
        same_cards = (self.variant, self._digest) == (other.variant, other._digest)
        return same_ids and same_cards and self._words == other._words

    def __hash__(self) -> int:
        return hash(self._digest)

    def __reduce__(self) -> tuple[Any, ...]:
        words = tuple(self._words) if self._words else None
        return rebuilt, (kind_of(self), self._cards, self._labels, words, self._whole_code)

    def __repr__(self) -> str:
        words = " with words" if self._words else ""
        return f"<CardSet of {self._variant.cards(len(self))}{words}: {self._some_ids()}>"

    def __str__(self) -> str:
        return repr(self)

    def report(self) -> Report:
        """The first few cards, as a notebook shows them. To print them all, use `write`."""
        shown = self[:_SHOWN]
        cut = f", the first {_SHOWN} shown" if len(self) > _SHOWN else ""
        return Report(self._variant.cards(len(self)) + cut, map(board_of, shown, shown.ids))


class Hall(NamedTuple):
    """The cards in play, as the core takes them. New ones have only a count."""

    cards: _core.Cards | int
    size: int
    variant: Variant | None = None
    labels: Sequence[str] | range | None = None
    digest: str | None = None


def hall_of(cards: CardSet | Count) -> Hall:
    if isinstance(cards, CardSet):
        size = checks.card_count(len(cards))
        return Hall(cards._cards, size, cards._variant, cards._labels, cards._digest)
    try:
        count = checks.card_count(cards)
    except TypeError:
        cause = str(checks.wrong_type("cards", "a CardSet or a number", cards))
        if isinstance(cards, list | tuple) or getattr(cards, "ndim", 0) > 0:
            cause += "; make a set of them with CardSet(cards)"
        raise TypeError(cause) from None
    return Hall(count, count)


def set_of(cards: _core.Cards) -> CardSet:
    return CardSet._of(cards, range(1, len(cards) + 1))


def with_names(cards: CardSet, winners: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """A table of winners, with their ids and any words before its last two columns."""
    texts = {"id": cards._ids_of(winners["card"])}
    if cards._words:
        texts["word"] = np.array([None, *cards._words.words], object)[winners["ball"]]
    if not len(winners["card"]):  # With no object to look at, pandas and polars would see no text.
        texts = {name: column.astype(str) for name, column in texts.items()}
    *first, card, cells = winners.items()
    return dict([*first, *texts.items(), card, cells])


def _words_of_all(cards: Sequence[object]) -> Words | None:
    """Those of single cards. They do not carry their clues."""
    kinds = {words_on(card) for card in cards if isinstance(card, BingoCard)}
    if len(kinds) > 1:
        raise BingoError("the cards differ in their words")
    return Words(words) if kinds and (words := kinds.pop()) else None


def _widened(data: bytes) -> NDArray[np.int16]:
    wide = np.frombuffer(data, np.uint8).astype(np.int16)
    wide.flags.writeable = False
    return wide
