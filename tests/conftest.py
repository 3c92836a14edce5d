"""Bases that all tests share. No test sees or changes the user's own base."""

import shutil
import signal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from hypothesis import settings

from alignment.support.cache import cache_dir
from ebmt.runtime.progress import silent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _no_own_base_in_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EBMT_BASE", str(tmp_path_factory.mktemp("own") / "base.ebmt"))
        patch.setenv("EBMT_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("EBMT_BACKGROUND", "none")  # Tests of backgrounds name theirs.
        yield


@pytest.fixture(autouse=True)
def own_base(tmp_path_factory, monkeypatch):
    """Where the user's own base would be in this test. Nothing is there yet."""
    path = tmp_path_factory.mktemp("own") / "base.ebmt"
    monkeypatch.setenv("EBMT_BASE", str(path))
    return path


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """The path of a starter base made by the code under test. Do not change it."""
    from ebmt.starter import build_starter

    path = tmp_path_factory.mktemp("starter") / "starter.ebmt"
    build_starter(path, silent)
    return path


@pytest.fixture
def starter_copy(starter, tmp_path):
    """The path of a starter base that the test may change."""
    return Path(shutil.copy(starter, tmp_path / "copy.ebmt"))


@pytest.fixture
def default_starter(starter, tmp_path_factory, monkeypatch):
    """Makes `starter` the base that is used when none is named, in place of the cached one."""
    from ebmt.starter import starter_path

    cache = tmp_path_factory.mktemp("cache")
    for entry in cache_dir().iterdir():
        if entry.suffix != ".ebmt":
            (cache / entry.name).symlink_to(entry)
    monkeypatch.setenv("EBMT_CACHE", str(cache))
    return Path(shutil.copy(starter, starter_path()))


class _Downloads(BaseHTTPRequestHandler):
    def do_GET(self):
        replies = self.server.files.get(self.path, [404])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        status, body = (reply, b"") if isinstance(reply, int) else (200, reply)
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def download_server(monkeypatch):
    """A loopback server at `url`. `files` maps a path to its replies, of which the last repeats.

    A reply is a body, or an error's status.
    """
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.setenv(name, "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), _Downloads) as server:
        server.files, server.url = {}, f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def shared():
    """The folder of real samples, which are not part of the repository."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the samples in ../shared are absent")
    return folder
