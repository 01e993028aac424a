"""What a user can choose about a sheet."""

import os
from dataclasses import dataclass, replace

from .._base import checks
from .._base.books import MOST_GAMES
from .._base.checks import Count, FilePath
from .._base.text import UNPRINTABLE
from .._base.variant import Variant
from .._errors import BingoError

MM = 72 / 25.4
"""All lengths are in points."""
PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (612.0, 792.0)}

# The cards across and down a page. Tickets are counted in strips or one by one.
_CARDS = {1: (1, 1), 2: (1, 2), 3: (1, 3), 4: (2, 2), 6: (2, 3), 9: (3, 3)}
_STRIPS = {1: (1, 6), 2: (2, 6), 3: (1, 3), 6: (1, 6), 12: (2, 6)}


@dataclass
class Options:
    title: str | None = None
    per_page: "Count | None" = None
    paper: str = "a4"
    caller_sheet: bool | None = None
    """By default, only a set with clues has one."""
    font: FilePath | None = None
    games: "Count | None" = None
    """For a book."""

    def __post_init__(self) -> None:
        if self.title is not None:
            check_printable(checks.text(self.title, "title"), "the title")
        if self.per_page is not None:
            self.per_page = checks.count(self.per_page, "per_page", 1)
        if self.games is not None:
            self.games = checks.count(self.games, "games", 1, MOST_GAMES, f"{MOST_GAMES} in a book")
        self.paper = checks.text(self.paper, "paper").lower()
        if self.paper not in PAPERS:
            raise BingoError(f"paper must be {' or '.join(PAPERS)}, not {self.paper[:40]!r}")
        if self.caller_sheet is not None:
            self.caller_sheet = checks.flag(self.caller_sheet, "caller_sheet")
        if not isinstance(self.font, str | os.PathLike | None):
            raise checks.wrong_type("font", "the path of a file", self.font)

    def needs_a_sheet(self) -> bool:
        return replace(self, caller_sheet=self.caller_sheet or None) != Options()

    def arrangement(self, variant: Variant) -> tuple[int, int]:
        count = int(self.per_page or 6)
        if found := (_STRIPS if variant.is_ticket else _CARDS).get(count):
            return found
        tickets, cards = "1 or 2 strips, or 3, 6 or 12 tickets", "1, 2, 3, 4, 6 or 9 cards"
        wanted = tickets if variant.is_ticket else cards
        raise BingoError(f"a page takes {wanted}, so per_page cannot be {count:,}")


def check_printable(text: str, what: str) -> None:
    if found := UNPRINTABLE.search(text):
        raise BingoError(f"{what} {text[:40]!r} has {found[0]!r}, which cannot be printed")
