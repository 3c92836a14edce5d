from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from itertools import chain

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

from alignment.parsers import conversion, english_model, ginza, shared, spacy_english
from alignment.trees.morphemes import words_of
from corpora.errors import DataError

NEWS = files("corpora").joinpath("starter/news.tsv").read_text("utf-8")
PAIRS = [line.split("\t") for line in NEWS.splitlines()[:100]]


@pytest.fixture(scope="module")
def japanese():
    return [[word.text for word in words_of(pair[0])] for pair in PAIRS]


@pytest.fixture(scope="module")
def english():
    try:
        english_model.locate()
    except DataError as error:
        pytest.skip(str(error))
    return [[pair[1][a:b] for a, b in spacy_english.word_spans(pair[1])] for pair in PAIRS]


def stock_words(model, components, sentences):
    nlp = spacy.load(model, enable=components)
    docs = [Doc(nlp.vocab, s, sent_starts=[i == 0 for i in range(len(s))]) for s in sentences]
    return list(chain(*nlp.pipe(docs)))


def agreement(ours, theirs):
    return np.mean([a == b for a, b in zip(ours, theirs, strict=True)])


def test_japanese_arcs_are_those_of_the_float_model(japanese):
    stock = stock_words("ja_ginza", ["tok2vec", "parser"], japanese)

    ours = chain(*(zip(*parse, strict=True) for parse in ginza.dependencies(japanese)))

    assert agreement(ours, [(word.head.i, word.dep_) for word in stock]) >= 0.995


def test_english_analyses_are_those_of_the_float_model(english):
    components = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer"]
    stock = stock_words(english_model.locate(), components, english)

    ours = chain(*spacy_english.analyse(english))

    assert agreement(ours, [(w.lemma_, w.tag_, w.head.i, w.dep_) for w in stock]) >= 0.995


@pytest.mark.usefixtures("english")
def test_a_lemma_may_depend_on_the_word_before():
    first, second = spacy_english.analyse([["Let", "'s", "go", "."], ["It", "'s", "late", "."]])

    assert (first[1].lemma, second[1].lemma) == ("us", "be")


@pytest.mark.usefixtures("english")
def test_a_sentence_with_no_words_keeps_its_place():
    assert [len(words) for words in spacy_english.analyse([[], ["Go"], []])] == [0, 1, 0]
    assert spacy_english.analyse([[]]) == [[]]


def test_a_sentence_has_the_same_features_to_the_bit_in_any_batch(japanese):
    sentences = [*japanese[:20], ["猫"]]
    together, _ = ginza._load()._network(sentences)

    network = ginza._load()._network
    alone = [network([words])[0][1:] for words in reversed(sentences)]

    assert np.array_equal(together[1:], np.vstack(alone[::-1]))


def test_threads_parsing_one_sentence_each_agree_with_one_batch(japanese):
    with ThreadPoolExecutor(4) as pool:
        parses = list(pool.map(lambda words: ginza.dependencies([words])[0], japanese))

    assert parses == ginza.dependencies(japanese)


def test_a_parser_that_has_met_too_many_words_forgets_them(japanese, monkeypatch):
    before = ginza.dependencies(japanese)
    monkeypatch.setattr(shared, "MOST_WORDS", 100)

    assert ginza.dependencies(japanese[:1]) == before[:1]
    with ginza._PARSER.borrow() as parser:
        assert len(parser.vocab) == len(set(japanese[0]))


def test_a_folder_without_a_parser_is_refused_by_name(tmp_path):
    spacy.blank("en").to_disk(tmp_path)

    with pytest.raises(DataError, match=f"{tmp_path.name}: not a spaCy model with a tagger"):
        spacy_english.analyse([["Go"]], tmp_path)
    with pytest.raises(DataError, match="standard convolutional encoder"):
        conversion.convert(str(tmp_path))
