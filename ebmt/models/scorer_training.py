"""Training the scorer with numpy: a sampled softmax, Adam for the layers, AdaGrad for the words."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.counting import pair_of
from alignment.examples.vocabulary import COMMON, START, STOP, Vocabulary
from alignment.kernels import kernel, vectorised, vectorised_leaf
from ebmt.models import context
from ebmt.models.scorer import HISTORY, UNSEEN, Scorer, embed, symbol_rows

_EMBEDDING, _MIDDLE, _HIDDEN = 48, 256, 160
_BATCH = 256
_EPOCHS, _MOST_STEPS = 5, 32_000
_LAYER_RATE, _WORD_RATE = 0.002, 0.06
_DROPOUT = 0.15
_SELF_NORMALISATION = 0.1
# The softmax is summed exactly over the commonest words and the usual translations of the token,
# which are the word's real rivals, and estimated from a sample for the rest.
_FREQUENT, _RIVALS, _SAMPLED = 128, 12, 192
_LAYERS = ("first_layer", "first_bias", "second_layer", "history_layer", "second_bias")


class _Text(NamedTuple):
    """The corpus as the network reads it. Tokens are numbered through the whole bitext."""

    rows: np.ndarray  # Shape: (tokens, 2).
    near: np.ndarray  # Shape: (tokens, context.WIDTH).
    words: np.ndarray  # Shape: (words, 1 + HISTORY): each word and those before it.
    tokens: np.ndarray  # Shape: (words,): the token that each renders.
    sentences: np.ndarray  # Shape: (words, 2): the tokens of its sentence.


def train(bitext: Bitext, vocabulary: Vocabulary, advance: Callable[[float], None]) -> Scorer:
    random = np.random.default_rng(0)
    symbols, counts = np.unique(bitext.japanese[:, [c.NORM, c.TAG]], return_counts=True)
    symbols = symbols[counts >= max(2, np.sort(counts)[-30_000:][0])]
    common = np.ascontiguousarray(vocabulary.table[: vocabulary.known, COMMON])
    text = _Text(symbol_rows(symbols, bitext.japanese), *_read(bitext, common))
    frequencies = np.bincount(text.words[:, 0], minlength=common.max() + 1) + 0.5
    trainer = _Trainer(_initial(symbols, frequencies, random), text, frequencies, random)
    order = _lessons(np.repeat(bitext.weights, np.diff(bitext.offsets[:, 1]) + 1), random)
    starts = range(0, len(order), _BATCH)
    for step, start in enumerate(starts):
        trainer.step(order[start : start + _BATCH], min(1.0, 2 - 2 * step / len(starts)))
        advance(1 / len(starts))
    return trainer.model


def _lessons(weights: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The words to learn from, in order. An epoch has each about as often as its weight says."""
    chances = np.sqrt(weights)  # In full, a small corpus would be learned by heart.
    epochs, size = list[np.ndarray](), 0
    while len(epochs) < _EPOCHS and size < _MOST_STEPS * _BATCH:
        repeats = (chances + random.random(len(chances))).astype(np.int64)
        epochs.append(random.permutation(np.arange(len(chances)).repeat(repeats)))
        size += len(epochs[-1])
    return np.concatenate(epochs)[: _MOST_STEPS * _BATCH]


def _initial(symbols: np.ndarray, frequencies: np.ndarray, random: np.random.Generator) -> Scorer:
    def noise(rows: int, columns: int, scale: float = 0.0) -> np.ndarray:
        return random.normal(0, scale or rows**-0.5, (rows, columns)).astype(np.float32)

    return Scorer(
        symbols,
        japanese=noise(len(symbols) + 1, _EMBEDDING, 0.1),
        first_layer=noise((context.WIDTH + 1) * _EMBEDDING, _MIDDLE),
        first_bias=np.zeros(_MIDDLE, np.float32),
        second_layer=noise(_MIDDLE, _HIDDEN),
        english=noise(len(frequencies), _EMBEDDING, 0.1),
        history_layer=noise(HISTORY * _EMBEDDING, _HIDDEN),
        second_bias=np.zeros(_HIDDEN, np.float32),
        output=noise(len(frequencies), _HIDDEN, 0.02),
        output_bias=np.log(frequencies / frequencies.sum()).astype(np.float32),
    )


