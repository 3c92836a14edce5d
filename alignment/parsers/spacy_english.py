"""English words, tags, lemmas and dependencies from spaCy."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from alignment.parsers import english_model
from corpora.errors import DataError


class Analysis(NamedTuple):
    lemma: str
    tag: str
    head: int
    label: str


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where the words of a text are."""
    words = _pipeline().tokenizer(text)
    return [(word.idx, word.idx + len(word)) for word in words if not word.is_space]


def analyse(sentences: Sequence[Sequence[str]]) -> list[list[Analysis]]:
    """Parse each sentence of words into one tree."""
    from spacy.tokens import Doc

    nlp = _pipeline()
    docs = (
        Doc(nlp.vocab, words=list(words), sent_starts=[True] + [False] * (len(words) - 1))
        for words in sentences
    )
    return [
        [Analysis(word.lemma_, word.tag_, word.head.i, word.dep_) for word in doc]
        for doc in nlp.pipe(docs, batch_size=128)
    ]


@cache
def _pipeline() -> Any:
    import spacy
    from thinc.api import NumpyOps

    model = english_model.locate()
    try:
        nlp = spacy.load(model, exclude=["ner", "senter"])
    except OSError as error:
        raise DataError(
            f"{model}: not a spaCy model. Name the folder of {english_model.NAME} that holds "
            "config.cfg."
        ) from error
    for name in ("tok2vec", "tagger", "parser"):
        for layer in nlp.get_pipe(name).model.walk():
            layer.ops = NumpyOps(use_blis=False)
    return nlp
