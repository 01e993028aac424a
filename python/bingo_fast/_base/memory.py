"""Room for a large result, taken before any work is done."""

import ctypes
import math
import os
import sys
from typing import Any

import numpy as np

from .checks import NDArray


def machine_bytes() -> int:
    """A system may grant more than the machine has, and fail only after long work."""
    memory: int
    if sys.platform == "win32":
        status = (ctypes.c_uint64 * 8)(64)  # A MEMORYSTATUSEX, which begins with its own size.
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        memory = status[1]
    else:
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
