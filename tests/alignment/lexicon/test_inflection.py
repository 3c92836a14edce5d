import pytest

from alignment.lexicon.inflection import indefinite_article, inflect
from alignment.lexicon.word_forms import can_be_verb, is_countable, readings


@pytest.mark.parametrize(
    ("text", "tag", "expected"),
    [
        ("give up", "VB", "give up"),
        ("give up", "VBD", "gave up"),
        ("give up", "VBN", "given up"),
        ("apply for", "VBZ", "applies for"),
        ("put on", "VBG", "putting on"),
        ("be able to", "VBP", "are able to"),
        ("gradually increase", "VBD", "gradually increased"),
        ("not know", "VBZ", "does not know"),
        ("re-elect", "VBD", "re-elected"),
        ("can", "VBD", "could"),
        ("can", "VBZ", "can"),
        ("be late", "VBD", "was late"),
        ("unset", "VBN", "unset"),
        ("overwrite", "VBD", "overwrote"),
        ("chosen", "VBD", "chosen"),
        ("zorbify", "VBD", "zorbified"),
        ("zorbify", "VBZ", "zorbifies"),
        ("zorbulate", "VBG", "zorbulating"),
        ("zorbulate", "VBN", "zorbulated"),
    ],
)
def test_a_verb_phrase_inflects_its_verb(text, tag, expected):
    assert inflect(text, tag) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("point of view", "points of view"),
        ("prime minister", "prime ministers"),
        ("young person", "young people"),
        ("person concerned", "people concerned"),
        ("mother-in-law", "mothers-in-law"),
        ("DVD", "DVDs"),
        ("yukata", "yukatas"),
    ],
)
def test_a_noun_phrase_inflects_its_head(text, expected):
    assert inflect(text, "NNS") == expected


@pytest.mark.parametrize("text", ["parents", "children", "information", "anyone", "3", "東京", ""])
def test_what_has_no_further_plural_is_left_alone(text):
    assert inflect(text, "NNS") == text


def test_a_word_has_every_reading_of_its_spelling():
    assert readings("leaves").items() >= {("VBZ", "leave")}
    assert readings("wrote") == {"VBD": "write"}
    assert readings("selected")["VBN"] == "select"
    assert readings("quickly") == {"RB": "quickly"}
    assert readings("zorb") == {}


def test_a_noun_that_can_be_a_mass_is_not_countable():
    assert [word for word in ("file", "water", "files", "zorb") if is_countable(word)] == ["file"]


def test_only_some_nouns_can_be_verbs():
    assert [word for word in ("study", "decision", "") if can_be_verb(word)] == ["study"]


@pytest.mark.parametrize(
    ("article", "words"),
    [
        ("an", 'apple hour umbrella unimportant 8 18th 11,000 FBI X-ray MP3 "egg"'),
        ("a", "house university European one 110 1 NASA UN U.S. UNESCO CD"),
    ],
)
def test_the_article_follows_the_sound(article, words):
    assert [word for word in words.split() if indefinite_article(word) != article] == []
