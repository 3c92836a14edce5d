"""A small neural model of an English word, given the words before it and its Japanese context.

After Devlin et al. (2014), "Fast and robust neural network joint models". It only ranks words that
examples offer. It is trained to be self-normalising, and its last hidden layer is a sum of vectors
that can be made beforehand, so scoring a word costs one pass over that layer.
"""

from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.vocabulary import SLOT_1
from alignment.kernels import kernel, vectorised, vectorised_leaf
from ebmt.models import context

HISTORY = 3
UNSEEN = SLOT_1  # In a history: a word that the chart has yet to choose. Slots are never scored.


class Scorer(NamedTuple):
    """The parameters. E is the width of an embedding; M and H are those of the hidden layers."""

    symbols: np.ndarray  # Sorted hashes of the Japanese words and tags that have an embedding.
    japanese: np.ndarray  # Shape: (symbols + 1, E). The last row is for any other.
    first_layer: np.ndarray  # Shape: ((context.WIDTH + 1) * E, M).
    first_bias: np.ndarray  # Shape: (M,).
    second_layer: np.ndarray  # Shape: (M, H).
    english: np.ndarray  # Shape: (words, E).
    history_layer: np.ndarray  # Shape: (HISTORY * E, H).
    second_bias: np.ndarray  # Shape: (H,).
    output: np.ndarray  # Shape: (words, H).
    output_bias: np.ndarray  # Shape: (words,).

    def history_vectors(self) -> np.ndarray:
        """What a word adds to the last hidden layer from each place. (HISTORY, words, H)."""
        return self.english @ self.history_layer.reshape(HISTORY, self.english.shape[1], -1)

    def context_vectors(self, japanese: np.ndarray, near: np.ndarray) -> np.ndarray:
        """What each token of a sentence adds to the last hidden layer. Shape: (tokens, H)."""
        size = len(japanese)
        inputs = np.empty((size, len(self.first_layer)), np.float32)
        rows = symbol_rows(self.symbols, japanese)
        embed(self.japanese, rows, near, np.arange(size), np.tile([0, size], (size, 1)), inputs)
        hidden = np.maximum(inputs @ self.first_layer + self.first_bias, 0)
        return hidden @ self.second_layer + self.second_bias


@kernel
def symbol_rows(symbols: np.ndarray, japanese: np.ndarray) -> np.ndarray:
    """The embedding rows of each token's word and tag. Shape: (tokens, 2)."""
    rows = np.empty((len(japanese), 2), np.int32)
    for token in range(len(japanese)):
        for side, column in enumerate((c.NORM, c.TAG)):
            row = np.searchsorted(symbols, japanese[token, column])
            known = row < len(symbols) and symbols[row] == japanese[token, column]
            rows[token, side] = row if known else len(symbols)
    return rows


@vectorised
def embed(
    table: np.ndarray,
    rows: np.ndarray,
    near: np.ndarray,
    tokens: np.ndarray,
    sentences: np.ndarray,
    out: np.ndarray,
) -> None:
    """For each token: word plus tag at each of its neighbours, then its sentence's mean word."""
    width = table.shape[1]
    for example in range(len(tokens)):
        start, end = sentences[example, 0], sentences[example, 1]
        vector = out[example]
        vector[:] = 0
        for place in range(context.WIDTH):
            token = near[tokens[example], place]
            if token >= 0:
                word, tag = table[rows[start + token, 0]], table[rows[start + token, 1]]
                part = vector[place * width :]
                for k in range(width):
                    part[k] = word[k] + tag[k]
        part, share = vector[context.WIDTH * width :], np.float32((end - start) ** -0.5)
        for token in range(start, end):
            word = table[rows[token, 0]]
            for k in range(width):
                part[k] += share * word[k]


@vectorised_leaf
def log_probability(
    contexts: np.ndarray,
    histories: np.ndarray,
    output: np.ndarray,
    token: int,
    word: int,
    history: tuple[int, int, int],
) -> float:
    """Without the word's bias."""
    total = np.float32(0)
    for k in range(output.shape[1]):
        unit = contexts[token, k] + histories[0, history[0], k]
        unit += histories[1, history[1], k] + histories[2, history[2], k]
        total += max(unit, np.float32(0)) * output[word, k]
    return float(total)
