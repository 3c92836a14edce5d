from itertools import product

import numpy as np
import pytest

from alignment.transliteration.spelling_model import learn_spelling
from alignment.transliteration.spelling_search import Speller

SOUNDS = {"カ": "ka", "ミ": "mi", "ト": "to", "シュ": "sh"}


@pytest.fixture(scope="module")
def arrays():
    """A toy language in which ラ is la and ra equally often."""
    units = [*SOUNDS.items(), ("ラ", "la"), ("ラ", "ra")]
    pairs = [tuple(map("".join, zip(*word, strict=True))) for word in product(units, repeat=3)]
    return learn_spelling(pairs, {"kalamito": 1, "karatomi": 1})


def test_an_unseen_word_is_spelled_from_its_parts(arrays):
    assert Speller(arrays).spellings("シュミトカミ")[0][0] == "shmitokami"


def test_known_words_settle_what_the_sound_leaves_open(arrays):
    best = [Speller(arrays).spellings(word)[0][0] for word in ("カラミト", "カラトミ")]

    assert best == ["kalamito", "karatomi"]


def test_every_context_shares_out_all_of_its_probability(arrays):
    first, mass, backoff = arrays["first"], arrays["mass"], arrays["backoff"]
    given_out = [mass[first[node] : first[node + 1]].sum() for node in range(len(mass))]

    assert np.allclose(given_out + backoff, 1, atol=1e-5)
