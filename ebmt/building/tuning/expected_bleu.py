"""Tuning the generator's weights on held-out pairs, for the greatest expected BLEU.

Each round translates the pairs, adds varied candidates to a pool, and moves the weights to where
a softmax over the pool has the best corpus BLEU. That objective is smooth and sees the length of
the whole corpus, and a pull towards the previous weights damps each step.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from scipy.optimize import minimize

from alignment.trees.spacing import joined
from ebmt.generator.decoding import Problem
from ebmt.generator.features.names import Feature
from ebmt.generator.generator import Generator

_ROUNDS, _AVERAGED, _TRIES = 5, 2, 40
_SHARPNESS = 2.0
# Pulls towards the last round's weights and the first's: a small dev set is easily overfitted.
_DAMPING, _PRIOR = 0.015, 0.025
# BLEU cannot see what these cost a reader, or the pairs show too little of them.
_FIXED = [
    Feature.LOST_NEGATION,
    Feature.SILENT_NEGATION,
    Feature.LEARNED,
    Feature.GLOSSARY,
    Feature.OPENING,
    Feature.VERB_FIRST,
    Feature.ENDING,
    Feature.UNSAID,
    Feature.VERBLESS,
]
_tokenise = Tokenizer13a()


class _Pool:
    """The candidates of one sentence."""

    def __init__(self, reference: str) -> None:
        words = _tokenise(reference).split()
        self.length, self._ngrams = len(words), _ngrams(words)
        self._statistics: dict[str, list[int]] = {}
        self.rows: dict[bytes, tuple[np.ndarray, list[int]]] = {}

    def add(self, text: str, features: np.ndarray) -> list[int]:
        """Returns its matches and its totals of n-grams, for n from 1 to 4."""
        if text not in self._statistics:
            words, matches = _tokenise(text).split(), [0] * 4
            found = _ngrams(words)
            for gram in found.keys() & self._ngrams.keys():
                matches[len(gram) - 1] += min(found[gram], self._ngrams[gram])
            self._statistics[text] = matches + [max(0, len(words) - n) for n in range(4)]
        self.rows[features.tobytes()] = features, self._statistics[text]
        return self._statistics[text]


def _ngrams(words: list[str]) -> Counter[tuple[str, ...]]:
    shifted = [words[n:] for n in range(4)]
    return Counter([gram for n in range(1, 5) for gram in zip(*shifted[:n], strict=False)])


def tune(
    generator: Generator,
    problems: Sequence[Problem],
    references: Sequence[str],
    start: np.ndarray,
    *,
    jobs: int,
    advance: Callable[[float], None],
) -> tuple[np.ndarray, float]:
    """The mean of the last steps' weights, which is steadier than any one, and its BLEU."""
    pools = [_Pool(reference) for reference in references]
    length, steps = sum(pool.length for pool in pools), [start]

    def translate(weights: np.ndarray, tries: int) -> np.ndarray:
        """Add to the pools, and return the statistics of the best translations."""

        def one(problem: Problem, pool: _Pool) -> list[int]:
            search = generator.search(problem, weights)
            paths = search.varied(tries)
            advance(1 / (_ROUNDS + 1) / len(pools))
            statistics = [pool.add(joined(search.words(path)[0]), path.features) for path in paths]
            return statistics[0]

        with ThreadPoolExecutor(jobs) as threads:
            return np.sum(list(threads.map(one, problems, pools)), axis=0)

    for _ in range(_ROUNDS):
        translate(steps[-1], _TRIES)
        steps.append(_step(pools, length, steps[-1], start))
    mean = np.mean(steps[-_AVERAGED:], axis=0)
    return mean, 100 * float(np.exp(_log_bleu(translate(mean, 1), length)[0]))


def _log_bleu(statistics: np.ndarray, length: int) -> tuple[float, np.ndarray]:
    """With its gradient. The brevity penalty's corner is rounded."""
    matches, totals = statistics[:4] + 0.1, statistics[4:] + 0.1
    shortfall = 200 * (length / totals[0] - 1)
    gradient = np.concatenate([0.25 / matches, -0.25 / totals])
    gradient[4] += length / totals[0] ** 2 * (1 + np.tanh(shortfall / 2)) / 2
    return np.log(matches / totals).mean() - np.logaddexp(0, shortfall) / 200, gradient


def _step(pools: list[_Pool], length: int, last: np.ndarray, start: np.ndarray) -> np.ndarray:
    features = np.array([row[0] for pool in pools for row in pool.rows.values()])
    statistics = np.array([row[1] for pool in pools for row in pool.rows.values()], float)
    sizes = np.array([len(pool.rows) for pool in pools])
    firsts, free = sizes.cumsum() - sizes, np.ones(len(last))
    free[_FIXED] = 0
    features -= (np.add.reduceat(features, firsts) / sizes[:, None]).repeat(sizes, axis=0)
    # The three models' weights sum to a constant, which keeps the scale that the beam assumes.
    models = [Feature.LANGUAGE_MODEL, Feature.CLASS_MODEL, Feature.JOINT_MODEL]
    spread = np.sqrt((features**2).mean(axis=0)).clip(0.5, 2)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = _SHARPNESS * features @ weights
        chances = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(sizes))
        chances /= np.add.reduceat(chances, firsts).repeat(sizes)
        value, slope = _log_bleu(chances @ statistics, length)
        gains = statistics @ slope
        gains -= np.add.reduceat(chances * gains, firsts).repeat(sizes)
        gradient = _SHARPNESS * (chances * gains) @ features
        for pull, centre in ((_DAMPING, last), (_PRIOR, start)):
            value -= pull * (((weights - centre) * spread) ** 2).sum()
            gradient -= 2 * pull * (weights - centre) * spread**2
        gradient[models] -= gradient[models].mean()
        return -value, -gradient * free

    return minimize(loss, last, jac=True, method="L-BFGS-B", options={"maxiter": 80}).x
