"""What holds of every translation, however poor."""

import random
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import ebmt
from alignment.literals.numbers import ENGLISH_NUMBER, read_english
from corpora.starter import starter_pairs
from corpora.text.script import has_japanese

NOUNS = st.sampled_from(
    "猫 先生 東京 会議 ファイル 赤い本 新しい設定 私の友人 ズヴォグニャ".split()
)
VERBS = st.sampled_from(
    "見た 開く 削除しました 使わない 送ってください 知っていますか 待とう".split()
)
PLACEHOLDERS = "%1$s %(name)s {0} {{count}} ${dir} [X3X] <x1/> <br/> `a.b()` https://a.b/c".split()
ODDITIES = (
    "。 、 「 」 ( ) （よみ） の を は ない 1 二十 万 年 月 日 % <b> </b> * ` [ ] \\ …"
    " ゛ ー 々 ㍿ ｶﾞ \uffed \ue000 \u200d \u0301 \ufeff \x00 \ud800 😀 ~ X1"
).split(" ")
ANY_TEXT = st.lists(
    NOUNS | VERBS | st.sampled_from([*ODDITIES, *PLACEHOLDERS, " "]) | st.characters(), max_size=14
).map("".join)


@st.composite
def clauses(draw, nouns=NOUNS):
    particles = draw(st.lists(st.sampled_from("はがをにでの"), min_size=1, max_size=4))
    return "".join(draw(nouns) + particle for particle in particles) + draw(VERBS)


def sentences(nouns=NOUNS):
    return st.lists(clauses(nouns), min_size=1, max_size=2).map(lambda c: "と、".join(c) + "。")


def enclosed(*marks):
    """Nouns and clauses, some of them inside pairs of these marks, and so on inwards."""

    def enclose(inner):
        around = st.sampled_from(marks)
        return st.builds(lambda m, text: m[0] + text + m[1], around, inner | clauses(inner))

    return st.recursive(NOUNS, enclose, max_leaves=3)


@pytest.fixture(scope="module")
def unseen():
    """Natural sentences that are no exact match: the first half of one with the end of another."""
    halves = [
        pair.japanese.partition("を") for pair in starter_pairs()[::24] if "を" in pair.japanese
    ]
    return [f"{a[0]}を{b[2]}" for a, b in zip(halves, reversed(halves), strict=True)]


@pytest.fixture(scope="module")
def translations(starter_translator, unseen):
    return starter_translator.translate_all(unseen, alternatives=2)


@pytest.fixture(scope="module")
def generated(translations):
    found = [s for each in translations for s in each.sentences if s.derivation]
    assert len(found) > 100
    return found


@given(ANY_TEXT | st.text())
def test_any_text_translates_and_can_be_explained(starter_translator, text):
    found = starter_translator.translate(text, alternatives=1)

    assert found.source == text
    assert found.text.count("\n") == text.count("\n")
    assert 0 <= found.confidence <= 1
    assert starter_translator.explain(found).startswith(found.text)


def test_every_tree_has_a_derivation_however_its_brackets_and_dates_fall(starter_translator):
    parts = '猫 東京 の は 見た 、 。 「 」 『 』 ( ) { } " ‘ ’ ｢ ｣ ︵ - 2020年 5月 3日'.split()
    draw = random.Random(0).choices
    texts = ["猫{東京}", "「「猫開く」", *("".join(draw(parts, k=9)) + "猫" for _ in range(600))]

    found = starter_translator.translate_all(texts)

    assert all(any(sentence.derivation for sentence in each.sentences) for each in found)


@given(st.text().filter(lambda text: not has_japanese(text)))
def test_text_with_no_japanese_is_copied(starter_translator, text):
    assert starter_translator.translate(text).text == text


@given(sentences(NOUNS | st.sampled_from(PLACEHOLDERS)))
def test_each_placeholder_comes_out_as_often_as_it_went_in(starter_translator, text):
    found = starter_translator.translate(text, alternatives=2)

    for english in (found.text, *found.alternatives):
        assert [english.count(p) for p in PLACEHOLDERS] == [text.count(p) for p in PLACEHOLDERS]


@given(sentences(enclosed(("<b>", "</b>"), ('<a href="#">', "</a>"), ("<i></i>", "<x1/>"))))
def test_tags_come_out_once_and_well_nested(starter_translator, text):
    found = starter_translator.translate(text, alternatives=2)

    for english in (found.text, *found.alternatives):
        assert Counter(re.findall("<.*?>", english)) == Counter(re.findall("<.*?>", text))
        assert etree.fromstring(f"<p>{english}</p>").tag == "p"


