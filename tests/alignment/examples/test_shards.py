"""Counting a corpus in shards."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from alignment.examples import columns as c
from alignment.examples import shards
from alignment.examples.columns import Bitext
from alignment.examples.patterns import pattern_keys
from alignment.examples.vocabulary import SLOT_1


def word_for_word(words, cost):
    """One phrase, whose nth token is linked to the English word n, of the same number."""
    sides = [
        np.zeros((len(words), width), np.int32) for width in (c.JAPANESE_WIDTH, c.ENGLISH_WIDTH)
    ]
    for side in sides:
        side[:, c.WORD], side[:, c.COST] = words, cost
        side[:, [c.HEAD, c.PARTNER]] = -1
        side[:, c.LOW] = side[:, c.HIGH] = range(len(words))
    sides[0][0, c.FLAGS] = c.STARTS_PHRASE | c.HEADS_PHRASE
    sides[1][:, c.LINK] = range(len(words))
    return sides


def counted(sentences, cost=5, jobs=1):
    """Each pattern's key, with its examples and their words."""
    pairs = [word_for_word(words, cost) for words in sentences]
    with ThreadPoolExecutor(jobs) as threads:
        bitext = Bitext.of(pairs, range(1, len(pairs) + 1))
        return {
            key: (table.examples[start:end].tobytes(), table.words["id"][first:last].tolist())
            for table in shards.corpus_tables(bitext, threads, lambda share: None)
            for key, start, end in zip(table.keys, table.starts, table.starts[1:], strict=False)
            for first, last in [table.word_starts[[start, end]]]
        }


def flat(*words):
    place = np.array([[0, *[len(words)] * 5]], np.int32)
    return pattern_keys(np.array(words, np.int32), place)[0]


def test_examples_are_in_order_of_key_and_the_same_however_the_work_is_divided(monkeypatch):
    sentences = np.random.default_rng(0).integers(50, 56, (40, 5))
    whole = counted(sentences)
    monkeypatch.setattr(shards, "_TOKENS_PER_SHARD", 3)
    monkeypatch.setattr(shards, "_CHUNK", 7)

    divided = counted(sentences, jobs=2)

    assert divided == whole
    assert list(divided) == sorted(whole)


def test_a_long_pattern_is_stored_only_if_it_is_seen_twice():
    found = counted([[50, 51, 52, 53], [50, 51, 52, 53], [60, 61, 62, 63]])

    assert found[flat(50, 51, 52, 53)][1] == [50, 51, 52, 53]
    assert flat(60, 61, 62) in found and flat(60, 61, 62, 63) not in found


@pytest.mark.parametrize(
    ("cost", "copies", "is_stored"), [(5, 1, True), (130, 1, False), (130, 2, True)]
)
def test_a_badly_explained_example_takes_two_sentences(cost, copies, is_stored):
    found = counted([[50, 51, 52]] * copies, cost)  # "X 52" occurs twice in each.

    assert ([SLOT_1, 52] in [words for _, words in found.values()]) == is_stored
