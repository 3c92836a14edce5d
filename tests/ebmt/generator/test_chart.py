"""The chart scores words before it knows what precedes them, and must make that good later."""

from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebmt
from alignment.examples import columns as c
from alignment.examples.vocabulary import START
from alignment.trees.japanese import parse_japanese
from ebmt.generator.features import fuzzy_ngrams
from ebmt.generator.features.names import FEATURES
from ebmt.generator.generator import Generator
from ebmt.generator.inputs import inputs_of
from ebmt.generator.options.fallbacks import Fallbacks
from ebmt.generator.search import heap
from ebmt.models.loaded_base import LoadedBase
from storage.base import Base

SENTENCES = [
    "ね",
    "猫が犬を追わなかった。",
    "雨が降ったので、先生は東京で魚を買いましたか。",
    "学生がフォルダーを12個削除したら、本を読んでください。",
    "ズヴォグニャが東京で開かれた会議で「3個」と言わなかった。",
]


@pytest.fixture(scope="module")
def searches(small_base):
    """Under random weights, which leave no feature out."""
    with closing(Base(small_base)) as base, base.reading() as reader:
        generator = Generator(LoadedBase(reader))
        problems = generator.problems(
            reader, inputs_of(generator.loaded, parse_japanese(SENTENCES))
        )
    drawn = np.random.default_rng(0).normal(0.2, 0.3, (6, FEATURES))
    return [(generator.search(p, weights), weights) for p in problems for weights in drawn]


def test_the_charts_score_is_the_left_to_right_features_times_the_weights(searches):
    for search, weights in searches:
        for path in search.varied(20):
            assert path.score == pytest.approx(path.features @ weights, abs=0.01)


def test_no_path_through_the_forest_beats_the_best(searches):
    for search, _ in searches:
        assert max(path.score for path in search.varied(20)) <= search.best().path.score + 0.001


@given(st.lists(st.one_of(st.none(), st.integers(-99, 99)), max_size=60))
def test_the_heap_gives_the_least_of_what_it_holds(steps):
    array, held = np.zeros(len(steps) + 1, np.int64), []
    for value in steps:
        if value is not None:
            heap.push(array, len(held), value)
            held = sorted([*held, value])
        elif held:
            assert heap.pop(array, len(held)) == held.pop(0)


def test_only_words_for_shared_tokens_are_echoed():
    english, table = np.zeros((3, c.ENGLISH_WIDTH), np.int32), fuzzy_ngrams.empty_table()
    english[:, c.WORD], english[:, c.LINK] = (50, 51, 52), (0, 0, 1)
    fuzzy_ngrams.add_ngrams(table, english, np.array([True, False]), 0.5)
    assert fuzzy_ngrams.strengths(table, 51, (50, START, -1, -1)) == (0.5, 1.0)
    assert fuzzy_ngrams.strengths(table, 51, (60, START, -1, -1)) == (0.5, 0.0)
    assert fuzzy_ngrams.strengths(table, 52, (51, 50, START, -1)) == (0.0, 0.0)


@pytest.mark.parametrize("document", [False, True])
def test_a_sentence_that_nothing_covers_is_copied_and_the_rest_go_on(
    small_base, monkeypatch, document
):
    monkeypatch.setattr(Fallbacks, "options", lambda *_: ())
    with ebmt.Translator(small_base) as translator:
        lost, kept = translator.translate_all(
            ["ズヴォグニャが来た。", "猫が来た。"], document=document
        )
    assert (lost.text, lost.confidence, lost.unknown) == (lost.source, 0, [lost.source])
    assert "cat" in kept.text


def test_removing_a_pair_leaves_the_options_of_an_unrelated_sentence_alone(base_of, monkeypatch):
    def options():
        with closing(Base(path)) as base, base.reading() as reader:
            generator = Generator(LoadedBase(reader))
            inputs = inputs_of(generator.loaded, parse_japanese(["学生が魚を買った。"]))
            return generator.problems(reader, inputs)[0].options.places.tolist()

    monkeypatch.setattr("ebmt.generator.options.fallbacks._WELL_KNOWN", 1)
    path = base_of({"さようなら": "Goodbye"})
    before = options()
    with ebmt.Memory(path) as memory:
        assert memory.remove("さようなら") == 1
    assert options() == before
