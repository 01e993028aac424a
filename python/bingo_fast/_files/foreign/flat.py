"""Sheets with one card in each row."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from operator import itemgetter

from ... import _core
from ..._base.text import counted
from ..._base.variant import Variant
from . import tokens
from .cells import Row, Sheet
from .found import Found

_CELL_NAME = re.compile("[BINGO][0-5]|R[1-5]C[1-9]")
_MOST_LEADING = 10
_FAIR_FIT = 0.4  # Seven numbers in ten are in their columns.
_LEFT_OUT = -1
"""The place of a centre that has no cell. Each row is given a blank at its end."""
Places = list[int]
"""A layout: where each cell of the grid is in a row."""


@lru_cache(maxsize=8)  # In JSON, every card has the same keys.
def _cell_names(header: tuple[str, ...]) -> list[tuple[str, int]]:
    names = (tokens.plain(cell).upper() for cell in header)
    return [(name, at) for at, name in enumerate(names) if _CELL_NAME.fullmatch(name)]


def named_places(header: Sequence[str], variant: Variant) -> Places:
    """Where the cells are, if a header names them in any order: B1 to O5, or R1C1 and so on."""
    names, letters = _cell_names(tuple(header)), variant.letters
    if not letters:
        places = [at for at in map(dict(names).get, variant.cell_names) if at is not None]
        return places if len(places) == variant.size else []
    cells = sorted((letters.index(name[0]), name[1], at) for name, at in names if name[0] != "R")
    if variant.centre is not None and len(cells) == variant.slots:
        used = {at for *_, at in cells}
        gaps = set(range(min(used), max(used))) - used
        cells.insert(variant.centre, (2, "", gaps.pop() if len(gaps) == 1 else _LEFT_OUT))
    if [column for column, *_ in cells] != [at // variant.rows for at in range(variant.size)]:
        return []
    return [cells[at][2] for at in variant.by_column]


def _layouts(sheet: Sheet, variant: Variant, named: Places, rows: int) -> list[Places]:
    """Those to try. Of those that fit equally well, the first is taken."""
    bases, shifts = [variant.by_column, [*range(variant.size)]], [*range(_MOST_LEADING)]
    if variant.is_ticket:  # Its rows without their blanks.
        bases.append([*range(variant.slots)])
    if named:
        bases, first = [named], min({*named} - {_LEFT_OUT})
        # Rows may have leading cells that the header leaves out. One row alone is no evidence.
        shifts = shifts if rows > 1 or first == 0 else [0]
        shifts += [] if sheet.has_columns or rows == 1 else range(-first, 0)
    if (centre := variant.centre) is not None:
        for base in [base for base in bases if base[centre] != _LEFT_OUT]:
            gap = base[centre]
            bases.append([_LEFT_OUT if at == gap else (at - 1 if at > gap else at) for at in base])
    return [[at if at == _LEFT_OUT else at + by for at in base] for by in shifts for base in bases]


def _best_layout(sheet: Sheet, variant: Variant, named: Places, sample: list[bytes]) -> Places:
    def score(places: Places) -> tuple[int, int]:
        pick, end = itemgetter(*places), max(places) + 1
        grids = (bytes(pick(row + bytes([tokens.BLANK]) * (end + 1))) for row in sample)
        left_over = sum(len(tokens.numbers(row[end:])) for row in sample if variant.is_ticket)
        return sum(_core.fit(grid, variant.name) for grid in grids), -left_over

    if variant.is_pooled:  # With no ranges to go by, only the header tells.
        return named
    layouts = _layouts(sheet, variant, named, len(sample))
    best = max(layouts, key=score)
    if score(best)[0] > _FAIR_FIT * variant.slots * len(sample):
        return best
    # If none fits, the one that the header gives, or that fills the rows, names the faults best.
    ends = {len(row.rstrip(bytes([tokens.BLANK]))) - 1 for row in sample}
    return named or max((it for it in layouts if max(it) in ends), key=score, default=best)


def read_flat(found: Found, sheet: Sheet) -> None:
    """Read the rows in the layout that best fits a sample of them."""
    variant, rows = found.variant, iter(sheet.rows)
    titles, head = split_titles(rows, variant)
    sample = [tokens.codes(cells) for _, cells in head if tokens.is_data(cells, variant)]
    headers = [row for row in titles if len(tokens.filled(row[1])) >= variant.slots]
    with_names = (row for row in headers if named_places(row[1], variant))
    header_line, header = next(with_names, headers[0] if headers else (0, []))
    if named := named_places(header, variant):
        check_names(found, header_line, header)
    places = _best_layout(sheet, variant, named, sample[:12])
    first, end = min({*places} - {_LEFT_OUT}), max(places) + 1
    shift = first - min({*named} - {_LEFT_OUT}) if named else 0
    # A header may name only the leading columns. A title such as "Price,2" is none.
    last = titles[-1][1] if titles and not re.match(r"\W*\d", "".join(titles[-1][1][1:])) else []
    given = header or (last if len(tokens.filled(last)) > 1 else [])
    names = {at + shift: name.strip() for at, name in enumerate(given) if name.strip()}
    width = max(end, max(names, default=0) + 1 if header else 0)
    spare: dict[int, str] = {}
    for at in (at for at in range(width + _MOST_LEADING) if at not in places):
        name = names.get(at, "") if header or at < first else ""
        spare[at] = name if name and name not in spare.values() else str(at + 1)
    found.aside = {name for at, name in spare.items() if at > first}
    # After the header, even a row with few numbers may be what is left of a card.
    is_late = (lambda row: row[0] > header_line) if header else _is_cut_short
    early = [row for row in titles if row not in headers and is_late(row)]
    known = {_plain(row[1]) for row in titles if row not in early}
    pick, inside = itemgetter(*places), [item for item in spare.items() if item[0] < width]
    is_narrow = width - len(places) < variant.slots // 2
    marks = ":.," if not sheet.has_columns else ":" if not header and found.unit == "line" else ""
    for line, cells in chain(early, head, rows):
        fault, columns = None, inside
        if len(cells) != width or not is_narrow or tokens.code(cells[end - 1]) >= tokens.BIG:
            cells = tokens.unpacked(cells, variant)
            if not _is_card(cells, known, found, line):
                continue
            fault = _shape_fault(tokens.codes(cells), variant, first, end, width)
            known_end = min(len(cells), width) if fault else len(cells)
            columns = [item for item in spare.items() if item[0] < known_end]
            cells = cells + [""] * (end - len(cells))
        labels = {name: cells[at].rstrip(marks) if marks else cells[at] for at, name in columns}
        if fault:
            found.add_misshapen(line, labels, fault)
        else:
            found.add(line, labels, pick([*cells, ""]))
    found.check_text(row for row in titles if row not in early and row not in headers)


def check_names(found: Found, place: int, header: Sequence[str]) -> None:
    """A slip in one name, as in B1, B4, B3, B4, B5, would move the numbers of its column."""
    names = Counter(name for name, _ in _cell_names(tuple(header)))
    counts_from_1 = any(name[1:] == str(found.variant.rows) for name in names)
    if slips := [name for name in names if names[name] > 1 or (counts_from_1 and name[1] == "0")]:
        found.doubts.append(found.at(place).error(f"{slips[0]} is there twice, or names no cell"))


def split_titles(rows: Iterator[Row], variant: Variant) -> tuple[list[Row], list[Row]]:
    """The rows before the first that has a card's numbers, and a few from there on, unpacked."""
    titles: list[Row] = []
    unpacked = ((line, tokens.unpacked(cells, variant)) for line, cells in rows)
    for line, cells in unpacked:
        if tokens.is_data(cells, variant) or tokens.hides_a_card([cells], variant):
            return titles, [(line, cells), *islice(unpacked, 30)]
        if not tokens.is_empty(cells):
            titles.append((line, cells))
    return titles, []


