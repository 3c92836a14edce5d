"""The parts of a base that come from counting: examples, CAPs, n-grams, the similarity index."""

from collections.abc import Iterator
from concurrent.futures import Executor

import numpy as np

import cap
from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.key_filter import key_filter
from alignment.examples.records import ExampleTable
from alignment.examples.shards import corpus_tables
from alignment.examples.vocabulary import CLASS
from ebmt.building.corpus import Corpus
from ebmt.models import ngram
from ebmt.models.caps import SAID_CHAINS, said_chains
from ebmt.models.similarity import SimilarityIndex
from ebmt.runtime.progress import Advance
from storage.queries.writer import Writer


def store_examples(writer: Writer, bitext: Bitext, threads: Executor, advance: Advance) -> None:
    """Extract the example table from a bitext, and replace the stored one."""
    keys, examples = list[np.ndarray](), 0

    def tables() -> Iterator[ExampleTable]:
        nonlocal examples
        for table in corpus_tables(bitext, threads, lambda share: advance(0.8 * share)):
            keys.append(table.keys)
            examples += len(table.examples)
            yield table

    writer.put_examples(tables())
    writer.set("examples", examples)
    writer.put_model("filter", {"words": key_filter(np.concatenate(keys))})
    advance(0.2)


def store_counts(writer: Writer, corpus: Corpus, ratio: float, advance: Advance) -> None:
    """Replace the CAPs, the n-gram models, and the index and encodings for fuzzy matching."""
    bitext = corpus.bitext
    writer.put_caps(cap.learn(corpus.observations, ratio))
    writer.put_model(SAID_CHAINS, said_chains(corpus.observations))
    words, offsets = bitext.english[:, c.WORD], bitext.offsets[:, 1]
    texts = {"words": words, "classes": corpus.vocabulary.table[words, CLASS]}
    writer.put_model("ngrams", {name: ngram.estimate(texts[name], offsets) for name in texts})
    advance(0.5)
    writer.put_model("similarity", SimilarityIndex.of(bitext)._asdict())
    writer.put_encodings(bitext)
    advance(0.5)
