"""Long work, as a page waits for it."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

import anyio
from nicegui import background_tasks, ui

from .. import work
from .widgets import FAULTS

T = TypeVar("T")

TYPING = 0.25
"""The seconds that work waits for another key."""

_FIRST_ANSWER = 2.0


async def first_answer(update: Coroutine[Any, Any, None]) -> None:
    """A page opens with its figures, unless they are slow."""
    slot = ui.context.slot

    async def in_the_page() -> None:
        with slot:
            await update

    await asyncio.wait([background_tasks.create(in_the_page())], timeout=_FIRST_ANSWER)


class Worker:
    """A bar that shows while a job runs. A newer job stops the one before."""

    def __init__(self) -> None:
        self._bar = ui.linear_progress(show_value=False).classes("working")
        self._bar.props("indeterminate aria-label=Working").set_visibility(False)
        self._job: anyio.CancelScope | None = None
        self._attempt = anyio.CancelScope()
        self._client = ui.context.client
        self._client.on_disconnect(self._pause)
        self._client.on_delete(self.stop)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
            self._bar.set_visibility(False)

    def _pause(self) -> None:
        if not self._client.has_socket_connection:
            self._attempt.cancel()

    async def run(self, job: Callable[..., T], *args: Any, pause: float = 0) -> tuple[T, list[str]]:
        """Its result and its warnings. A job that is stopped takes its caller with it."""
        self.stop()
        with anyio.CancelScope() as scope:
            self._job = scope
            self._bar.set_visibility(True)
            try:
                result = await self._while_wanted(job, args, pause)
            except FAULTS:
                if not scope.cancel_called:
                    raise
            finally:
                if not scope.cancel_called:
                    self._bar.set_visibility(False)
        if scope.cancel_called:
            raise asyncio.CancelledError
        return result

    async def _while_wanted(
        self, job: Callable[..., T], args: tuple[Any, ...], pause: float
    ) -> tuple[T, list[str]]:
        """A tab that has gone takes no time from others. If it comes back, its job starts again."""
        while True:
            with anyio.CancelScope() as self._attempt:
                await anyio.sleep(pause)
                return await work.run(job, *args)
            await self._client.connected()
