"""The addresses of the app, and the frame that every page has."""

from collections.abc import Awaitable, Callable
from functools import cache, partial
from importlib.resources import files

import anyio
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse
from nicegui import ui

from .. import scratch, upgrade, work
from ..store import Store
from .budget import BudgetPage
from .call import CallPage
from .cards import CardsPage
from .night import NightPage
from .odds import OddsPage
from .room import RoomPage
from .widgets import FAULTS, box, heading, problem, script, sentence

Opener = Callable[[Store], Awaitable[None]]

_PAGES: dict[str, tuple[Opener, str]] = {
    "Cards": (CardsPage.open, "Make cards of words or numbers, and print them."),
    "Night": (NightPage.open, "Say what was sold, and choose the games and prizes."),
    "Call": (CallPage.open, "Call the games, with a screen for the room, and check each claim."),
    "Odds": (OddsPage.open, "See how long a game lasts, and how often winners tie."),
    "Budget": (BudgetPage.open, "Find what a night or a year will make."),
}
_ROOM = "Room"
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<circle cx="16" cy="16" r="12" fill="#fff" stroke="#1d5fa8" stroke-width="8"/></svg>"""


def mount(site: FastAPI) -> None:
    _add("/", "Bingo", _home)
    _add("/room", _ROOM, RoomPage.open)
    for name, (opener, _) in _PAGES.items():
        _add(f"/{name.lower()}", name, opener)
    site.get("/alive")(_alive)
    site.get("/download/{secret}/{name}")(_download)
    ui.run_with(site, favicon=_ICON, language="en-US", tailwind=False, show_welcome_message=False)


async def _alive() -> Response:
    return Response(status_code=204)


async def _download(secret: str, name: str) -> FileResponse:
    if not (path := scratch.offered(secret)):
        raise HTTPException(404, "This download has expired. Press its button again.")
    return FileResponse(path, filename=name, media_type="application/octet-stream")


def _add(path: str, title: str, opener: Opener) -> None:
    @ui.page(path, title=f"{title} \xb7 bingo_fast", response_timeout=90, reconnect_timeout=30)
    async def page(request: Request) -> None:
        store = Store(request.state.folder)
        ui.colors(primary="#1d5fa8", negative="#b3261e")
        for name in ("style.css", "game.css", *(["room.css"] if title == _ROOM else [])):
            ui.add_css(files(__package__).joinpath(name).read_text("utf-8"))
        notices = None if title == _ROOM else _frame(title)
        with box(f"page {title.lower()}"):
            try:
                await _upgrade(store)
                await opener(store)
            except FAULTS as error:
                problem().set_text(sentence(error))
        if notices:  # Only now, since a timer would have the page sent before it is whole.
            _show_notices(store, notices)
            ui.timer(1, partial(_show_notices, store, notices))


def _frame(title: str) -> ui.element:
    """It gives the place for notices."""
    script("presses.js")
    with box("bar", "nav"):
        ui.link("Bingo", "/").classes("brand")
        for name in _PAGES:
            ui.link(name, f"/{name.lower()}").props("aria-current=page" if name == title else "")
    return box("notices")


def _show_notices(store: Store, place: ui.element) -> None:
    with place:
        for text in store.take_notices():
            problem().set_text(text)


@cache
def _upgrading() -> anyio.Lock:
    return anyio.Lock()


async def _upgrade(store: Store) -> None:
    if upgrade.is_due(store.folder):
        async with _upgrading():
            notices, _ = await work.run(upgrade.upgrade, store.folder)
        for notice in notices:
            store.tell(notice)


async def _home(_: Store) -> None:
    heading("What would you like to do?", 1)
    with box("doors"):
        for name, (_opener, purpose) in _PAGES.items():
            with ui.link(target=f"/{name.lower()}").classes("panel"):
                heading(name, 2)
                ui.label(purpose)
