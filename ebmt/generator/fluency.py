"""Scoring one English word after others, by the three models that depend on what precedes it."""

from typing import NamedTuple

import numpy as np

from alignment.examples.hashing import mix
from alignment.examples.vocabulary import CLASS, COMMON, START, STOP
from alignment.kernels import inlined, kernel, leaf, wide
from ebmt.models import ngram, scorer

History = tuple[int, int, int, int]  # The latest word first; -1 from where it is not known.
NO_HISTORY = (-1, -1, -1, -1)
AT_START = (START, -1, -1, -1)


class Fluency(NamedTuple):
    """The models, made ready for one input."""

    words: np.ndarray  # The n-gram table of words.
    classes: np.ndarray  # That of word classes.
    vocabulary: np.ndarray  # `Vocabulary.table`.
    contexts: np.ndarray  # The scorer's parts.
    histories: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray
    weights: np.ndarray  # Of all features. These three come first.


@leaf
def word_features(
    models: Fluency, word: int, token: int, history: History
) -> tuple[float, float, float]:
    table = models.vocabulary
    a, b, c, d = history
    classes = _class(table, a), _class(table, b), _class(table, c), _class(table, d)
    before = _common(table, a), _common(table, b), _common(table, c)
    common = table[word, COMMON]
    neural = scorer.log_probability(
        models.contexts, models.histories, models.output, token, common, before
    )
    return (
        ngram.log_probability(models.words, word, history),
        ngram.log_probability(models.classes, table[word, CLASS], classes),
        min(0.0, neural + models.output_bias[common]),
    )


@inlined
def _class(table: np.ndarray, word: int) -> int:
    return wide(table[word, CLASS]) if word >= 0 else -1


@inlined
def _common(table: np.ndarray, word: int) -> int:
    return wide(table[word, COMMON]) if word >= 0 else scorer.UNSEEN


@inlined
def word_score(models: Fluency, memo: np.ndarray, word: int, token: int, history: History) -> float:
    """The weighted sum of `word_features`. `memo`, of shape (2 ** n, 2), keeps recent ones."""
    key = mix(mix(0, wide(word) << 32 | token), (history[0] << 32) + history[1])
    key = mix(key, (history[2] << 32) + history[3])
    row = key & (len(memo) - 1)
    if memo[row, 0] != key >> 12:
        words, classes, neural = word_features(models, word, token, history)
        memo[row, 0] = key >> 12  # 52 bits, which a float holds exactly.
        memo[row, 1] = (
            words * models.weights[0] + classes * models.weights[1] + neural * models.weights[2]
        )
    return memo[row, 1]


@inlined
def after(word: int, history: History) -> History:
    return wide(word), history[0], history[1], history[2]


@kernel
def sentence_features(models: Fluency, words: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    """`word_features` summed from left to right over a whole sentence. Shape: (3,)."""
    total, history = np.zeros(3), AT_START
    for at in range(len(words) + 1):
        word = wide(words[at]) if at < len(words) else STOP
        token = wide(tokens[at]) if at < len(words) else len(models.contexts) - 1
        for model, value in enumerate(word_features(models, word, token, history)):
            total[model] += value
        history = after(word, history)
    return total
