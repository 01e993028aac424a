"""Room for a large result, taken before any work is done."""

import math
import os
import sys
from typing import Any

import numpy as np

from .checks import NDArray


def machine_bytes() -> int:
    """Linux may grant more than the machine has, and kill the program once they are used."""
    if not hasattr(os, "sysconf"):  # Windows refuses at once.
        return sys.maxsize
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return memory if memory > 0 else sys.maxsize


def too_large(what: str, size: int | None = None) -> MemoryError:
    cause = "more memory than this machine has"
    if size is not None:
        cause = f"{size / 2**30:,.1f} GiB, and this machine has {machine_bytes() / 2**30:,.1f}"
    advice = "take the games one range at a time, as `measure` does"
    return MemoryError(f"{what} would take {cause}; {advice}")


def check_room(size: int, what: str) -> None:
    if size > machine_bytes():
        raise too_large(what, size)


def room_for(shape: tuple[int, ...], dtype: Any, what: str) -> NDArray[Any]:
    """An array that is yet to be filled."""
    check_room(math.prod(shape) * np.dtype(dtype).itemsize, what)
    return np.empty(shape, dtype)
