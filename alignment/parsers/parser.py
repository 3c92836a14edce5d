"""spaCy's dependency parser, with its moves scored from a converted model's features."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD
from spacy.ml.tb_framework import TransitionModel
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc
from thinc.api import Model

from alignment.parsers import UNSPACED
from alignment.parsers.network import Network
from alignment.support.array_cache import Arrays, cached_arrays

_FORMAT = 2  # Raise it whenever conversion gives something else.
_BATCH_WORDS = 512  # Larger batches take more memory and gain little.


class Parse(NamedTuple):
    words: Sequence[str]
    doc: Doc
    heads: list[int]
    labels: list[str]
    tags: list[str]  # Empty if the model has no tagger.


class Parser:
    """One model's parser. It serves one thread at a time, and remembers every word it meets."""

    def __init__(self, model: str, stamp: str, vocab: Any) -> None:
        """`model` is what to give `spacy.load`, and `stamp` tells its weights from any others."""
        arrays = cached_arrays(f"parser-{stamp}-{_FORMAT}", lambda: _convert(model))
        self.vocab = vocab
        self._network = Network(arrays, vocab)
        self._parser = DependencyParser(vocab, _scorer(arrays))
        self._parser.moves.from_bytes(arrays["moves"].tobytes(), exclude=["strings"])

    def parse(self, sentences: Sequence[Sequence[str]]) -> Iterator[Parse]:
        """Parse each sentence of words, without letting the parser cut it in two."""
        for batch in _batches(sentences):
            features, tags = self._network(batch)
            batch = [[word.removesuffix(UNSPACED) for word in words] for words in batch]
            docs = [self._doc(words) for words in batch]
            self._parser.model.get_ref("tok2vec").attrs["features"] = features
            self._parser.set_annotations(docs, self._parser.predict(docs))
            for words, doc in zip(batch, docs, strict=True):
                yield Parse(words, doc, *self._arcs(doc), tags[: len(doc)])
                del tags[: len(doc)]

    def _doc(self, words: Sequence[str]) -> Doc:
        return Doc(self.vocab, words=list(words), sent_starts=[i == 0 for i in range(len(words))])

    def _arcs(self, doc: Doc) -> tuple[list[int], list[str]]:
        columns = doc.to_array([HEAD, DEP])
        heads = columns[:, 0].astype(np.int64) + np.arange(len(doc))
        return heads.tolist(), list(map(self.vocab.strings.__getitem__, columns[:, 1].tolist()))


def _convert(model: str) -> Arrays:
    from alignment.parsers.conversion import convert

    return convert(model)


def _scorer(arrays: dict[str, Any]) -> Model:
    """spaCy's scoring model, whose first two layers just hand on features that are ready."""
    source: Model = Model("source", lambda model, _, is_train: (model.attrs["features"], None))
    lower: Model = Model(
        "lower",
        lambda _, features, is_train: (features, None),
        dims={"nP": arrays["lower_bias"].shape[1]},
        params={"b": arrays["lower_bias"]},
    )
    upper: Model = Model(
        "upper",
        lambda *_: None,  # spaCy applies these weights itself.
        dims={"nO": len(arrays["upper_bias"])},
        params={"W": arrays["upper_weights"], "b": arrays["upper_bias"]},
    )
    return TransitionModel(source, lower, upper, None, unseen_classes=arrays["unseen_moves"])


def _batches(sentences: Sequence[Sequence[str]]) -> Iterator[Sequence[Sequence[str]]]:
    start = words = 0
    for end, sentence in enumerate(sentences, 1):
        words += len(sentence)
        if words >= _BATCH_WORDS or end == len(sentences):
            yield sentences[start:end]
            start, words = end, 0
