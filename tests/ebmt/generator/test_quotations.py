"""A quotation of several sentences, decoded through a base."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ebmt

CAME, DID_NOT_READ = "学生が来た。", "先生は本を読まなかった。"
PARTS = [CAME, " ", *"猫が 来ました でも と 。 ？ ！ 「 」 『 』 ( ) %s <b> </b> 3人".split()]


@pytest.fixture(scope="module")
def translator(small_base):
    with ebmt.Translator(small_base) as translator:
        yield translator


@pytest.mark.parametrize("stop", ["", "。"])
def test_quoted_sentences_keep_their_order_and_their_own_negation(translator, stop):
    found = translator.translate(f"私は「{CAME}{DID_NOT_READ[:-1]}{stop}」と言った。")

    assert found.text == 'I said "The student came. The teacher did not read the book."'
    assert len(found.sentences) == 1
    assert not found.warnings


def test_a_quoted_question_keeps_its_mark(translator):
    text = translator.translate(f"「先生は来ましたか。{CAME}」").text

    assert text == '"Did the teacher come? The student came."'


def test_a_quoted_sentence_is_explained_by_its_own_examples(translator):
    found = translator.translate(f"私は「{CAME}犬が魚を食べた。」と言った。")

    assert re.search(r"(?s)魚.* → .*fish.*from 猫が魚を食べた。", translator.explain(found))


def test_the_glossary_holds_inside_a_quotation(small_base):
    with ebmt.Translator(small_base, glossary={"学生": "pupil"}) as translator:
        assert "pupil came. The" in translator.translate(f"「{CAME}{DID_NOT_READ}」").text


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(PARTS), max_size=10).map("".join), st.sampled_from(["", "と言った。"])
)
def test_any_quotation_is_translated_and_explained(translator, quoted, frame):
    found = translator.translate(f"「{quoted}」{frame}")

    assert all(each.derivation or each.match or each.copied for each in found.sentences)
    assert translator.explain(found).startswith(found.text)
