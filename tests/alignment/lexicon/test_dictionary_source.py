import lzma
import sqlite3
from contextlib import closing

import pytest

from alignment.lexicon import dictionary_source
from corpora.errors import DataError


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("EBMT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_the_database_is_unpacked_only_while_it_is_read(cache, tmp_path, monkeypatch):
    with closing(sqlite3.connect(plain := tmp_path / "plain.db")) as database:
        database.executescript("CREATE TABLE Kana (text); INSERT INTO Kana VALUES ('ねこ')")
    (tmp_path / "jamdict.db.xz").write_bytes(lzma.compress(plain.read_bytes()))
    monkeypatch.setattr(dictionary_source, "files", lambda package: tmp_path)

    with dictionary_source.source_database() as query:
        assert not cache.exists()
        assert list(query("SELECT text FROM Kana")) == [("ねこ",)]
    assert not list(cache.iterdir())


@pytest.mark.usefixtures("cache")
def test_an_install_without_the_data_names_the_remedy(monkeypatch):
    monkeypatch.setattr(dictionary_source, "_PACKAGE", "ebmt_absent")

    with dictionary_source.source_database() as query, pytest.raises(DataError, match="Install"):
        query("SELECT 1")
