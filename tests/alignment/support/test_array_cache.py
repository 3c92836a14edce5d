import numpy as np
import pytest

from alignment.support.array_cache import cached_arrays


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("EBMT_CACHE", str(tmp_path))


def three():
    return {"numbers": np.arange(3)}


def test_arrays_are_made_once():
    cached_arrays("a", three)

    assert cached_arrays("a", pytest.fail)["numbers"].tolist() == [0, 1, 2]


def test_the_loser_of_a_race_reads_the_winners_arrays_and_leaves_nothing(tmp_path):
    def overtaken():
        cached_arrays("a", three)
        return {"numbers": np.arange(9)}

    assert cached_arrays("a", overtaken)["numbers"].tolist() == [0, 1, 2]
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_an_interrupted_write_leaves_nothing(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(np, "save", interrupt)
    with pytest.raises(KeyboardInterrupt):
        cached_arrays("a", three)

    assert list(tmp_path.iterdir()) == []
