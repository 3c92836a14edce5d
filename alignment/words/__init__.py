"""Word links between the two trees of a pair.

`encoding` turns a pair into arrays, with its Japanese in English `order` and the `clues` that the
dictionary and spelling give. `training` learns a `lexicon` through the `hmm`, whose verdicts are
the first pass. `judge` is the second: it weighs `features` and `context` with weights that come
from `fitting`. `choice` then picks the links, and `anchors` holds them to the rules.
"""

from alignment.words.aligner import Aligner, align_corpus

__all__ = ["Aligner", "align_corpus"]