def _plain(cells: list[str]) -> tuple[str, ...]:
    return tuple(cell.strip('\ufeff" ').lower() for cell in tokens.filled(cells))


def _is_cut_short(row: Row) -> bool:
    kinds = tokens.codes(tokens.filled(row[1]))
    return len(kinds) > 1 and max(kinds) <= tokens.BIG


def _is_card(cells: list[str], known: set[tuple[str, ...]], found: Found, line: int) -> bool:
    """Whether a row is meant as a card. Any other, but a blank, comment or repeat, is noted."""
    variant, kinds = found.variant, tokens.codes(tokens.filled(cells))
    is_long = len(kinds) > max(variant.slots - variant.width, 5)
    is_comment = cells and cells[0][:2] == "# " and not tokens.hides_a_card([cells], variant)
    if tokens.is_empty(cells) or _plain(cells) in known or (is_comment and not is_long):
        return False
    has_id = kinds[0] <= tokens.BIG and tokens.filled(cells[: variant.slots // 2])
    if has_id or is_long or tokens.is_data(cells, variant) or tokens.hides_a_card([cells], variant):
        return True
    text = " ".join(filter(None, cells))  # Bare numbers, or many, may be what a card has left.
    if tokens.WORD not in kinds or len(re.findall("[0-9]+", text)) >= variant.slots:
        found.doubt(line, text)
    else:
        found.notes.append(f"{found.at(line)}: {text[:40]!r} is not a card, and was passed over")
    return False


def _shape_fault(kinds: bytes, variant: Variant, first: int, end: int, width: int) -> str | None:
    filled = len(kinds.rstrip(bytes([tokens.BLANK])))
    is_short = filled < end and not variant.is_ticket  # Its last cells may be blank.
    spare = tokens.numbers(kinds[:first] + kinds[end:])
    is_long = filled > width if variant.is_pooled else tokens.numbers(kinds[width:])
    if is_short or is_long or len(spare) >= max(variant.slots // 2, 8):
        return f"{counted(max(0, filled - first), 'cell')}, not {end - first}"
    return None
