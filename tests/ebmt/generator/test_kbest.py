"""The k-best list is found without listing the forest. These tests do list it."""

from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

import ebmt
from alignment.examples.vocabulary import SLOT_2, START, STOP
from alignment.trees.japanese import parse_japanese
from ebmt.generator.generator import Generator
from ebmt.generator.inputs import inputs_of
from ebmt.generator.search import chart
from ebmt.generator.search.kbest import ngram_keys
from ebmt.generator.search.rescoring import rescored
from ebmt.models.loaded_base import LoadedBase
from storage.base import Base

SENTENCES = ["ね", "猫が犬を追わなかった。", "先生は東京で魚を買った。"]


@pytest.fixture(scope="module")
def searches(small_base):
    """With forests that are small enough to list."""
    with closing(Base(small_base)) as base, base.reading() as reader:
        generator = Generator(LoadedBase(reader))
        inputs = inputs_of(generator.loaded, parse_japanese(SENTENCES))
        found = [generator.search(p, generator.weights) for p in generator.problems(reader, inputs)]
    return [replace(s, forest=chart.search(s.edges, s.models, 30, 8.0)) for s in found]


def every_sentence(search):
    """The best score of each string of word ids in the forest."""
    items, arcs, edges = search.forest.items, search.forest.arcs, search.edges

    @cache
    def strings(item):
        found, arc = {}, items["arc"][item] if item >= 0 else -1
        while arc >= 0:
            below, edge = arcs["items"][arc].tolist(), edges.rows[arcs["edge"][arc]]
            own = arcs["score"][arc] - sum(items["score"][each] for each in below if each >= 0)
            ids = edges.words["id"][edge["start"] : edge["end"]].tolist()
            for parts in product(*(strings(each).items() for each in below)):
                words = tuple(w for i in ids for w in (parts[i][0] if i <= SLOT_2 else [i]))
                score = own + parts[0][1] + parts[1][1]
                found[words] = max(score, found.get(words, score))
            arc = arcs["next"][arc]
        return found or {(): 0.0}

    ranked = sorted((s, w) for item in search.forest.top for w, s in strings(item).items())
    return {words: score for score, words in ranked}


def ngrams(words, order):
    padded = (START,) * (order - 1) + words + (STOP,)
    return [padded[at : at + order] for at in range(len(words) + 1)]


def words_of(search, path):
    return tuple(search.edges.words["id"][path.positions].tolist())


@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_the_list_is_the_whole_forest_in_order_less_what_has_no_new_ngram(searches, order):
    for search in searches:
        scores, seen, expected = every_sentence(search), set(), []
        for words in sorted(scores, key=scores.get, reverse=True):
            if not seen.issuperset(ngrams(words, order)):
                seen.update(ngrams(words, order))
                expected.append(scores[words])
        found = list(search.varied(10_000, order))
        assert [path.score for path in found] == pytest.approx(expected)
        assert [scores[words_of(search, path)] for path in found] == pytest.approx(expected)
    assert len(scores) > len(expected) > 1


@pytest.mark.parametrize("order", [2, 3])
def test_rescoring_adds_the_gain_of_each_ngram_and_rules_out_any_other(searches, order):
    random = np.random.default_rng(0)
    for search in searches:
        scores = every_sentence(search)
        keys = {words: ngram_keys(np.array(words, np.int32), order).tolist() for words in scores}
        known = sorted({key for words in list(scores)[::-7][:20] for key in keys[words]})
        gains = dict(zip(known, random.normal(0, 2, len(known)), strict=True))
        expected = {w: scores[w] + sum(gains.get(k, -np.inf) for k in keys[w]) for w in scores}

        table = np.array(known), np.array(list(gains.values()))
        forest = rescored(search.forest, search.edges, order, *table)
        found = list(replace(search, forest=forest).varied(50))

        assert found[0].score == pytest.approx(max(expected.values()))
        assert [p.score for p in found] == pytest.approx(
            [expected[words_of(search, p)] for p in found]
        )


def test_alternatives_differ_in_more_than_an_article(small_base):
    with ebmt.Translator(small_base) as translator:
        found = translator.translate("先生は東京で魚を買った。", alternatives=5)
    texts = [text.lower().strip(".").split() for text in (found.text, *found.alternatives)]
    assert len({tuple(w for w in words if w not in ("a", "an", "the")) for words in texts}) == 6
