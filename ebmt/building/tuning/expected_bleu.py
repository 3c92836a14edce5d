"""Minimum-risk tuning: the feature weights with the greatest expected BLEU on a dev set.

Each round translates the pairs, adds their k-best lists to a pool, and moves the weights to where
a softmax over the pool has the best corpus BLEU. That objective is smooth and sees the length of
the whole corpus, and a pull towards the previous weights damps each step.
"""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from scipy.optimize import minimize

from alignment.trees.spacing import joined
from ebmt.generator.decoding import Problem
from ebmt.generator.features.names import Feature
from ebmt.generator.generator import Generator
from ebmt.runtime.progress import Advance

_ROUNDS, _AVERAGED, _TRIES = 5, 2, 40
_SHARPNESS = 2.0
# L2 penalties towards the last round's weights and the first's: a small dev set is easily overfit.
_DAMPING, _PRIOR = 0.015, 0.025
# Not tuned: BLEU cannot see what these cost a reader, or a dev set has too few of them.
FIXED = [
    Feature.UNFAITHFUL,
    Feature.UNFAITHFUL_CONTENT,
    Feature.LEARNED,
    Feature.TAUGHT,
    Feature.CONSISTENCY,
    Feature.CAP,
    Feature.OVERRULED,
    Feature.GLOSSARY,
    Feature.OPENING,
    Feature.VERB_FIRST,
    Feature.ENDING,
    Feature.UNSAID,
    Feature.VERBLESS,
]
WORD_MODELS = Feature.LANGUAGE_MODEL, Feature.CLASS_MODEL, Feature.JOINT_MODEL
_tokenise = Tokenizer13a()


class DevSentence(NamedTuple):
    """A held-out sentence, ready to be searched under any weights."""

    generator: Generator
    problem: Problem
    reference: str
    nearest: Sequence[str]  # The English of the stored sentences that are most like it.


class Pool:
    """The n-best list of one sentence, merged over the rounds."""

    def __init__(self, reference: str) -> None:
        words = _tokenise(reference).split()
        self._length, self._ngrams = len(words), _ngrams(words)
        self._statistics: dict[str, list[int]] = {}
        self.rows: dict[bytes, tuple[np.ndarray, list[int]]] = {}

    def add(self, text: str, features: np.ndarray) -> list[int]:
        self.rows[features.tobytes()] = features, self.statistics(text)
        return self.statistics(text)

    def statistics(self, text: str) -> list[int]:
        """A candidate's matches and totals of 1- to 4-grams, and the reference's length."""
        if text not in self._statistics:
            words, matches = _tokenise(text).split(), [0] * 4
            found = _ngrams(words)
            for gram in found.keys() & self._ngrams.keys():
                matches[len(gram) - 1] += min(found[gram], self._ngrams[gram])
            self._statistics[text] = [
                *matches,
                *(max(0, len(words) - n) for n in range(4)),
                self._length,
            ]
        return self._statistics[text]


def _ngrams(words: list[str]) -> Counter[tuple[str, ...]]:
    shifted = [words[n:] for n in range(4)]
    return Counter([gram for n in range(1, 5) for gram in zip(*shifted[:n], strict=False)])


class Tuner:
    """Gathers the candidates of a dev set, and fits weights to them."""

    def __init__(self, sentences: Sequence[DevSentence], jobs: int) -> None:
        self._sentences, self._jobs = sentences, jobs
        self._pools = [Pool(each.reference) for each in sentences]

    def tune(self, start: np.ndarray, advance: Advance) -> np.ndarray:
        """Tuned weights: the mean of the last rounds', which is steadier than any one."""
        steps = [start]
        for _ in range(_ROUNDS):
            self.translate(steps[-1], _TRIES)
            steps.append(self.step(steps[-1], start))
            advance(1 / _ROUNDS)
        return np.mean(steps[-_AVERAGED:], axis=0)

    def translate(self, weights: np.ndarray, tries: int = 1) -> np.ndarray:
        """Add candidates to the pools. Returns the BLEU statistics of each sentence's best."""

        def one(sentence: DevSentence, pool: Pool) -> list[int]:
            search = sentence.generator.search(sentence.problem, weights)
            paths = search.varied(tries) if search.succeeded else []
            found = [
                # The grammar would take half of the time, and seldom changes the ranking.
                pool.add(joined(search.words(path, with_grammar=False)[0]), path.features)
                for path in paths
            ]
            return found[0] if found else pool.statistics("")

        with ThreadPoolExecutor(self._jobs) as threads:
            return np.array(list(threads.map(one, self._sentences, self._pools)))

    def step(self, last: np.ndarray, start: np.ndarray, fixed: Sequence[int] = ()) -> np.ndarray:
        """The best weights for the pools, near `last` and `start`. The `fixed` do not move."""
        pools = [pool for pool in self._pools if pool.rows]
        # The word models' weights sum to a constant, which keeps the scale that the beam assumes.
        return best_weights(pools, last, start, fixed=[*FIXED, *fixed], tied=WORD_MODELS)


def bleu(statistics: np.ndarray) -> float:
    """Corpus BLEU from the statistics of its sentences."""
    return 100 * float(np.exp(_log_bleu(statistics.sum(axis=0))[0]))


def _log_bleu(statistics: np.ndarray) -> tuple[float, np.ndarray]:
    """Log BLEU and its gradient, with the corner of the brevity penalty rounded."""
    matches, totals, length = statistics[:4] + 0.1, statistics[4:8] + 0.1, statistics[8]
    shortfall = 200 * (length / totals[0] - 1)
    gradient = np.concatenate([0.25 / matches, -0.25 / totals, [0]])
    gradient[4] += length / totals[0] ** 2 * (1 + np.tanh(shortfall / 2)) / 2
    return np.log(matches / totals).mean() - np.logaddexp(0, shortfall) / 200, gradient


def best_weights(
    pools: Sequence[Pool],
    last: np.ndarray,
    start: np.ndarray,
    *,
    fixed: list[int],
    tied: Sequence[int] = (),
) -> np.ndarray:
    """Those with the best expected BLEU, near `last` and `start`. The `tied` keep their sum."""
    features = np.array([row[0] for pool in pools for row in pool.rows.values()])
    statistics = np.array([row[1] for pool in pools for row in pool.rows.values()], float)
    sizes = np.array([len(pool.rows) for pool in pools])
    firsts, free = sizes.cumsum() - sizes, np.ones(len(last))
    free[fixed] = 0
    features -= (np.add.reduceat(features, firsts) / sizes[:, None]).repeat(sizes, axis=0)
    models = [feature for feature in tied if free[feature]]
    spread = np.sqrt((features**2).mean(axis=0)).clip(0.5, 2)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = _SHARPNESS * features @ weights
        chances = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(sizes))
        chances /= np.add.reduceat(chances, firsts).repeat(sizes)
        value, slope = _log_bleu(chances @ statistics)
        gains = statistics @ slope
        gains -= np.add.reduceat(chances * gains, firsts).repeat(sizes)
        gradient = _SHARPNESS * (chances * gains) @ features
        for pull, centre in ((_DAMPING, last), (_PRIOR, start)):
            value -= pull * (((weights - centre) * spread) ** 2).sum()
            gradient -= 2 * pull * (weights - centre) * spread**2
        gradient[models] -= gradient[models].sum() / max(1, len(models))
        return -value, -gradient * free

    return minimize(loss, last, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
