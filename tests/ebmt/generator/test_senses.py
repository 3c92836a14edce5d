from collections import Counter

import numpy as np
import pytest

import ebmt
from alignment.examples.vocabulary import Vocabulary
from alignment.lexicon import vectors
from alignment.trees.morphemes import words_of
from ebmt.generator.options.compounds import splits
from ebmt.generator.options.glosses import senses_of, wordings
from ebmt.generator.options.senses import contexts
from ebmt.generator.options.verbs import VerbChoices
from ebmt.models import ngram
from ebmt.models.added.terms import AddedTerms
from ebmt.models.domain import Domain


def tokens_of(text):
    return [token for unit in words_of(text) for token in unit.tokens]


def texts(word, *, before_suru=False, domain=None):
    tokens = tokens_of(word)
    senses = senses_of(tokens, before_suru, domain)
    return [each.text for each in wordings(tokens, senses, before_suru=before_suru)]


def domain_of(english, background=""):
    words = english.split()
    vocabulary = Vocabulary.of(Counter((word, "NN") for word in words + background.split()))
    ids = np.array([vocabulary.id(word, "NN") for word in words], np.int32)
    return Domain(vocabulary, ngram.estimate(ids, np.array([0, len(ids)])))


def test_a_loanword_prefers_its_own_english():
    assert texts("バイト")[0] == "byte"
    assert texts("エグゼキューター")[0].lower() == "executor"


def test_the_memory_chooses_between_senses_and_its_background_does_not():
    assert texts("ロック", domain=domain_of("a table holds locks", "rock rock"))[0] == "lock"
    assert texts("ロック", domain=domain_of("the band plays rock", "lock lock"))[0] == "rock"


@pytest.mark.parametrize(
    ("neighbours", "english"), [(["鍵", "ドア", "解除"], "lock"), (["音楽", "バンド"], "rock")]
)
def test_the_neighbouring_words_choose_between_senses(neighbours, english):
    rows = np.array([vectors.row_of(word) for word in ["ロック", *neighbours]], np.int32)
    senses = senses_of(tokens_of("ロック"), False, None)
    favourite = senses.favourite(contexts(rows)[0])

    found = list(wordings(tokens_of("ロック"), senses, before_suru=False, favourite=favourite))

    assert found[0].text == english
    assert found[0].cost == min(each.cost for each in found)


@pytest.mark.parametrize(
    ("noun", "verb"), [("成功", "succeed"), ("破棄", "discard"), ("追突", "collide")]
)
def test_a_noun_before_suru_is_a_verb_first(noun, verb):
    assert texts(noun, before_suru=True)[0] == verb


def test_a_short_causative_is_made_from_its_plain_verb():
    assert texts("歌わす")[0] == "make sing"


def test_a_name_with_english_of_its_own_is_not_romanised():
    assert texts("東南アジア") == ["Southeast Asia"]
    assert texts("テキサス州") == []


def test_a_compound_is_split_into_headwords_but_not_into_scraps_of_kana():
    assert splits("データグループ") == [("データ", "グループ")]
    assert splits("ベレヤー") == []


def test_an_unseen_compound_is_built_from_how_the_memory_renders_its_parts(base_of):
    path = base_of(
        {
            "グループを開きます。": "Opens the team.",
            "グループを削除します。": "Deletes the team.",
            "グループ": "team",
            "データ": "data",
        }
    )
    with ebmt.Translator(path) as translator:
        assert "data team" in translator.translate("データグループを開きます。").text


@pytest.mark.parametrize(("seen", "best"), [("sing", "wipe"), ("erase", "erase")])
def test_a_verb_seen_once_yields_to_the_background_if_the_dictionary_lacks_it(seen, best):
    layers = {"消去": [(seen, 0.5)]}, {"消去": [("wipe", 0.8)]}
    verbs = VerbChoices(domain_of("the data"), AddedTerms(), *layers)

    assert min(verbs.of(tokens_of("消去"), True), key=lambda verb: verb[1])[0] == best
