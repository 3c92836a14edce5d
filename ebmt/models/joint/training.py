"""Training the joint model on aligned pairs, with numpy."""

from collections.abc import Callable, Iterator

import numpy as np

from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.counting import pair_of
from alignment.examples.vocabulary import CLASS, COMMON, START, STOP, Vocabulary
from alignment.lexicon import vectors
from alignment.support.descent import AdaGrad, Adam
from alignment.support.kernels import kernel
from ebmt.models.background import lent_share
from ebmt.models.joint import context, encoder, structure
from ebmt.models.joint.encoder import SYMBOLS, Encoder, Sentences, scatter_add, symbol_rows
from ebmt.models.joint.model import HISTORY, UNSEEN, JointModel, Reading, WordLayer
from ebmt.models.joint.softmax import SampledSoftmax
from ebmt.models.joint.structure import PairLayer
from ebmt.runtime.threads import Aside

_EMBEDDING, _MIDDLE, _HIDDEN, _PAIR = 64, 192, 160, 64
_MOST_SYMBOLS = 30_000
_BATCH = 256  # English words.
# A small corpus gets more epochs, until it has had enough steps. A large one stops early.
_EPOCHS, _MOST_EPOCHS, _ENOUGH_STEPS, _MOST_STEPS = 5, 8, 3000, 24_000
_LAYER_RATE, _WORD_RATE, _DECAY = 0.002, 0.06, 0.02
_DROPOUT = {"embedding": 0.1, "middle": 0.15, "history": 0.05}
_WORD_DROPOUT = 0.5  # A word of count n is read as unknown with probability this / (this + n).


def train(
    bitext: Bitext,
    vocabulary: Vocabulary,
    advance: Callable[[float], None],
    start: JointModel | None = None,
    aside: Aside = lambda task: task,
) -> JointModel:
    """Train a new model, or fine-tune `start`, whose vocabulary this one extends.

    Parts of each step that do not depend on each other go `aside`, which changes no result.
    """
    random = np.random.default_rng(0)
    trainer, batches = _Trainer(bitext, vocabulary, start, random), list(_batches(bitext, random))
    for step, batch in enumerate(batches):
        trainer.step(batch, pace=min(1.0, 2 - 2 * step / len(batches)), aside=aside)
        advance(1 / len(batches))
    return trainer.finished()


