import pytest

from alignment.examples.vocabulary import literal_word
from alignment.trees.japanese import parse_japanese
from alignment.trees.spacing import JOIN, joined
from ebmt.generator.output.rendering import finished


def rendered(japanese, english, links=None):
    """The placeholder is "#style". By default every word is linked to the first token."""
    [tree] = parse_japanese([japanese])
    kind = next(token.kind for token in tree.tokens if token.kind)
    words = [
        literal_word(kind, word[1:]) if word[0] == "#" else word.replace("~", JOIN)
        for word in english.split()
    ]
    return joined(finished(tree, words, links or [0] * len(words)))


@pytest.mark.parametrize(
    ("japanese", "example", "expected"),
    [
        ("10時に", "at #bare p.m. ~.", "At 10."),
        ("午前9時に", "in # ~.", "At 9 a.m."),
        ("3日以内に", "in #", "Within 3 days"),
        ("約20分の散歩", "a #modifier walk", "About 20 minutes walk"),
        ("20分の散歩", "a #modifier walk", "A 20-minute walk"),
        ("20年前", "#modifier ago", "20 years ago"),
        ("3個", "#ordinal", "3"),
        ("3階", "#ordinal floor", "Third floor"),
        ("1980年代に", "in #", "In the 1980s"),
    ],
)
def test_an_example_gives_way_to_its_new_literal(japanese, example, expected):
    assert rendered(japanese, example) == expected


@pytest.mark.parametrize(
    ("japanese", "example", "links", "expected"),
    [
        ("本を3冊", "# a book", [2, 0, 0], "3 books"),
        ("3冊の本", "# book", [0, 3], "3 books"),
        ("少なくとも1つの値", "# values", [0, 3], "At least 1 value"),
        ("第2引数", "#words arguments", [0, 1], "Second argument"),
        ("第2工程", "#words processes", [0, 1], "Second process"),
        ("第2都市", "#words cities", [0, 1], "Second city"),
    ],
)
def test_a_noun_agrees_with_its_number(japanese, example, links, expected):
    assert rendered(japanese, example, links) == expected
