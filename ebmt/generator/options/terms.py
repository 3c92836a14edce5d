"""Translation options from the user's glossary. They exclude all others for their tokens."""

from collections.abc import Iterator

import numpy as np

from alignment.examples.records import Origin
from alignment.trees.tree import Tree
from ebmt.generator.options.fallbacks import Fallbacks, Placed, is_before_suru
from ebmt.generator.options.glosses import term_wordings
from ebmt.generator.options.packing import packed_option, place
from ebmt.models.glossary import Term


def term_options(
    tree: Tree, terms: list[Term], fallbacks: Fallbacks, reserved: np.ndarray
) -> Iterator[Placed]:
    """Options for each term, whose tokens are set in `reserved`.

    A term's span may cross the tree, so its last token carries the English and the others nothing.
    """
    for start, end, english in terms:
        reserved[start:end] = True
        before_suru = is_before_suru(tree.tokens, end) or is_before_suru(tree.tokens, end - 1)
        wordings = term_wordings(english, tree.tokens[start:end], before_suru=before_suru)
        yield place(end - 1, end), fallbacks.worded(wordings, 0)
        for token in range(start, end - 1):
            yield place(token, token + 1), packed_option(Origin.GLOSSARY, [])
