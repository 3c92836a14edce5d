"""Japanese dependencies from GiNZA's weights."""

from collections.abc import Sequence
from functools import cache
from typing import Any


def dependencies(sentences: Sequence[Sequence[str]]) -> list[tuple[list[int], list[str]]]:
    """For each sentence of mode C words, the head and the label of each word, as one tree."""
    from spacy.tokens import Doc

    nlp = _pipeline()
    docs = (
        Doc(nlp.vocab, words=list(words), sent_starts=[True] + [False] * (len(words) - 1))
        for words in sentences
    )
    return [
        ([token.head.i for token in doc], [token.dep_ for token in doc])
        for doc in nlp.pipe(docs, batch_size=64)
    ]


@cache
def _pipeline() -> Any:
    import spacy
    from thinc.api import NumpyOps

    unused = ["ner", "morphologizer", "compound_splitter", "bunsetu_recognizer", "attribute_ruler"]
    nlp = spacy.load("ja_ginza", exclude=unused)
    for _, component in nlp.pipeline:
        for layer in component.model.walk():
            layer.ops = NumpyOps(use_blis=False)
    return nlp
