"""The ids of 5 x 5 blocks, from the rows of text above or below them."""

import re
from collections import Counter
from collections.abc import Sequence

from ..._cards import face as _face
from ..._errors import BingoError
from . import tokens
from .cells import Row
from .found import Found

COLUMN_NUMBERS = ([0, 1, 2, 3, 4], [1, 2, 3, 4, 5])

_LETTERS = re.compile(r"\bB\W{0,9}I\W{0,9}N\W{0,9}G\W{0,9}O\b|\bb\0+i\0+n\0+g\0+o\b")
_NUMBERED = re.compile(r"((?:\b[A-Z]{1,3}-?)?[0-9](?:[\w-]*\w)?)(?:\s*(?:of|/)\s*[0-9]+)?")
_CARD_WORD = re.compile(r"\b([ck]ar[dt]|ticket|serial|face|id\b|no\b|nr\b)|#", re.IGNORECASE)

Titles = list[str | None]


def has_letters(cells: list[str]) -> bool:
    """Whether a row has B, I, N, G and O as the heads of columns."""
    found = _LETTERS.search("\0".join(cell.strip() for cell in cells))
    return bool(found and "\0" in found[0])


def _text_cells(cells: list[str]) -> list[str]:
    """A row of text, without the letters or numbers that head the columns."""
    if list(tokens.codes(tokens.filled(cells))) in COLUMN_NUMBERS:
        return []
    return tokens.filled(_LETTERS.sub("", "\0".join(cell.strip() for cell in cells)).split("\0"))


def _split(cells: list[str], across: int) -> Titles:
    """One title for each card of a band, if the row has as many."""
    numbered = [cell for cell in cells if re.search("[0-9]", cell)]
    if across > 1 and len(cells) % across:
        return [*numbered] if len(numbered) == across else [None] * across
    step = len(cells) // across
    return [" ".join(cells[at * step : (at + 1) * step]) or None for at in range(across)]


def _stem(title: str | None) -> str | None:
    """What the titles of a numbered series have in common."""
    return re.split("[0-9]", title)[0] if title and re.search("[0-9]", title) else None


def ids_in(titles: Titles) -> Titles:
    """The 7 of "Card 7" or "Card 7 of 20". Where that tells too little, the whole title."""
    whole = [title and re.sub(r"(?<=[0-9])\.0$", "", title.strip("#*=-: ")) for title in titles]
    found = [_NUMBERED.findall(title[:200]) if title else [] for title in whole]
    short = [ids[0] if len(ids) == 1 else title for ids, title in zip(found, whole, strict=True)]
    return short if len(set(short)) == len(set(whole)) else whole


def _candidates(sizes: list[int], gaps: list[list[Row]]) -> list[Titles]:
    """Rows that begin alike, above the bands or below, and then whatever is nearest to them."""
    stems = Counter(_stem(" ".join(cells)) for gap in gaps for _, cells in gap)
    common = [stem for stem, _ in stems.most_common(5) if stem is not None]
    series = []
    for side, nearest in ((gaps[:-1], -1), (gaps[1:], 0)):
        alike = [[[r for r in gap if _stem(" ".join(r[1])) == s] for gap in side] for s in common]
        for choice in (*alike, side):
            rows = (gap[nearest][1] if gap else [] for gap in choice)
            series.append([t for row, n in zip(rows, sizes, strict=True) for t in _split(row, n)])
    return series


def _merit(titles: Titles, sizes: list[int]) -> tuple[int, ...]:
    """Empty if these cannot be ids, and else the larger the likelier."""
    given = [title for title in titles if title and not re.match(r"(?i)\W*page\b", title)]
    alike = max(Counter(filter(None, map(_stem, set(given)))).values(), default=0)
    is_named = bool(given and _CARD_WORD.search(given[0]) and alike)
    if len(sizes) == 1:  # The title of the file stands in the same place.
        is_usable = is_named or (given and all(re.fullmatch(r"\S*[0-9]\S*", t) for t in given))
    else:
        is_usable = len(given) > max(len(titles) // 2, sizes[0]) and len(set(given)) > 1
    return (is_named, alike, len(set(given))) if is_usable else ()


def read_titles(found: Found, sizes: list[int], texts: Sequence[list[Row]]) -> Titles:
    """The id of each card, from the text before each band and after the last."""
    gaps = [[(line, kept) for line, row in gap if (kept := _text_cells(row))] for gap in texts]
    titles = max(_candidates(sizes, gaps), key=lambda titles: _merit(titles, sizes))
    if not _merit(titles, sizes):
        titles = [None] * len(titles)
    # A title or header with no card under it means that the file has lost one.
    stems, used = set(filter(None, map(_stem, titles))), set(titles)
    lost = [(line, "B I N G O") for line, cells in texts[-1] if has_letters(cells)]
    for line, cells in gaps[-1]:
        if _face.COLUMN_OF.get(tokens.code(text := " ".join(cells))) == 0 and text not in used:
            lost.append((line, text))
    for line, cells in (row for gap in gaps for row in gap):
        splits = [_split(cells, across) for across in sorted(set(sizes), reverse=True)]
        text = " ".join(cells)
        if (stem := _stem(text)) and stem in stems:
            served = max(
                (len(split) for split in splits if split[0] and split[0] in used), default=0
            )
            if served < (text.count(stem) if _CARD_WORD.search(stem) else 1):
                lost.append((line, text))
    if lost:
        line, text = min(lost)
        raise BingoError(f"{found.at(line)}: {text[:40]!r} heads a card that is not there")
    return ids_in(titles)
