"""The command that starts the app."""

from importlib.util import find_spec

import click

from .._base import checks
from .._errors import needs_extra
from . import options
from .output import say
from .repeats import Command


@click.command(cls=Command)
@options.whole_number("--port", "N", "The port to listen on.", default=8075)
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    help="0.0.0.0 serves your network too, with no login.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def app(port: int, host: str, no_browser: bool) -> None:
    """Open the app in a browser: print cards, call a game, see odds, budget a night."""
    port = checks.bounded(port, "--port", 0, 65_535)
    with needs_extra("app", "The app"):
        if not find_spec("nicegui"):  # The server imports it only once it has its folder.
            raise ImportError("No module named 'nicegui'")
        from .._app.server import serve

    serve(host, port, opens_browser=not no_browser, say=say)
