"""The words in a card file of ours: a table after the cards, or two keys in JSON."""

import json
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from ..._base.spreadsheet import unguarded
from ..._base.text import counted
from ..._base.variant import Variant
from ..._base.words import Words
from ..._errors import Place, placed

Row = tuple[int, list[str]]

_HEADER = ["ball", "word", "clue"]


def table_of(words: Words) -> Iterator[list[Any]]:
    columns = [words.words, words.clues] if words.clues else [words.words]
    yield _HEADER[: 1 + len(columns)]
    for ball, texts in enumerate(zip(*columns, strict=True), 1):
        yield [ball, *texts]


def is_header(cells: list[str]) -> bool:
    has_word = "word" in "".join(cells).lower()  # Quick, for every row of cards comes here.
    return has_word and {"ball", "word"} <= set(_names(cells))


def _names(cells: list[str]) -> list[str]:
    return [cell.strip().lower().removesuffix("s") for cell in cells]


def from_table(table: Iterable[Row], variant: Variant, place: Place) -> Words:
    """From the header and the rows under it. Rows and columns may be in any order."""
    (_, header), *rows = table
    names = _names(header)
    balls, entries = {str(ball): ball for ball in variant.column_of}, {}
    for line, cells in rows:
        if not "".join(cells).strip():
            continue
        here = place._replace(line=line)
        pairs = list(zip_longest(names, cells, fillvalue=""))
        named = dict(pairs)
        number, word, clue = (named.get(column, "") for column in _HEADER)
        is_stray = any(cell.strip() for head, cell in pairs if not head)
        if not (ball := balls.pop(number.strip().removesuffix(".0"), 0)) or is_stray:
            cause = f"a row of the words has a new ball from 1 to {variant.balls}"
            cause += ", and a header over each cell"
            raise here.error(f"{cause}, not {' '.join(cells)[:40]!r}")
        texts = (word, clue) if place.unit == "row" else (unguarded(word), unguarded(clue))
        entries[ball] = (here, *texts)
    if balls:
        lacking = f"{counted(len(balls), 'ball')}, first for {next(iter(balls))}"
        raise place.error(f"the word is missing for {lacking}")
    return Words.checked(entries[ball] for ball in sorted(entries))


def json_of(words: Words) -> str:
    """The members of an object, without its braces."""
    lists = {"words": words.words} | ({"clues": words.clues} if words.clues else {})
    return json.dumps(lists)[1:-1]


def from_json(keys: dict[str, Any], variant: Variant, name: str) -> Words:
    with placed(Place(name), types_too=True):
        return Words.given(keys.get("words"), keys.get("clues"), variant)
