import pytest

from alignment.lexicon.stemming import stem


@pytest.mark.parametrize(
    "forms",
    ["class classes", "box Boxes", "policy POLICIES", "file files filed", "run runs running"],
)
def test_the_forms_of_a_word_share_a_stem_in_any_case(forms):
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize("words", ["police policy", "plan plane", "new news", "cut cute"])
def test_different_words_do_not(words):
    assert len({stem(word) for word in words.split()}) == 2


@pytest.mark.parametrize("text", ["", "#1200", "会議"])
def test_what_is_no_english_word_is_kept(text):
    assert stem(text) == text
