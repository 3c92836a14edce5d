"""Kinds of input that translators get wrong, on the starter base."""

import json
import re

import pytest

from corpora.text.script import has_japanese


@pytest.mark.parametrize(
    ("japanese", "pattern"),
    [
        ("父は「暑いな。水をくれ」と言った。", r'^[^"]*"[^"]+"[^"]*$'),
        ("あの……いいえ", r"(?i)no"),
        ("うれしい ´ あ゛ (｀・∀・´)", r"\([`｀]・∀・´\)"),
        ("あ゛、猫だ。", r"^[^゛\u3099]+$"),
        ("<i>白い</i><u>犬</u>を見た。", r"<i>[^<]*[Ww]hite</i>.*<u>[^<]*dogs?</u>"),
        ("**赤い<b>車</b>**を買った。", r"\*\*[^*]*red <b>car</b>\*\*"),
        ("<b>注意。</b>水を飲む。", r"^<b>[^<]*</b> .*water"),
        ("<p>猫がいる。犬もいる。</p>", r"^<p>.*[Cc]at.*\. .*[Dd]og.*</p>$"),
        ("朝の光 (demo)", r"\(demo\)"),
        ("ねこはかわいいです", r"(?i)cat"),
        ("ﾃﾚﾋﾞを買います。", r"(?i)TV|television"),
        ("型{}と|||と[]を使う。", r"(?=.*\{\})(?=.*\|\|\|)(?=.*\[\])"),
        ("水を\x07飲みます。", r"(?i)water"),
        ("彼はその手紙を読まなかった。", r"not|n't|never"),
        ("あなたは医者ですか？", r"\?$"),
        ("よ", r"\S"),
        ("第１２章を見てください。", r"12"),
        ("第４章を見てください。", r"4"),
        ("予算は3億4500万円です。", r"345 million|345,000,000"),
        ("二十八日に四千二百円を受け取った。", r"(?=.*28)(?=.*4,200)"),
        ("平成7年9月3日に生まれた。", r"September 3(rd)?, 1995"),
        ("住民の4割が反対した。", r"(?i)40|forty|four.tenths"),
        ("住民の4分の3が反対した。", r"(?i)3/4|three.(quarters|fourths)"),
        ("四五日かかります。", r"(?i)(4|four)\D+(5|five)"),
        ("7時45分に起きた。", r"7:45"),
        ("値段が2.5倍になった。", r"(?i)^(?!.*(doubl|twice|tripl)).*2\.5"),
        ("気温は−8度です。", r"(?i)[-−]8|minus (8|eight)"),
        ("1<br/>2<br/>猫", r"(?i)1|one"),
        ("%dを%sに送る。", r"%d.*%s|%2\$s.*%1\$d"),
        ("%sの%d番目を開く。", r"%s.*%d|%2\$d.*%1\$s"),
    ],
)
def test_what_matters_in_a_hard_input_survives(starter_translator, japanese, pattern):
    assert re.search(pattern, starter_translator.translate(japanese).text)


def test_a_name_that_no_dictionary_has_is_romanised_and_flagged(starter_translator):
    found = starter_translator.translate("ゾルヴァニュク氏の『白い橋』だった。")

    assert not has_japanese(found.text)
    assert "ゾルヴァニュク" in found.unknown
    assert len(found.sentences) == 1


def test_the_shared_hard_inputs_keep_what_they_must(starter_translator, shared):
    lines = (shared / "cases/hard-inputs.jsonl").read_text("utf-8").splitlines()
    rows = [json.loads(line) for line in lines]

    found = starter_translator.translate_all(row["ja"] for row in rows)

    assert [
        (kept, each.text)
        for row, each in zip(rows, found, strict=True)
        for kept in row.get("keeps", [])
        if kept not in each.text
    ] == []
    assert [len(each.sentences) for each in found] == [1] * len(rows)
    assert not any(has_japanese(each.text) for each in found)


@pytest.mark.parametrize(
    "unit", ["猫が水を飲む。", "猫が水を飲み、", "猫", "ア", "「猫", "%s猫", "1"]
)
def test_a_very_long_line_is_split_and_not_refused(starter_translator, unit):
    text = unit * (900 // len(unit)) + "犬"

    english = starter_translator.translate(text).text

    assert "dog" in english.lower()
    assert english.count("%s") == text.count("%s")


def test_tags_nested_very_deep_all_come_out(starter_translator):
    text = "<b>" * 400 + "猫だ。犬だ。" + "</b>" * 400

    english = starter_translator.translate(text).text

    assert (english.count("<b>"), english.count("</b>")) == (400, 400)
