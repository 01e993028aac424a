"""The server, without a browser. Every request goes to the one that the test has started."""

import http.client
import os
import signal
import socket
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import anyio
import pytest

import bingo_fast as bf
import ctrl_c
from bingo_fast._app import budget, typed, work
from browsing import press, sees
from support import linux_only, posix_only

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}
second_address = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2")


def status(app, path="/", method="GET", host="127.0.0.1", **headers):
    connection = http.client.HTTPConnection(host, app.port, timeout=60)
    try:
        connection.request(method, path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


def test_another_host_or_origin_is_refused(app):
    assert status(app) == status(app, Host=f"localhost:{app.port}") == 200
    for host in ("other.example", f"127.0.0.1.other.example:{app.port}", "192.0.2.1"):
        assert status(app, Host=host) == 403
    path = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
    assert status(app, path, Origin=app.url, **SOCKET) == 101
    for origin in ("http://other.example", "null", f"http://127.0.0.1:{app.port + 1}"):
        assert status(app, path, Origin=origin, **SOCKET) == status(app, Origin=origin) == 403
    assert status(app, method="POST", **{"Content-Length": str(2**30)}) == 413


@second_address
def test_it_listens_only_on_its_own_address(app):
    with pytest.raises(ConnectionRefusedError):
        status(app, host="127.0.0.2")


def test_ctrl_c_stops_it_and_frees_its_folder(app):
    assert status(app, "/odds") == 200
    ctrl_c.press_in(app.process)
    assert app.process.wait(20) == 130
    assert not (app.folder / "scratch").exists()
    app.kill()
    assert status(app.start()) == 200


def test_it_writes_only_its_own_private_folder(app, visit):
    page = visit("/cards")
    press(page, "Call this set")
    sees(page, "all sold")
    ctrl_c.press_in(app.process)
    assert app.process.wait(20) == 130
    written = [path for path in app.home.rglob("*") if path not in app.folder.parents]
    assert {"cards", "sets", "nights"} < {path.name for path in written}
    for path in written:
        assert path.is_relative_to(app.folder)
        if sys.platform != "win32":  # There it has the access list of the user's AppData.
            assert not stat.S_IMODE(path.stat().st_mode) & 0o077


@second_address
def test_served_to_others_each_browser_has_its_own_game(idle_app, visit):
    app = idle_app.start("--host", "127.0.0.2")
    assert "no login" in app.process.stdout.readline()
    mine, yours = visit("/call"), visit("/call")
    press(mine, "Next ball")
    sees(mine, "Call 1")
    for page, text in ((mine, "Call 1"), (yours, "No ball called yet")):
        page.reload()
        sees(page, text)
    assert status(app, host="127.0.0.2", Host="other.example") == 403


def test_a_port_that_is_taken(idle_app):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        message, status = idle_app.refusal("--port", str(taken.getsockname()[1]))
    assert (status, "(it is in use); give another --port" in message) == (2, True)


def test_a_second_app_says_where_the_first_is_and_a_crash_leaves_nothing(app):
    for port in (0, app.port):
        message, code = app.refusal("--port", str(port))
        assert (code, f"is at {app.url};" in message) == (2, True)
    left = [app.folder / "scratch" / "upload", app.folder / ".bingo-0123456789ab.tmp"]
    for path in left:
        path.write_text("half")
    app.kill()
    assert status(app.start()) == 200
    assert [path for path in left if path.exists()] == []


@posix_only("SIGHUP, or pipes among its files")
def test_a_browser_that_stays_open_and_a_terminal_that_closes(idle_app, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    os.mkfifo(opened)  # The browser cannot end until this is read.
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    app = idle_app.start(browser=str(browser))
    assert status(app, "/odds") == 200
    assert opened.read_text("utf-8") == f"{app.url}\n"
    app.process.send_signal(signal.SIGHUP)
    assert app.process.wait(20) > 128
    assert (app.errors.read_text().split(), (app.folder / "scratch").exists()) == (
        ["interrupted"],
        False,
    )


@linux_only("a list of a process's children")
def test_a_cancelled_job_leaves_no_worker():
    def workers():
        tasks = Path("/proc/self/task").glob("*/children")
        return {child for task in tasks for child in task.read_text("utf-8").split()}

    async def main():
        before = workers()
        for seconds in (0.005, 0.01, 0.02, 0.04, 0.5, 0.01):
            with anyio.move_on_after(seconds):
                await work.run(time.sleep, 30)
        return len(workers() - before)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop in this one.
        assert thread.submit(anyio.run, main).result() <= 1  # One may wait for the next job.


@pytest.mark.parametrize("name", budget.EXAMPLES)
def test_each_example_makes_a_profit(name):
    assert " makes about " in budget.outlook(budget.Budget.example(name)).opening


@pytest.mark.parametrize("players", [80, [58, 64, 171], {"least": 60, "most": 1200}])
def test_players_read_back(players):
    assert typed.players(typed.text_of(players)) == players


@pytest.mark.parametrize(
    ("text", "currency", "amount"),
    [
        *(
            (text, None, 7.5)
            for text in ("$7.50", "7.50 \u20ac", "US$ 7.5", "Rs.7.50", "\u20b97.5")
        ),
        ("$.50", "USD", 0.5),
        ("$1,200.00", None, 1200),
        ("20 kr", "kr", 20),
        *((text, None, None) for text in ("50p", "50\xa2", "5k", "$5k", "$1,200", "$5%", "-$5")),
    ],
)
def test_an_amount_may_have_a_sign(text, currency, amount):
    with nullcontext() if amount else pytest.raises(bf.BingoError, match="plainly"):
        assert typed.amount(typed.without_sign(text, currency)[0]) == amount


@pytest.mark.parametrize("text", ["1,200", "1.200", "1 200", "1e3", "nan"])
@pytest.mark.parametrize("read", [typed.whole, typed.amount, typed.rate, typed.players])
def test_a_doubtful_number_is_refused(read, text):
    with pytest.raises(bf.BingoError, match="write"):
        read(text)
