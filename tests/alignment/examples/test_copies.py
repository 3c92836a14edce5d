import pytest

from alignment.examples import columns as c
from alignment.examples.encoding import encode_pair
from alignment.trees.english import parse_english
from alignment.trees.english_clauses import word_labels
from alignment.trees.japanese import parse_japanese
from alignment.trees.tree import TreePair
from alignment.words.anchors import same_literal


class Numbers:
    def id(self, word, tag):
        return 0

    def truecase(self, word):
        return word


@pytest.mark.parametrize(
    ("japanese", "english", "expected"),
    [
        ("10時に開く。", "It opens at 10 p.m. today.", ["p.m."]),
        ("午後10時に開く。", "It opens at 10 p.m. today.", []),
        ("400人が来た。", "About 400 people came.", ["About"]),
        ("約400人が来た。", "About 400 people came.", []),
        ("5個以上ある。", "There are 5 items or more.", ["or", "more"]),
        ("3時間待った。", "I waited 4 hours.", ["4"]),
    ],
)
def test_no_example_holds_a_quantity_that_its_japanese_lacks(japanese, english, expected):
    [source], [target] = parse_japanese([japanese]), parse_english([(japanese, english)])
    links = tuple(
        (i, j)
        for i, token in enumerate(source.tokens)
        for j, word in enumerate(target.tokens)
        if same_literal(token, word)
    )

    rows = encode_pair(TreePair(source, target, links), Numbers(), word_labels(target))[1]

    strays = [
        word.text for word, row in zip(target.tokens, rows, strict=True) if row[c.FLAGS] & c.STRAY
    ]
    assert strays == expected
