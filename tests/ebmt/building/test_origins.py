from pathlib import Path

import pytest

from corpora.errors import DataError
from ebmt.building.origins import origin_named, refuse_as_export


@pytest.fixture
def files(tmp_path, monkeypatch):
    """The origins of a/tm.tsv and b/tm.tsv. The first is in the current folder."""
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "tm.tsv").touch()
    monkeypatch.chdir(tmp_path / "a")
    return [str(tmp_path.resolve() / folder / "tm.tsv") for folder in "ab"]


def test_a_name_means_the_file_in_the_current_folder(files):
    assert origin_named(Path("tm.tsv"), files) == files[:1]
    with pytest.raises(DataError, match="no pairs from this file"):
        origin_named(Path("tm.tsv"), files[1:])


def test_a_name_that_is_no_file_here_must_fit_one_origin(files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    assert origin_named(Path("tm.tsv"), files[1:]) == files[1:]
    with pytest.raises(DataError, match="could be"):
        origin_named(Path("tm.tsv"), files)


def test_a_source_file_is_refused_as_an_export_also_by_a_link_or_after_a_move(files):
    Path("link.tsv").hardlink_to("tm.tsv")

    refuse_as_export(Path("tm.tsv"), files[1:])
    for name, origin in (
        ("link.tsv", files[0]),
        ("tm.tsv", "/gone/tm.tsv"),
        ("tm.tsv", "a/tm.tsv"),
    ):
        with pytest.raises(DataError, match="--force"):
            refuse_as_export(Path(name), [origin])
