from hypothesis import given
from hypothesis import strategies as st

from ebmt.models.units import compared
from storage.rows import match_text

_PARTS = st.sampled_from(["<b>", "</b>", "{1>", "<1}", "[b]", "[/b]", " ", "\t", "\x1c", "Ａ"])


@given(st.lists(_PARTS | st.text(st.characters(max_codepoint=127), max_size=4)))
def test_english_is_compared_as_japanese_is_but_for_its_quotes(parts):
    text = "".join(parts)

    assert compared(text, "en") == compared(text, "ja") == match_text(text)
    assert compared(f"{text} ’“", "en") == compared(f"{text} '\"", "en")
