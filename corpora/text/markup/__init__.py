"""Inline markup: what must pass through a translation intact.

There are two sorts. A *code* (a placeholder, a URL, a lone tag) stands in the sentence like a
noun. A *wrapper* (a pair of tags, emphasis, a link) encloses text to translate, so it is taken
out before parsing and put back around the translation. One grammar of both serves translating,
learning (`plain_pair`) and checking (`code_faults`).
"""

from corpora.text.markup.faults import code_faults
from corpora.text.markup.grammar import code_spans
from corpora.text.markup.learning import plain_pair
from corpora.text.markup.wrappers import Wrapper, protected_spans, unwrap

__all__ = ["Wrapper", "code_faults", "code_spans", "plain_pair", "protected_spans", "unwrap"]
