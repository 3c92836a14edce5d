import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignment.lexicon.vectors import similarity, string_key, vector


@settings(derandomize=True, deadline=None)
@given(st.text(min_size=1, max_size=12))
def test_keys_are_spacys(word):
    from spacy.strings import hash_string

    assert string_key(word) == hash_string(word)


def test_like_words_are_nearer_than_unlike_ones():
    assert similarity("男性", "女性") > 0.5 > similarity("男性", "会議")


def test_vectors_have_unit_length():
    assert vector("会議") @ vector("会議") == pytest.approx(1)


def test_an_unknown_word_is_like_only_itself():
    assert similarity("ぬぽぽぬぺ", "会議") == 0
    assert similarity("ぬぽぽぬぺ", "ぬぽぽぬぺ") == 1
