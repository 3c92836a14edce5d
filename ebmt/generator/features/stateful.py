"""Stateful features: the scores of an English word that depend on the words before it."""

from typing import NamedTuple

import numpy as np

from alignment.examples.vocabulary import CLASS, COMMON, START, STOP
from alignment.support.hashing import mix
from alignment.support.kernels import folded, leaf, wide
from ebmt.generator.features import fuzzy_ngrams
from ebmt.generator.features.names import Feature as F
from ebmt.models import ngram
from ebmt.models.added.ngrams import adapted
from ebmt.models.joint import model as joint

History = tuple[int, int, int, int]  # The latest word first; -1 from where it is not known.
NO_HISTORY = (-1, -1, -1, -1)
AT_START = (START, -1, -1, -1)
# Scales the n-gram scores of a word with no history yet, which far underestimate its final ones.
_ESTIMATE_SCALE = 0.5
_NGRAM_MODELS = F.LANGUAGE_MODEL.value, F.CLASS_MODEL.value
# The features that `word_features` returns, in its order.
_OF_WORD = (*_NGRAM_MODELS, F.JOINT_MODEL.value, F.FUZZY_WORD.value, F.FUZZY_NGRAMS.value)


class StatefulModels(NamedTuple):
    """The n-gram models, joint model and fuzzy-match n-grams, prepared for one input."""

    words: np.ndarray  # The n-gram table of words.
    classes: np.ndarray  # That of word classes.
    lent_words: np.ndarray  # Those of the background, which are empty if there is none.
    lent_classes: np.ndarray
    lent_share: float
    added_words: np.ndarray  # `AddedNgrams.table`.
    vocabulary: np.ndarray  # `Vocabulary.table`.
    contexts: np.ndarray  # This and the next three are the joint model's.
    histories: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray
    fuzzy_ngrams: np.ndarray
    jumps: np.ndarray  # See `Structure`.
    weights: np.ndarray  # Of all features.


@leaf
def word_features(
    models: StatefulModels, word: int, token: int, history: History
) -> tuple[float, ...]:
    table = models.vocabulary
    a, b, c, d = history
    classes = _class(table, a), _class(table, b), _class(table, c), _class(table, d)
    before = _common(table, a), _common(table, b), _common(table, c)
    common = table[word, COMMON]
    neural = joint.log_probability(
        models.contexts, models.histories, models.output, token, common, before
    )
    alone, in_ngrams = fuzzy_ngrams.strengths(models.fuzzy_ngrams, word, history)
    fluency = _interpolated(models.words, models.lent_words, models.lent_share, word, history)
    if len(models.added_words):
        fluency = np.log(adapted(models.added_words, np.exp(fluency), word, history))
    return (
        fluency,
        _interpolated(
            models.classes,
            models.lent_classes,
            models.lent_share,
            wide(table[word, CLASS]),
            classes,
        ),
        min(0.0, neural + models.output_bias[common]),
        alone,
        in_ngrams,
    )


@folded
def _interpolated(
    own: np.ndarray, lent: np.ndarray, share: float, word: int, history: History
) -> float:
    """A word's log probability in the mixture of the user's n-gram model and the background's."""
    ours = ngram.log_probability(own, word, history)
    if not len(lent):
        return ours
    theirs = ngram.log_probability(lent, word, history)
    return np.log((1 - share) * np.exp(ours) + share * np.exp(theirs))


@folded
def _class(table: np.ndarray, word: int) -> int:
    return wide(table[word, CLASS]) if word >= 0 else -1


@folded
def _common(table: np.ndarray, word: int) -> int:
    return wide(table[word, COMMON]) if word >= 0 else joint.UNSEEN


@folded
def word_score(
    models: StatefulModels, memo: np.ndarray, word: int, token: int, history: History
) -> float:
    """The weighted sum of `word_features`, cached in `memo`, of shape (2 ** n, 2)."""
    key = mix(mix(0, wide(word) << 32 | token), (history[0] << 32) + history[1])
    key = mix(key, (history[2] << 32) + history[3])
    row = key & (len(memo) - 1)
    if memo[row, 0] != key >> 12:
        memo[row, 0], memo[row, 1] = key >> 12, 0  # 52 bits, which a float holds exactly.
        for number, value in enumerate(word_features(models, word, token, history)):
            feature = _OF_WORD[number]
            scale = _ESTIMATE_SCALE if history[0] < 0 and feature in _NGRAM_MODELS else 1
            memo[row, 1] += value * models.weights[feature] * scale
    return memo[row, 1]


@folded
def after(word: int, history: History) -> History:
    return wide(word), history[0], history[1], history[2]


@leaf
def add_sentence_features(models: StatefulModels, words: np.ndarray, out: np.ndarray) -> None:
    """Add the stateful features of a whole sentence of EDGE_WORD to `out`."""
    history, size = AT_START, len(models.contexts)
    previous = size
    for at in range(len(words) + 1):
        word = wide(words[at].id) if at < len(words) else STOP
        token = wide(words[at].token) if at < len(words) else size
        for number, value in enumerate(word_features(models, word, min(token, size - 1), history)):
            out[_OF_WORD[number]] += value
        if at == len(words) or not words[at].unaligned:
            out[F.JUMP.value] += models.jumps[previous, token]
            previous = token
        history = after(word, history)
