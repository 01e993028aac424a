"""Room for a large result, taken before any work is done."""

import math
import os
from typing import Any

import numpy as np

from .checks import NDArray


def check_room(size: int, what: str) -> None:
    """Linux may grant more bytes than the machine has, and kill the program once they are used."""
    if hasattr(os, "sysconf"):  # Windows refuses at once.
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        if size > memory > 0:
            raise MemoryError(
                f"{what} would take {size / 2**30:,.1f} GiB, and this machine has "
                f"{memory / 2**30:,.1f}; take the games one range at a time"
            )


def room_for(shape: tuple[int, ...], dtype: Any, what: str) -> NDArray[Any]:
    """An array that is yet to be filled."""
    check_room(math.prod(shape) * np.dtype(dtype).itemsize, what)
    return np.empty(shape, dtype)
