import re
from contextlib import closing

import pytest

from alignment.sentences.paragraphs import sentence_pairs
from corpora.memory.tmx_units import converted
from corpora.pair import Pair, Unit
from ebmt.translating.exact import exact_sources, exact_translation
from storage.base import Base
from storage.removals import Removals, remove_text, withdraw_removals
from storage.rows import Entry, Sentence, match_text

PARAGRAPH = Pair("雨だ。\n寒い。風も強い。", "It rains.\nIt is cold.  The wind is strong too.")


@pytest.fixture
def writer(tmp_path):
    with closing(Base(tmp_path / "a.ebmt", is_draft=True)) as base, base.writing() as writer:
        yield writer


def add(writer, *pairs):
    for pair in pairs:
        texts = sentence_pairs(pair.japanese, pair.english)
        writer.add([Entry(pair, tuple(Sentence(*each, b"") for each in texts))])


def served(writer, text):
    sources = exact_sources(writer, [text]).get(match_text(text))
    return sources and exact_translation(text, sources, 0).text


def test_one_of_two_translations_can_be_removed(writer):
    add(writer, Pair("猫", "cat"), Pair("猫", "kitty"))

    assert remove_text(writer, " 猫 ", "cat") == 1
    assert list(writer.all_pairs()) == [Pair("猫", "kitty")]


@pytest.mark.parametrize("form", ["<{}>を押す。", "<{0}>キー</{0}>を押す。"])
def test_removing_a_pair_leaves_one_with_other_tags(writer, form):
    add(writer, *(Pair(form.format(key), f"Press <{key}>.") for key in ("Ctrl", "Delete")))

    assert remove_text(writer, form.format("Ctrl"), None) == 1
    assert [pair.english for pair in writer.all_pairs()] == ["Press <Delete>."]


def test_one_sentence_of_a_paragraph_is_removed_and_the_others_stay(writer):
    add(writer, PARAGRAPH)

    assert remove_text(writer, "寒い。", None) == 1
    assert (served(writer, "寒い。"), served(writer, PARAGRAPH.japanese)) == (None, None)
    assert served(writer, "雨だ。風も強い。") == "It rains.  The wind is strong too."
    assert writer.removed() == [2]

    assert remove_text(writer, "雨だ。", None) == 1
    assert [s.pair.english for s in writer.exact_matches(["風も強い。"])["風も強い。"]] == [
        "The wind is strong too."
    ]


def test_a_shortened_unit_keeps_its_id_and_codes_but_not_the_sentence(writer):
    unit = (
        '<tu tuid="7"><tuv xml:lang="ja"><seg><ph x="1">%d</ph>件だ。<ph x="2">%s</ph>を開く。'
        '</seg></tuv><tuv xml:lang="en"><seg><ph x="1">%d</ph> items. Open <ph x="2">%s</ph>.'
        "</seg></tuv></tu>"
    )
    add(writer, Pair("<x1/>件だ。<x2/>を開く。", "<x1/> items. Open <x2/>.", unit=Unit(1, unit)))

    remove_text(writer, "<x1/>件だ。", None)

    [pair] = writer.all_pairs()
    assert pair.unit.xml == (
        '<tu tuid="7"><tuv xml:lang="ja"><seg><ph x="2">%s</ph>を開く。</seg></tuv>'
        '<tuv xml:lang="en"><seg>Open <ph x="2">%s</ph>.</seg></tuv></tu>'
    )


def test_a_unit_that_is_shortened_twice_keeps_the_right_code(writer):
    pair = Pair("<x1/>だ。<x2/>です。<x3/>よ。", "It is <x1/>. Yes, <x2/>. Look, <x3/>.")
    add(writer, converted(pair, "7", [], {"<x1/>": "%a", "<x2/>": "%b", "<x3/>": "%c"}))

    remove_text(writer, "<x1/>だ。", None)
    remove_text(writer, "<x1/>よ。", None)

    assert re.findall("%.", next(writer.all_pairs()).unit.xml) == ["%b", "%b"]


def test_a_unit_that_gave_no_pair_is_removed_too(writer):
    writer.add_unused([Pair("秘密", "", unit=Unit(1, "<tu/>"))])

    assert remove_text(writer, "秘密", None) == 1
    assert writer.unused() == {}


def test_a_removal_is_remembered_without_its_words_until_it_is_withdrawn(writer):
    add(writer, Pair("猫", "cat"))
    remove_text(writer, "猫", None)

    assert ("猫", "cat") in Removals(writer)
    assert ("猫", "kitty") not in Removals(writer)
    assert not any(word in str(writer.all_corrections()) for word in ("猫", "cat"))

    withdraw_removals(writer, [("猫", "cat")])
    assert ("猫", "cat") not in Removals(writer)


def test_an_added_sentence_overrules_that_of_an_earlier_paragraph(writer):
    add(writer, PARAGRAPH, Pair("寒い。", "Brr."), Pair("雨だ。", "Rain!", added=True, date=5))

    assert served(writer, "雨だ。") == "Rain!"
    assert served(writer, PARAGRAPH.japanese) == "Rain!\nIt is cold.  The wind is strong too."

    add(writer, Pair(PARAGRAPH.japanese, PARAGRAPH.english, added=True, date=6))
    assert served(writer, PARAGRAPH.japanese) == PARAGRAPH.english
