"""The app as users start it, and a real browser. Without one, these tests are skipped."""

import os
import re
import shutil
import subprocess

import pytest

import ctrl_c

NO_BROWSER = "no browser for the app's tests: install Chromium or Chrome"
BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"${ProgramFiles}\Google\Chrome\Application\chrome.exe",
    r"${ProgramFiles(x86)}\Microsoft\Edge\Application\msedge.exe",
)


class App:
    """Its home, data and temporary folders are new, and so is its working folder."""

    def __init__(self, folder):
        self.home, self.port, self.process = folder / "home", 0, None
        self.home.mkdir()
        self.errors = folder / "stderr"
        self.errors.touch()

    def launch(self, *options, variables=None, **more):
        names = ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "TMPDIR")
        command = os.environ.get("BINGO_FAST_COMMAND")
        return subprocess.Popen(
            [*([command] if command else ctrl_c.command(self.home.parent)), "app", *options],
            cwd=self.home,
            env=os.environ | dict.fromkeys(names, str(self.home)) | (variables or {}),
            stdout=subprocess.PIPE,
            text=True,
            **more,
        )

    def start(self, *options, browser=None, **more):
        options = (f"--port={self.port}", *options, *([] if browser else ["--no-browser"]))
        with open(self.errors, "a") as errors:
            variables = {"BROWSER": browser} if browser else None
            self.process = self.launch(*options, variables=variables, stderr=errors, **more)
        said = re.search(r"(http://\S+:(\d+)) .* kept in (.*)", self.process.stdout.readline())
        assert said, self.errors.read_text()
        self.url, self.port, self.folder = said[1], int(said[2]), self.home / said[3]
        return self

    def refusal(self, *options):
        """The message and the status of another app on the same folder."""
        other = self.launch("--no-browser", *options, stderr=subprocess.PIPE)
        try:
            return other.communicate(timeout=60)[1], other.returncode
        finally:
            other.kill()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()


@pytest.fixture
def idle_app(tmp_path):
    yield (app := App(tmp_path))
    app.kill()
    assert "Traceback" not in app.errors.read_text()


@pytest.fixture
def app(idle_app):
    return idle_app.start()


@pytest.fixture(scope="session")
def browser():
    names = map(os.path.expandvars, BROWSERS)
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("BINGO_FAST_NEEDS_BROWSER") else pytest.skip)(NO_BROWSER)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, idle_app):
    """Opens a page in a new browser. None may ask another server, or have a script that fails."""
    pages, faults = [], []

    def note(request):
        if not request.url.startswith((idle_app.url, "data:", "blob:", "about:")):
            faults.append(request.url)

    def visit(path, width=1280, height=800, script=""):
        page = browser.new_page(base_url=idle_app.url, viewport={"width": width, "height": height})
        page.add_init_script(script)
        pages.append(page)
        page.on("request", note)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        page.goto(path)
        page.wait_for_function("window.did_handshake")
        return page

    yield visit
    for page in pages:
        page.close()
    assert not faults
