import pytest

from alignment.meaning.english import text_facts
from alignment.meaning.glosses import glossed_facts
from alignment.trees.facts import Fact


def says_not(text):
    return any(facts.says & Fact.NOT for _, facts in text_facts(text))


@pytest.mark.parametrize(
    "text", ["It isn't.", "It isn’t.", "It isnʼt.", "It is unavailable.", "Nobody came."]
)
def test_negation_is_read_in_any_spelling(text):
    assert says_not(text)


@pytest.mark.parametrize(
    "text", ["Not only that.", "No matter what.", "A unique note.", "I understand."]
)
def test_a_word_that_only_looks_negative_is_not(text):
    assert not says_not(text)


def test_a_pair_of_words_shows_what_neither_does_alone():
    assert dict(text_facts("You have to go."))["have to"].shows == Fact.NEED
    assert not dict(text_facts("You have a cat."))["have"].shows & Fact.NEED


def test_the_dictionary_tells_which_words_are_negative_in_themselves():
    assert glossed_facts("禁止").negates
    assert not glossed_facts("許可").negates
