"""The kernels that enumerate spans and patterns, against their definitions in plain Python."""

from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from alignment.examples.encoding import encode_japanese
from alignment.examples.key_filter import key_filter, may_hold
from alignment.examples.patterns import pattern_keys, places
from alignment.examples.spans import well_formed
from alignment.trees.japanese import parse_japanese
from alignment.trees.tree import Phrase, Token, Tree


@st.composite
def trees(draw):
    """Any head-final projective tree: each new phrase takes some of the latest loose subtrees."""
    sizes = draw(st.lists(st.integers(1, 3), min_size=1, max_size=7))
    parents, loose = [-1] * len(sizes), []
    for index in range(len(sizes)):
        for _ in range(draw(st.integers(0, len(loose))) if index < len(sizes) - 1 else len(loose)):
            parents[loose.pop()] = index
        loose.append(index)
    phrases = [
        Phrase(
            tuple(range(start, start + size)), start + draw(st.integers(0, size - 1)), parent, ""
        )
        for index, (size, parent) in enumerate(zip(sizes, parents, strict=True))
        for start in [sum(sizes[:index])]
    ]
    tokens = [Token("猫", at, "猫", "猫", "名詞") for at in range(sum(sizes))]
    return Tree("猫" * len(tokens), tuple(tokens), tuple(phrases))


def plain_well_formed(tree):
    children, spans = tree.children(), set()

    def left_edge(phrase):
        return left_edge(children[phrase][0]) if children[phrase] else tree.phrases[phrase].start

    for phrase, below in zip(tree.phrases, children, strict=True):
        spans |= set(combinations(range(phrase.start, phrase.end + 1), 2))
        for number, first in enumerate(below):
            spans |= {(left_edge(first), tree.phrases[last].end) for last in below[number:]}
            spans |= {(left_edge(first), token + 1) for token in phrase.tokens}
    return spans


def plain_places(spans, slots, usable, most_tokens, most_symbols):
    for i, j in spans:
        inside = sorted((a, b) for a, b in slots if i <= a and b <= j)
        apart = [(one, other) for one, other in combinations(inside, 2) if one[1] < other[0]]
        for cut in [(), *zip(inside), *apart]:
            tokens = [t for t in range(i, j) if not any(a <= t < b for a, b in cut)]
            fits = len(tokens) + len(cut) <= (most_symbols if cut else most_tokens)
            if tokens and fits and all(usable[token] for token in tokens):
                yield [i, j, *(edge for slot in cut for edge in slot), j, j, j, j][:6]


def spans_in(matrix):
    return {(i, j) for i, j in np.argwhere(matrix).tolist()}


@given(trees())
def test_well_formed_spans_are_parts_of_phrases_runs_of_siblings_or_heads_with_children(tree):
    assert spans_in(well_formed(encode_japanese(tree))) == plain_well_formed(tree)


def test_no_span_holds_one_bracket_of_a_pair():
    (tree,) = parse_japanese(["彼は「赤い本を読む」と言った。"])

    texts = {tree.between(*span) for span in spans_in(well_formed(encode_japanese(tree)))}

    assert all(text.count("「") == text.count("」") for text in texts)
    assert {"赤い本を読む", "「赤い本を読む」", tree.text} <= texts


@given(trees(), st.integers(1, 8), st.integers(2, 6), st.integers(0, 1000))
def test_each_pattern_within_the_limits_is_found_once(tree, most_tokens, most_symbols, seed):
    random, spans = np.random.default_rng(seed), well_formed(encode_japanese(tree))
    slots, usable = spans & (random.random(spans.shape) < 0.7), random.random(len(spans) - 1) < 0.9

    found = places(spans, slots, usable, most_tokens, most_symbols).tolist()

    expected = plain_places(spans_in(spans), spans_in(slots), usable, most_tokens, most_symbols)
    assert sorted(found) == sorted(expected)


def test_a_patterns_key_depends_on_its_words_and_slots_but_not_on_what_fills_them():
    words = np.array([1, 7, 2, 3, 7], np.int32)
    where = [(0, 2, 0, 1, 2, 2), (2, 5, 2, 4, 5, 5), (0, 2, 2, 2, 2, 2), (1, 3, 2, 3, 3, 3)]

    short, long, *others = pattern_keys(words, np.array(where, np.int32)).tolist()

    assert short == long
    assert len({short, *others}) == 3


def test_the_key_filter_passes_all_its_keys_and_few_others():
    keys, others = np.random.default_rng(0).integers(-(2**63), 2**63, (2, 10_000))

    words = key_filter(keys)

    assert may_hold(words, keys).all()
    assert may_hold(words, others).mean() < 0.03
