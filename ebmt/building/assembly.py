"""The training pipeline: from parsed entries to a full base, stage by stage."""

import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from alignment.lexicon.dictionary import load_dictionary
from alignment.parsers import versions
from alignment.words import align_corpus
from corpora.pair import Pair
from ebmt.building.corpus import Corpus
from ebmt.building.counts import store_counts, store_examples
from ebmt.building.linking import store_linked
from ebmt.building.mixture import corpus_weights, sentence_weights
from ebmt.building.screening import suspects
from ebmt.building.tuning.dev_set import tune_base
from ebmt.models.clauses.model import ClauseModel
from ebmt.models.joint import training
from ebmt.runtime.heap import release_freed_memory
from ebmt.runtime.parallel import Workers
from ebmt.runtime.progress import Progress, silent
from ebmt.runtime.threads import Threads
from storage.base import Base
from storage.queries.writer import Writer
from storage.rows import Entry

TUNED_SETTINGS = ("weights", "confidence", "tuning", "corpora")
_FEWEST_TO_TUNE = 5000  # Sentences. A smaller corpus does better untuned.
_MOST_HELD_OUT = 1000
_WORTH_CUTTING_AGAIN = 0.02  # The share of the corpus that was held out.


@dataclass(frozen=True)
class BuildOptions:
    dev: Sequence[Pair] = ()
    tuned: Mapping[str, Any] = field(default_factory=dict)  # Settings to keep instead of tuning.
    ratio: float = 2.0
    workers: Workers = field(default_factory=Workers)
    progress: Progress = silent
    screens: bool = True  # Whether to look for misaligned rows.


def assemble(base: Base, entries: Iterable[Entry], options: BuildOptions) -> None:
    """Fill an empty base. BLAS gets one thread, so any number of cores gives the same result."""
    jobs = options.workers.jobs
    with threadpool_limits(1), Threads(jobs) as threads:
        corpus, held_out = _store_pairs(base, list(entries), options, threads)
        release_freed_memory()
        _store_models(base, corpus.without(list(held_out)), options, threads)
        release_freed_memory()
        _store_settings(base, corpus, options)
        if dev := options.dev or list(held_out.values()):
            tune_base(base, dev, jobs=jobs, advance=options.progress("Tuning"))
        if held_out:
            _put_back(base, corpus, len(held_out), options, threads)


def _store_pairs(
    base: Base, entries: list[Entry], options: BuildOptions, threads: Threads
) -> tuple[Corpus, dict[int, Pair]]:
    """Align and store the pairs. Returns the encoded corpus, and the pairs held out for tuning."""
    progress, held_out = options.progress, _held_out(entries, options)
    packed = [sentence.trees for entry in entries for sentence in entry.sentences]
    with base.writing() as writer:
        with options.workers.started() as spread:
            if options.screens:
                writer.set("misaligned", suspects(entries, spread, progress("Checking the rows")))
            aligner, links = align_corpus(
                packed, processes=spread, threads=threads.map, advance=progress("Aligning")
            )
            advance = progress("Finding links, CAPs and clauses")
            collector = store_linked(writer, entries, links, held_out, spread, advance)
        writer.put_model("aligner", aligner.arrays())
        return collector.finish(_weigh(writer, entries, options)), held_out


def _store_models(base: Base, corpus: Corpus, options: BuildOptions, threads: Threads) -> None:
    """Train and store the models. The joint model has one thread, so it runs beside the rest."""
    progress, bitext = options.progress, corpus.bitext
    advance = threads.stoppable(progress("Training the joint model"))
    joint = threads.submit(training.train, bitext, corpus.vocabulary, advance)
    with base.writing() as writer:
        advance = progress("Learning clauses")
        writer.put_model("clauses", ClauseModel.train(corpus.clauses).arrays())
        advance(1)
        store_counts(writer, corpus, options.ratio, progress("Counting words and CAPs"))
        store_examples(writer, bitext, threads, progress("Cutting examples"))
        writer.put_model("vocabulary", corpus.vocabulary.arrays())
        writer.put_model("joint", joint.result().arrays())


def _store_settings(base: Base, corpus: Corpus, options: BuildOptions) -> None:
    with base.writing() as writer:
        writer.set("build", secrets.token_hex(8))
        writer.set("last_built", len(corpus.bitext.ids))
        writer.set("ratio", options.ratio)
        writer.set("versions", versions() | {"dictionary": load_dictionary().version})
        for name, value in options.tuned.items():
            if name != "corpora":  # Which `_weigh` has brought up to date.
                writer.set(name, value)


def _put_back(
    base: Base, corpus: Corpus, held_out: int, options: BuildOptions, threads: Threads
) -> None:
    """Count the held-out pairs in. If they are few, their examples are cut at translation time."""
    progress = options.progress
    with base.writing() as writer:
        store_counts(writer, corpus, options.ratio, progress("Putting the held-out pairs back"))
        if held_out > _WORTH_CUTTING_AGAIN * len(corpus.bitext.ids):
            store_examples(writer, corpus.bitext, threads, progress("Cutting examples again"))


def _weigh(writer: Writer, entries: Sequence[Entry], options: BuildOptions) -> np.ndarray:
    origins = [entry.pair.origin for entry in entries for _ in entry.sentences]
    english = [sentence.english for entry in entries for sentence in entry.sentences]
    weights = options.tuned.get("corpora") or corpus_weights(
        origins, english, [pair.english for pair in options.dev]
    )
    writer.set("corpora", {name: w for name, w in weights.items() if not name or name in origins})
    return sentence_weights(origins, weights)


def _held_out(entries: Sequence[Entry], options: BuildOptions) -> dict[int, Pair]:
    """Pairs to tune on, by index: an even sample of the sentences that occur only once."""
    sentences = [sentence for entry in entries for sentence in entry.sentences]
    counts = Counter(sentence.japanese for sentence in sentences)
    unique = [index for index, sentence in enumerate(sentences) if counts[sentence.japanese] == 1]
    if options.dev or "weights" in options.tuned or len(unique) < _FEWEST_TO_TUNE:
        return {}
    sample = unique[:: max(10, len(unique) // _MOST_HELD_OUT)]
    return {index: Pair(sentences[index].japanese, sentences[index].english) for index in sample}
