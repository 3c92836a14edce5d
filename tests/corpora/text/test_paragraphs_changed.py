import pytest

from corpora.text.paragraphs import with_sentences

TEXT, SENTENCES = "One.\nTwo.  Too.\n\nOne.", ["One.", "Two. Too.", "One."]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, TEXT),
        ({0: ""}, "Two.  Too.\n\nOne."),
        ({1: ""}, "One.\n\nOne."),
        ({2: "Three."}, "One.\nTwo.  Too.\n\nThree."),
    ],
)
def test_only_the_named_sentences_change(changes, expected):
    assert with_sentences(TEXT, SENTENCES, changes) == expected
