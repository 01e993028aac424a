"""Long work, in another process: that keeps the pages quick, and it can be stopped at once."""

import os
import signal
import warnings
from collections.abc import Callable
from contextlib import chdir
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import anyio
from anyio import to_process

from .._errors import BingoError
from . import limits

T = TypeVar("T")


async def run(job: Callable[..., T], *args: Any) -> tuple[T, list[str]]:
    """The result and the warnings of a job. It starts in an empty folder, for its files."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            with anyio.fail_after(limits.SECONDS):
                return await to_process.run_sync(_work, folder, job, args, cancellable=True)
        except TimeoutError:
            limit = f"the app's limit of {limits.SECONDS} seconds"
            raise BingoError(f"this takes more than {limit}; ask for less") from None
        except (anyio.BrokenWorkerProcess, MemoryError):
            raise BingoError("the work was stopped, perhaps for lack of memory") from None


def _work(folder: str, job: Callable[..., T], args: tuple[Any, ...]) -> tuple[T, list[str]]:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server takes Ctrl-C, and ends its workers.
    with chdir(folder), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", UserWarning)
        return job(*args), [*dict.fromkeys(str(each.message) for each in caught)]


def saved(name: str, content: bytes) -> str:
    """For a job: an upload as a file. It keeps its name, which an error shows."""
    stem, extension = os.path.splitext(os.path.basename(name))
    plain = "".join(char if char.isalnum() or char in " -" else "_" for char in stem[:50])
    path = f"{plain or 'upload'}.{''.join(filter(str.isalnum, extension[:10])) or 'txt'}"
    with open(path, "xb") as file:
        file.write(content)
    return path
