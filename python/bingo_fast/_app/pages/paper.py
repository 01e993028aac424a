"""The first page of a sheet, as it will be printed."""

from nicegui import ui

from ..._base.text import counted
from ..printing import Preview
from ..sets import Order
from .widgets import box

_PIXELS = {"a4": (794, 1123), "letter": (816, 1056)}


class Paper:
    def __init__(self) -> None:
        self._box = box("stack")

    def fade(self) -> None:
        self._box.classes("stale")

    def show(self, preview: Preview | None, order: Order) -> None:
        with self._box.classes(remove="stale").clear():
            if not (preview and preview.page):
                return
            ui.label(f"{counted(preview.pages, 'page')}. This is the first:").classes("quiet")
            width, height = _PIXELS[order.paper]
            with box("paper").style(f"--width: {width}px; --height: {height}px"):
                frame = box("", "iframe").props('title="The first page" tabindex=-1')
                frame.props.update(sandbox="allow-same-origin", srcdoc=preview.page)
