"""How surely the words of a source and of a target translate each other, in either direction."""

from collections.abc import Sequence

import numpy as np

from alignment.words.lexicon import Lexicon
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH
from ebmt.guiding.words import Word
from ebmt.verification.support import support_matrix


def support_between(
    source: Sequence[Word], target: Sequence[Word], to: Language, lexicon: Lexicon
) -> np.ndarray:
    """From 0 to 1, by dictionary, spelling, sound and links. Shape: (source, target)."""
    if not (source and target):
        return np.zeros((len(source), len(target)))
    sides = [tuple(word.token for word in side) for side in (source, target)]
    japanese, english = sides if to == ENGLISH else sides[::-1]
    counts = lexicon.counts_of(*([token.norm for token in side] for side in (japanese, english)))
    support = support_matrix(japanese, english, counts)
    return support if to == ENGLISH else support.T
