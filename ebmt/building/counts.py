"""The parts of a base that come from counting: examples, CAPs, n-grams, the similarity index."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import cap
from alignment.examples import columns as c
from alignment.examples.key_filter import key_filter
from alignment.examples.records import Shelf
from alignment.examples.shards import corpus_shelves
from alignment.examples.vocabulary import CLASS
from ebmt.building.corpus import Corpus
from ebmt.models import ngram
from storage.similarity import SimilarityIndex
from storage.writer import Writer


def store_counts(
    writer: Writer,
    corpus: Corpus,
    *,
    ratio: float,
    jobs: int,
    advance: Callable[[float], None],
) -> None:
    """Replace them all with what this corpus gives."""
    bitext, vocabulary = corpus.bitext, corpus.vocabulary
    keys, examples = list[np.ndarray](), 0

    def shelves() -> Iterator[Shelf]:
        nonlocal examples
        for shelf in corpus_shelves(bitext, threads, lambda share: advance(0.7 * share)):
            keys.append(shelf.keys)
            examples += len(shelf.examples)
            yield shelf

    with ThreadPoolExecutor(jobs) as threads:
        writer.put_examples(shelves())
    writer.set("examples", examples)
    writer.put_model("filter", {"words": key_filter(np.concatenate(keys))})
    writer.put_caps(cap.learn(corpus.observations, ratio))
    words, offsets = bitext.english[:, c.WORD], bitext.offsets[:, 1]
    writer.put_model(
        "ngrams",
        {
            "words": ngram.estimate(words, offsets),
            "classes": ngram.estimate(vocabulary.table[words, CLASS], offsets),
        },
    )
    writer.put_model("similarity", SimilarityIndex.of(bitext)._asdict())
    writer.put_encodings(bitext)
    advance(0.3)
