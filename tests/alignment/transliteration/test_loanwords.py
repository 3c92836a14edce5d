from math import exp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignment.transliteration.loanwords import borrowings, spell
from alignment.transliteration.sounds import resemblance

katakana = st.text(st.characters(min_codepoint=0x30A1, max_codepoint=0x30FC), max_size=10)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("コンプリヘンシブ", "comprehensive"),
        ("フロビッシャー", "frobisher"),
        ("ジャズピアニスト", "jazz pianist"),
        ("ハリケーン・デニス", "hurricane dennis"),
        ("ｷﾞｬﾗｸﾃｨｯｸ", "galactic"),
    ],
)
def test_katakana_that_the_dictionary_lacks_is_spelled_in_english(word, expected):
    assert spell(word)[0][0] == expected


@pytest.mark.parametrize("word", ["", "・", "東京", "abc", "ア" * 1000])
def test_what_is_not_a_loanword_has_no_spelling(word):
    assert spell(word) == []


@settings(derandomize=True, deadline=None)
@given(katakana)
def test_spellings_are_ranked_probabilities(word):
    scores = [score for _, score in spell(word, 5)]

    assert len(scores) <= 5
    assert scores == sorted(scores, reverse=True)
    assert sum(map(exp, scores)) <= 1 + 1e-9


def test_only_glosses_that_sound_alike_teach_spelling():
    glosses = ["part-time job", "albite (mineral)"]

    assert borrowings(["アルバイト"], glosses) == [("アルバイト", "albite")]


@pytest.mark.parametrize(
    ("word", "source", "other"),
    [
        ("ヴァシリアディス", "Vasiliadis", "president"),
        ("コンピューター", "computer", "company"),
        ("ミュラー", "Müller", "market"),
        ("スミス", "Smith", "said"),
    ],
)
def test_a_loanword_resembles_its_source_and_not_its_neighbours(word, source, other):
    assert resemblance(word, source) > 0.8
    assert resemblance(word, other) < 0.7


@settings(derandomize=True)
@given(katakana, st.text(max_size=12))
def test_resemblance_lies_between_zero_and_one(word, english):
    assert 0 <= resemblance(word, english) <= 1
    assert resemblance(word, "") == 0
