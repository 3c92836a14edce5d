"""Fetching the English model from a conda channel on loopback."""

import asyncio
import io
import json
import tarfile
from hashlib import sha256
from pathlib import Path

import pytest

from alignment.parsers import english_model
from corpora.errors import DataError

FILE = "spacy-model-en_core_web_sm-3.8.0-0.tar.bz2"
INDEX, PACKAGE = "/channel/noarch/repodata.json", f"/channel/noarch/{FILE}"


def package(config):
    member = tarfile.TarInfo("site-packages/en_core_web_sm/en_core_web_sm-3.8.0/config.cfg")
    member.size = len(config)
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:bz2") as tar:
        tar.addfile(member, io.BytesIO(config))
    return packed.getvalue()


def index(**fields):
    record = {"name": "spacy-model-en_core_web_sm", "version": "3.8.0", "build": "0"}
    record |= {"build_number": 0, "subdir": "noarch", "depends": [], **fields}
    return json.dumps({"info": {"subdir": "noarch"}, "packages": {FILE: record}}).encode()


@pytest.fixture
def channel(download_server, tmp_path, monkeypatch):
    """The replies of a sound channel, for a test to change."""
    monkeypatch.setenv("EBMT_CACHE", str(tmp_path))
    monkeypatch.delenv(english_model.VARIABLE, raising=False)
    monkeypatch.setattr(english_model, "find_spec", lambda name: None)
    monkeypatch.setattr(english_model, "_CHANNEL", f"{download_server.url}/channel")
    monkeypatch.setattr("alignment.support.downloads._RETRIES", 1)
    genuine = package(b"genuine")
    download_server.files |= {INDEX: [index(sha256=sha256(genuine).hexdigest())]}
    download_server.files |= {PACKAGE: [genuine]}
    return download_server.files


def located_config():
    return Path(english_model.locate(), "config.cfg").read_text()


def test_the_model_is_fetched_once(channel, tmp_path):
    assert located_config() == "genuine"
    channel.clear()

    assert located_config() == "genuine"
    assert [path.name for path in tmp_path.iterdir()] == [english_model.NAME]


@pytest.mark.parametrize("path", [INDEX, PACKAGE])
def test_a_503_is_retried(channel, path):
    channel[path].insert(0, 503)

    assert located_config() == "genuine"
    assert 503 not in channel[path]


@pytest.mark.parametrize(
    ("path", "reply", "cause"),
    [
        (PACKAGE, package(b"swapped"), "SHA-256"),
        (INDEX, index(), "SHA-256"),
        (PACKAGE, 503, "503"),
    ],
    ids=["another package", "no hash listed", "always busy"],
)
def test_a_failed_fetch_names_its_cause_and_leaves_nothing(channel, tmp_path, path, reply, cause):
    channel[path] = [reply]

    with pytest.raises(DataError, match=f"{cause}.*--english-model"):
        english_model.locate()
    assert not list(tmp_path.iterdir())


@pytest.mark.usefixtures("channel")
def test_it_is_fetched_inside_a_running_loop_as_in_a_notebook():
    async def cell():
        return located_config()

    assert asyncio.run(cell()) == "genuine"


def test_a_named_model_comes_before_the_variable(monkeypatch):
    monkeypatch.setenv(english_model.VARIABLE, "default")

    assert (english_model.locate(Path("named")), english_model.locate()) == ("named", "default")
