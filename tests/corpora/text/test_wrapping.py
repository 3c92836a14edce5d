import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpora.starter import starter_pairs
from corpora.text.wrapping import paragraphs

STARTER = starter_pairs()
PAIRS = [pair for pair in STARTER[::40] if pair.japanese.endswith("。")]


def unwrapped(lines):
    return [text for _, text in paragraphs(lines)]


@given(st.integers(0, len(PAIRS) - 20), st.integers(50, 100))
def test_a_wrapped_paragraph_is_joined_and_its_heading_is_not(start, width):
    text = " ".join(" ".join(pair.english.split()) for pair in PAIRS[start : start + 20])
    lines = textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False)

    assert unwrapped(["A heading", *lines, "", "The end"]) == ["A heading", text, "", "The end"]


def test_japanese_is_joined_in_the_middle_of_a_word():
    text = "その寺は千年前に京都で建てられた。庭には大きな池と三つの島がある。" * 6

    assert unwrapped([text[at : at + 25] for at in range(0, len(text), 25)]) == [text]


@pytest.mark.parametrize("side", ["japanese", "english"])
@pytest.mark.parametrize("step", [1, 7, 40])
def test_lines_of_one_segment_each_stay_apart(side, step):
    for start in range(0, 9000, 500):
        lines = [getattr(pair, side) for pair in STARTER[start::step][:30]]

        assert unwrapped(lines) == lines
