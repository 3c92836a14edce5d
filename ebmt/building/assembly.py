"""From parsed entries to a full base: align, encode, count, train, tune."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from threading import Event
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from alignment.dictionary import load_dictionary
from alignment.examples.columns import Bitext
from alignment.parsers import parser_versions
from alignment.tree import TreePair
from alignment.words import align_corpus
from corpora.pair import Pair
from ebmt.building.calibration import calibrate
from ebmt.building.counts import store_counts
from ebmt.building.encoding import Corpus, encode_corpus
from ebmt.building.mixture import corpus_weights, sentence_weights
from ebmt.clauses.model import ClauseModel
from ebmt.corrections import Corrections
from ebmt.documents import document_ranges
from ebmt.models import scorer_training
from ebmt.models.structure import StructureModel
from ebmt.progress import Advance, Progress, silent
from storage.base import Base
from storage.rows import Entry

TUNED_SETTINGS = ("weights", "confidence", "tuning", "corpora")
_FEWEST_TO_TUNE = 5000  # Sentences. A smaller corpus does better untuned.
_MOST_HELD_OUT = 1000


@dataclass(frozen=True)
class Options:
    dev: Sequence[Pair] = ()
    tuned: Mapping[str, Any] = field(default_factory=dict)  # Settings to keep instead of tuning.
    ratio: float = 2.0
    jobs: int = 1
    progress: Progress = silent


def assemble(base: Base, entries: Sequence[Entry], options: Options) -> None:
    """Fill an empty base."""
    progress = options.progress
    with threadpool_limits(1):  # Sums in one order, so the base is the same on any number of cores.
        entries = _align(base, entries, options)
        sentences = [sentence for entry in entries for sentence in entry.sentences]
        packed = [sentence.trees for sentence in sentences]
        documents = [
            _document(entry, number)
            for number, entry in enumerate(entries)
            for _ in entry.sentences
        ]
        corpus = encode_corpus(packed, documents, progress("Finding CAPs and clauses"))
        vocabulary, bitext, observations, _ = corpus
        bitext = bitext._replace(weights=_weigh(base, entries, options))
        held_out = (
            []
            if options.dev or "weights" in options.tuned
            else _held_out([s.japanese for s in sentences])
        )
        training = bitext.without(held_out)
        dev = options.dev or [Pair(sentences[i].japanese, sentences[i].english) for i in held_out]

        def count(text: Bitext, stage: str) -> None:
            with base.writing() as writer:
                store_counts(
                    writer, text, vocabulary, observations,
                    ratio=options.ratio, jobs=options.jobs, advance=progress(stage),
                )  # fmt: skip

        stopped = Event()
        with ThreadPoolExecutor(1) as thread:
            try:
                advance = _until(stopped, progress("Training the scorer"))
                scorer = thread.submit(scorer_training.train, training, vocabulary, advance)
                count(training, "Cutting examples")
                models = _train(corpus, training, documents, progress("Learning clauses and order"))
                _store(base, entries, models | {"scorer": scorer.result()._asdict()}, options)
            finally:
                stopped.set()
        if dev:
            calibrate(base, dev, jobs=options.jobs, advance=progress("Tuning"))
        if held_out:
            count(bitext, "Putting the held-out pairs back")


def _align(base: Base, entries: Sequence[Entry], options: Options) -> list[Entry]:
    advance, done = options.progress("Aligning"), 0.0

    def report(share: float) -> None:
        nonlocal done
        advance(share - done)
        done = share

    packed = [sentence.trees for entry in entries for sentence in entry.sentences]
    aligner, links = align_corpus(packed, jobs=options.jobs, progress=report)
    with base.writing() as writer:
        writer.put_model("aligner", aligner.arrays())
        corrections = Corrections(writer)
    aligned = (
        corrections.pair(TreePair.unpack(trees).linked(found)).pack()
        for trees, found in zip(packed, links, strict=True)
    )
    entries = [
        replace(entry, sentences=tuple(replace(s, trees=next(aligned)) for s in entry.sentences))
        for entry in entries
    ]
    with base.writing() as writer:
        writer.add(entries)
    return entries


def _weigh(base: Base, entries: Sequence[Entry], options: Options) -> np.ndarray:
    origins = [entry.pair.origin for entry in entries for _ in entry.sentences]
    english = [sentence.english for entry in entries for sentence in entry.sentences]
    weights = options.tuned.get("corpora") or corpus_weights(
        origins, english, [pair.english for pair in options.dev]
    )
    with base.writing() as writer:
        writer.set(
            "corpora", {name: w for name, w in weights.items() if not name or name in origins}
        )
    return sentence_weights(origins, weights)


def _held_out(japanese: Sequence[str]) -> list[int]:
    """An even sample of the sentences that occur once, as new input would."""
    counts = Counter(japanese)
    unique = [index for index, text in enumerate(japanese) if counts[text] == 1]
    if len(unique) < _FEWEST_TO_TUNE:
        return []
    return unique[:: max(10, len(unique) // _MOST_HELD_OUT)]


def _until(stopped: Event, advance: Advance) -> Advance:
    """Lets an error or Ctrl-C in the main thread end another at its next step."""

    def checked(share: float) -> None:
        if stopped.is_set():
            raise InterruptedError
        advance(share)

    return checked


def _document(entry: Entry, number: int) -> str:
    """A paragraph of no known document is a document of its own."""
    pair = entry.pair
    return (
        f"{pair.origin} {pair.document}"
        if pair.document
        else str(number) * (len(entry.sentences) > 1)
    )


def _train(
    corpus: Corpus, training: Bitext, documents: Sequence[str], advance: Advance
) -> dict[str, Mapping[str, np.ndarray]]:
    models = {
        "vocabulary": corpus.vocabulary.arrays(),
        "structure": StructureModel.train(training)._asdict(),
        "clauses": ClauseModel.train([corpus.clauses[i - 1] for i in training.ids]).arrays(),
        "documents": {"ranges": document_ranges(documents)},
    }
    advance(1)
    return dict(models)


def _store(
    base: Base,
    entries: Sequence[Entry],
    models: Mapping[str, Mapping[str, np.ndarray]],
    options: Options,
) -> None:
    made_with = {"ebmt": version("ebmt"), **parser_versions()}
    settings = {
        "build": secrets.token_hex(8),
        "last_built": sum(len(entry.sentences) for entry in entries),
        "ratio": options.ratio,
        "versions": made_with | {"dictionary": load_dictionary().version},
        **{name: value for name, value in options.tuned.items() if name != "corpora"},
    }
    with base.writing() as writer:
        for name, arrays in models.items():
            writer.put_model(name, arrays)
        for name, value in settings.items():
            writer.set(name, value)
