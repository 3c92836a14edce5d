"""The library leaves the program that embeds it alone."""

import gc
import os
from collections import Counter

import pytest

from corpora.errors import DataError
from corpora.pair import Pair
from ebmt.building import entries
from ebmt.evaluation.clause_checks import clause_checks
from ebmt.runtime.parallel import Workers
from ebmt.translating.loading import load_libraries


def test_loading_leaves_the_garbage_collector_as_it_was():
    before = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()

    load_libraries.__wrapped__()

    assert (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()) == before


def test_the_english_model_reaches_worker_processes_as_an_argument(tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "_CHUNK", 1)
    monkeypatch.setenv("EBMT_ENGLISH_MODEL", "the-default")
    split = entries.split_pairs([Pair("猫", "a cat"), Pair("犬", "a dog")], Counter())

    parsed = entries.parse_entries(
        split, cache=None, workers=Workers(2), advance=print, english_model=tmp_path / "named"
    )

    with pytest.raises(DataError, match="named: not a spaCy model"):
        list(parsed)
    assert os.environ["EBMT_ENGLISH_MODEL"] == "the-default"


def test_evaluation_parses_with_the_model_that_it_is_given(tmp_path):
    with pytest.raises(DataError, match="named: not a spaCy model"):
        clause_checks(["猫"], ["a cat"], ["a cat"], tmp_path / "named")
