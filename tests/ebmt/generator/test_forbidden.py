import pytest

from alignment.examples.records import UNALIGNED, Origin
from alignment.examples.vocabulary import PLACEHOLDER
from alignment.trees import tags
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Token
from ebmt.generator.options.forbidden import without_forbidden
from ebmt.generator.options.packing import packed_option, place, placed_options

TOKENS = [
    Token("設定", 0, "設定", "設定", tags.GENERAL_NOUN),
    Token("の", 2, "の", "の", tags.CASE_PARTICLE, function=True),
    Token("つまみ", 3, "つまみ", "摘まみ", tags.GENERAL_NOUN),
]


@pytest.mark.parametrize(
    ("forbidden", "where", "words", "link", "is_kept"),
    [
        ("knob", place(0, 1), "the Knobs", 0, False),
        ("knob", place(0, 1), "doorknob", 0, True),
        ("knob", place(2, 3), "knob", 0, True),
        ("knob", place(0, 3, (0, 1)), f"{PLACEHOLDER}X1 knob", 1, True),
        ("knob", place(1, 2), "knob of", 0, False),
        ("knob", place(2, 3), "knob", UNALIGNED, False),
        ("set-up", place(0, 1), f"set {JOIN}-{JOIN} up", 0, False),
        ("set up", place(0, 1), "setting up", 0, False),
        ("set up", place(0, 1), "sets", 0, False),
        ("set up", place(0, 1), "set value", 0, True),
    ],
)
def test_forbidden_english_stays_only_for_another_word(forbidden, where, words, link, is_kept):
    vocabulary = ["option", *words.split()]
    ids = [(number, link, 0) for number in range(1, len(vocabulary))]
    options = placed_options(
        [
            (where, packed_option(Origin.EXAMPLE, ids)),
            (place(0, 1), packed_option(Origin.DICTIONARY, [(0, 0, 0)])),
        ]
    )

    kept = without_forbidden(options, TOKENS, [(0, 1, forbidden)], vocabulary)

    assert [vocabulary[word] for word in kept.words["id"]] == [*words.split() * is_kept, "option"]
    assert len(kept.places) == len(kept.examples) == 1 + is_kept
