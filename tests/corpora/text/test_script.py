import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora.text.script import bracket_pairs, has_japanese, has_words, is_katakana, narrow


@pytest.mark.parametrize("text", ["a猫", "の", "ネコ", "ﾈｺ", "𠮷", "々"])
def test_one_japanese_letter_makes_a_text_japanese(text):
    assert has_japanese(text)


@pytest.mark.parametrize("text", ["", "cat", "ＡＢＣ１２３", "「。」・", "고양이"])
def test_marks_and_other_scripts_are_not_japanese(text):
    assert not has_japanese(text)


def test_a_katakana_word_may_have_long_vowels_but_nothing_else():
    assert [is_katakana(t) for t in ("コーヒー", "ｺｰﾋｰ", "サボる", "")] == [
        True,
        True,
        False,
        False,
    ]


def test_spaces_and_control_characters_are_not_words():
    assert [has_words(t) for t in (" \t\x02\u200b\\ ", "。")] == [False, True]


def test_narrowing_changes_full_width_ascii_only():
    assert narrow("Ａ１（！）　猫。ｶ") == "A1(!) 猫。ｶ"


@given(st.text())
def test_narrowing_keeps_offsets(text):
    assert len(narrow(text)) == len(text)


def test_brackets_pair_from_the_inside_and_strays_are_passed_over():
    assert bracket_pairs('「(a)"b"[」)') == [(1, 3), (4, 6), (0, 8)]


@given(st.text('()「」"a', max_size=20))
def test_pairs_of_brackets_never_cross(text):
    pairs = bracket_pairs(text)

    assert all(text[a] + text[b] in ("()", "「」", '""') for a, b in pairs)
    assert not any(a < c < b < d for a, b in pairs for c, d in pairs)


def test_a_very_long_run_of_open_brackets_is_read_to_its_end():
    # Looking through those that wait, at each character, would take a minute on this.
    assert bracket_pairs("「" * 80_000 + "()") == [(80_000, 80_001)]
