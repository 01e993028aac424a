"""The rows of text above or below blocks. A *series* of them begin alike: Card 1, Card 2 ..."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from unicodedata import normalize

from . import tokens
from .cells import Row
from .found import Found

_LETTERS = re.compile(r"\bB\W{0,9}I\W{0,9}N\W{0,9}G\W{0,9}O\b|\bb\0+i\0+n\0+g\0+o\b")
_NUMBERED = re.compile(r"((?:\b[A-Z]{1,3}-?)?[0-9](?:[\w-]*\w)?)(?:\s*(?:of|/)\s*[0-9]+)?")
_CARD_WORD = re.compile(r"\b([ck]ar[dt]|ticket|slip|serial|face|id\b|no\b|nr\b)|#", re.IGNORECASE)
_CARD_ID = re.compile(
    r"\b(?i:([ck]ar[dt]e?|ticket|slip|serial|face)\W{0,3}(?:no|nr|number|id)?)\W{0,3}"
    r"((?:[A-Z]{1,3}-?)?[0-9](?:[\w-]*\w)?)"
)
_PAGE = re.compile(r"\W*page\b[^0-9]*[0-9]+(\D{1,4}[0-9]+)?\W*$", re.IGNORECASE)


def has_letters(cells: list[str]) -> bool:
    """Whether a row has B, I, N, G and O as the heads of columns."""
    found = _LETTERS.search("\0".join(cell.strip() for cell in cells))
    return bool(found and "\0" in found[0])


def _words(cells: list[str], across: int) -> list[str]:
    """A row of text, without the letters or numbers that head the columns."""
    is_heading = tokens.counts_columns(cells) and len(tokens.filled(cells)) != across
    if is_heading or _PAGE.match(" ".join(cells)):
        return []
    shown = ((getattr(cell, "shown", None) or cell).strip() for cell in cells)
    return tokens.filled(_LETTERS.sub("", "\0".join(shown)).split("\0"))


def _split(cells: list[str], across: int) -> list[str]:
    """One title for each card of a band, if the row has as many."""
    numbered = [cell for cell in cells if re.search("[0-9]", cell)]
    stems = {_stem(cell) for cell in numbered}
    is_one = len(numbered) < across and cells[-1][0].isdigit()  # "Room 12", parted at its space
    if is_one or len(cells) % across or (len(numbered) > across and len(stems) == 1 and any(stems)):
        return numbered if len(numbered) == across else []
    step = len(cells) // across
    return [" ".join(cells[at * step : (at + 1) * step]) for at in range(across)]


def _stem(title: str) -> str | None:
    """What the titles of a series have in common."""
    start, *rest = re.split("[0-9]", title, maxsplit=1)
    return normalize("NFC", start).casefold() if rest else None


def _series_of(title: str) -> str | None:
    """ "Card 1", "card #2" and "Game 1, red card 3" are of one series."""
    words = {word.casefold() for word, _ in _CARD_ID.findall(title[:2000])}
    return f"{words.pop()} " if len(words) == 1 else _stem(title)


def id_in(title: str) -> str | None:
    """The one number of a title, or the one that it says is the card's."""
    ids = _NUMBERED.findall(title[:200])
    named = [number for _, number in _CARD_ID.findall(title[:200])]
    return next((each[0] for each in (ids, named) if len(each) == 1), None)


def ids_in(titles: dict[int, str]) -> dict[int, str]:
    """The 7 of "Card 7" or "Card 7 of 20". Where that tells too little, the whole title."""
    whole = {at: re.sub(r"(?<=[0-9])\.0+$", "", t.strip("#*=-: ")) for at, t in titles.items()}
    short = {at: id_in(title) or title for at, title in whole.items()}
    return short if len({*short.values()}) == len({*whole.values()}) else whole


def _placed(rows: dict[int, Row], sizes: list[int]) -> tuple[dict[int, str], set[int]]:
    """The titles of the cards from one row in each gap, and the lines that this used."""
    ways = []
    for offset in (0, 1):  # Above the cards, or below them.
        titles: dict[int, str] = {}
        lines, first = set(), 0
        for band, across in enumerate(sizes):
            line, cells = rows.get(band + offset, (0, []))
            if cells and (split := _split(cells, across)):
                titles |= dict(enumerate(split, first))
                lines.add(line)
            first += across
        ways.append((titles, lines))
    return max(ways, key=lambda way: len(way[0]))


