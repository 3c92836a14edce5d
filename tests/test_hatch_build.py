"""The build hook that fetches the dictionary, against a package index on loopback."""

import io
import tarfile
import zipfile
from hashlib import sha256
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
PAGE, FILE = "/simple/jamdict-data/", "/files/jamdict_data-1.5.tar.gz"
CONTENTS = {"jamdict.db.xz": b"database", "LICENSE.md": b"licence"}


def archive(contents):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as tar:
        for name, content in contents.items():
            member = tarfile.TarInfo(f"jamdict_data-1.5/jamdict_data/{name}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return packed.getvalue()


GENUINE = archive(CONTENTS | {"__init__.py": b"raise SystemExit"})


@pytest.fixture
def index(download_server, monkeypatch):
    """The replies of a sound index, for a test to change."""
    monkeypatch.delenv("EBMT_DICTIONARY_ARCHIVE", raising=False)
    monkeypatch.setenv("UV_DEFAULT_INDEX", f"{download_server.url}/simple")
    link = f'<a href="{FILE}">{Path(FILE).name}</a>'
    download_server.files |= {PAGE: [link.encode()], FILE: [GENUINE]}
    return download_server.files


@pytest.fixture
def hook(index):
    """The hook's module, pinned to the tests' archive."""
    spec = spec_from_file_location("hatch_build", ROOT / "hatch_build.py")
    spec.loader.exec_module(module := module_from_spec(spec))
    module.SHA256 = sha256(GENUINE).hexdigest()
    return module


def fetched(hook, folder):
    return {file.name: file.read_bytes() for file in hook.dictionary_files(folder)}


@pytest.mark.parametrize("kind", ["standard", "editable"])
def test_a_wheel_holds_the_data_and_none_of_the_archives_code(hook, kind, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "hatchling.builders.hooks.custom.load_plugin_from_script", lambda *_: hook.DictionaryHook
    )

    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=[kind])

    data = zipfile.Path(wheel, "ebmt_edrdg/")
    assert {file.name: file.read_bytes() for file in data.iterdir()} == CONTENTS


def test_503s_are_retried(hook, index, tmp_path):
    index[PAGE].insert(0, 503)
    index[FILE].insert(0, 503)

    assert fetched(hook, tmp_path) == CONTENTS


def test_another_archive_is_refused(hook, index, tmp_path):
    index[FILE] = [archive(CONTENTS | {"jamdict.db.xz": b"swapped"})]

    with pytest.raises(ValueError, match="SHA-256"):
        fetched(hook, tmp_path)


@pytest.mark.parametrize(("path", "reply"), [(PAGE, 404), (PAGE, b"<p>Empty"), (FILE, 403)])
def test_an_index_without_it_names_the_remedy(hook, index, tmp_path, path, reply):
    index[path] = [reply]

    with pytest.raises(OSError, match="EBMT_DICTIONARY_ARCHIVE"):
        fetched(hook, tmp_path)


def test_a_local_copy_needs_no_index_and_is_checked_too(hook, index, tmp_path, monkeypatch):
    index.clear()
    monkeypatch.setenv("EBMT_DICTIONARY_ARCHIVE", str(copy := tmp_path / "copy.tar.gz"))
    copy.write_bytes(GENUINE)
    assert fetched(hook, tmp_path) == CONTENTS

    copy.write_bytes(GENUINE[:-1])
    with pytest.raises(ValueError, match="SHA-256"):
        fetched(hook, tmp_path)
