"""Tuning a base on a dev set: the feature weights, then the confidence model, then polishing."""

from collections.abc import Sequence

import numpy as np
from sacrebleu import corpus_bleu, sentence_chrf

from alignment.sentences.paragraphs import sentence_pairs
from alignment.support.chunks import chunked
from alignment.trees.japanese import parse_japanese
from corpora.pair import Pair, documents_of
from corpora.text.markup import plain_pair, unwrap
from corpora.text.script import has_japanese
from corpora.text.sentences import LONGEST
from ebmt.building.tuning.expected_bleu import DevSentence, Tuner
from ebmt.building.tuning.folds import FEWEST
from ebmt.generator.features.weights import named_weights
from ebmt.generator.generator import Generator
from ebmt.generator.inputs import inputs_of
from ebmt.generator.output.rendering import text_of
from ebmt.models.english.folder import is_fetched
from ebmt.models.loaded_base import LoadedBase
from ebmt.polishing.context import nearest_english
from ebmt.runtime.progress import Progress
from ebmt.translating import confidence
from storage.base import Base
from storage.queries.reader import Reader
from storage.rows import match_text

_MOST = 2000  # Sentences. More would only take longer.


def tune_base(
    base: Base,
    sentences: Sequence[DevSentence],
    start: np.ndarray,
    *,
    jobs: int,
    progress: Progress,
) -> None:
    """Polishing is tuned only if the English model is here. Otherwise it keeps its defaults."""
    if len(sentences) < FEWEST:
        return
    weights = Tuner(sentences, jobs).tune(start, progress("Tuning"))
    coefficients, bleu = fit_confidence(sentences, weights)
    with base.writing() as writer:
        writer.set("weights", named_weights(weights))
        writer.set("confidence", coefficients)
        writer.set("tuning", {"sentences": len(sentences), "bleu": round(bleu, 2)})
        if is_fetched():
            from ebmt.building.tuning.polish import tune_polish

            advance = progress("Tuning --polish")
            writer.set("polish", tune_polish(sentences, weights, coefficients, jobs, advance))


def dev_sentences(base: Base, dev: Sequence[Pair]) -> list[DevSentence]:
    """The sentences of these pairs that the base has not seen, each in its document."""
    pairs = [
        Pair(*plain_pair(japanese, english), pair.document)
        for pair in dev
        for japanese, english in sentence_pairs(pair.japanese, pair.english)
        if has_japanese(unwrap(japanese)[0]) and len(japanese) <= LONGEST
    ]
    with base.reading() as reader:
        pairs = _unseen(reader, pairs)
        pairs = pairs[:: len(pairs) // _MOST + 1]
        generator = Generator(LoadedBase(reader))
        inputs = [
            each
            for document in documents_of(pairs)
            for each in inputs_of(generator.loaded, parse_japanese(document))
        ]
        problems = [p for batch in chunked(inputs, 64) for p in generator.problems(reader, batch)]
        nearest = [nearest_english(reader, generator.loaded, each) for each in inputs]
    return [
        DevSentence(generator, problem, pair.english, english)
        for problem, pair, english in zip(problems, pairs, nearest, strict=True)
    ]


def fit_confidence(
    sentences: Sequence[DevSentence], weights: np.ndarray
) -> tuple[dict[str, float], float]:
    """The confidence model for translations under these weights, and their BLEU."""
    rows, scores, texts, references = [], [], [], []
    for generator, problem, reference, _ in sentences:
        if (search := generator.search(problem, weights)).succeeded:
            best = search.best()
            rows.append(confidence.features_of(search, best))
            texts.append(text_of(best.tree, best.texts, best.links))
            scores.append(sentence_chrf(texts[-1], [reference]).score / 100)
            references.append(reference)
    return confidence.fit(rows, scores), corpus_bleu(texts, [references], force=True).score


def _unseen(reader: Reader, sentences: Sequence[Pair]) -> list[Pair]:
    """The sentences that no example was cut from. The others would teach the tuner only to copy."""
    stored = reader.exact_matches(pair.japanese for pair in sentences)
    counted = reader.encodings(source.id for found in stored.values() for source in found)
    known = {text for text, found in stored.items() if any(s.id in counted for s in found)}
    return [pair for pair in sentences if match_text(pair.japanese) not in known]
