"""The joint model's encoder of a Japanese tree. Training and translating share its forward pass.

A token starts as the sum of its word's, tag's and relation's embeddings and of GiNZA's vector for
it, which lets a word that the corpus lacks stand for its like. One layer mixes in the tokens beside
it, and a second those that the tree relates to it. A shortcut goes round the second, so that a rare
word's translation is learned from its few uses.
"""

from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.lexicon import vectors
from alignment.support.kernels import kernel, vectorised_leaf
from ebmt.models.joint import context
from ebmt.runtime.threads import Aside

SYMBOLS = (c.NORM, c.TAG, c.LABEL)  # The columns that have embeddings.


class Encoder(NamedTuple):
    """The encoder's parameters.

    E, M, O and H are the widths of an embedding, the middle layer, the output and the shortcut.
    """

    symbols: np.ndarray  # Sorted hashes of the words, tags and relations that have an embedding.
    embeddings: np.ndarray  # Shape: (symbols + 1, E). The last row is for any other.
    shortcuts: np.ndarray  # Shape: (symbols + 1, H).
    projection: np.ndarray  # Shape: (vectors.WIDTH, E).
    local_layer: np.ndarray  # Shape: (context.BESIDE * E, E).
    shortcut_layer: np.ndarray  # Shape: (E, H).
    tree_layer: np.ndarray  # Shape: ((context.WIDTH + 1) * E, M).
    tree_bias: np.ndarray  # Shape: (M,).
    last_layer: np.ndarray  # Shape: (M, O).
    last_bias: np.ndarray  # Shape: (O,).

    def layers(self) -> tuple[np.ndarray, ...]:
        """The dense parameters, in the order of the gradients that `backward` gives."""
        return self[self._fields.index("projection") :]


class Sentences(NamedTuple):
    """A batch of the encoder's input. Its tokens are numbered from end to end."""

    starts: np.ndarray  # Shape: (sentences + 1,).
    symbols: np.ndarray  # Shape: (tokens, len(SYMBOLS)). Rows of the embeddings.
    vectors: np.ndarray  # Shape: (tokens, vectors.WIDTH).
    near: np.ndarray  # Shape: (tokens, context.WIDTH + 1). The last column numbers its sentence.

    @classmethod
    def of(cls, encoder: Encoder, japanese: np.ndarray, starts: np.ndarray) -> "Sentences":
        symbols = symbol_rows(encoder.symbols, japanese.take(SYMBOLS, axis=1))
        return cls(starts, symbols, vectors.at_rows(japanese[:, c.VECTOR]), _near(japanese, starts))


class Activations(NamedTuple):
    """The values of each layer, with a row for each token."""

    local_inputs: np.ndarray
    local: np.ndarray
    tree_inputs: np.ndarray
    middle: np.ndarray
    output: np.ndarray
    shortcut: np.ndarray


def symbol_rows(known: np.ndarray, symbols: np.ndarray) -> np.ndarray:
    """The row of the embeddings for each hash."""
    rows = known.searchsorted(symbols)
    return np.where(known.take(rows, mode="clip") == symbols, rows, len(known))


def forward(
    encoder: Encoder, batch: Sentences, masks: tuple[np.ndarray, np.ndarray] | None = None
) -> Activations:
    """The forward pass. `masks` are for dropout, on the embeddings and on the middle layer."""
    tokens = encoder.embeddings[batch.symbols].sum(axis=1) + batch.vectors @ encoder.projection
    if masks:
        tokens *= masks[0]
    local_inputs = _gathered(tokens, batch.near, context.BESIDE)
    local = np.maximum(local_inputs @ encoder.local_layer, 0)
    tokens += local
    wholes = np.add.reduceat(tokens, batch.starts[:-1]) * _shares(batch)
    tree_inputs = _gathered(np.concatenate([tokens, wholes]), batch.near, context.WIDTH + 1)
    middle = np.maximum(tree_inputs @ encoder.tree_layer + encoder.tree_bias, 0)
    if masks:
        middle *= masks[1]
    output = middle @ encoder.last_layer + encoder.last_bias
    shortcut = encoder.shortcuts[batch.symbols[:, 0]] + tokens @ encoder.shortcut_layer
    return Activations(local_inputs, local, tree_inputs, middle, output, shortcut)


def backward(
    encoder: Encoder,
    batch: Sentences,
    masks: tuple[np.ndarray, np.ndarray],
    activations: Activations,
    d_output: np.ndarray,
    d_shortcut: np.ndarray,
    aside: Aside,
) -> tuple[np.ndarray, list[np.ndarray]]:
    """The backward pass: the gradients of each token's embedding, and of `Encoder.layers`."""
    size, width = activations.local.shape
    d_last = aside(lambda: (activations.middle.T @ d_output, d_output.sum(axis=0)))
    d_middle = (d_output @ encoder.last_layer.T) * masks[1] * (activations.middle > 0)
    d_tree = aside(lambda: (activations.tree_inputs.T @ d_middle, d_middle.sum(axis=0)))
    d_rows = np.zeros((size + len(batch.starts) - 1, width), np.float32)
    scatter_add(d_middle @ encoder.tree_layer.T, batch.near, d_rows)
    d_tokens = d_rows[:size] + (d_rows[size:] * _shares(batch)).repeat(np.diff(batch.starts), 0)
    d_tokens += d_shortcut @ encoder.shortcut_layer.T
    d_local = d_tokens * (activations.local > 0)
    scatter_add(d_local @ encoder.local_layer.T, batch.near, d_tokens)
    d_tokens *= masks[0]
    return d_tokens, [
        batch.vectors.T @ d_tokens,
        activations.local_inputs.T @ d_local,
        activations.tree_inputs[:, :width].T @ d_shortcut,
        *d_tree(),
        *d_last(),
    ]


def _shares(batch: Sentences) -> np.ndarray:
    """The weight of a token in its sentence's pooled vector. Shape: (sentences, 1)."""
    return np.diff(batch.starts).astype(np.float32)[:, None] ** -0.5 / 2


def _gathered(rows: np.ndarray, near: np.ndarray, columns: int) -> np.ndarray:
    """For each token, the rows of its first neighbours side by side; zeros for an absent one."""
    padded = np.concatenate([rows, np.zeros_like(rows[:1])])
    return padded.take(near[:, :columns], axis=0).reshape(len(near), -1)


@vectorised_leaf
def scatter_add(gradients: np.ndarray, near: np.ndarray, rows: np.ndarray) -> None:
    """Add each block of a row of `gradients` to the row of `rows` that `near` gives for it."""
    width = rows.shape[1]
    for token in range(len(gradients)):
        for column in range(gradients.shape[1] // width):
            if near[token, column] >= 0:
                row, part = rows[near[token, column]], gradients[token, column * width :]
                for k in range(width):
                    row[k] += part[k]


@kernel
def _near(japanese: np.ndarray, starts: np.ndarray) -> np.ndarray:
    near = np.empty((len(japanese), context.WIDTH + 1), np.int64)
    for sentence in range(len(starts) - 1):
        start, end = starts[sentence], starts[sentence + 1]
        found = context.neighbours(japanese[start:end])
        for token in range(start, end):
            for column in range(context.WIDTH):
                other = found[token - start, column]
                near[token, column] = start + other if other >= 0 else -1
            near[token, context.WIDTH] = len(japanese) + sentence
    return near
