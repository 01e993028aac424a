"""Words in place of numbers. They are only labels for the balls, so the core never sees them."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from .. import _core
from .._errors import BingoError, Place, all_of
from . import checks
from .text import UNPRINTABLE, counted
from .variant import Pooled, Variant, variant_of

CLUE_JOINT = " or "
"""Between the clues of one word."""

_LONGEST = 1000
_ENDS = re.compile(r"^[\s\ufeff\u200b]+|(?<![\s\ufeff\u200b])[\s\ufeff\u200b]+$")
_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
_APOSTROPHES = {0x2018: "'", 0x2019: "'"}


class Words(NamedTuple):
    """A word for each ball from 1, and perhaps what the caller reads out for it."""

    words: tuple[str, ...]
    clues: tuple[str, ...] | None = None

    @classmethod
    def checked(cls, entries: Iterable[tuple[Place, str, str]]) -> "Words":
        """From each word's place, the word, and its clue or nothing."""
        words, clues, places = [], [], dict[str, Place]()
        repeats: list[tuple[Place, str]] = []
        for place, word, clue in entries:
            words.append(_tidied(word, place))
            clues.append(_tidied(clue, place))
            if not words[-1]:
                raise place.error("the word is empty")
            if first := places.get(key := key_of(words[-1])):
                repeats.append((place, f"{words[-1][:40]!r} repeats {first.unit} {first.line}"))
            places.setdefault(key, place)
        if len(repeats) == 1:
            raise repeats[0][0].error(f"{repeats[0][1]}; list it once")
        if repeats:
            raise all_of(f"{len(repeats):,} words are repeated; list each once", repeats)
        return cls(tuple(words), tuple(clues) if any(clues) else None)

    @classmethod
    def given(cls, words: object, clues: object, variant: Variant) -> "Words":
        """From a user's two lists."""
        texts = _one_for_each_ball(words, "words", variant)
        hints = [""] * len(texts) if clues is None else _one_for_each_ball(clues, "clues", variant)
        places = (Place(line=ball, unit="word") for ball in range(1, variant.never))
        return cls.checked(zip(places, texts, hints, strict=True))

    def balls(self, calls: Iterable[object], *, may_repeat: bool = True) -> list[object]:
        """The calls, with each text turned into its ball."""
        calls, balls = list(calls), list[object]()
        ball_of = self.finder([call for call in calls if isinstance(call, str)])
        for call in calls:
            ball = ball_of(call) if isinstance(call, str) else call
            if isinstance(call, str) and not may_repeat and ball in balls:
                both = f"on calls {balls.index(ball) + 1} and {len(balls) + 1}"
                raise BingoError(f"{call[:40]!r} is called twice, {both}")
            balls.append(ball)
        return balls

    def finder(self, calls: Sequence[str]) -> Callable[[str], int]:
        """What gives the ball of each of these calls. Unless all are words, any may be a clue."""
        words = self.by_key()
        clues = {} if all(key_of(call) in words for call in calls) else self.by_clue()
        is_clued = any(key in clues and key not in words for key in map(key_of, calls))

        def ball_of(call: str) -> int:
            key = key_of(call)
            fits = set(clues.get(key, ()) if is_clued else ())
            fits |= {words[key]} if key in words else set()
            if len(fits) > 1:
                both = " or ".join(repr(self.words[ball - 1][:40]) for ball in sorted(fits)[:2])
                raise BingoError(f"{call[:40]!r} may stand for {both}; give the words, not clues")
            if not fits:
                raise BingoError(self.unknown(call.strip()))
            return fits.pop()

        return ball_of

    def by_clue(self) -> dict[str, set[int]]:
        """A word with several clues is called by any of them."""
        balls: dict[str, set[int]] = {}
        for ball, clue in enumerate(self.clues or (), 1):
            for key in filter(None, map(key_of, (clue, *clue.split(CLUE_JOINT)))):
                balls.setdefault(key, set()).add(ball)
        return balls

    def by_key(self) -> dict[str, int]:
        return {key_of(word): ball for ball, word in enumerate(self.words, 1)}

    def unknown(self, text: str) -> str:
        """What to say of a call that is not one of the words."""
        from difflib import get_close_matches

        clued = {clue: min(balls) for clue, balls in self.by_clue().items()}
        known, key = clued | self.by_key(), key_of(text[:_LONGEST])
        longer = [word for word in known if key in word]
        (near,) = get_close_matches(key, known, 1) or get_close_matches(key, longer or known, 1, 0)
        nearest = self.words[known[near] - 1] if near in self.by_key() else near
        or_clues = " or clues" if self.clues else ""
        cause = f"{text[:40]!r} is not one of the words{or_clues}; the nearest is {nearest[:60]!r}"
        are_several = key and set(key.split()) <= set(known)
        return f"{cause}. Put commas between calls" if are_several else cause


def variant_for(words: Sequence[str], name: object, places: Sequence[Place] = ()) -> Variant:
    """The variant with a ball for each word. `places` says where each word stands in a file.

    Its name may be just a grid. With none, a card holds at most half the words, if it can.
    """
    count = len(words)
    grid = Pooled.named(name) if isinstance(name, str) else None
    if name is None:
        side = 5 if count >= 2 * 5 * 5 else 4 if count >= 2 * 4 * 4 else 3
        grid = Pooled(side, side, None, False)
    if grid and grid.balls is None:
        least, most = grid.of(_core.MAX_BALLS).slots, _core.MAX_BALLS
        too_few = f"a {grid.rows}x{grid.columns} card takes from {least} to {most}"
        too_many = f"a game takes at most {most}"
    else:
        kind = variant_of(name)
        least = most = kind.balls
        too_few = too_many = f"{kind.title} takes exactly {kind.balls}"
    if least <= count <= most:
        return grid.of(count) if grid else kind
    cause = f"the list ends after {counted(count, 'word')}, but {too_few}"
    if count > most:
        cause = f"{str(words[most])[:40]!r} is word {most + 1} of {count:,}, but {too_many}"
    raise BingoError(cause, place=places[min(most, count - 1)] if places else None)


def key_of(text: str) -> str:
    """What stays of a word however it is typed."""
    plain = normalize("NFC", normalize("NFD", _ENDS.sub("", text)).casefold())
    return " ".join(plain.translate(_APOSTROPHES).split())


def _tidied(text: str, place: Place) -> str:
    """On one line, without stray spaces at its ends."""
    tidy = _BREAKS.sub(" ", _ENDS.sub("", text))
    if found := UNPRINTABLE.search(tidy):
        raise place.error(f"{tidy[:40]!r} has {found[0]!r}, which cannot be printed")
    if len(tidy) > _LONGEST:
        raise place.error(f"over the limit of {_LONGEST:,} characters in a word or clue")
    return tidy


def _one_for_each_ball(values: object, name: str, variant: Variant) -> Sequence[str]:
    texts = list(islice(checks.iterable(values, name), 1000))
    if len(texts) != variant.balls:
        found = f"{len(texts):,}" if len(texts) < 1000 else "1,000 or more"
        wanted = f"{counted(variant.balls, 'ball')}, so it needs as many {name}"
        raise BingoError(f"{variant.title} has {wanted}, not {found}")
    return [str(checks.text(text, f"each of the {name}")) for text in texts]
