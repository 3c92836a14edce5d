"""The aligner as a whole, on real parses."""

import io
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import numpy as np
import pytest
from msgspec.structs import replace

from alignment.trees.morphemes import READING
from alignment.trees.parsing import parse_pairs
from alignment.trees.tree import TreePair
from alignment.words import Aligner, align_corpus, encoding


@pytest.fixture(scope="module")
def packed():
    lines = (files("corpora") / "starter" / "everyday.tsv").read_text("utf-8").splitlines()
    return parse_pairs([tuple(line.split("\t")[:2]) for line in lines[:300]])


@pytest.fixture(scope="module")
def aligner(packed):
    return align_corpus(packed)[0]


def aligned(aligner, japanese, english):
    pair = TreePair.unpack(parse_pairs([(japanese, english)])[0])
    return replace(pair, links=aligner.align(pair))


def words(pair):
    return [(pair.japanese.tokens[j].text, pair.english.tokens[e].text) for j, e in pair.links]


def partners(pair, word):
    return [english for japanese, english in words(pair) if japanese == word]


def test_a_corpus_of_one_pair_is_aligned_by_the_dictionary():
    packed = parse_pairs([("犬が猫を見た。", "The dog saw the cat.")])
    _, [links] = align_corpus(packed)
    found = words(replace(TreePair.unpack(packed[0]), links=links))
    assert {("犬", "dog"), ("猫", "cat"), ("見", "saw"), ("。", ".")} <= set(found)


def test_an_empty_corpus_gives_an_aligner_that_works():
    aligner, links = align_corpus([])
    assert list(links) == []
    assert partners(aligned(aligner, "犬", "dog"), "犬") == ["dog"]


@pytest.mark.parametrize(
    ("japanese", "english", "term", "translation"),
    [
        ("私は鰄を買った。", "I bought a widget.", "鰄", "widget"),
        ("ホゲラはどこですか。", "Where is the sprocket?", "ホゲラ", "sprocket"),
        ("彼は犬が好きです。", "He likes blorps.", "犬", "blorps"),
        ("鰄", "widget", "鰄", "widget"),
    ],
)
def test_a_new_term_in_a_familiar_sentence_is_linked(aligner, japanese, english, term, translation):
    assert translation in partners(aligned(aligner, japanese, english), term)


def test_names_are_linked_by_their_sound(aligner):
    pair = aligned(aligner, "足利義満とゴルバチョフ", "Gorbachev and Yoshimitsu ASHIKAGA")
    expected = {("足利", "ASHIKAGA"), ("義満", "Yoshimitsu"), ("ゴルバチョフ", "Gorbachev")}
    assert expected <= set(words(pair))


def test_a_verb_that_english_leaves_unsaid_is_unlinked(aligner):
    pair = aligned(aligner, "カナダで開かれた会議", "a conference in Canada")
    assert words(pair) == [("カナダ", "Canada"), ("で", "in"), ("会議", "conference")]


def test_not_belongs_to_the_negation_alone(aligner):
    pair = aligned(aligner, "私は肉を食べられなかった。", "I could not eat meat.")
    assert [japanese for japanese, english in words(pair) if english == "not"] == ["なかっ"]


def test_a_month_takes_its_name_before_a_day_of_the_same_number_can(aligner):
    pair = aligned(aligner, "3月3日に来た。", "He came on March 3.")
    assert (partners(pair, "3月"), partners(pair, "3日")) == (["March"], ["3"])


def test_a_literal_without_its_equal_is_unlinked(aligner):
    assert partners(aligned(aligner, "本を25冊買った。", "I bought 52 books."), "25") == []


def test_repeated_literals_are_linked_one_to_one(aligner):
    pair = aligned(aligner, "5匹の犬と5匹の猫と5羽の鳥", "5 cats and 5 dogs")
    fives = [(j, e) for j, e in pair.links if pair.english.tokens[e].text == "5"]
    assert sorted(e for _, e in fives) == [0, 3]
    assert len({j for j, _ in fives}) == 2


def test_a_lone_kanji_numeral_takes_its_number(aligner):
    assert partners(aligned(aligner, "本を三冊買った。", "I bought three books."), "三") == [
        "three"
    ]


def test_a_reading_is_unlinked(aligner):
    pair = aligned(aligner, "金閣（きんかく）は寺である。", "Kinkaku is a temple.")
    [reading] = [token for token in pair.japanese.tokens if token.norm == READING]
    assert partners(pair, reading.text) == []


def test_brackets_are_linked_pair_to_pair(aligner):
    pair = aligned(aligner, "「犬」より「猫」が好きだ。", 'I like "cats" more than "dogs".')
    quotes = [(j, e) for j, e in pair.links if pair.english.tokens[e].text == '"']
    assert quotes == [(0, 7), (2, 9), (4, 2), (6, 4)]


def test_a_pair_with_an_empty_side_has_no_links(aligner):
    pair = aligned(aligner, " ", "Hello.")
    assert (pair.links, aligner.score(pair)) == ((), 0)


def test_a_pair_too_long_to_align_keeps_the_links_of_its_literals(aligner, monkeypatch):
    monkeypatch.setattr(encoding, "LONGEST", 3)
    assert words(aligned(aligner, "本を25冊買った。", "I bought 25 books.")) == [("25", "25")]


def test_a_true_translation_scores_above_a_mismatched_one(aligner):
    true = aligned(aligner, "犬が猫を追いかけた。", "The dog chased the cat.")
    false = aligned(aligner, "犬が猫を追いかけた。", "The train left the station.")
    assert 0 <= aligner.score(false) < 0.3 < 0.7 < aligner.score(true) <= 1


def test_a_stored_aligner_gives_the_same_links(aligner, packed):
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **aligner.arrays())
    file.seek(0)
    restored = Aligner.from_arrays(np.load(file))
    pairs = [TreePair.unpack(each) for each in packed[:30]]
    assert list(map(restored.align, pairs)) == list(map(aligner.align, pairs))


def test_sharing_out_the_work_changes_nothing(packed, monkeypatch):
    monkeypatch.setattr("alignment.words.aligner._CHUNK", 70)
    shares = []
    alone, links = align_corpus(packed)
    with ThreadPoolExecutor(2) as pool:
        together, same = align_corpus(
            packed, processes=pool.map, threads=pool.map, advance=shares.append
        )
        assert list(same) == list(links)
    assert np.array_equal(alone.lexicon.counts, together.lexicon.counts)
    assert sum(shares) == pytest.approx(1)
