from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignment.lexicon.dictionary import Gloss, load_dictionary


@pytest.fixture(scope="module")
def dictionary():
    return load_dictionary()


def test_a_verb_comes_in_its_bare_form(dictionary):
    assert dictionary.lookup("買う")[0] == Gloss("buy", "verb", common=True)


@pytest.mark.parametrize(
    ("word", "reading", "expected"),
    [("金", "カネ", "money"), ("金", "キン", "gold"), ("辛い", "カラカッ", "spicy")],
)
def test_the_reading_chooses_between_entries(dictionary, word, reading, expected):
    assert dictionary.lookup(word, reading)[0].text == expected


@pytest.mark.parametrize(("word", "expected"), [("する", "do"), ("なる", "become"), ("いる", "be")])
def test_kana_finds_first_the_word_usually_written_so(dictionary, word, expected):
    assert dictionary.lookup(word)[0].text == expected


def test_width_and_dots_do_not_matter(dictionary):
    assert dictionary.lookup("ＥＵ") == dictionary.lookup("EU") != ()
    assert dictionary.lookup("ニュー・ヨーク")[0].text == "New York"


def test_a_run_of_words_is_not_a_word(dictionary):
    assert dictionary.lookup("会議")
    assert not dictionary.lookup("を買った")


@pytest.mark.parametrize(
    ("word", "reading", "expected"),
    [
        ("佐藤", "", "Sato"),
        ("井上", "イノウエ", "Inoue"),
        ("ジョン", "", "John"),
        ("マリア", "", "Maria"),
    ],
)
def test_a_name_has_its_usual_spelling_first(dictionary, word, reading, expected):
    assert dictionary.names(word, reading)[0].text == expected


def test_a_name_says_what_it_can_name(dictionary):
    assert {g.pos for g in dictionary.names("佐藤") if g.text == "Sato"} >= {"surname", "place"}


def test_glosses_are_few_and_free_of_remarks(dictionary):
    for entry in islice(dictionary.word_entries(), 0, 60_000, 20):
        glosses = dictionary.lookup(entry.headwords[0])
        assert len(glosses) <= 12
        assert all(g.text == g.text.strip() != "" and "(" not in g.text for g in glosses)


@settings(derandomize=True)
@given(word=st.text(max_size=3), reading=st.text(max_size=3))
def test_any_text_may_be_looked_up(dictionary, word, reading):
    assert all(g.text for g in dictionary.lookup(word, reading) + dictionary.names(word, reading))
