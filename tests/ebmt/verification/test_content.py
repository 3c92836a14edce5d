import random

import pytest

from alignment.words.lexicon import Lexicon
from corpora.starter import starter_pairs
from ebmt.translating.checks import tokenised
from ebmt.verification.content import content_faults
from ebmt.verification.habits import adapted
from ebmt.verification.words import content_words

READING = "彼は図書館で新聞を読んだ。"


def faults(*pairs):
    """Those of each pair of a file, by the dictionary alone."""
    words = [content_words(tokenised(ja), en, Lexicon.of([])) for ja, en in pairs]
    return [dict(content_faults(each)) for each in adapted(words)]


@pytest.mark.parametrize(
    "pair",
    [
        (READING, "He read a newspaper in the library."),
        ("毎日フランス語を勉強している。", "I learn French every day."),
        ("データラベルタブを選択します。", "Choose the Data Labels tab."),
        ("**サイト:** https://a.example/about-us/faq", "**Site:** https://a.example/about-us/faq"),
        (":func:`django.utils.timezone.now` より", "From :func:`django.utils.timezone.now`"),
        ("この形式はサポートされていません", "unsupported format"),
        ("はい。", "Yes."),
        ("%s: %d", "%s: %d"),
        ("%d 個のパイプ", "%d pipes"),
        ("猫" * 3000, "cat " * 3000),
    ],
    ids=lambda pair: pair[1][:20],
)
def test_a_faithful_translation_has_no_faults(pair):
    assert faults(pair) == [{}]


def test_an_omitted_phrase_is_named():
    assert faults((READING, "He read a newspaper.")) == [
        {"omission": "the English seems to leave out 図書館"}
    ]


def test_an_added_phrase_is_named():
    (found,) = faults((READING, "He read a newspaper in the library in the heavy storm."))
    assert found == {"addition": 'the Japanese seems to have nothing for "heavy storm"'}


def test_one_english_word_does_not_render_two_phrases():
    japanese = "表の幅と、画像の幅と、ページの幅を設定します。"
    (found,) = faults((japanese, "Sets the width of the table."))
    assert "画像" in found["omission"]


@pytest.mark.parametrize("english", ["The train leaves the station at noon.", READING, "..."])
def test_a_text_that_is_no_translation_omits_everything(english):
    (found,) = faults((READING, english))
    assert "新聞" in found["omission"]


def test_a_file_bears_out_its_own_renderings_but_no_pair_does():
    things = {"机": "desk", "窓": "window", "椅子": "chair", "皿": "plate", "鏡": "mirror"}
    pairs = [
        (f"{ja}を洗う。", f"Wash the {en} with the zorbex quuxer.") for ja, en in things.items()
    ]
    pairs = [(f"青龍で{japanese}", english) for japanese, english in pairs]
    assert faults(pairs[0]) != [{}]
    assert faults(*pairs) == [{}] * len(pairs)


def test_most_appended_sentences_are_found_and_few_sound_pairs_are_flagged():
    chance = random.Random(0)
    pairs = [(pair.japanese, pair.english) for pair in chance.sample(starter_pairs(), 200)]
    spoiled = [(ja, f"{en} {chance.choice(pairs)[1]}") for ja, en in pairs[:40]]
    found = faults(*spoiled, *pairs[40:])
    assert sum("addition" in each for each in found[:40]) >= 36
    assert sum(map(bool, found[40:])) <= 0.15 * len(found[40:])
