"""Meaning holds on a base of a dozen pairs, some of them wrong."""

import re

import numpy as np
import pytest

import ebmt
from alignment.examples.encoding import encode_japanese
from alignment.examples.records import EXAMPLE, Origin
from alignment.examples.vocabulary import IS_CONTENT
from alignment.trees.japanese import parse_japanese
from ebmt.generator.features.faithfulness import content_faults
from ebmt.generator.search.edges import EDGE_WORD

NOT = r"\b(not|no|never|cannot|without)\b|n't"
BAD_PAIRS = {
    "機器が接続されていません": "The device isnʼt connected",
    "窓を開けません。": "Opens the window.",
    "鍵を閉めます。": "Does not lock the door.",
    "机の本": "Books on the desk?",
    "値が増えます。": "The values are increased.",
    "設定を保存する必要があります。": "You must save the settings.",
}


@pytest.fixture(scope="module")
def english(base_of):
    with ebmt.Translator(base_of(BAD_PAIRS)) as translator:
        yield lambda text: translator.translate(text).text.lower()


@pytest.mark.parametrize(
    "text",
    [
        "値が増えません。",
        "猫が接続されていません",
        "扉を開けません。",
        "ファイルを削除するな。",
        "返品はお受けできかねます。",
        "未接続",
    ],
)
def test_a_negation_is_kept_whatever_the_pairs_teach(english, text):
    assert re.search(f"{NOT}|\\b(un|dis)connected|ʼt", english(text))


@pytest.mark.parametrize(
    "text", ["窓を閉めます。", "ミスが事故につながりかねない。", "猫しか来ない。"]
)
def test_no_negation_is_added(english, text):
    assert not re.search(NOT, english(text))


@pytest.mark.parametrize(
    ("text", "kept", "lost"),
    [
        ("設定を保存する必要はありません。", r"(not|n't|no) (need|have)", "must"),
        ("設定を保存してもかまいません。", "may|can", f"must|{NOT}"),
        ("設定を保存します。", "save", "must"),
        ("ファイルだけを開きます。", "only|just", NOT),
        ("ファイルも開きます。", "also|too", NOT),
        ("本を読む前に寝た。", "before", "after"),
        ("設定を保存する前", "before", "after|ago"),
        ("机外の猫", "outside|out of", "inside"),
        ("この本は読みにくい。", "hard|difficult", "easy"),
        ("設定を保存しすぎた。", "too|over", NOT),
        ("猫が寝ている間", "while|when|during", "between"),
        ("10件中3件", "out of|3 of", NOT),
        ("2020年以降の値", "later|from|since|after", "before|earlier"),
        ("机または窓", " or ", " and "),
        ("接続後", "after", "before"),
        ("%d 分前", "%d minutes (ago|earlier)", "after|later"),
        ("5日後", r"(in|after) \w+ days|days later", "ago|before"),
        ("残り %d 日", "%d days", NOT),
        ("東京から大阪へ行った。", "from tokyo", "from osaka|to tokyo"),
        ("猫が犬を追った。", "cat.*dog", " by "),
        ("心配するな。", r"^(please )?do(n't| not) worry", r"\bi\b"),
        ("机の猫", "cat", r"\?"),
        ("接続済み", "connected", NOT),
    ],
)
def test_a_close_match_follows_the_input(english, text, kept, lost):
    assert re.search(kept, english(text))
    assert not re.search(lost, english(text))


def test_a_word_from_the_dictionary_keeps_a_close_match_from_being_trusted(base_of):
    with ebmt.Translator(base_of()) as translator:
        assert translator.translate("学生が憲法を読んだ。").confidence < 0.7


def test_the_no_of_a_japanese_name_is_no_negation(base_of):
    pairs = {"藤原道長": "Fujiwara no Michinaga", "藤原道長が来た。": "Fujiwara no Michinaga came."}
    with ebmt.Translator(base_of(pairs)) as translator:
        found = translator.translate("藤原道長が本を読んだ。")

    assert "Fujiwara no Michinaga" in found.text
    assert "polarity" not in [warning.kind for warning in found.warnings]


def test_a_negation_is_kept_though_many_pairs_put_it_on_the_subject(base_of):
    times = {"昨日": "yesterday", "今日": "today", "今朝": "this morning", "先週": "last week"}
    pairs = {f"{ja}は誰も来なかった。": f"Nobody came {en}." for ja, en in times.items()}
    with ebmt.Translator(base_of(pairs)) as translator:
        assert re.search(NOT, translator.translate("学生が来なかった。").text)


@pytest.mark.parametrize(
    ("text", "slot", "faults"),
    [("これ以外を選ぶ", 1, 1), ("誰か来た", 2, 0), ("犬以外を選ぶ", 1, 0)],
)
def test_a_pronoun_is_no_source_of_content_if_its_phrase_goes_on_in_a_slot(text, slot, faults):
    (tree,) = parse_japanese([text])
    place = np.array([0, slot + 1, slot, slot + 1, 0, 0], np.int32)
    example, first_word = np.zeros(1, EXAMPLE), np.zeros(1, EDGE_WORD)
    example["origin"] = Origin.SIMILAR
    table = np.ones((1, IS_CONTENT + 1), np.int32)

    assert content_faults(place, example[0], first_word, encode_japanese(tree), table) == faults