@given(
    st.integers(2, 99_999),
    st.sampled_from([("", 1), ("万", 10**4), ("億", 10**8)]),
    st.sampled_from(["円", "人", "個", "件", "キロ", "回", "ページ", "%"]),
    clauses(),
)
def test_a_number_keeps_its_value_and_no_other_appears(
    starter_translator, digits, myriad, counter, clause
):
    english = starter_translator.translate(f"{digits}{myriad[0]}{counter}の{clause}。").text

    values = [read_english(number) for number in ENGLISH_NUMBER.findall(english)]
    assert [value for value in values if value != "1"] == [str(digits * myriad[1])], english


@given(st.dates(), clauses())
def test_a_date_keeps_its_year_month_and_day(starter_translator, date, clause):
    year = 1000 + date.year % 1100

    english = starter_translator.translate(f"{year}年{date.month}月{date.day}日に{clause}。").text

    assert f"{date:%B}" in english
    assert {str(year), str(date.day)} <= set(map(read_english, ENGLISH_NUMBER.findall(english)))


@given(sentences(enclosed("「」", "（）", "『』", "【】")))
def test_brackets_and_quotes_pair_up(starter_translator, text):
    english = starter_translator.translate(text).text

    marks = "".join(re.findall(r"[][()]", english))
    while "()" in marks or "[]" in marks:
        marks = marks.replace("()", "").replace("[]", "")
    assert (marks, english.count('"') % 2) == ("", 0), english


@given(sentences())
def test_no_japanese_and_no_inner_mark_reaches_the_english(starter_translator, text):
    english = starter_translator.translate(text).text

    assert english.isascii() or not re.search("[\u3000-\uffff]", english)
    assert english == " ".join(english.split())
    assert not re.search(r" [,.?!)]|\( ", english)


def test_a_sentence_starts_with_a_capital_and_clitics_have_a_host(generated):
    loose = r"^[a-z]|(?<![A-Za-z])[Nn]'t|(?<!\w)'(?:m|re|ll|ve)\b|\b(?:ca|wo)\b"
    hosts = "do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should|must|need"
    texts = [text for sentence in generated for text in (sentence.text, *sentence.alternatives)]

    faulty = [
        text
        for text in texts
        if re.search(loose, text) or "n't" in re.sub(f"(?i)\\b(?:{hosts})n't", "", text)
    ]

    assert faulty == []


def test_the_pieces_of_a_derivation_cover_each_token_once(generated):
    for sentence in generated:
        derivation = sentence.derivation
        covered = sorted(token for piece in derivation.pieces for token in piece.tokens)
        assert covered == list(range(len(derivation.tree.tokens)))


def test_every_content_phrase_is_translated_or_listed(generated):
    lost = []
    for sentence in generated:
        tree, listed = sentence.derivation.tree, sentence.derivation.omitted
        said = {word.token for word in sentence.derivation.words if not word.unaligned}
        # One English word may render several tokens, and names only one of them.
        for piece in sentence.derivation.pieces:
            said |= set(piece.tokens) - set(piece.unlinked) if said & set(piece.tokens) else set()
        for phrase in tree.phrases:
            text = tree.between(phrase.start, phrase.end)
            is_due = not tree.tokens[phrase.head].function and said.isdisjoint(phrase.tokens)
            lost += [(text, sentence.text)] * (is_due and not text.startswith(listed))

    assert lost == []


def test_the_english_words_form_one_tree(generated):
    for sentence in generated:
        heads = [word.head for word in sentence.derivation.words]
        above = set(range(len(heads)))
        for _ in heads:
            above = {heads[word] for word in above} - {-1}
        assert (heads.count(-1), above) == (1, set())


def test_alternatives_differ_from_the_best_and_from_each_other(translations):
    assert any(len(found.alternatives) == 2 for found in translations)
    for found in translations:
        assert len({found.text, *found.alternatives}) == 1 + len(found.alternatives) <= 3


def test_a_translation_does_not_depend_on_its_batch_or_on_what_came_before(
    starter, unseen, translations
):
    with ebmt.Translator(starter) as fresh:
        alone = [fresh.translate(text, alternatives=2) for text in unseen[::-3]]

    assert [(t.text, t.alternatives) for t in alone] == [
        (t.text, t.alternatives) for t in translations[::-3]
    ]
