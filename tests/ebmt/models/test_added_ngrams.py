import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment.examples.vocabulary import STOP
from ebmt.models.added.ngrams import AddedNgrams, adapted

WORDS = [STOP, *range(30, 35)]
sentences = st.lists(st.lists(st.sampled_from(WORDS[1:]), max_size=8), min_size=1, max_size=12)
histories = st.tuples(*[st.sampled_from([-1, *WORDS[1:]])] * 4)


def counted(texts):
    ngrams = AddedNgrams()
    for text in texts:
        ngrams.count(np.array(text, np.int32), 1)
    return ngrams


def chances(ngrams, history):
    return [adapted(ngrams.table, 1 / len(WORDS), word, history) for word in WORDS]


def test_a_word_grows_likelier_with_each_word_of_history_that_it_followed():
    table = counted([[30, 31, 32]]).table
    after = [(33, -1, -1, -1), (31, 33, -1, -1), (31, 30, -1, -1)]

    none, one, two = (adapted(table, 0.01, 32, history) for history in after)

    assert 0.01 < none < one < two


@given(sentences, histories)
def test_the_probabilities_still_sum_to_one(texts, history):
    assert sum(chances(counted(texts), history)) == pytest.approx(1)


@given(sentences, sentences, histories)
def test_a_sentence_that_is_counted_out_leaves_no_trace(kept, removed, history):
    ngrams = counted(removed + kept)
    for text in removed:
        ngrams.count(np.array(text, np.int32), -1)

    assert chances(ngrams, history) == chances(counted(kept), history)
