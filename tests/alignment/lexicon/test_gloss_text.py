import pytest

from alignment.lexicon.gloss_text import name_text, word_text


@pytest.mark.parametrize(
    ("printed", "verb", "expected"),
    [
        ("to maintain (e.g. independence)", True, "maintain"),
        ("to stare someone down", True, "stare down"),
        ("to lift one's voice", True, "lift their voice"),
        ("to the end", False, "to the end"),
        ("dog (Canis (lupus) familiaris)", False, "dog"),
        ("one's doctor", False, "doctor"),
        ("top of ...", False, "top of"),
        (
            "Ministry of Economy, Trade and Industry",
            False,
            "Ministry of Economy, Trade and Industry",
        ),
    ],
)
def test_a_gloss_is_made_fit_for_a_sentence(printed, verb, expected):
    assert word_text(printed, verb=verb) == expected


@pytest.mark.parametrize(
    "printed",
    ["tiredness after taking care of someone", "either ... or", "-ian", "counter for people"],
)
def test_an_explanation_is_not_a_translation(printed):
    assert word_text(printed, verb=False) == ""


@pytest.mark.parametrize(
    ("printed", "kana", "expected"),
    [
        ("Satou", "さとう", "Sato"),
        ("Aritachō", "ありたちょう", "Aritacho"),
        ("Jun'ichirou", "じゅんいちろう", "Junichiro"),
        ("Mount Kouya", "こうやさん", "Mount Koya"),
        ("Bloom", "ブルーム", "Bloom"),
        ("Noda Tomosuke (1938.1-), a writer", "のだともすけ", "Noda Tomosuke"),
    ],
)
def test_a_name_is_spelled_as_english_writes_it(printed, kana, expected):
    assert name_text(printed, kana) == expected
