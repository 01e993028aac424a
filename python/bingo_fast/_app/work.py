"""Long work, in another process: that keeps the pages quick, and it can be stopped at once."""

import faulthandler
import os
import signal
import tempfile
import warnings
from collections.abc import Callable
from contextlib import chdir
from functools import cache
from typing import Any, TypeVar

import anyio
from anyio import to_process

from .._errors import BingoError
from . import limits

T = TypeVar("T")


async def run(job: Callable[..., T], *args: Any) -> tuple[T, list[str]]:
    """The result and the warnings of a job. It starts in an empty folder, for its files."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            with anyio.fail_after(limits.SECONDS):
                async with _places():
                    return await _in_a_worker(folder, job, args)
        except TimeoutError:
            limit = f"the app's limit of {limits.SECONDS} seconds"
            raise BingoError(f"this takes more than {limit}; ask for less") from None
        except (anyio.BrokenWorkerProcess, MemoryError):
            raise BingoError("the work was stopped, perhaps for lack of memory") from None


@cache
def _places() -> anyio.CapacityLimiter:
    return anyio.CapacityLimiter(limits.WORKERS)


async def _in_a_worker(
    folder: str, job: Callable[..., T], args: tuple[Any, ...]
) -> tuple[T, list[str]]:
    own = anyio.CapacityLimiter(1)  # The caller has waited for its place already.
    # anyio forgets a worker that is cancelled while it starts, so one is started first.
    with anyio.CancelScope(shield=True):
        await to_process.run_sync(_leave_signals_to_the_server, limiter=own)
    return await to_process.run_sync(_work, folder, job, args, cancellable=True, limiter=own)


def _leave_signals_to_the_server() -> None:
    """It takes Ctrl-C, and ends its workers."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(folder: str, job: Callable[..., T], args: tuple[Any, ...]) -> tuple[T, list[str]]:
    tempfile.tempdir = folder
    # If the server has crashed, nothing else would stop it.
    faulthandler.dump_traceback_later(limits.SECONDS + 1, exit=True)
    try:
        with chdir(folder), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", UserWarning)
            return job(*args), [*dict.fromkeys(str(each.message) for each in caught)]
    finally:
        faulthandler.cancel_dump_traceback_later()


def saved(name: str, content: bytes) -> str:
    """For a job: an upload as a file. It keeps its name, which an error shows."""
    stem, extension = os.path.splitext(os.path.basename(name))
    plain = "".join(char if char.isalnum() or char in " -" else "_" for char in stem[:50])
    path = f"{plain or 'upload'}.{''.join(filter(str.isalnum, extension[:10])) or 'txt'}"
    with open(path, "xb") as file:
        file.write(content)
    return path
