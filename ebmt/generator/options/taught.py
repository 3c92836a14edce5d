"""Translation options from the terms of added pairs, in forms that those pairs need not show."""

from collections.abc import Iterator, Sequence

import numpy as np

from alignment.examples.records import EXAMPLE, Origin
from alignment.trees import tags
from ebmt.generator.inputs import Input
from ebmt.generator.options.fallbacks import Fallbacks, Placed, is_before_suru
from ebmt.generator.options.glosses import noun_forms, term_wordings
from ebmt.generator.options.packing import place
from ebmt.models.added.terms import Taught

_FORM_COST = 1.0  # So that the pair's own form wins where both fit.


def taught_options(
    given: Input, taught: Sequence[Taught], fallbacks: Fallbacks
) -> Iterator[Placed]:
    """Each term as the noun or the verb that the input needs. The options cite its pair."""
    for start, end, term in taught:
        tokens = given.tree.tokens[start:end]
        before_suru = is_before_suru(given.tree.tokens, end)
        if term.verb and (before_suru or tokens[-1].tag.startswith(tags.VERB)):
            found = term_wordings(term.verb, tokens, before_suru=before_suru)
        else:
            found = noun_forms(term.noun, Origin.ADDED, 0) if term.noun else []
        if found and given.valid[start, end]:
            forms = [each._replace(origin=Origin.ADDED, cost=_FORM_COST) for each in found]
            packed = fallbacks.worded(forms, end - start - 1)
            examples = np.frombuffer(packed.examples, EXAMPLE).copy()
            examples["first"] = examples["last"] = term.sentence
            yield place(start, end), packed._replace(examples=examples.tobytes())
