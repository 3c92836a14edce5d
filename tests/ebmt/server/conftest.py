"""Real servers on loopback, and a page in headless Chromium."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@dataclass
class Server:
    url: str
    http: httpx.Client  # Takes paths: server.http.get("/health").
    log: Path  # Its stdout and stderr.

    def translate(self, q, **fields):
        return self.http.post("/translate", json={"q": q, "source": "ja", "target": "en"} | fields)

    def suggest(self, q, s, **fields):
        fields = {"q": q, "s": s, "source": "ja", "target": "en"} | fields
        return self.http.post("/suggest", data=fields)


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    """`with serving("--base", path, "--allow-writes") as server:` runs `ebmt serve`."""

    @contextmanager
    def serve(*options, **variables):
        folder = tmp_path_factory.mktemp("server")
        log = folder / "log"
        command = [sys.executable, "-m", "ebmt", "serve", "--port", "0", *map(str, options)]
        environment = os.environ | {"EBMT_BASE": str(folder / "own.ebmt"), **variables}
        with log.open("w") as stream:
            process = subprocess.Popen(command, stdout=stream, stderr=stream, env=environment)
        try:
            while not (announced := log.read_text().partition("Listening on ")[2]).endswith("\n"):
                assert process.poll() is None, log.read_text()
                time.sleep(0.05)
            url = announced.strip()
            # The server closes a connection after five idle seconds, just when httpx would.
            limits = httpx.Limits(keepalive_expiry=1)
            with httpx.Client(base_url=url, timeout=120, trust_env=False, limits=limits) as http:
                yield Server(url, http, log)
        finally:
            process.terminate()
            process.wait()

    return serve


@pytest.fixture(scope="module")  # While Playwright is open, its event loop holds the main thread.
def browser():
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_QUIET)


@pytest.fixture
def page(browser):
    """A blank tab. An uncaught error in a script fails the test."""
    errors = []
    with browser.new_context() as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error))
        yield tab
    assert not errors


@pytest.fixture(scope="session")
def server(serving, starter, tmp_path_factory):
    """Takes writes, and needs no key. Tests share it, so each adds pairs of its own."""
    base = shutil.copy(starter, tmp_path_factory.mktemp("served"))
    with serving("--base", base, "--allow-writes") as running:
        yield running


@pytest.fixture(scope="session")
def locked(serving, starter):
    """Takes no writes, needs the key "sesame", and allows one more host and one more origin."""
    allowed = "--allow-host", "mt.example", "--allow-origin", "https://cat.example/"
    with serving("--base", starter, *allowed, EBMT_API_KEY="sesame") as running:
        yield running
