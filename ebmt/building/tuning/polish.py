"""Tuning the weights of `--polish`, and its part in the confidence, on a dev set."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from sacrebleu import sentence_chrf

from ebmt.building.tuning.expected_bleu import DevSentence, Pool, best_weights
from ebmt.generator.output.rendering import text_of
from ebmt.models.english.model import fetched_model
from ebmt.polishing.features import Feature, named_weights
from ebmt.polishing.polisher import Polisher
from ebmt.runtime.progress import Advance
from ebmt.runtime.threads import Threads
from ebmt.translating import confidence

_MOST = 150  # Sentences. Each takes a third of a second, and the weights are few.


class Trial(NamedTuple):
    """One polished dev sentence."""

    pool: Pool
    features: dict[str, float]  # Those of its best candidate, for the confidence.
    error: float  # That candidate's chrF, less the confidence that the decoder alone gives it.


def tune_polish(
    sentences: Sequence[DevSentence],
    weights: np.ndarray,
    coefficients: Mapping[str, float],
    jobs: int,
    advance: Advance,
) -> dict[str, Any]:
    """A base's setting for polishing, given its decoder's weights and confidence coefficients."""
    polisher, sample = Polisher(fetched_model()), sentences[:: len(sentences) // _MOST + 1]
    trials = []
    with Threads(jobs) as threads:
        for found in threads.map(lambda s: trial_of(polisher, s, weights, coefficients), sample):
            trials += [found] if found else []
            advance(1 / len(sample))
    return {"model": polisher.model.name, **fitted(trials, polisher.weights)}


def trial_of(
    polisher: Polisher,
    sentence: DevSentence,
    weights: np.ndarray,
    coefficients: Mapping[str, float] | None,
) -> Trial | None:
    """Its pool has the candidates, and the best of them with each change."""
    if not (search := sentence.generator.search(sentence.problem, weights)).succeeded:
        return None
    polished = polisher.polish(search, sentence.generator.loaded.vocabulary, sentence.nearest)
    tree, pool = sentence.problem.given.tree, Pool(sentence.reference)
    for each in polished.candidates:
        pool.add(text_of(tree, *search.words(each.path)), each.features)
    first, (best, features) = polished.candidates[0], next(polished.ranked())
    for change in polished.changes:
        text = text_of(tree, *search.words(first.path, {change.at: change.text}))
        pool.add(text, first.features + change.features)
    score = sentence_chrf(text_of(tree, best.texts, best.links), [sentence.reference]).score / 100
    error = score - confidence.estimate(search, best, coefficients)
    return Trial(pool, confidence.of_polish(features, polished.scores), error)


def fitted(trials: Sequence[Trial], start: np.ndarray) -> dict[str, dict[str, float]]:
    """The best weights near `start`, and the regression of the confidence's error."""
    pools, rows, errors = zip(*trials, strict=True)
    weights = best_weights(pools, start, start, fixed=[Feature.DECODER])
    return {"weights": named_weights(weights), "confidence": confidence.fit(rows, errors)}