class _Trainer:
    def __init__(
        self, model: Scorer, text: _Text, frequencies: np.ndarray, random: np.random.Generator
    ) -> None:
        self.model, self._text, self._random = model, text, random
        self._steps = 0
        self._moments = {name: np.zeros((2, getattr(model, name).size), "f4") for name in _LAYERS}
        self._squares = {
            name: np.full(len(getattr(model, name)), 1e-3, np.float32)
            for name in ("japanese", "english", "output")
        }
        self._rivals = _rivals(text.rows[text.tokens, 0], text.words[:, 0], len(model.japanese))
        ranked = np.argsort(-frequencies, kind="stable")
        self._frequent, self._rest = ranked[:_FREQUENT], ranked[_FREQUENT:]
        weights = frequencies[self._rest] ** 0.5
        self._chances = np.minimum(1, _SAMPLED * weights / max(weights.sum(), 1))
        masks = random.random((4 * _BATCH, _MIDDLE)) > _DROPOUT
        self._masks = (masks / (1 - _DROPOUT)).astype(np.float32)

    def step(self, batch: np.ndarray, pace: float) -> None:
        model, text, random = self.model, self._text, self._random
        words, tokens, sentences = text.words[batch], text.tokens[batch], text.sentences[batch]
        # The chart often scores a word before it knows all that precedes it.
        seen = random.integers(0, 8 * HISTORY, (len(batch), 1))
        history = np.where(np.arange(HISTORY) < seen, words[:, 1:], UNSEEN)
        before = model.english[history].reshape(len(batch), -1)
        inputs = np.empty((len(batch), len(model.first_layer)), np.float32)
        embed(model.japanese, text.rows, text.near, tokens, sentences, inputs)

        middle = inputs @ model.first_layer + model.first_bias
        gate = (middle > 0) * self._masks[random.integers(3 * _BATCH) :][: len(batch)]
        middle *= gate
        hidden = middle @ model.second_layer + before @ model.history_layer + model.second_bias
        np.maximum(hidden, 0, out=hidden)

        rivals = np.column_stack([words[:, 0], self._rivals[text.rows[tokens, 0]]])
        d_hidden = self._softmax(hidden, rivals, pace * _WORD_RATE) * (hidden > 0)
        d_middle = (d_hidden @ model.second_layer.T) * gate
        d_before = (d_hidden @ model.history_layer.T).reshape(-1, _EMBEDDING)
        d_inputs = d_middle @ model.first_layer.T
        rate = pace * _WORD_RATE
        _descend_rows(model.english, self._squares["english"], history.ravel(), d_before, rate)
        squares = self._squares["japanese"]
        _descend_inputs(model.japanese, squares, text, tokens, sentences, d_inputs, rate)
        gradients = (
            inputs.T @ d_middle,
            d_middle.sum(axis=0),
            middle.T @ d_hidden,
            before.T @ d_hidden,
            d_hidden.sum(axis=0),
        )
        self._steps += 1
        rate = pace * _LAYER_RATE * (1 - 0.99**self._steps)
        for name, gradient in zip(_LAYERS, gradients, strict=True):
            _adam(getattr(model, name).ravel(), self._moments[name], gradient.ravel(), rate)

    def _softmax(self, hidden: np.ndarray, rivals: np.ndarray, rate: float) -> np.ndarray:
        """Update the output layer, and return the gradient of the hidden one."""
        model = self.model
        drawn = self._random.random(len(self._rest)) < self._chances
        shared = np.concatenate([self._frequent, self._rest[drawn]])
        bias = model.output_bias[shared]
        bias[len(self._frequent) :] -= np.log(self._chances[drawn])
        output = model.output[shared]
        mass = np.exp(np.minimum(hidden @ output.T + bias, 30))
        columns = np.full(len(model.output), -1, np.int32)
        columns[shared] = np.arange(len(shared))
        squares = self._squares["output"]
        d_hidden = _rival_gradients(
            model.output, model.output_bias, squares, hidden, rivals, columns, mass, rate
        )
        _descend_rows(model.output, squares, shared, mass.T @ hidden, rate)
        return d_hidden + mass @ output


