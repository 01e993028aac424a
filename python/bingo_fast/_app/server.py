"""Starting the app: its folder, its lock, its socket, and its server."""

import errno
import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from filelock import FileLock, Timeout
from platformdirs import user_data_path

from .._errors import BingoError
from .guard import LOCAL, Guard
from .scratch import scratch_in


def serve(host: str, port: int, *, opens_browser: bool, say: Callable[[str], None]) -> None:
    """Until it is interrupted."""
    folder = user_data_path("bingo_fast", appauthor=False).absolute()
    with _alone_in(folder) as address_file:
        listener = _listening(host, port)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}"
        if opens_browser:
            _open_browser(address)  # The socket holds its request until the server runs.
        _move_into(folder)
        address_file.write_text(address, "utf-8")
        with scratch_in(folder):
            from .pages.site import mount  # NiceGUI takes its folder when it is imported.

            mount(site := FastAPI(openapi_url=None))
            say(f"The app is at {address} (Ctrl-C stops it). Its games are kept in {folder}")
            if host not in LOCAL:
                say(f"It has no login: anyone who can reach this computer at {host} can use it")
            _run(Guard(site, host, folder), listener)


@contextmanager
def _alone_in(folder: Path) -> Iterator[Path]:
    """Two apps would write over each other's calls. It gives the file for this one's address."""
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
    lock, address_file = FileLock(folder / "lock", mode=0o600), folder / "address"
    try:
        lock.acquire(blocking=False)
    except Timeout:
        where = "is starting"
        with suppress(FileNotFoundError):
            where = f"is at {address_file.read_text('utf-8')}"
        raise BingoError(f"another app on the folder {folder} {where}; use that one") from None
    try:
        address_file.unlink(missing_ok=True)
        yield address_file
    finally:
        lock.release()


def _listening(host: str, port: int) -> socket.socket:
    if not host:
        raise BingoError("--host is empty; give an address such as 127.0.0.1")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise BingoError(
            f"cannot listen on {host}, port {port} ({cause}); give another --port"
        ) from None


def _open_browser(address: str) -> None:
    """From a process of its own, since `webbrowser` waits for some browsers to end."""
    command, quiet = [sys.executable, "-I", "-m", "webbrowser", address], subprocess.DEVNULL
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def _move_into(folder: Path) -> None:
    """Then every file that we or a library may write is in it, and is private."""
    os.umask(0o077)
    os.chdir(folder)
    for name in [name for name in os.environ if name.startswith("NICEGUI_")]:
        del os.environ[name]


def _run(app: Guard, listener: socket.socket) -> None:
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
    hang_up = getattr(signal, "SIGHUP", None)
    if hang_up and signal.getsignal(hang_up) is not signal.SIG_IGN:
        # A terminal that closes must stop it in good order, as `kill` does.
        signal.signal(hang_up, lambda *_: signal.raise_signal(signal.SIGTERM))
    server.run([listener])
