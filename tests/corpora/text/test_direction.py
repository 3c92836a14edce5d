import pytest

from corpora.text.direction import is_english, target_of


@pytest.mark.parametrize(
    "text",
    [
        "OK",
        "ありがとう means thank you.",
        "*Important*",
        "[Read on](https://example.com)",
        "<file name>",
        ":ref:`Getting started <intro>`",
        "{n, plural, one {# file} other {# files}}",
    ],
)
def test_words_are_english_also_inside_markup(text):
    assert is_english(text)


@pytest.mark.parametrize(
    "text",
    ["", "1.5E-3", "%(name)s: {count}", "<g1>42</g1>", "https://example.com", "Excel を起動する"],
)
def test_numbers_codes_and_japanese_are_no_english(text):
    assert not is_english(text)


@pytest.mark.parametrize(
    ("source", "target", "to"),
    [
        ("en-US", "ja_JP", "ja"),
        ("", "ja", "ja"),
        ("en", "", "ja"),
        ("jpn", "", "en"),
        ("", "", None),
        ("en", "fr", None),
        ("zh", "ja", None),
        ("ja", "ja", None),
    ],
)
def test_either_language_code_gives_the_direction(source, target, to):
    assert target_of(source, target) == to
