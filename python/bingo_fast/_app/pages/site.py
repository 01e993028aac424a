"""The addresses of the app, and the frame that every page has."""

from collections.abc import Awaitable, Callable
from importlib.resources import files

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse
from nicegui import ui

from .. import scratch
from ..store import Store
from .budget import BudgetPage
from .call import CallPage
from .cards import CardsPage
from .odds import OddsPage
from .widgets import box, heading, script

Opener = Callable[[Store], Awaitable[None]]

_PAGES: dict[str, tuple[Opener, str]] = {
    "Cards": (CardsPage.open, "Make cards of words or numbers, and print them."),
    "Call": (CallPage.open, "Call a game on a big screen, and check each claim."),
    "Odds": (OddsPage.open, "See how long a game lasts, and how often winners tie."),
    "Budget": (BudgetPage.open, "Find what a night or a year will make."),
}
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<circle cx="16" cy="16" r="12" fill="#fff" stroke="#1d5fa8" stroke-width="8"/></svg>"""


def mount(site: FastAPI) -> None:
    _add("/", "Bingo", _home)
    for name, (opener, _) in _PAGES.items():
        _add(f"/{name.lower()}", name, opener)
    site.get("/alive")(lambda: Response(status_code=204))
    site.get("/download/{secret}/{name}")(_download)
    ui.run_with(site, favicon=_ICON, language="en-US", tailwind=False, show_welcome_message=False)


def _download(secret: str, name: str) -> FileResponse:
    if not (path := scratch.offered(secret)):
        raise HTTPException(404, "This download has expired. Press its button again.")
    return FileResponse(path, filename=name, media_type="application/octet-stream")


def _add(path: str, title: str, opener: Opener) -> None:
    @ui.page(path, title=f"{title} \xb7 bingo_fast", response_timeout=30, reconnect_timeout=30)
    async def page(request: Request) -> None:
        ui.colors(primary="#1d5fa8", negative="#b3261e")
        ui.add_css(files(__package__).joinpath("style.css").read_text("utf-8"))
        script("presses.js")
        with box("bar", "nav"):
            ui.link("Bingo", "/").classes("brand")
            for name in _PAGES:
                link = ui.link(name, f"/{name.lower()}")
                link.props("aria-current=page" if name == title else "")
        notices = box("notices")

        def tell(text: str) -> None:
            with notices:
                ui.label(text).classes("problem").props("role=alert")

        with box(f"page {title.lower()}"):
            await opener(Store(request.state.folder, tell))


async def _home(_: Store) -> None:
    heading("What would you like to do?", 1)
    with box("doors"):
        for name, (_opener, purpose) in _PAGES.items():
            with ui.link(target=f"/{name.lower()}").classes("panel"):
                heading(name, 2)
                ui.label(purpose)
