"""Beam search for the likeliest spellings of a katakana word."""

from collections import defaultdict
from functools import cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignment.lexicon.romaji import morae
from alignment.support.array_cache import Arrays
from alignment.support.kernels import kernel
from alignment.transliteration.spelling_alignment import (
    ALPHABET,
    LETTER_BITS,
    LETTER_MASK,
    SPACE,
    Floats,
    Integers,
)

_BEAM = 96
_MARGIN = 12.0  # How far below the best a hypothesis may fall. All scores are in nats.
_WORD_COST = 5.5  # Without it, names fall apart into short words: "a la stair" for Alastair.
_UNKNOWN_COST = 3.0
_FREQUENCY_WEIGHT = 0.3
_FREQUENT = 100  # Words that the glosses use more often than this gain nothing more.

_BOUNDARY = range(1)  # The units that end a word.
_START = (1, 0)  # The n-gram that is a boundary, and the empty prefix.
_OFF_TRIE = -1  # The prefix of letters that begin no known word.


class _NGrams(NamedTuple):
    first: NDArray[np.int32]  # (nodes + 1,)
    label: NDArray[np.int32]  # (nodes,), as are the rest
    suffix: NDArray[np.int32]
    mass: NDArray[np.float32]
    backoff: NDArray[np.float32]


class _Words(NamedTuple):
    word_first: NDArray[np.int32]  # (prefixes + 1,)
    word_label: NDArray[np.uint8]  # (prefixes,)
    word_count: NDArray[np.float32]  # (prefixes,)


class _Beam(NamedTuple):
    scores: Floats  # (hypotheses,)
    states: Integers  # (hypotheses, 2): the n-gram context and the word prefix
    paths: Integers  # (hypotheses, steps): the packed letters written


class Speller:
    """Spells katakana with the arrays of `learn_spelling`."""

    def __init__(self, arrays: Arrays) -> None:
        self._ngrams = _NGrams(*(arrays[name] for name in _NGrams._fields))
        self._words = _Words(*(arrays[name] for name in _Words._fields))
        self._letters = arrays["unit_letters"]
        first = arrays["first_unit"].tolist()
        ranges = zip(arrays["morae"].tolist(), map(range, first, first[1:]), strict=True)
        self._units = {mora: units for mora, units in ranges if units}

    def spellings(self, katakana: str) -> list[tuple[str, float]]:
        """Spellings with their log probabilities among those found, best first.

        There are none if the word has a character that the model has never seen.
        """
        parts = [p for mora in morae(katakana) for p in ([mora] if mora in self._units else mora)]
        if not parts or not all(part in self._units for part in parts):
            return []
        scores, _, paths = self._search([self._units[part] for part in parts])
        weights: dict[str, float] = defaultdict(float)
        for path, weight in zip(paths.tolist(), np.exp(scores - scores[0]).tolist(), strict=True):
            if text := " ".join("".join(map(_unpack, path)).split()):
                weights[text] += weight
        total = sum(weights.values())
        ranked = sorted(weights.items(), key=lambda item: -item[1])
        return [(text, log(weight / total)) for text, weight in ranked]

    def _search(self, steps: list[range]) -> _Beam:
        """Choose a unit from each range, and between any two perhaps a word boundary."""
        beam = _Beam(np.zeros(1), np.array([_START]), np.zeros((1, 0), np.int64))
        for units in steps[:-1]:
            beam = self._advance(beam, units)
            ended = self._advance(beam, _BOUNDARY)
            padded = np.column_stack([beam.paths, np.zeros_like(beam.paths[:, 0])])
            both = zip(beam._replace(paths=padded), ended, strict=True)
            beam = _Beam._make(map(np.concatenate, both))
        return self._advance(self._advance(beam, steps[-1]), _BOUNDARY)

    def _advance(self, beam: _Beam, units: range) -> _Beam:
        letters = self._letters[units.start : units.stop]
        scores, rows = _extend(self._ngrams, self._words, units.start, letters, *beam[:2])
        kept = np.argsort(-scores, kind="stable")[:_BEAM]
        rows = rows[kept]
        paths = np.column_stack([beam.paths[rows[:, 0]], rows[:, 1]])
        return _Beam(scores[kept], rows[:, 2:].copy(), paths)


@cache
def _unpack(letters: int) -> str:
    if not letters:
        return ""
    return ALPHABET[(letters & LETTER_MASK) - 1] + _unpack(letters >> LETTER_BITS)


@kernel
def _extend(
    ngrams: _NGrams, words: _Words, low: int, letters: Integers, scores: Floats, states: Integers
) -> tuple[Floats, Integers]:
    """Add to each hypothesis each unit from `low` on, and keep those near the best.

    Gives scores, and rows of (the hypothesis extended, the letters added, context, prefix).
    """
    new_scores = np.empty(len(scores) * len(letters))
    rows = np.empty((len(new_scores), 4), np.int64)
    found, floor = 0, -np.inf
    for hypothesis in range(len(scores)):
        probabilities, contexts = _predict(ngrams, states[hypothesis, 0], low, len(letters))
        least = np.exp(floor - scores[hypothesis])
        for i in range(len(letters)):
            if probabilities[i] > least:
                prefix, cost = _write(words, states[hypothesis, 1], letters[i])
                score = scores[hypothesis] + np.log(probabilities[i]) - cost
                floor = max(floor, score - _MARGIN)
                if score > floor:
                    new_scores[found] = score
                    rows[found, 0], rows[found, 1] = hypothesis, letters[i]
                    rows[found, 2], rows[found, 3] = contexts[i], prefix
                    found += 1
    return new_scores[:found], rows[:found]


@kernel
def _predict(ngrams: _NGrams, context: int, low: int, count: int) -> tuple[Floats, Integers]:
    """The probabilities of `count` units from `low` on, and the contexts that they lead to."""
    probabilities, contexts = np.zeros(count), np.zeros(count, np.int64)
    share = 1.0
    while True:
        start, end = ngrams.first[context], ngrams.first[context + 1]
        for node in range(start + np.searchsorted(ngrams.label[start:end], low), end):
            i = ngrams.label[node] - low
            if i >= count:
                break
            probabilities[i] += share * ngrams.mass[node]
            contexts[i] = contexts[i] or node
        if context == 0:
            return probabilities, contexts
        share *= ngrams.backoff[context]
        context = ngrams.suffix[context]


@kernel
def _write(words: _Words, prefix: int, letters: int) -> tuple[int, float]:
    """Follow packed letters through the word trie: the new prefix, and what the words cost.

    A word pays for being unknown at its first wrong letter, so that the beam keeps known ones.
    """
    cost = 0.0
    while letters:
        letter, letters = letters & LETTER_MASK, letters >> LETTER_BITS
        if letter == SPACE:
            cost += _WORD_COST
            if prefix != _OFF_TRIE:
                count = min(words.word_count[prefix], _FREQUENT)
                cost += -_FREQUENCY_WEIGHT * np.log(count) if count else _UNKNOWN_COST
            prefix = 0
        elif prefix != _OFF_TRIE:
            children = range(words.word_first[prefix], words.word_first[prefix + 1])
            prefix = _OFF_TRIE
            for child in children:
                if words.word_label[child] == letter:
                    prefix = child
            cost += _UNKNOWN_COST * (prefix == _OFF_TRIE)
    return prefix, cost
