"""What Windows asks of files, checked on any system: UNC paths, and no open file is moved."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import psutil
import pytest

from corpora.errors import DataError
from ebmt.building.publishing import publishing
from storage.base import Base, immutable_uri, refuse_as_output
from storage.scratch import scratch_beside


@pytest.fixture
def base(tmp_path):
    with closing(Base(tmp_path / "訳 #1.ebmt", is_draft=True)) as base, base.writing() as writer:
        writer.set("build", "old")
    return base.path


@pytest.fixture
def open_files_stay(monkeypatch):
    """Fails a test that renames or deletes a file while this process has it open."""

    def guarded(move):
        def checked(path, *rest, **options):
            held = [file.path for file in psutil.Process().open_files()]
            assert not [file for file in held if Path(file).is_relative_to(path)]
            return move(path, *rest, **options)

        return checked

    monkeypatch.setattr(Path, "replace", guarded(Path.replace))
    monkeypatch.setattr(shutil, "rmtree", guarded(shutil.rmtree))


@pytest.mark.parametrize(
    "name", [r"\\server\share\訳 #1?.ebmt", r"\\?\UNC\server\share\a.ebmt", r"C:\100%\a.ebmt"]
)
def test_sqlite_is_given_a_windows_path_as_it_is_and_no_host(name):
    uri = urlsplit(immutable_uri(PureWindowsPath(name)))

    assert (uri.netloc, unquote(uri.path), uri.query) == ("", name, "immutable=1")


@pytest.mark.skipif(os.name == "nt", reason="there it would name a server")
def test_the_output_guard_knows_a_base_by_a_path_that_starts_like_a_unc_one(base, monkeypatch):
    monkeypatch.setattr(Path, "resolve", Path.absolute)  # Which keeps both slashes.

    with pytest.raises(DataError, match="this is an example base"):
        refuse_as_output(Path(f"/{base}"))


def test_the_output_guard_does_not_pass_a_file_that_it_cannot_open(base, monkeypatch):
    connect, nowhere = sqlite3.connect, base.with_name("absent") / base.name
    monkeypatch.setattr(sqlite3, "connect", lambda *_, **__: connect(nowhere))

    with pytest.raises(DataError, match="cannot read it"):
        refuse_as_output(base)


@pytest.mark.usefixtures("open_files_stay")
@pytest.mark.parametrize(
    "damage",
    [lambda sound: sound[:-100], lambda sound: sound[:-8192] + b"\xff" * 8192],
    ids=["cut short", "overwritten"],
)
def test_a_damaged_base_is_closed_before_it_is_set_aside(base, damage, monkeypatch):
    monkeypatch.setattr("ebmt.building.publishing.source_is_sound", lambda reader: False)
    base.write_bytes(damaged := damage(base.read_bytes()))

    with publishing(base, replace=True) as draft:
        assert draft.old is None

    assert [path.read_bytes() for path in base.parent.glob("*.damaged-*")] == [damaged]


@pytest.mark.usefixtures("open_files_stay")
def test_a_dead_draft_is_cleared_with_its_lock_closed(tmp_path):
    (dead := tmp_path / ".a.ebmt.draft-dead").mkdir()
    (dead / "a.ebmt").touch()

    with scratch_beside(tmp_path / "a.ebmt"):
        assert not dead.exists()
