"""Bases that all tests share. No test sees or changes the user's own base."""

import shutil
import signal
from pathlib import Path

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


@pytest.fixture(scope="session")
def shared():
    """The folder of real samples, which are not part of the repository."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the samples in ../shared are absent")
    return folder