def _rivals(symbols: np.ndarray, words: np.ndarray, size: int) -> np.ndarray:
    """The commonest translations of each symbol, padded with -1. Shape: (size, _RIVALS)."""
    pairs, counts = np.unique(symbols.astype(np.int64) << 32 | words, return_counts=True)
    pairs = pairs[np.lexsort((-counts, pairs >> 32))]
    owners = pairs >> 32
    ranks = np.arange(len(pairs)) - np.searchsorted(owners, owners)
    rivals = np.full((size, _RIVALS), -1, np.int32)
    best = ranks < _RIVALS
    rivals[owners[best], ranks[best]] = pairs[best] & 0xFFFFFFFF
    return rivals


@kernel
def _read(bitext: Bitext, common: np.ndarray) -> tuple[np.ndarray, ...]:
    size = len(bitext.english) + len(bitext.ids)
    near = np.empty((len(bitext.japanese), context.WIDTH), np.int16)
    words, tokens = np.empty((size, 1 + HISTORY), np.int32), np.empty(size, np.int64)
    sentences, row = np.empty((size, 2), np.int64), 0
    for index in range(len(bitext.ids)):
        japanese, english = pair_of(bitext, index)
        start, found = bitext.offsets[index, 0], context.neighbours(japanese)
        for token in range(len(japanese)):
            for place in range(context.WIDTH):
                near[start + token, place] = found[token, place]
        for position in range(len(english) + 1):
            for back in range(1 + HISTORY):
                at = position - back
                edge = STOP if at == len(english) else START if at == -1 else UNSEEN
                words[row, back] = common[english[at, c.WORD]] if 0 <= at < len(english) else edge
            link = english[position, c.LINK] if position < len(english) else len(japanese) - 1
            tokens[row], sentences[row, 0] = start + link, start
            sentences[row, 1], row = start + len(japanese), row + 1
    return near, words, tokens, sentences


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
                _descend(output, squares, word, units, gradient, rate)
    return d_hidden


@vectorised_leaf
def _descend(
    table: np.ndarray, squares: np.ndarray, row: int, vector: np.ndarray, scale: float, rate: float
) -> None:
    """One step of AdaGrad on a row, whose gradient is `scale` times the start of `vector`."""
    size = np.float32(0)
    for k in range(table.shape[1]):
        size += vector[k] * vector[k]
    squares[row] += size * scale * scale / table.shape[1]
    step = np.float32(rate * scale / np.sqrt(squares[row]))
    for k in range(table.shape[1]):
        table[row, k] -= step * vector[k]


@vectorised
def _descend_rows(
    table: np.ndarray, squares: np.ndarray, rows: np.ndarray, gradients: np.ndarray, rate: float
) -> None:
    for index in range(len(rows)):
        _descend(table, squares, rows[index], gradients[index], 1.0, rate)


@vectorised
def _descend_inputs(
    table: np.ndarray,
    squares: np.ndarray,
    text: _Text,
    tokens: np.ndarray,
    sentences: np.ndarray,
    gradients: np.ndarray,
    rate: float,
) -> None:
    """The reverse of `embed`."""
    rows, near, width = text.rows, text.near, table.shape[1]
    for example in range(len(tokens)):
        start, end = sentences[example, 0], sentences[example, 1]
        for place in range(context.WIDTH):
            token = near[tokens[example], place]
            if token >= 0:
                part = gradients[example, place * width :]
                for side in range(2):
                    _descend(table, squares, rows[start + token, side], part, 1.0, rate)
        part = gradients[example, context.WIDTH * width :]
        for token in range(start, end):
            _descend(table, squares, rows[token, 0], part, (end - start) ** -0.5, rate)


@vectorised
def _adam(values: np.ndarray, moments: np.ndarray, gradient: np.ndarray, rate: float) -> None:
    mean, square, step = moments[0], moments[1], np.float32(rate)
    for k in range(len(values)):
        # The small constants keep an idle unit's moments from decaying into slow subnormals.
        mean[k] += np.float32(0.1) * (gradient[k] + np.float32(1e-12) - mean[k])
        square[k] += np.float32(0.01) * (gradient[k] * gradient[k] + np.float32(1e-8) - square[k])
        values[k] -= step * (mean[k] / np.sqrt(square[k]) + np.float32(0.02) * values[k])
