"""The command that starts the app."""

from importlib.util import find_spec
from typing import Annotated

import typer

from .._base import checks
from .._errors import needs_extra
from . import options
from .output import say


def app(
    port: Annotated[int, options.whole_number("N", "The port to listen on.")] = 8075,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="0.0.0.0 serves your network too, with no login."),
    ] = "127.0.0.1",
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Open the app in a browser: print cards, call a game, see odds, budget a night."""
    port = checks.bounded(port, "--port", 0, 65_535)
    with needs_extra("app", "The app"):
        if not find_spec("nicegui"):  # The server imports it only once it has its folder.
            raise ImportError("No module named 'nicegui'")
        from .._app.server import serve

    serve(host, port, opens_browser=not no_browser, say=say)
