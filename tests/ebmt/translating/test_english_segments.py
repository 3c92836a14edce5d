import pytest
from hypothesis import given
from hypothesis import strategies as st

from ebmt.translating.english_segments import segment_english

JAPANESE = {
    "Stop.": "止まれ。",
    "Look.": "見よ。",
    "Copy %1$s to %2$s.": "%2$sに%1$sをコピー。",
    "Skip %1$s.": "%1$sを飛ばす。",
    "Copy %s to %s.": "%sを%sにコピー。",
}


def translated(text, **options):
    whole = segment_english(text, **options)
    return whole.joined((), (JAPANESE.get(each, each) for each in whole.sentences(())))


@pytest.mark.parametrize(
    ("english", "japanese"),
    [
        (" Stop.  Look.\n", " 止まれ。見よ。\n"),
        ("Stop.\nLook.\tStop.<br/>Look.", "止まれ。\n見よ。\t止まれ。<br/>見よ。"),
        ("<x1/><b>Stop. Look.</b>", "<x1/><b>止まれ。見よ。</b>"),
        ("Copy %s to %s. Skip %s.", "%2$sに%1$sをコピー。%3$sを飛ばす。"),
    ],
)
def test_sentences_are_joined_as_japanese_is_written(english, japanese):
    assert translated(english) == japanese


def test_arguments_stay_in_order_where_the_format_has_no_positions():
    assert translated("Copy %s to %s.", positional=False) == "%sを%sにコピー。"


@pytest.mark.parametrize("text", ["Could not open the\nfile.", "<x1/> is missing.", "Press <x1/>"])
def test_a_wrapped_line_or_a_tag_that_is_a_word_stays_in_its_sentence(text):
    assert list(segment_english(text).sentences(())) == [text]


@given(
    st.lists(st.sampled_from(["Go on", ". ", "\n", "\t", "<b>", "</b>", "<x1/>", "%s", " ", "本"]))
)
def test_cutting_loses_nothing(parts):
    whole = segment_english(text := "".join(parts))

    assert whole.joined((), whole.sentences(())).split() == text.split()
