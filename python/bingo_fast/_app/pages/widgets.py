"""What the pages are made of."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources import files
from typing import Any, TypeVar
from urllib.parse import quote

from nicegui import events, ui
from nicegui.elements.mixins.text_element import TextElement

import bingo_fast as bf

from ..._base.disk import Limit
from ..._base.text import capitalised
from ..._errors import Place
from .. import scratch, typed

T = TypeVar("T")

GAMES = {"75": "75-ball", "90": "90-ball, tambola", "80": "80-ball", "30": "30-ball"}
FAULTS = (bf.BingoError, ImportError, OSError)

PRESS = "(event) => press(event, emit)"
"""The handler in the browser of whatever changes something. See presses.js."""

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
        tell(error)


def tell(error: Exception) -> None:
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
        tell(bf.BingoError(cause))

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
