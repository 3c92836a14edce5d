import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignment.lexicon.romaji import morae, romanise, to_katakana

hiragana = st.text(st.characters(min_codepoint=0x3041, max_codepoint=0x3096), max_size=12)


@pytest.mark.parametrize(
    ("kana", "expected"),
    [
        ("トウキョウ", "tokyo"),
        ("おおさか", "osaka"),
        ("キュウシュウ", "kyushu"),
        ("シンブン", "shinbun"),
        ("マッチャ", "matcha"),
        ("サッポロ", "sapporo"),
        ("ニイガタ", "niigata"),
        ("イノウエ", "inoue"),
        ("コウエン", "koen"),
        ("マツウラ", "matsuura"),
        ("ジュンイチロウ", "junichiro"),
        ("ヴァーティ", "vati"),
    ],
)
def test_kana_is_romanised_as_english_writes_it(kana, expected):
    assert romanise(kana) == expected


def test_other_characters_are_kept():
    assert romanise("Book 3・山のsoup") == "Book 3・山nosoup"


@settings(derandomize=True)
@given(hiragana)
def test_both_scripts_give_the_same_plain_letters(kana):
    assert romanise(kana) == romanise(to_katakana(kana))
    assert romanise(kana).isascii()


@settings(derandomize=True)
@given(hiragana.map(to_katakana))
def test_morae_lose_nothing(katakana):
    assert "".join(morae(katakana)) == katakana
