"""The parts of the aligner, each against a plain reference."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignment.trees.parsing import parse_pairs
from alignment.trees.tree import Phrase, Token, Tree, TreePair
from alignment.words import hmm, lexical_features
from alignment.words.batches import Batch
from alignment.words.encoding import encode
from alignment.words.features import find_candidates
from alignment.words.fitting import fit
from alignment.words.lexicon import LINKED, NO_TALLY, SEEN, Lexicon, entries, tally
from alignment.words.link_classifier import classify
from alignment.words.order import english_order
from alignment.words.training import learn_lexicon

quick = settings(derandomize=True, deadline=None, max_examples=25)
sentences = st.text("abcd", min_size=1, max_size=6)


def flat(letters):
    tokens = tuple(Token(each, at, each, each, "") for at, each in enumerate(letters))
    return Tree(letters, tokens, (Phrase(tuple(range(len(tokens))), 0, -1, "root"),))


def encoded(japanese, english):
    return encode(TreePair(flat(japanese), flat(english)))


def parsed(japanese, english):
    return TreePair.unpack(parse_pairs([(japanese, english)])[0])


def enumerated(odds, unlinked):
    """Posteriors by summing over every alignment."""
    steps, size = odds.shape
    moves = np.full((size, size), hmm._ANYWHERE / size)
    for here, there in product(range(size), repeat=2):
        if abs(there - here) <= hmm._REACH:
            moves[here, there] += hmm._JUMPS[there - here + hmm._REACH]
    moves /= moves.sum(1, keepdims=True)
    total, probs = 0, np.zeros_like(odds)
    for path in product([None, *range(size)], repeat=steps):
        weight, here = 1, 0
        for step, there in enumerate(path):
            weight *= unlinked[step] if there is None else moves[here, there] * odds[step, there]
            here = here if there is None else there
        total += weight
        for step, there in enumerate(path):
            if there is not None:
                probs[step, there] += weight
    return probs / total


@quick
@given(st.integers(1, 3), st.integers(1, 7), st.integers(0, 1000))
def test_forward_backward_sums_over_every_alignment(steps, size, seed):
    random = np.random.default_rng(seed)
    odds, unlinked = random.lognormal(0, 2, (steps, size)), random.random(steps)
    assert hmm.forward_backward(odds, unlinked) == pytest.approx(enumerated(odds, unlinked))


@quick
@given(st.lists(st.tuples(sentences, sentences), min_size=1, max_size=4))
def test_leaving_a_pair_out_equals_never_counting_it(texts):
    random = np.random.default_rng(0)
    pairs = [encoded(*sides) for sides in texts]
    tallies = [tally(random.random((len(j), len(e)), np.float32), 0.2, 1) for j, e in texts]
    whole = Lexicon.of(map(entries, pairs, tallies))
    others = Lexicon.of(map(entries, pairs[1:], tallies[1:]))
    expected = others.matrix(pairs[0], NO_TALLY)
    assert whole.matrix(pairs[0], tallies[0]) == pytest.approx(expected, abs=1e-4)


def test_the_margins_count_links_and_sightings():
    pair = encoded("aab", "xy")
    links = np.array([[1, 0], [0.5, 0], [0, 1]], np.float32)
    counts = Lexicon.of([entries(pair, tally(links, 0.1, 0))]).matrix(pair, NO_TALLY)
    assert (counts[0, 0], counts[0, LINKED], counts[0, SEEN], counts[SEEN, 1]) == (1.5, 1.5, 2, 1)


def test_rounding_small_probabilities_keeps_their_sum():
    cells = tally(np.full((20, 20), 0.01, np.float32), 0.2, 3)
    links = cells[(cells["j"] < 20) & (cells["e"] < 20)]
    assert len(links) <= 21
    assert links["count"].sum() == pytest.approx(4, abs=0.21)


def test_words_without_lexical_features_are_learned_from_their_company():
    texts = [("ab", "yx"), ("ac", "xz"), ("bc", "zy"), ("ba", "yx"), ("cb", "yz"), ("ca", "xz")]
    lexicon, _ = learn_lexicon([Batch.of(encoded(*sides) for sides in texts)])
    counts = lexicon.matrix(encoded("abc", "xyz"), NO_TALLY)
    assert counts[:3, :3].argmax(1).tolist() == [0, 1, 2]


def test_fitting_learns_links_that_the_first_pass_misses():
    pair = encoded("abc", "xyz")
    candidates = find_candidates(pair, Lexicon.of([]).matrix(pair, NO_TALLY))
    truth = np.eye(3, dtype=bool)[::-1]
    assert np.array_equal(classify(candidates, fit([candidates], [truth])).probs > 0.5, truth)


def test_japanese_is_reordered_to_subject_verb_object():
    tree = parsed("彼は店で本を買った。", "He bought a book at the shop.").japanese
    assert "".join(tree.tokens[j].text for j in english_order(tree)) == "は彼た買っを本で店。"


@pytest.mark.parametrize(
    ("japanese", "english", "kind", "tokens"),
    [
        ("犬", "dogs", lexical_features.GLOSS, ["犬"]),
        ("郵便配達", "postman", lexical_features.COMPOUND, ["郵便", "配達"]),
        ("本願寺派", "Honganjiha", lexical_features.ROMAJI, ["本願", "寺", "派"]),
        ("新橋", "Shimbashi", lexical_features.ROMAJI, ["新橋"]),
        ("ゴルバチョフ", "Gorbachev", lexical_features.SOUND, ["ゴルバチョフ"]),
    ],
)
def test_lexical_features_need_no_corpus(japanese, english, kind, tokens):
    pair = parsed(japanese, english)
    found = sorted(
        {j for j, _, sort, _ in lexical_features.find_lexical_features(pair) if sort == kind}
    )
    assert "".join(pair.japanese.tokens[j].text for j in found) == "".join(tokens)
