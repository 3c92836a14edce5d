"""Glossaries that forbid, tables whose columns are named, and text from macOS or a PDF."""

import re
import unicodedata

import pytest

import ebmt
from ebmt import GlossaryEntry

USUAL = "社長がギョルバンのデータを車で運んだ。"
PASTED = unicodedata.normalize("NFD", USUAL).replace("長", "⻑").replace("車", "⾞")
ENGLISH = "The president drove the quexiphone data."


@pytest.mark.parametrize(
    ("term", "japanese", "forbidden"),
    [
        ("会議", "東京で開かれた会議で", ["conference", "meeting"]),
        ("食べる", "彼は魚を食べた。", ["eat"]),
        ("冊", "本を3冊買った。", ["copy", "volume"]),
        ("サーバー", "サーバーを止める。", ["server"]),
        ("設定ファイル", "設定ファイルを開く。", ["setup file", "settings file", "setting file"]),
    ],
)
def test_a_forbidden_term_is_in_no_translation(starter, term, japanese, forbidden):
    glossary = {term: GlossaryEntry(forbidden=forbidden)}
    with ebmt.Translator(starter, glossary=glossary) as translator:
        found = translator.translate(japanese, alternatives=5)

    for text in (found.text, *found.alternatives):
        assert text.isascii()
        assert not re.search(rf"(?i)\b({'|'.join(forbidden)}|ate)s?\b", text)


def test_workers_forbid_too_and_the_glossary_has_its_own_encoding(run, tiny, tmp_path):
    with ebmt.Memory(tiny) as memory:
        memory.add("設定", "option")
        memory.add("設定", "knob")
    (tmp_path / "terms.csv").write_text("設定,knob,禁止\n", "cp932")
    (tmp_path / "in.txt").write_bytes("設定\r".encode() * 600)
    glossary = "--glossary", "terms.csv", "--encoding", "terms.csv=cp932"

    out = run("translate", "-b", tiny, "-i", "in.txt", *glossary, "--jobs", 2).out

    assert out == "option\n" * 600


def test_columns_in_doubt_are_refused_until_named(run, tiny, tmp_path, stored):
    (tmp_path / "a.csv").write_text("日本語,英語（旧）,英語（新）\n保管する,Keep,Store\n", "utf-8")
    (tmp_path / "b.csv").write_text("日本語,担当,英文案\n消去する,Tanaka,Erase\n", "utf-8")

    assert "--columns" in run("add", "a.csv", "-b", tiny).complaint
    added = run("add", "-i", "a.csv", "-i", "b.csv", "-b", tiny, "--columns", "a.csv=A,英語（新）")

    assert "b.csv:1: took column A (日本語) as the Japanese and C (英文案)" in added.err
    assert stored(tiny).items() >= {"保管する": "Store", "消去する": "Erase"}.items()


def test_pasted_text_is_translated_as_the_usual(starter_translator):
    usual, pasted = (
        starter_translator.translate(text.replace("の", "の<b>").replace("を", "</b>を"))
        for text in (USUAL, PASTED)
    )

    assert pasted.text == usual.text
    assert "⻑" in pasted.source


def test_a_pasted_pair_is_kept_as_given_and_learned_as_the_usual(tiny, stored):
    with ebmt.Memory(tiny) as memory:
        memory.add(PASTED, ENGLISH)

    with ebmt.Translator(tiny) as translator, ebmt.Search(tiny) as search:
        assert translator.translate(USUAL).text == ENGLISH
        assert search.matches(USUAL)[0].percent == 100
        assert search.concordance("データを車") == search.concordance("テ\u3099ータを⾞") != []
    assert stored(tiny)[PASTED] == ENGLISH
    ebmt.check(tiny)


@pytest.mark.parametrize("word", ["สวัสดีครับ", "नमस्ते", "Vie\u0323\u0302t"])
def test_a_word_with_combining_marks_stays_whole(starter_translator, word):
    assert word in starter_translator.translate(f"彼は{word}と言った。").text
