"""The words in a card file of ours: a table after the cards, or two keys in JSON."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from ..._base.text import counted
from ..._base.variant import Variant
from ..._base.words import Words
from ..._errors import BingoError, placed
from ..ids import unguarded

Row = tuple[int, list[str]]

_HEADER = ["ball", "word", "clue"]


def table_of(words: Words) -> Iterator[list[Any]]:
    columns = [words.words, words.clues] if words.clues else [words.words]
    yield _HEADER[: 1 + len(columns)]
    for ball, texts in enumerate(zip(*columns, strict=True), 1):
        yield [ball, *texts]


def is_header(cells: list[str]) -> bool:
    return len(cells) > 1 and cells[1].strip().lower() == "word" and "ball" in cells[0].lower()


def from_table(rows: Iterable[Row], variant: Variant, name: str, unit: str) -> Words:
    """From the rows under the header, in any order."""
    balls, entries = {str(ball): ball for ball in variant.column_of}, {}
    for line, cells in rows:
        if not "".join(cells).strip():
            continue
        first, word, clue, *more = (*cells, "", "")
        if not (ball := balls.pop(first.strip().removesuffix(".0"), 0)) or "".join(more).strip():
            cause = (
                f"a row of the words has a new ball from 1 to {variant.balls}, a word and a clue"
            )
            raise BingoError(f"{name}, {unit} {line}: {cause}, not {' '.join(cells)[:40]!r}")
        texts = (word, clue) if unit == "row" else (unguarded(word), unguarded(clue))
        entries[ball] = (f"{unit} {line}", *texts)
    if balls:
        lacking = f"{counted(len(balls), 'ball')}, first for {next(iter(balls))}"
        raise BingoError(f"{name}: the word is missing for {lacking}")
    return Words.checked((entries[ball] for ball in sorted(entries)), name)


def json_of(words: Words) -> str:
    """The members of an object, without its braces."""
    lists = {"words": words.words} | ({"clues": words.clues} if words.clues else {})
    return json.dumps(lists)[1:-1]


def from_json(keys: dict[str, Any], variant: Variant, name: str) -> Words:
    with placed(name, types_too=True):
        return Words.given(keys.get("words"), keys.get("clues"), variant)
