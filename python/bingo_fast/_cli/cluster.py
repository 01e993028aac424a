"""The connection to a Dask scheduler."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any

from .._errors import BingoError, needs_extra
from .output import tell

with needs_extra("cluster", "--scheduler"):
    import distributed

_CONNECT_SECONDS = 4


@contextmanager
def executor_at(address: str) -> Iterator[Executor]:
    # Dask logs a traceback for each failure, which is reported here in one line.
    logging.disable(logging.CRITICAL)
    connect: Any = distributed.Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise BingoError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    executor = client.get_executor()
    try:
        if not client.nthreads():
            tell(f"waiting for workers: run `dask worker {address}` on each machine")
        yield executor
    except (BingoError, MemoryError):
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.filename:
            raise
        if isinstance(error, CancelledError) or client.status != "running":
            raise BingoError(f"lost the Dask scheduler at {address}") from None
        cause = f"{type(error).__name__}: {error}".rstrip(": ")
        raise BingoError(f"the cluster at {address} failed ({cause})") from None
    finally:
        client.close(timeout=_CONNECT_SECONDS)
