"""Translation options from the user's glossary. They exclude all others for their tokens."""

from collections.abc import Iterator

import numpy as np

from alignment.examples import columns as c
from alignment.examples.records import Origin
from ebmt.generator.inputs import Input
from ebmt.generator.options.fallbacks import Fallbacks, Placed, is_before_suru
from ebmt.generator.options.glosses import term_wordings
from ebmt.generator.options.packing import packed_option, place
from ebmt.models.glossary import Term


def term_options(
    given: Input, terms: list[Term], fallbacks: Fallbacks, reserved: np.ndarray
) -> Iterator[Placed]:
    """Options for each term, whose tokens are set in `reserved`.

    A term's span may cross the tree, so its last token carries the English and the others nothing.
    """
    tree = given.tree
    for start, end, english in terms:
        reserved[start:end] = True
        open_groups(given, start, end)
        before_suru = is_before_suru(tree.tokens, end) or is_before_suru(tree.tokens, end - 1)
        wordings = term_wordings(english, tree.tokens[start:end], before_suru=before_suru)
        yield place(end - 1, end), fallbacks.worded(wordings, 0)
        for token in range(start, end - 1):
            yield place(token, token + 1), packed_option(Origin.GLOSSARY, [])


def open_groups(given: Input, start: int, end: int) -> None:
    """Let the search cut each date or quantity that has a token of the term [start, end)."""
    continues = [*(given.japanese[:, c.FLAGS] & c.CONTINUES), 0]
    for token in range(start, end):
        first, last = token, token + 1
        while continues[first]:
            first -= 1
        while continues[last]:
            last += 1
        for each in range(first, last):
            given.valid[each, each + 1 : last + 1] = True