def read_titles(found: Found, sizes: list[int], texts: Sequence[list[Row]]) -> None:
    """Make labels of the text before each band and after the last, and account for the rest."""
    gaps = [[(n, cells) for n, row in gap if (cells := _words(row, sizes[0]))] for gap in texts]
    used, lost = _read_series(found, sizes, gaps)
    if not used and len(sizes) > 1:
        used = _read_nearest(found, sizes, gaps)
    # A title, header or number with no card under it may mean that the file has lost one.
    lost += [(line, "B I N G O") for line, cells in texts[-1] if has_letters(cells)]
    for line, cells in (row for gap in gaps for row in gap if row[0] not in used):
        text, is_first = " ".join(cells), line < found.places[0]
        stem = _stem(text) or ""
        is_count_or_year = is_first and tokens.code(text) in (sum(sizes), *range(100, tokens.BLANK))
        is_file_title = is_first and (used or not re.match(r"\W*(card|ticket)", stem))
        is_title = _is_named(stem, _CARD_WORD.match) and not re.match("# [a-z]", stem)
        is_numbers = max(tokens.codes(cells)) <= tokens.BIG
        if (is_numbers and not is_count_or_year) or (is_title and not is_file_title):
            lost.append((line, text))
    for line, text in sorted(lost):
        found.doubt(line, text)


def _is_named(stem: str, find: Callable[[str], object] = _CARD_WORD.search) -> bool:
    return bool(find(stem.strip(" *=-"))) and not re.search(r"(card|ticket)s\b|\bset\b", stem)


def _read_series(
    found: Found, sizes: list[int], gaps: list[list[Row]]
) -> tuple[set[int], list[tuple[int, str]]]:
    """The lines that tell the cards apart, and those of their series that have no card."""
    series: dict[str, list[tuple[int, Row]]] = defaultdict(list)
    for at, gap in enumerate(gaps):
        for row in reversed(gap) if at == len(sizes) else gap:
            if (stem := _series_of(" ".join(row[1]))) is not None:
                series[stem].append((at, row))
    used, lost, count = set(), [], sum(sizes)
    for stem, rows in series.items():
        is_named = _is_named(stem)
        if len(sizes) > 1 and len(rows) < 2:
            continue
        titles, lines = _placed(dict(rows), sizes)
        is_series = 4 * len(titles) > 3 * count
        if len(sizes) == 1:  # The title of the file stands in the same place.
            is_series = bool(titles) and all(len(title.split()) == 1 for title in titles.values())
        if not (is_series or is_named):
            continue
        name = stem.strip(" *=-:") or "title"
        found.labels[f"{name} title" if name in found.labels else name] = ids_in(titles)
        if is_named or count == 1 or len({*titles.values()}) > 1:
            used |= lines
            texts = {line: " ".join(cells) for _, (line, cells) in rows}
            stems = ({_stem(texts[line]) for line in lines} or {stem}) - {""}
            lost += [(n, t) for n, t in texts.items() if n not in lines and _stem(t) in stems]
    return used, lost


def _read_nearest(found: Found, sizes: list[int], gaps: list[list[Row]]) -> set[int]:
    """Titles that are no series, such as names, are the rows next to the cards."""
    above = _placed({at: gap[-1] for at, gap in enumerate(gaps[:-1]) if gap}, sizes)
    below = _placed({at: gap[0] for at, gap in enumerate(gaps) if gap and at}, sizes)

    def merit(way: tuple[dict[int, str], set[int]]) -> tuple[int, int]:
        return len({*way[0].values()}), -len({_stem(title) is None for title in way[0].values()})

    titles, lines = max(above, below, key=merit)
    if len(titles) <= max(sum(sizes) // 2, sizes[0]) or len({*titles.values()}) == 1:
        return set()
    found.labels["title"] = ids_in(titles)
    if merit(above) == merit(below) and above != below:
        found.labels["below"] = ids_in(below[0])
    return lines
