"""Files. The modules are imported when first needed, which keeps `import bingo_fast` light."""

from __future__ import annotations

import numpy as np

from .._base import checks
from .._base.checks import FilePath, NDArray
from .._base.disk import name_of
from .._base.variant import VariantName, variant_of
from .._base.words import variant_for


def read_calls(
    path: FilePath,
    *,
    column: str | None = None,
    variant: VariantName = "75",
    encoding: str | None = None,
) -> NDArray[np.int16]:
    """The balls of a call log, in order.

    Anything else in the log is an error, unless `column` names the column or JSON key that holds
    the balls: then the others are passed over. `encoding` is for text that is not UTF-8.
    """
    from .calls.log import read_log
    from .decode import checked_encoding

    column = None if column is None else checks.text(column, "column")
    balls = read_log(name_of(path), variant_of(variant), column, checked_encoding(encoding))
    return np.array(balls, np.int16)


def read_words(
    path: FilePath,
    *,
    header: bool | None = None,
    word_column: str | None = None,
    clue_column: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    variant: VariantName | None = None,
) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
    """The words of a list, and their clues or None, as `CardSet.with_words` takes them.

    `separator`, such as " - ", "tab" or "none", parts the lines of a text into columns. `header`
    says whether the first row is one. A column is chosen by its name, or as "1", "2" and so on.
    With a `variant`, or a grid such as "4x4", too few or too many words are an error.
    """
    from .decode import checked_encoding
    from .words.columns import Choices
    from .words.lists import read_word_list, separator_of

    said = Choices(
        None if header is None else checks.flag(header, "header"),
        None if word_column is None else checks.text(word_column, "word_column"),
        None if clue_column is None else checks.text(clue_column, "clue_column"),
        None if separator is None else separator_of(checks.text(separator, "separator")),
    )
    (words, clues), places = read_word_list(name_of(path), said, checked_encoding(encoding))
    if variant is not None:
        variant_for(words, variant, places)
    return words, clues


def read_players(path: FilePath, *, encoding: str | None = None) -> list[int]:
    """The players of past nights, as `Programme` takes them, from a CSV or XLSX file.

    It has a column headed `players` or `attendance`, or nothing but one column of numbers.
    """
    from .decode import checked_encoding
    from .players import past_nights

    return past_nights(name_of(path), checked_encoding(encoding))
