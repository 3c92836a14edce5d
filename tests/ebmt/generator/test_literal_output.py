import pytest

from alignment.examples.vocabulary import literal_word
from alignment.trees.morphemes import words_of
from alignment.trees.spacing import JOIN, joined
from alignment.trees.tree import Phrase, Tree
from ebmt.generator.output.rendering import finished


def rendered(japanese, english):
    """Every word is linked to the first token, and "#style" is its placeholder."""
    tokens = tuple(token for word in words_of(japanese) for token in word.tokens)
    tree = Tree(japanese, tokens, (Phrase(tuple(range(len(tokens))), 0, -1, "root"),))
    words = [
        literal_word(tokens[0].kind, word[1:]) if word[0] == "#" else word.replace("~", JOIN)
        for word in english.split()
    ]
    return joined(finished(tree, words, [0] * len(words)))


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
