"""The training pipeline: from parsed entries to a full base, stage by stage."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from alignment.lexicon.dictionary import load_dictionary
from alignment.parsers import versions
from alignment.trees.tree import TreePair
from alignment.words import align_corpus
from corpora.pair import Pair
from ebmt.building.corpus import Corpus
from ebmt.building.counts import store_counts, store_examples
from ebmt.building.linking import store_linked
from ebmt.building.mixture import corpus_weights, sentence_weights
from ebmt.building.screening import suspects
from ebmt.building.starting_point import StartingPoint
from ebmt.building.style import capitals_of
from ebmt.building.tuning.dev_set import dev_sentences, tune_base
from ebmt.building.tuning.expected_bleu import DevSentence
from ebmt.building.tuning.folds import LARGE, Fold, folds_of
from ebmt.generator.features.weights import weight_vector
from ebmt.models.added.terms import TYPED_TERMS, AddedTerms
from ebmt.models.background import Background
from ebmt.models.clauses.model import ClauseModel
from ebmt.models.joint import training
from ebmt.runtime.heap import release_freed_memory
from ebmt.runtime.parallel import Workers
from ebmt.runtime.progress import Progress, silent
from ebmt.runtime.threads import Threads
from storage.base import Base
from storage.queries.writer import Writer
from storage.rows import Entry

TUNED_SETTINGS = ("weights", "confidence", "polish", "tuning", "corpora")
_WORTH_CUTTING_AGAIN = 0.02  # The share of the corpus that was held out.


@dataclass(frozen=True)
class BuildOptions:
    dev: Sequence[Pair] = ()
    tuned: Mapping[str, Any] = field(default_factory=dict)  # Settings to keep instead of tuning.
    ratio: float = 2.0
    workers: Workers = field(default_factory=Workers)
    progress: Progress = silent
    background: Background | None = None
    tunes: bool = True  # Whether to hold pairs out to tune on, if there is no `dev`.
    screens: bool = True  # Whether to look for misaligned rows.


def assemble(base: Base, entries: Iterable[Entry], options: BuildOptions) -> None:
    """Fill an empty base. BLAS gets one thread, so any number of cores gives the same result."""
    jobs = options.workers.jobs
    with threadpool_limits(1), Threads(jobs) as threads:
        entries, start = list(entries), StartingPoint.of(options.background)
        holds_out = options.tunes and not options.dev and "weights" not in options.tuned
        folds = folds_of(entries) if holds_out else []
        corpus = _store_pairs(base, entries, folds, start, options, threads)
        del entries
        _store_settings(base, corpus, options)
        held_out: list[DevSentence] = []
        is_large = len(corpus.bitext.ids) >= LARGE
        for number, fold in enumerate(folds, 1):
            stage = f"Cross-validating: fold {number} of {len(folds)}"
            advance = None if is_large and len(folds) == 1 else options.progress(stage)
            shown = replace(options, progress=silent) if advance else options
            _store_models(base, corpus.without(number, list(fold)), start, shown, threads)
            held_out += dev_sentences(base, list(fold.values()))
            if advance:
                advance(1)
        if is_large and len(folds) == 1:
            _put_back(base, corpus, len(folds[0]), options, threads)
        else:
            _store_models(base, corpus, start, options, threads)
        if dev := held_out or (options.dev and dev_sentences(base, options.dev)):
            weights = weight_vector({} if is_large else None)
            tune_base(base, dev, weights, jobs=jobs, progress=options.progress)
        _store_typed_terms(base, corpus)  # Last, since some of them may have been held out.


def _store_pairs(
    base: Base,
    entries: list[Entry],
    folds: list[Fold],
    start: StartingPoint,
    options: BuildOptions,
    threads: Threads,
) -> Corpus:
    """Align and store the pairs, and return them encoded."""
    progress = options.progress
    packed = [sentence.trees for entry in entries for sentence in entry.sentences]
    fold_of = {index: number for number, fold in enumerate(folds, 1) for index in fold}
    with base.writing() as writer:
        with options.workers.started() as spread:
            if options.screens:
                writer.set("misaligned", suspects(entries, spread, progress("Checking the rows")))
            aligner, links = align_corpus(
                packed,
                start=start.aligner,
                processes=spread,
                threads=threads.map,
                advance=progress("Aligning"),
            )
            advance = progress("Finding links, CAPs and clauses")
            collector = store_linked(writer, entries, links, fold_of, spread, advance)
        sentences = (sentence for entry in entries for sentence in entry.sentences)
        for name, habit in capitals_of(sentences)._asdict().items():
            writer.set(name, habit)
        writer.put_model("aligner", aligner.arrays())
        return collector.finish(_weigh(writer, entries, options), start.vocabulary)


def _store_models(
    base: Base, corpus: Corpus, start: StartingPoint, options: BuildOptions, threads: Threads
) -> None:
    """Train and store the models. The joint model takes longest, so it runs beside the rest."""
    release_freed_memory()
    progress, bitext = options.progress, corpus.bitext
    advance = threads.stoppable(progress("Training the joint model"))
    joint = threads.submit(
        training.train, bitext, corpus.vocabulary, advance, start.joint, threads.aside
    )
    with base.writing() as writer:
        advance = progress("Learning clauses")
        clauses = ClauseModel.train([each for _, each in corpus.clauses], start.clauses)
        writer.put_model("clauses", clauses.arrays())
        advance(1)
        store_counts(writer, corpus, options.ratio, progress("Counting words and CAPs"))
        store_examples(writer, bitext, threads, progress("Cutting examples"))
        writer.put_model("vocabulary", corpus.vocabulary.arrays())
        writer.put_model("joint", joint.result().arrays())
    release_freed_memory()


def _store_typed_terms(base: Base, corpus: Corpus) -> None:
    """A pair that the user typed is a correction, which the counts must not outvote."""
    terms = AddedTerms()
    with base.writing() as writer:
        for sentence, packed in writer.trees(writer.typed_sentence_ids()).items():
            terms.add(sentence, TreePair.unpack(packed), corpus.vocabulary)
        writer.put_model(TYPED_TERMS, terms.arrays())


def _store_settings(base: Base, corpus: Corpus, options: BuildOptions) -> None:
    with base.writing() as writer:
        writer.set("build", secrets.token_hex(8))
        writer.set("last_built", len(corpus.bitext.ids))
        writer.set("background", options.background and options.background._asdict())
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