def _batches(bitext: Bitext, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Batches of sentence indices. An epoch has each sentence about as often as its weight says."""
    lengths = np.diff(bitext.offsets, axis=0)
    # With its weight in full, a small corpus would be learned by heart.
    rates = np.sqrt(bitext.weights) * (lengths.max(axis=1) <= c.LONGEST)
    steps = 0
    for epoch in range(_MOST_EPOCHS):
        if steps >= (_ENOUGH_STEPS if epoch >= _EPOCHS else _MOST_STEPS):
            return
        repeats = (rates + random.random(len(rates))).astype(np.int64)
        order = random.permutation(np.arange(len(rates)).repeat(repeats))
        numbers = (lengths[order, 1] + 1).cumsum() // _BATCH
        for batch in np.split(order, np.flatnonzero(np.diff(numbers)) + 1):
            if len(batch) and (steps := steps + 1) <= _MOST_STEPS:
                yield batch


class _Trainer:
    def __init__(
        self,
        bitext: Bitext,
        vocabulary: Vocabulary,
        start: JointModel | None,
        random: np.random.Generator,
    ) -> None:
        self._bitext, self._random = bitext, random
        self._common = np.ascontiguousarray(vocabulary.table[: vocabulary.known, COMMON])
        symbols, counts = np.unique(bitext.japanese[:, SYMBOLS], return_counts=True)
        kept = counts >= max(min(2, counts.max()), np.sort(counts)[-_MOST_SYMBOLS:][0])
        known = np.union1d(symbols[kept], start.encoder.symbols) if start else symbols[kept]
        self._word_dropout = np.zeros(len(known) + 1)
        self._word_dropout[symbol_rows(known, symbols[kept])] = _WORD_DROPOUT / (
            _WORD_DROPOUT + counts[kept]
        )
        words, tokens = _words(bitext, self._common)
        frequencies = np.bincount(words[:, 0], minlength=self._common.max() + 1) + 0.5
        model = _initial(known, frequencies, random)
        self._model = model = (
            _continued(model, start, frequencies - 0.5, lent_share(len(bitext.ids)))
            if start
            else model
        )
        # A word's embedding is its own row plus one that its class shares.
        classes = vocabulary.table[np.unique(self._common, return_index=True)[1], CLASS]
        self._parts = np.column_stack([np.arange(len(classes)), len(classes) + classes])
        shared = np.zeros((classes.max() + 1, _EMBEDDING), np.float32)
        self._english = AdaGrad(np.concatenate([model.words.english, shared]))
        self._japanese = AdaGrad(model.encoder.embeddings)
        self._shortcuts = AdaGrad(model.encoder.shortcuts)
        layers = [*model.encoder.layers(), model.words.history_layer, *model.pairs]
        self._layers = Adam(layers, _DECAY)
        rows = symbol_rows(model.encoder.symbols, bitext.japanese[tokens, c.NORM])
        output, bias = model.words.output, model.words.output_bias
        self._softmax = SampledSoftmax(output, bias, rows, words[:, 0], random)
        widths = {"embedding": _EMBEDDING, "middle": _MIDDLE, "history": HISTORY * _EMBEDDING}
        self._masks = {
            name: ((random.random((8 * _BATCH, widths[name])) > p) / (1 - p)).astype(np.float32)
            for name, p in _DROPOUT.items()
        }

    def step(self, sentences: np.ndarray, pace: float, aside: Aside) -> None:
        model, random, rate = self._model, self._random, pace * _WORD_RATE
        text = self._bitext.only(sentences)
        batch = Sentences.of(model.encoder, text.japanese, text.offsets[:, 0].copy())
        words, tokens = _words(text, self._common)
        symbols = batch.symbols[tokens, 0]
        dropped = random.random(batch.symbols.shape) < self._word_dropout[batch.symbols]
        batch.symbols[dropped] = len(model.encoder.symbols)
        masks = self._mask("embedding", len(batch.near)), self._mask("middle", len(batch.near))
        activations = encoder.forward(model.encoder, batch, masks)
        contexts, sides = Reading.of(activations)
        d_pairs = PairLayer(*map(np.zeros_like, model.pairs))
        d_sides = aside(lambda: _side_gradients(model.pairs, sides, text, d_pairs))

        # The chart often scores a word before it knows all that precedes it.
        known = random.integers(0, 8 * HISTORY, (len(words), 1))
        history = self._parts[np.where(np.arange(HISTORY) < known, words[:, 1:], UNSEEN).ravel()]
        mask = self._mask("history", len(words))
        before = self._english.rows[history].sum(axis=1).reshape(len(words), -1) * mask
        hidden = np.maximum(contexts[tokens, 0] + before @ model.words.history_layer, 0)
        d_sum = self._softmax.step(hidden + contexts[tokens, 1], words[:, 0], symbols, rate)
        d_hidden = d_sum * (hidden > 0)
        d_before = (d_hidden @ model.words.history_layer.T) * mask
        self._english.descend(history, d_before.reshape(-1, _EMBEDDING), rate)

        d_contexts, d_shortcut = np.zeros((2, len(sides), _HIDDEN), np.float32)
        scatter_add(d_hidden, tokens[:, None], d_contexts)
        scatter_add(d_sum, tokens[:, None], d_shortcut)
        d_history = before.T @ d_hidden
        d_output = np.hstack([d_contexts, d_sides()])
        d_tokens, gradients = encoder.backward(
            model.encoder, batch, masks, activations, d_output, d_shortcut, aside
        )
        gradients += d_history, *d_pairs
        descended = aside(lambda: self._layers.descend(gradients, pace * _LAYER_RATE))
        self._japanese.descend(batch.symbols, d_tokens, rate)
        self._shortcuts.descend(batch.symbols[:, :1].copy(), d_shortcut, rate)
        descended()

    def finished(self) -> JointModel:
        english = self._english.rows[self._parts].sum(axis=1)
        return self._model._replace(words=self._model.words._replace(english=english))

    def _mask(self, layer: str, rows: int) -> np.ndarray:
        """Dropout masks, drawn from a stock: that is much quicker than drawing each unit."""
        stock = self._masks[layer]
        return stock[self._random.integers(len(stock), size=rows)]


def _initial(
    symbols: np.ndarray, frequencies: np.ndarray, random: np.random.Generator
) -> JointModel:
    def noise(rows: int, columns: int, scale: float = 0.0) -> np.ndarray:
        return random.normal(0, scale or rows**-0.5, (rows, columns)).astype(np.float32)

    # Output weights start at zero, so that a corpus of a few pairs gets no scores from noise.
    outputs = _HIDDEN + 2 * _PAIR + 1
    network = Encoder(
        symbols,
        embeddings=noise(len(symbols) + 1, _EMBEDDING, 0.1),
        shortcuts=np.zeros((len(symbols) + 1, _HIDDEN), np.float32),
        projection=noise(vectors.WIDTH, _EMBEDDING, 0.15),
        local_layer=noise(context.BESIDE * _EMBEDDING, _EMBEDDING),
        shortcut_layer=noise(_EMBEDDING, _HIDDEN, 0.1),
        tree_layer=noise((context.WIDTH + 1) * _EMBEDDING, _MIDDLE),
        tree_bias=np.zeros(_MIDDLE, np.float32),
        last_layer=noise(_MIDDLE, outputs) * (np.arange(outputs) < outputs - 1),
        last_bias=np.zeros(outputs, np.float32),
    )
    words = WordLayer(
        english=noise(len(frequencies), _EMBEDDING, 0.1),
        history_layer=noise(HISTORY * _EMBEDDING, _HIDDEN),
        output=np.zeros((len(frequencies), _HIDDEN), np.float32),
        output_bias=np.log(frequencies / frequencies.sum()).astype(np.float32),
    )
    pairs = PairLayer(noise(context.RELATIONS, _PAIR, 0.3), np.zeros((2, _PAIR), np.float32))
    return JointModel(network, words, pairs)


def _continued(new: JointModel, start: JointModel, counts: np.ndarray, lent: float) -> JointModel:
    """A new model with the parameters of `start`, for all the words that that one knows."""
    rows = np.append(symbol_rows(new.encoder.symbols, start.encoder.symbols), -1)
    new.encoder.embeddings[rows] = start.encoder.embeddings
    new.encoder.shortcuts[rows] = start.encoder.shortcuts
    size = len(start.words.output)
    new.words.english[:size], new.words.output[:size] = start.words.english, start.words.output
    for layer, trained in zip(
        (*new.encoder.layers(), new.words.history_layer, *new.pairs),
        (*start.encoder.layers(), start.words.history_layer, *start.pairs),
        strict=True,
    ):
        layer[:] = trained
    # The bias is the unigram model, so here that of a mixture of both corpora.
    shares = (1 - lent) * counts / counts.sum() + 1e-7
    shares[:size] += lent * np.exp(start.words.output_bias)
    new.words.output_bias[:] = np.log(shares)
    return new


@kernel
def _words(text: Bitext, common: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each target word or sentence end with its history, and the token that it renders."""
    size, row = len(text.english) + len(text.ids), 0
    words, tokens = np.empty((size, 1 + HISTORY), np.int32), np.empty(size, np.int64)
    for index in range(len(text.ids)):
        english = pair_of(text, index)[1]
        start, end = text.offsets[index, 0], text.offsets[index + 1, 0]
        for position in range(len(english) + 1):
            for back in range(1 + HISTORY):
                at = position - back
                edge = STOP if at == len(english) else START if at == -1 else UNSEEN
                words[row, back] = common[english[at, c.WORD]] if 0 <= at < len(english) else edge
            tokens[row] = start + english[position, c.LINK] if position < len(english) else end - 1
            row += 1
    return words, tokens


@kernel
def _side_gradients(
    layer: PairLayer, sides: np.ndarray, text: Bitext, d_layer: PairLayer
) -> np.ndarray:
    """The gradients of `sides`. Those of the pair layer are added to `d_layer`."""
    d_sides = np.zeros(sides.shape, np.float32)
    for index in range(len(text.ids)):
        start, end = text.offsets[index, 0], text.offsets[index + 1, 0]
        japanese, english = pair_of(text, index)
        structure.add_gradients(
            layer, sides[start:end], japanese, english, d_layer, d_sides[start:end]
        )
    return d_sides
