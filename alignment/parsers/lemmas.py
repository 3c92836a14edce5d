"""English lemmas by spaCy's rules, worked out once for each word, tag and label."""

from functools import lru_cache
from typing import Any

import numpy as np
from spacy.matcher import Matcher
from spacy.tokens import Doc

from alignment.parsers.parser import Parse


class Lemmas:
    """spaCy's attribute ruler and lemmatiser, with their results cached by word.

    The ruler costs as much as parsing, yet few of its rules look at a second word.
    """

    def __init__(self, rules: Any) -> None:
        """`rules` is a pipeline of an attribute ruler and a lemmatiser."""
        self._rules = rules
        self._of_word = lru_cache(maxsize=200_000)(self._alone)
        self._in_context = Matcher(rules.vocab)  # Such as the 's of "let's".
        for rule in rules.get_pipe("attribute_ruler").patterns:
            if longer := [pattern for pattern in rule["patterns"] if len(pattern) > 1]:
                self._in_context.add("context", longer)

    def __call__(self, parse: Parse) -> list[str]:
        add = self._rules.vocab.strings.add
        tags: Any = np.array([add(tag) for tag in parse.tags], np.uint64)
        parse.doc.from_array("TAG", tags)
        if self._in_context(parse.doc, allow_missing=True):
            return [word.lemma_ for word in self._rules(parse.doc)]
        return list(map(self._of_word, parse.words, parse.tags, parse.labels))

    def _alone(self, word: str, tag: str, label: str) -> str:
        doc = Doc(self._rules.vocab, words=[word])
        doc[0].tag_, doc[0].dep_ = tag, label
        return self._rules(doc)[0].lemma_
