import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.text.normalisation import normalise, normalise_prose
from corpora.text.script import has_japanese


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ("テ\u3099ータか\u3099", "データが"),
        ("ハ゜ン", "パン"),
        ("社⻑の⾞", "社長の車"),
        ("⻄⽇本の市⺠", "西日本の市民"),
        ("神⼾の⿊い⻲", "神戸の黒い亀"),
        ("葛\U000e0100飾の\ufa19社", "葛飾の神社"),
    ],
)
def test_letters_from_macos_and_pdfs_become_the_usual_ones(written, usual):
    assert normalise(written) == usual


@pytest.mark.parametrize("text", ["①㈱10²㎡ｶﾞＡ", "cafe\u0301", "あ゛", "❤\ufe0f", "﨑"])
def test_nothing_else_changes(text):
    assert normalise(text) == text


def test_every_radical_is_japanese_and_becomes_a_unified_kanji():
    radicals = [chr(code) for code in (*range(0x2E81, 0x2EF4), *range(0x2F00, 0x2FD6))]
    radicals.remove("\u2e9a")  # Unassigned.

    assert all(map(has_japanese, radicals))
    assert all(normalise(each) >= "\u3400" for each in radicals)


@settings(derandomize=True)
@given(
    st.text(st.characters(min_codepoint=0x3041, max_codepoint=0x3096) | st.sampled_from("ヴ猫a"))
)
def test_decomposing_is_undone(text):
    assert normalise(unicodedata.normalize("NFD", text)) == text


@pytest.mark.parametrize("form", ['<a href="{0}.html">{1}</a>', "[{1}]({0}.md)", "{{{0}}}の{1}"])
def test_markup_keeps_its_own_spelling(form):
    decomposed = "テ\u3099ータ"

    assert normalise_prose(form.format(decomposed, decomposed)) == form.format(decomposed, "データ")
