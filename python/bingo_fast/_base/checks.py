"""Checks of arguments, so that no value wraps or is rounded on its way to the core."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from itertools import islice
from numbers import Number
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np

from .. import _core
from .._errors import BingoError, Place, placed

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

_Item = TypeVar("_Item")
_Scalar = TypeVar("_Scalar", bound=np.generic)
NDArray: TypeAlias = np.ndarray[Any, np.dtype[_Scalar]]  # numpy.typing is slow to load.
FilePath: TypeAlias = str | os.PathLike[str]
Integer: TypeAlias = "int | np.integer[Any]"
Count: TypeAlias = "float | np.integer[Any] | np.floating[Any]"
Money: TypeAlias = "float | Decimal | Fraction | np.number[Any]"

MAX_CARDS, MAX_GAMES, MAX_BALLS = _core.MAX_CARDS, _core.MAX_GAMES, _core.MAX_BALLS
MAX_SEASONS = _core.MAX_SEASONS
_MOST_MONEY = 10**12
_INT64 = 2**63 - 1
_LONGEST_SEQUENCE = 10**6


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def keyed(key: str, check: Callable[..., _Item], value: object, *limits: Any) -> _Item:
    """The checked value of a record's key. An error has the key in its place."""
    with placed(Place(key=key)):
        return check(value, "it", *limits)


def optional(key: str, check: Callable[..., _Item], value: object, *limits: Any) -> _Item | None:
    """The same for a key that may be left out."""
    return None if value is None else keyed(key, check, value, *limits)


def integer(value: Any, name: str) -> int:
    if isinstance(value, bool | np.bool_):
        raise wrong_type(name, "an integer", value)
    try:
        return operator.index(value)
    except TypeError:
        raise wrong_type(name, "an integer", value) from None


def bounded(value: object, name: str, low: int, high: int = _INT64, limit: str = "") -> int:
    """An integer from `low` to `high`; `limit` is the name of `high` in words."""
    number = integer(value, name)
    if not low <= number <= high:
        top = f"the limit of {limit}" if limit else f"{high:,}"
        wanted = f"at least {low}" if number < low and high == _INT64 else f"from {low} to {top}"
        shown = f"{number:,}" if number.bit_length() < 100 else "a number of over 30 digits"
        raise BingoError(f"{name} must be {wanted}, not {shown}")
    return number


def count(value: object, name: str, low: int, high: int = _INT64, limit: str = "") -> int:
    """The same for a number of things, which may also be a whole float such as 1e6."""
    if isinstance(value, float | np.floating) and value.is_integer():
        value = int(value)
    return bounded(value, name, low, high, limit)


def card_count(value: object, name: str = "cards", low: int = 1) -> int:
    return count(value, name, low, MAX_CARDS, "10 million cards")


def player_count(value: object, name: str) -> int:
    return count(value, name, 1, MAX_CARDS, "10 million")


def game_numbers(games: object, first_game: object) -> range:
    """The numbers of so many games of a seed."""
    size = count(games, "games", 1, MAX_GAMES, "10^15 games")
    first = count(first_game, "first_game", 0)
    bounded(first + size, "first_game + games", 1, MAX_GAMES, "10^15 games")
    return range(first, first + size)


def threads(value: object) -> int | None:
    """None stands for all the cores."""
    return None if value is None else count(value, "threads", 1)


def seed(value: object) -> int:
    return bounded(value, "seed", 0, 2**64 - 1, "2^64 - 1")


def seed_or_new(value: object) -> int:
    """A seed that we pick is below 2^53, so that JSON tools keep it."""
    return int.from_bytes(os.urandom(8)) >> 11 if value is None else seed(value)


def real(value: Any, name: str) -> float:
    """A finite number that is not negative."""
    if isinstance(value, bool | complex) or not isinstance(value, Number):
        raise wrong_type(name, "a number", value)
    try:
        number = float(value)  # type: ignore[arg-type]
    except OverflowError:
        number = math.inf
    if not 0 <= number < math.inf:
        raise BingoError(f"{name} must be finite and not negative, not {number}")
    return abs(number)  # -0.0 would print its sign.


def quantiles(values: Any) -> NDArray[np.float64]:
    """Shares from 0 to 1, in an array of the same shape. That of a number is ()."""
    check_unmasked(values, "q")
    if (shares := np.asarray(values)).ndim == 0:
        shares = np.array(real(shares.item(), "q"))
    if shares.dtype.kind not in "iuf":
        raise TypeError(f"q must hold numbers, not {shares.dtype}")
    if not (fits := (shares >= 0) & (shares <= 1)).all():
        raise BingoError(f"q must be from 0 to 1, not {shares.flat[fits.argmin()]}")
    return shares.astype(np.float64)


