"""Starting the app: its folder, its socket, and its server."""

import os
import socket
import tempfile
import webbrowser
from collections.abc import Callable
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from platformdirs import user_data_path

from .._errors import BingoError
from .guard import LOCAL, Guard


def serve(host: str, port: int, *, opens_browser: bool, say: Callable[[str], None]) -> None:
    """Until it is interrupted."""
    listener, folder = _listening(host, port), _moved_into_own_folder()
    from .pages.site import mount  # NiceGUI takes its folder when it is imported.

    mount(site := FastAPI(openapi_url=None))
    guarded = Guard(site, host, folder)
    shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
    say(f"The app is at {address} (Ctrl-C stops it). Its games are kept in {folder}")
    if host not in LOCAL:
        say(f"It has no login: anyone who can reach this computer at {host} can use it")
    if opens_browser:
        webbrowser.open(address)  # The socket holds its request until the server runs.
    config = uvicorn.Config(guarded, log_level="warning", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    if not host:
        raise BingoError("--host is empty; give an address such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        advice = "if the app is running already, use that one; or else give another --port"
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise BingoError(f"cannot listen on {host}, port {port} ({cause}); {advice}") from None


def _moved_into_own_folder() -> Path:
    """Then every file that we or a library may write is in it, and is private."""
    folder = user_data_path("bingo_fast", appauthor=False).absolute()
    (scratch := folder / "scratch").mkdir(parents=True, exist_ok=True)
    for each in (folder, scratch):
        each.chmod(0o700)
    os.umask(0o077)
    os.chdir(folder)
    tempfile.tempdir = os.environ["TMPDIR"] = str(scratch)
    for name in [name for name in os.environ if name.startswith("NICEGUI_")]:
        del os.environ[name]
    return folder
