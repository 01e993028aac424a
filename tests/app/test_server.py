"""The server, without a browser. Every request goes to the one that the test has started."""

import http.client
import signal
import socket
import stat
import subprocess

import pytest

import bingo_fast as bf
from bingo_fast._app import budget, typed
from browsing import press, sees
from support import COMMAND, linux_only, posix_only

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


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


@linux_only
def test_it_listens_only_on_its_own_address(app):
    with pytest.raises(ConnectionRefusedError):
        status(app, host="127.0.0.2")


@posix_only
def test_it_writes_only_its_own_private_folder_and_stops_on_ctrl_c(app, visit):
    page = visit("/cards")
    press(page, "Call this set")
    sees(page, "all sold")
    page.close()
    app.process.send_signal(signal.SIGINT)
    assert app.process.wait(20) == 130
    written = [path for path in app.home.rglob("*") if path not in app.folder.parents]
    assert {"game.json", "order.json"} < {path.name for path in written}
    for path in written:
        assert path.is_relative_to(app.folder)
        assert not stat.S_IMODE(path.stat().st_mode) & 0o077


@linux_only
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


def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*COMMAND, "app", "--no-browser", "--port", str(taken.getsockname()[1])]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "give another --port" in done.stderr) == (2, True)


@pytest.mark.parametrize("name", budget.EXAMPLES)
def test_each_example_makes_a_profit(name):
    assert " makes about " in budget.outlook(budget.Budget.example(name)).opening


@pytest.mark.parametrize("players", [80, [58, 64, 171], {"least": 60, "most": 1200}])
def test_players_read_back(players):
    assert typed.players(typed.text_of(players)) == players


@pytest.mark.parametrize("text", ["1,200", "1.200", "1 200", "1e3", "nan"])
@pytest.mark.parametrize("read", [typed.whole, typed.amount, typed.rate, typed.players])
def test_a_doubtful_number_is_refused(read, text):
    with pytest.raises(bf.BingoError, match="write"):
        read(text)
