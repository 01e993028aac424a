"""The errors and warnings of the package. Stored pickles of `BingoError` name this module."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_LISTED = 20


class BingoError(ValueError):
    """A bad value or file. `problems` has one text for each thing that is wrong."""

    def __init__(self, message: str, problems: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.problems = list(problems) or [message]


class ListInDoubt(BingoError):
    """A list of words whose header or columns only its owner knows. `rows` are its first."""

    def __init__(self, message: str, rows: Iterable[list[str]] = ()) -> None:
        super().__init__(message)
        self.rows = list(rows)


def warn(message: str) -> None:
    """Warn at the line that called into the package."""
    frame, level, package = sys._getframe(), 1, os.path.dirname(__file__) + os.sep
    while frame.f_back and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def bad_cards(problems: list[str]) -> BingoError:
    """One error for all the bad cards, which lists the first of them."""
    if len(problems) == 1:
        return BingoError(problems[0])
    lines = [f"{len(problems):,} cards are invalid:", *problems[:_LISTED]]
    if len(problems) > _LISTED:
        lines.append(f"and {len(problems) - _LISTED:,} more")
    return BingoError("\n  ".join(lines), problems)


@contextmanager
def placed(place: str, *, types_too: bool = False) -> Iterator[None]:
    """Say where a bad value is. In a file, a value of the wrong type is a bad value too."""
    try:
        yield
    except (BingoError, TypeError) as error:
        if isinstance(error, TypeError) and not types_too:
            raise
        raise BingoError(f"{place}: {error}") from None


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into advice."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"{purpose} needs the extra bingo_fast[{extra}] ({error}). "
            f'In the folder of the bingo_fast source, run: pip install ".[{extra}]"'
        ) from error
