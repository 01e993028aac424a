"""What stands before every request: who may ask, how much they may send, and whose state it is."""

import ipaddress
import re
import secrets
import socket
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .limits import UPLOAD

LOCAL = ("127.0.0.1", "localhost", "::1")
"""On these, the app serves one person, who sees the same game in any browser."""

_COOKIE, _YEAR = "bingo_fast", 365 * 24 * 3600
_ROOM_FOR_A_FORM = 2**16
# The browser may load nothing from another server, and no other site may frame the page.
_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; connect-src 'self' ws://{host}; "
    "frame-ancestors 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, host: str, folder: Path) -> None:
        self._app, self._folder, self._is_shared = app, folder, host not in LOCAL
        self._names = {*LOCAL, host.lower()}
        if self._is_shared:
            self._names |= {name := socket.gethostname().lower(), f"{name}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        if refusal := self._refusal(request):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refusal(scope, receive, send)
        added = {"content-security-policy": _POLICY.format(host=request.headers["host"])}
        request.state.folder = self._folder
        if self._is_shared:
            if not re.fullmatch("[0-9a-f]{32}", browser := request.cookies.get(_COOKIE, "")):
                browser = secrets.token_hex(16)
                terms = f"Max-Age={_YEAR}; Path=/; HttpOnly; SameSite=Lax"
                added["set-cookie"] = f"{_COOKIE}={browser}; {terms}"
            request.state.folder = self._folder / "browsers" / browser

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(added)
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> PlainTextResponse | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._is_ours(host):
            return PlainTextResponse("Open the app at the address that it printed.", 403)
        if origin is not None and origin.lower() != f"http://{host}".lower():
            return PlainTextResponse("The app does not answer other sites.", 403)
        size = request.headers.get("content-length", "0")
        if "transfer-encoding" in request.headers or int(size) > UPLOAD.size + _ROOM_FOR_A_FORM:
            return PlainTextResponse(f"The limit is {UPLOAD.words}, of a stated length.", 413)
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this computer, but not an address."""
        if not (found := re.fullmatch(r"(?:\[([0-9a-f:]+)\]|([\w.-]+))(?::\d+)?", host.lower())):
            return False
        name = found[1] or found[2]
        return name in self._names or (self._is_shared and _is_address(name))


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
