"""Examples serve other inflections and cases than those in which they were seen."""

from collections import Counter

import numpy as np
import pytest

from alignment.examples.encoding import encode_japanese
from alignment.examples.records import Origin, starts_of
from alignment.examples.vocabulary import Vocabulary
from alignment.trees.frames import frame_tag
from alignment.trees.japanese import parse_japanese
from ebmt.generator.options.packing import packed_option, place, placed_options
from ebmt.generator.options.variants import Variants

PAST = frame_tag(tense="past")
WORDS = {("page", "NN"): 9, ("Page", "NNP"): 2, ("Tokyo", "NNP"): 3, ("waters", "NNS"): 1}


def variants(japanese, end, english, *, shown=0, head=0, origin=Origin.EXAMPLE):
    """Those of one example for the first tokens, whose head word has the frame tag `shown`."""
    vocabulary = Vocabulary.of(Counter(WORDS))
    words = [
        (vocabulary.id(word, "NN"), 0, shown * (at == head))
        for at, word in enumerate(english.split())
    ]
    example = placed_options([(place(0, end), packed_option(origin, words, head=head))])
    [tree] = parse_japanese([japanese])
    found = Variants(vocabulary).options(example, tree, encode_japanese(tree))
    parts = np.split(found.words["id"], starts_of(found.examples["length"])[1:])[:-1]
    return {" ".join(vocabulary.words[word] for word in part) for part in parts} - {english}


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ("style sheet", {"style sheets"}),
        ("young children", {"young child"}),
        ("deep water", {"deep waters"}),
        ("great longevity", set()),
    ],
)
def test_a_noun_serves_the_other_number_if_it_has_one(english, expected):
    assert variants("書式", 1, english, head=1) == expected


def test_a_past_verb_serves_every_form():
    expected = {"give up", "gives up", "given up", "giving up"}
    assert variants("諦める", 1, "gave up", shown=PAST) == expected


def test_a_pattern_that_has_the_tense_keeps_it():
    assert variants("諦めた", 2, "gave up", shown=PAST) == set()


def test_a_capital_goes_only_where_the_word_seldom_has_one():
    assert variants("ページ", 1, "Page") == {"page"}
    assert variants("ページ", 1, "Tokyo Page") == set()
    assert variants("東京", 1, "Tokyo") == set()


def test_a_correction_keeps_its_capitals():
    assert variants("ページ", 1, "Page", origin=Origin.ADDED) == set()


def test_an_adjective_is_not_inflected_as_the_verb_that_is_spelt_like_it():
    assert variants("汚い", 1, "dirty") == set()
