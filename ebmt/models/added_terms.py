"""The terms that added pairs teach: the English that the user last gave each word."""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.vocabulary import Vocabulary, stem_hash
from alignment.meaning.english import is_content, plain

TAUGHT = np.dtype([("stem", "i4"), ("strength", "f4")])
Terms = dict[int, tuple[int, float]]  # Rows of TAUGHT, by the hash of the Japanese word.
_ALONE = 3.0  # A pair of one word is an instruction, and its link is sure.


def terms_of(japanese: np.ndarray, english: np.ndarray, vocabulary: Vocabulary) -> Terms:
    """Each weighty word of an aligned pair, with the stem of its last English word."""
    linked = japanese[(japanese[:, c.FLAGS] & c.WEIGHTY != 0) & (japanese[:, c.HIGH] >= 0)]
    words = (plain(vocabulary.words[word]) for word in english[linked[:, c.HIGH], c.WORD])
    strength = 1 + _ALONE / max(1, len(linked)) ** 2
    pairs = zip(linked[:, c.WORD].tolist(), words, strict=True)
    return {key: (stem_hash(word), strength) for key, word in pairs if is_content(word)}
