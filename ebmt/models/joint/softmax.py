"""A sampled softmax, which trains the output layer without summing over the whole vocabulary.

It sums exactly over the commonest words and the token's usual translations (its rivals), and
estimates the rest from a sample. A word's loss is -log p(word) + _SELF_NORMALISATION * (log Z)².
"""

import numpy as np

from alignment.support.descent import AdaGrad, descend_row
from alignment.support.kernels import vectorised

_FREQUENT, _RIVALS, _SAMPLED = 128, 12, 128
_SELF_NORMALISATION = 0.1


class SampledSoftmax:
    def __init__(
        self,
        output: np.ndarray,
        bias: np.ndarray,
        symbols: np.ndarray,
        words: np.ndarray,
        random: np.random.Generator,
    ) -> None:
        """`words` has the corpus's English words, and `symbols` the Japanese word of each."""
        self._output, self._bias, self._random = AdaGrad(output), bias, random
        self._rivals = _rivals(symbols, words)
        ranked = np.argsort(-bias, kind="stable")
        self._frequent, self._rest = ranked[:_FREQUENT], ranked[_FREQUENT:]
        weights = np.exp(bias[self._rest] / 2)
        self._sampling_rates = np.minimum(1, _SAMPLED * weights / max(weights.sum(), 1e-9))

    def step(
        self, hidden: np.ndarray, words: np.ndarray, symbols: np.ndarray, rate: float
    ) -> np.ndarray:
        """Update the output layer, and return the gradient of the hidden one."""
        table = self._output
        drawn = self._random.random(len(self._rest), np.float32) < self._sampling_rates
        shared = np.concatenate([self._frequent, self._rest[drawn]])
        bias, output = self._bias[shared], table.rows[shared]
        bias[len(self._frequent) :] -= np.log(self._sampling_rates[drawn])
        mass = np.exp(np.minimum(hidden @ output.T + bias, 30))
        columns = np.full(len(table.rows), -1, np.int32)
        columns[shared] = np.arange(len(shared))
        rivals = np.column_stack([words, self._rivals.take(symbols, axis=0, mode="clip")])
        d_hidden = _rival_gradients(
            table.rows, self._bias, table.squares, hidden, rivals, columns, mass, rate
        )
        table.descend(shared[:, None], mass.T @ hidden, rate)
        return d_hidden + mass @ output


def _rivals(symbols: np.ndarray, words: np.ndarray) -> np.ndarray:
    """The commonest translations of each symbol, padded with -1. Shape: (symbols, _RIVALS)."""
    pairs, counts = np.unique(symbols.astype(np.int64) << 32 | words, return_counts=True)
    pairs = pairs[np.lexsort((-counts, pairs >> 32))]
    owners = pairs >> 32
    ranks = np.arange(len(pairs)) - np.searchsorted(owners, owners)
    rivals = np.full((owners[-1] + 1, _RIVALS), -1, np.int32)
    best = ranks < _RIVALS
    rivals[owners[best], ranks[best]] = pairs[best] & 0xFFFFFFFF
    return rivals


@vectorised
def _rival_gradients(
    output: np.ndarray,
    bias: np.ndarray,
    squares: np.ndarray,
    hidden: np.ndarray,
    rivals: np.ndarray,
    columns: np.ndarray,
    mass: np.ndarray,
    rate: float,
) -> np.ndarray:
    """Complete the softmax with each row's own word (the first) and rivals, and update those.

    `mass` comes in as the exponentiated scores of the shared words and leaves as their gradients.
    """
    d_hidden, own = np.zeros_like(hidden), np.empty(rivals.shape[1], np.float32)
    for row in range(len(hidden)):
        units, total = hidden[row], np.float32(1e-20)
        for place, word in enumerate(rivals[row]):
            own[place] = 0
            if word >= 0 and (place == 0 or word != rivals[row, 0]):
                score = bias[word]
                for k in range(len(units)):
                    score += units[k] * output[word, k]
                own[place] = np.exp(min(score, 30))
                total += own[place]
                if columns[word] >= 0:
                    mass[row, columns[word]] = 0
        for column in range(mass.shape[1]):
            total += mass[row, column]
        scale = np.float32((1 + 2 * _SELF_NORMALISATION * np.log(total)) / total)
        for column in range(mass.shape[1]):
            mass[row, column] *= scale
        for place, word in enumerate(rivals[row]):
            gradient = np.float32(own[place] * scale - (place == 0))
            if abs(gradient) > 1e-3:
                for k in range(len(units)):
                    d_hidden[row, k] += gradient * output[word, k]
                descend_row(output, squares, word, units, gradient, rate)
    return d_hidden
