"""The user's own wording of each input token, read from the examples that render it alone.

The background and the dictionary may use that wording freely, in any form. Another costs them as
much as the user's is firm. A single link to a word that mostly renders something else is not: in a
small memory it is often the aligner's mistake.
"""

import numpy as np

from alignment.examples.records import UNALIGNED, Origin
from alignment.examples.vocabulary import IS_CONTENT, STEM
from alignment.support.kernels import inlined, kernel
from ebmt.generator.features.analysis import WORDING, is_removed
from ebmt.generator.options.packing import Options

_SURE_COST = 21  # The most that p(Japanese | English) of a sure link costs, in tenths of a nat.
_DOUBTED = 0.3  # What an example counts for if it was seen once and its link is not sure.
_FIRM = 2.0  # The count at which a wording is wholly firm.
_LEAST_SHARE = 0.25  # Of the count of the commonest stem. A rarer one is not the user's wording.


@kernel
def own_wording(options: Options, size: int, table: np.ndarray, removed: np.ndarray) -> np.ndarray:
    """An array of WORDING for an input of `size` tokens. `table` is `Vocabulary.table`."""
    found, end = np.zeros(size, WORDING), 0
    counts = np.zeros((size, len(found[0].stems)))
    for number, example in enumerate(options.examples):
        token, end = options.places[number, 0], end + example.length
        is_own = example.origin <= Origin.ADDED.value and not is_removed(example, removed)
        if is_own and options.places[number, 1] == token + 1:
            count = (np.exp(example.total / 10) + 0.5) * np.exp(-(example.forward / 10))
            count *= 1 if example.count or example.lexical_backward <= _SURE_COST else _DOUBTED
            for word in options.words[end - example.length : end]:
                if word.link < UNALIGNED and table[word.id, IS_CONTENT]:
                    _tally(found[token].stems, counts[token], table[word.id, STEM], count)
    for token in range(size):
        most = counts[token].max()
        found[token].firmness = min(1.0, most / _FIRM)
        for column in range(counts.shape[1]):
            found[token].stems[column] *= counts[token, column] >= _LEAST_SHARE * most
    return found


@inlined
def _tally(stems: np.ndarray, counts: np.ndarray, stem: int, count: float) -> None:
    """Add to a stem's count, unless likelier stems have taken all the room."""
    for column in range(len(stems)):
        if stems[column] == stem or not stems[column]:
            stems[column] = stem
            counts[column] += count
            break