def precision(value: object) -> float:
    _core.check_precision(number := real(value, "precision"))
    return number


def reserve_level(value: object) -> float:
    if not 0 < (level := real(value, "level")) <= 1:
        raise BingoError(f"level must be above 0 and at most 1, not {level}")
    return level


def money(value: object, name: str) -> float:
    """An amount in whole hundredths. A float may be off in its last bits, as 0.1 + 0.2 is."""
    # A narrow NumPy float means the digits that it prints.
    amount = real(float(str(value)) if isinstance(value, np.floating) else value, name)
    if amount > _MOST_MONEY:
        raise BingoError(f"{name} is over the limit of 10^12: {amount:g}")
    if abs(amount - hundredths(amount) / 100) > 4 * math.ulp(amount):
        raise BingoError(f"{name} must be in whole hundredths, not {value}")
    return hundredths(amount) / 100


def signed_money(value: Any, name: str) -> float:
    """The same for a profit, which may be a loss."""
    with suppress(TypeError, ArithmeticError):  # `money` says what is wrong with it.
        if value < 0:
            return -money(-value, name)
    return money(value, name)


def hundredths(amount: float) -> int:
    return round(amount * 100)


def flag(value: object, name: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    return value


def table_name(name: object, known: Sequence[str]) -> None:
    if (wanted := text(name, "name")) not in known:
        raise BingoError(f"there is no table named {wanted[:40]!r}; try {', '.join(known)}")


def iterable(values: object, name: str, *, ordered: bool = True) -> Iterable[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise wrong_type(name, "a sequence", values)
    if ordered and isinstance(values, Set | Mapping):
        raise wrong_type(name, "in order", values)
    return values


def short_list(values: object, name: str, *, ordered: bool = True) -> list[Any]:
    items = list(islice(iterable(values, name, ordered=ordered), _LONGEST_SEQUENCE + 1))
    if len(items) > _LONGEST_SEQUENCE:
        raise BingoError(f"{name} has over a million items")
    return items


def all_of(kind: type, values: Iterable[_Item], wanted: str) -> list[_Item]:
    """The other results that a report is to compare."""
    for value in (items := list(values)):
        if not isinstance(value, kind):
            raise wrong_type("each result to compare", wanted, value)
    return items


def integers(values: object, name: str, *, ordered: bool = True) -> list[int]:
    """A short sequence of integers that fit in 64 bits."""
    items = short_list(values, name, ordered=ordered)
    numbers = [integer(item, f"each item of {name}") for item in items]
    if any(abs(number) > _INT64 for number in numbers):
        raise BingoError(f"{name} holds a number far too large for a ball")
    return numbers


def check_unmasked(values: object, name: str) -> None:
    """NumPy drops a mask in silence. `np.ma` is slow to load, so it is asked last."""
    if hasattr(values, "mask") and isinstance(values, np.ma.MaskedArray):
        raise BingoError(f"{name} is a masked array; give a plain one, with the values that count")


def integer_array(values: Any, name: str, *, any_size: bool = False) -> NDArray[np.integer[Any]]:
    """An array of any shape whose values are integers, by default ones that fit in `int64`."""
    check_unmasked(values, name)
    if not hasattr(values, "__array__"):
        values = list(islice(iterable(values, name), MAX_CARDS + 1))
        for row in values if values and isinstance(values[0], Iterable) else ():
            check_unmasked(row, f"a row of {name}")
    try:
        array = np.asarray(values)
    except ValueError:
        raise BingoError(f"the rows of {name} differ in length") from None
    if array.dtype.kind == "O" or (array.dtype.kind == "f" and isinstance(values, list)):
        # NumPy holds huge integers as objects or floats, and an empty list as floats.
        items = np.asarray(values, dtype=object).flat
        exact = (bounded(item, f"each item of {name}", -_INT64, limit="int64") for item in items)
        return np.fromiter(exact, np.int64).reshape(array.shape)
    if isinstance(values, list) and array.dtype.kind in "iu" and (array == 1).any():
        for item in np.asarray(values, dtype=object)[array == 1]:  # NumPy takes True for 1.
            integer(item, f"each item of {name}")
    if array.dtype.kind not in "iu":
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.dtype.kind == "u" and array.size and not any_size and int(array.max()) > _INT64:
        raise BingoError(f"{name} holds {array.max()}, which is far too large for a ball")
    return array
