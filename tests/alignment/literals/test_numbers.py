from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment.literals.numbers import ENGLISH_NUMBER, read_english, read_japanese, write
from alignment.literals.styles import style_of


def in_kanji(number):
    """三千五百, with no 一 before 十, 百 or 千."""
    for size, name in zip((12, 8, 4, 3, 2, 1), "兆億万千百十", strict=True):
        count, rest = divmod(number, 10**size)
        if count:
            return ("" if count == 1 and size < 4 else in_kanji(count)) + name + in_kanji(rest)
    return " 一二三四五六七八九"[number].strip()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3億4500万", "345000000"),
        ("1.5万", "15000"),
        ("2千5百", "2500"),
        ("二〇〇八", "2008"),
        ("1,234.50", "1234.5"),
        ("万", "10000"),
        ("0万", "0"),
        ("0.0千", "0"),
    ],
)
def test_digits_and_kanji_are_read_together(text, value):
    assert read_japanese(text) == value


@given(st.integers(1, 10**16 - 1))
def test_any_number_in_kanji_is_read_as_its_value(number):
    assert read_japanese(in_kanji(number)) == str(number)


@pytest.mark.parametrize(
    ("value", "japanese", "style", "english"),
    [
        ("21", "21", "words", "twenty-one"),
        ("300", "三百", "words", "three hundred"),
        ("321", "321", "words", "321"),
        ("12", "12", "ordinal", "twelfth"),
        ("40", "40", "ordinal", "fortieth"),
        ("112", "112", "ordinal", "112th"),
        ("23", "23", "nth", "23rd"),
        ("12000", "12000", "grouped", "12,000"),
        ("7", "007", "words", "007"),
        ("1.5", "1.50", "", "1.50"),
        ("345000000", "3億4500万", "", "345 million"),
        ("1234567", "123万4567", "", "1,234,567"),
    ],
)
def test_a_number_takes_a_style_only_where_that_suits_it(value, japanese, style, english):
    assert write(value, japanese, style) == english


@given(
    st.builds(lambda a, b: a * 10**b, st.integers(1, 99_999), st.integers(0, 11)),
    st.sampled_from(["", "words", "ordinal", "nth", "grouped"]),
)
def test_no_style_changes_a_value(number, style):
    english = write(str(number), in_kanji(number), style)

    assert ENGLISH_NUMBER.fullmatch(english)
    assert Decimal(read_english(english)) == number


@pytest.mark.parametrize(
    ("english", "style"),
    [("Three", "words"), ("third", "ordinal"), ("3rd", "nth"), ("3,000", "grouped"), ("3", "")],
)
def test_a_translators_style_is_recognised(english, style):
    assert style_of("number", "3000", "3000", english) == style


def test_words_that_only_contain_a_number_are_not_numbers():
    assert ENGLISH_NUMBER.findall("someone often sent a tenant a hundred mp3s") == ["a hundred"]
