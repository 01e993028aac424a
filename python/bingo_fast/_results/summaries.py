"""What is kept of the values that a user's statistic returns, and how that adds up."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .. import _core
from .._base.checks import NDArray
from .._base.text import listed
from .._errors import BingoError, reworded

_MOST_KEYS = 10_000
# The core sums these types, and any other as the first of its kind that holds it.
_SUMMED = {"b": ("u1",), "u": ("u1", "i2", "i8", "u8"), "i": ("i2", "i8"), "f": ("f8",)}


class Summed(NamedTuple):
    """The values of one array."""

    columns: int | None
    """None for the shape (n,)."""
    is_boolean: bool
    is_chance: bool
    """They are booleans, or the floats that `np.where(counts, booleans, np.nan)` makes of them."""
    summary: _core.Summary


Summaries: TypeAlias = "Summed | dict[Any, Summed]"


def summarised(returned: Any, games: range) -> Summaries:
    """Checks what a statistic has returned for these games."""
    if hasattr(returned, "columns"):  # A data frame.
        returned = {name: returned[name] for name in returned.columns}
    if not isinstance(returned, Mapping):
        return _summed(returned, games, "the statistic's result")
    if not 1 <= len(returned) <= _MOST_KEYS:
        wanted = f"from 1 to {_MOST_KEYS:,} keys"
        raise BingoError(f"the statistic's dict must have {wanted}, not {len(returned):,}")
    if len({str(_key(key)) for key in returned}) < len(returned):
        raise BingoError("the statistic's dict has a key both as a number and as text")
    return {
        _key(key): _summed(values, games, f"the statistic's {_key(key)!r}")
        for key, values in returned.items()
    }


def _key(key: object) -> str | int:
    if isinstance(key, str):
        return str(key)
    if isinstance(key, int | np.integer) and not isinstance(key, bool):
        return int(key)
    raise TypeError(f"the statistic's keys must be text or integers, not {type(key).__name__}")


def _summed(returned: object, games: range, what: str) -> Summed:
    what = f"{what} for {span_of(games)}"
    values = _numbers(returned, what)
    if values.ndim not in (1, 2) or len(values) != len(games) or values.size == 0:
        wanted = f"({len(games)},) or ({len(games)}, k), with a row for each game"
        advice = "margins need each game's own value, or NaN where it does not count"
        raise BingoError(f"{what} must have the shape {wanted}, not {values.shape}", advice=advice)
    kinds = _SUMMED[values.dtype.kind]
    kind = next((kind for kind in kinds if np.can_cast(values.dtype, kind)), kinds[-1])
    rows = np.require(values.reshape(len(games), -1), kind, ["C_CONTIGUOUS", "ALIGNED"])
    try:
        summary = _core.Summary.of(rows)
    except BingoError as error:
        raise reworded(error, cause=f"{what} cannot be measured: {error.cause}") from None
    columns, is_boolean = values.shape[1] if values.ndim == 2 else None, values.dtype.kind == "b"
    is_chance = is_boolean or (values.dtype.kind == "f" and _are_flags(rows.reshape(-1)))
    return Summed(columns, is_boolean, is_chance, summary)


def _are_flags(floats: NDArray[np.float64]) -> bool:
    """The first few values settle it for most statistics."""
    return all(((it == 0) | (it == 1) | np.isnan(it)).all() for it in (floats[:64], floats))


def _numbers(returned: object, what: str) -> NDArray[Any]:
    if hasattr(returned, "mask") and isinstance(returned, np.ma.MaskedArray):
        raise BingoError(f"{what} is a masked array", advice="put NaN where a game does not count")
    if isinstance(returned, Mapping):
        raise TypeError(f"{what} must be an array; a dict cannot hold another")
    if returned is None or isinstance(returned, tuple) or callable(returned):
        wanted = "an array, or a dict of arrays"
        raise TypeError(f"{what} must be {wanted}, not {type(returned).__name__}")
    try:
        values = np.asarray(returned)
    except ValueError:
        raise BingoError(f"the rows of {what} differ in length") from None
    if values.dtype.kind not in _SUMMED:
        found = "text" if values.dtype.kind in "UST" else f"values of the type {values.dtype}"
        advice = "; put NaN where a game does not count" if values.dtype.kind == "O" else ""
        raise TypeError(f"{what} must hold booleans or numbers, not {found}{advice}")
    return values


def span_of(games: range) -> str:
    return f"games {games[0]:,} to {games[-1]:,}"


def _form(summaries: Summaries) -> Any:
    """What must be the same in every batch."""
    if isinstance(summaries, Summed):
        return summaries.columns
    return {key: summed.columns for key, summed in summaries.items()}


def _described(summaries: Summaries, other: Summaries) -> str:
    """Its form, as far as that differs from the other's."""
    if isinstance(summaries, Summed):
        columns = summaries.columns
        return "the shape (n,)" if columns is None else f"the shape (n, {columns})"
    if isinstance(other, Summed) or summaries.keys() != other.keys():
        own = [key for key in summaries if isinstance(other, Summed) or key not in other]
        return f"the keys {listed([*map(repr, dict.fromkeys([*own, *summaries]))], 6)}"
    key = next(key for key in summaries if _form(summaries[key]) != _form(other[key]))
    return f"{_described(summaries[key], other[key])} under {key!r}"


def _joined(a: Summed, b: Summed) -> Summed:
    is_boolean, is_chance = a.is_boolean and b.is_boolean, a.is_chance and b.is_chance
    return Summed(a.columns, is_boolean, is_chance, a.summary + b.summary)


class Node(NamedTuple):
    """A power of two of batches, from a multiple of that. The ends of a run may cut them short."""

    first: int
    batches: int
    games: range
    summaries: Summaries

    def check_followed_by(self, later: Node) -> None:
        if _form(self.summaries) != _form(later.summaries):
            before = f"{_described(self.summaries, later.summaries)} for {span_of(self.games)}"
            after = f"{_described(later.summaries, self.summaries)} for {span_of(later.games)}"
            advice = "it must give the same keys and columns for every batch"
            raise BingoError(f"the statistic gave {before}, but {after}", advice=advice)

    def joined(self, later: Node) -> Node:
        mine, theirs = self.summaries, later.summaries
        both: Summaries
        if isinstance(mine, Summed):
            assert isinstance(theirs, Summed)
            both = _joined(mine, theirs)
        else:
            assert isinstance(theirs, dict)
            both = {key: _joined(summed, theirs[key]) for key, summed in mine.items()}
        games = range(self.games.start, later.games.stop)
        return Node(self.first, self.batches + later.batches, games, both)


Tree: TypeAlias = tuple[Node, ...]
"""Consecutive batches, added in pairs, then in pairs of pairs, and so on.

A sum of floats depends on its order. This order depends only on the numbers of the batches, so any
split over threads or machines gives the same bits. It also loses the fewest digits.
"""


def grown(tree: Tree, later: Tree) -> Tree:
    nodes = list(tree)
    for node in later:
        if nodes:
            nodes[-1].check_followed_by(node)
        while nodes and nodes[-1].batches == node.batches and node.first // node.batches % 2:
            node = nodes.pop().joined(node)
        nodes.append(node)
    return tuple(nodes)
