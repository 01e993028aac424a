"""What the pages are made of."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources import files
from typing import Any, TypeVar
from urllib.parse import quote

import anyio
from nicegui import background_tasks, events, ui
from nicegui.elements.mixins.text_element import TextElement

import bingo_fast as bf

from ..._base.disk import Limit
from ..._errors import Place
from .. import scratch, typed, work

T = TypeVar("T")

GAMES = {"75": "75-ball", "90": "90-ball, tambola", "80": "80-ball", "30": "30-ball"}
TYPING = 0.25
"""The seconds that work waits for another key."""
FAULTS = (bf.BingoError, ImportError, OSError)

PRESS = "(event) => press(event, emit)"
"""The handler in the browser of whatever changes something. See presses.js."""

_FIRST_ANSWER = 2.0
_NOT_IN_A_NAME = re.compile(r'[\s\0-\x1f\\/:*?"<>|]+')
_LOOK = "outlined dense stack-label no-error-icon hide-bottom-space"


def box(classes: str = "", tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def heading(text: str, level: int) -> TextElement:
    return TextElement(tag=f"h{level}", text=text)


def html(classes: str = "", content: str = "") -> ui.html:
    """For a report's HTML, in which users' text is escaped already."""
    return ui.html(content, sanitize=False).classes(f"report {classes}")


def button(text: str, action: Callable[..., Any] | None, look: str = "outline") -> ui.button:
    made = ui.button(text).props(f"no-caps {look}")
    return made.on("click", action, args=[], js_handler=PRESS) if action else made


def script(name: str) -> None:
    ui.add_body_html(f"<script>{files(__package__).joinpath(name).read_text('utf-8')}</script>")


def download(content: bytes, title: str, extension: str) -> None:
    """Over HTTP, since a large message would starve the socket on a slow link."""
    name = f"{_NOT_IN_A_NAME.sub(' ', title)[:80].strip(' .') or 'Bingo'}.{extension}"
    ui.download.from_url(f"/download/{scratch.offer(content)}/{quote(name)}", name)


def entry(label: str, value: object = None) -> ui.input:
    return ui.input(label, value=typed.text_of(value)).props(_LOOK).without_auto_validation()


def choice(label: str, options: Any, value: Any, **more: Any) -> ui.select:
    field = ui.select(options, label=label, value=value, **more)
    return field.props(f"{_LOOK} options-dense").without_auto_validation()


def problem() -> ui.label:
    """It shows only while it has a text."""
    return ui.label().classes("problem").props("role=alert")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(error: Exception) -> str:
    """Without any advice, which is for those who write a call, a command or a file."""
    if isinstance(error, OSError) and error.strerror:
        return f"A file could not be read or written ({error.strerror})."
    if not isinstance(error, bf.BingoError):
        return str(error)
    place = error.place or Place()
    return place.said(error.cause) if place.file else capitalised(place.said(error.cause))


def value_in(field: ui.input, read: Callable[[str], T]) -> T | None:
    """None if the field has a mistake, which it then shows."""
    try:
        value = read((field.value or "").strip())
    except bf.BingoError as error:
        field.error = sentence(error)
        return None
    field.error = None
    return value


class Typing:
    """Reads a field at each key. The 1 of a mistyped 1,200 must not stay in force."""

    def __init__(self, field: ui.input, read: Callable[[str], Any]) -> None:
        self._field, self._read, self._before = field, read, field.value or ""
        self.has_mistake = False
        field.on("blur", self._settle, args=[])

    def _settle(self) -> None:
        self._before = self._before if self.has_mistake else self._field.value or ""

    def give(self, put: Callable[[Any], object]) -> None:
        """The field's value or, if that has a mistake, what it had before it was typed in."""
        try:
            put(self._read((self._field.value or "").strip()))
            self._field.error, self.has_mistake = None, False
        except bf.BingoError as error:
            self._field.error, self.has_mistake = sentence(error), True
            with suppress(bf.BingoError):
                put(self._read(self._before.strip()))


@contextmanager
def telling_faults() -> Iterator[None]:
    try:
        yield
    except FAULTS as error:
        ui.notify(sentence(error), type="negative", multi_line=True, timeout=8000, position="top")


def upload_button(
    text: str, limit: Limit, take: Callable[[str, bytes], Awaitable[None]]
) -> ui.button:
    async def receive(event: events.UploadEventArguments) -> None:
        with telling_faults():
            content = await event.file.read()
            limit.check(event.file.name, len(content))
            await take(event.file.name, content)

    def refuse(cause: str) -> None:
        with telling_faults():
            raise bf.BingoError(cause)

    picker = ui.upload(max_file_size=limit.size, auto_upload=True).classes("picker")
    picker.on_upload(receive)
    picker.on_rejected(lambda: refuse(f"this file is over the limit of {limit.words}"))
    picker.on("failed", lambda: refuse("the file did not arrive; try again"), args=[])
    # It would take no file while it holds one that has failed.
    opens = f"""() => {{
        runMethod({picker.id}, "reset", []);
        Vue.nextTick(() => getHtmlElement({picker.id}).querySelector("input").click());
    }}"""
    return button(text, None).on("click", js_handler=opens)


async def asked(question: str, *answers: str) -> str | None:
    """None if it is dismissed. Much may have changed by the time that it is answered."""
    with ui.context.client.content, ui.dialog() as dialog, ui.card():
        ui.label(question)
        with box("line"):
            for answer in answers:
                is_first = answer == answers[0]
                made = button(answer, partial(dialog.submit, answer))
                made.props("autofocus" if is_first else "")
    chosen: str | None = await dialog
    if not dialog.is_deleted:  # Its tab may have closed.
        dialog.delete()
    return chosen


async def confirmed(question: str, yes: str, no: str) -> bool:
    return await asked(question, no, yes) == yes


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


class Figures:
    """Large figures over a chart, or in their place the reason that there are none."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.worker = Worker()
        self._problem = problem()
        self.labels, self._values = list[ui.label](), list[tuple[ui.label, ui.label]]()
        with box("figures") as self._all:
            with box("tiles").props("aria-live=polite"):
                for text in labels:
                    with box("tile"):
                        self.labels.append(ui.label(text).classes("quiet"))
                        self._values.append((ui.label().classes("big"), ui.label()))
            self._basis, self._chart = ui.label().classes("quiet"), html("chart")

    async def work_out(self, job: Callable[..., T], *args: Any) -> tuple[T, list[str]]:
        self._all.classes("stale")
        return await self.worker.run(job, *args, pause=TYPING)

    def show(self, figures: Sequence[str], basis: str, chart: str, fault: str = "") -> None:
        for (value, margin), figure in zip(self._values, figures, strict=True):
            value.text, *rest = re.split(r" (?=\+/-|\()", figure, maxsplit=1)
            margin.text = "".join(rest).replace("+/-", "\xb1")
        self._basis.text, self._chart.content, self._problem.text = basis, chart, fault
        self._all.classes(remove="stale")

    def refuse(self, reason: str) -> None:
        self.worker.stop()
        self.show(["\u2013"] * len(self._values), "", "", reason)
