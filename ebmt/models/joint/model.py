"""The neural joint model, which scores each English word and the order of the words.

After Devlin et al. (2014), "Fast and robust neural network joint models". An English word is scored
given the three before it and the Japanese token that it renders. The model is trained to be
self-normalising, and its last hidden layer is a sum of vectors that can be made beforehand, so
scoring a word costs one pass over that layer.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from alignment.examples.vocabulary import SLOT_1
from alignment.support.kernels import vectorised_leaf
from ebmt.models.joint.encoder import Activations, Encoder, Sentences, forward
from ebmt.models.joint.structure import PairLayer

HISTORY = 3
UNSEEN = SLOT_1  # In a history: a word that the chart has yet to choose. Slots are never scored.


class WordLayer(NamedTuple):
    """The layers that score an English word. E and H are the embedding and hidden widths."""

    english: np.ndarray  # Shape: (words, E).
    history_layer: np.ndarray  # Shape: (HISTORY * E, H).
    output: np.ndarray  # Shape: (words, H).
    output_bias: np.ndarray  # Shape: (words,).

    def history_vectors(self) -> np.ndarray:
        """What a word adds to the hidden layer from each place. Shape: (HISTORY, words, H)."""
        return self.english @ self.history_layer.reshape(HISTORY, self.english.shape[1], -1)


class Reading(NamedTuple):
    """The encoder's output for each token of a sentence."""

    contexts: np.ndarray  # Shape: (tokens, 2, H). The hidden layer's input, and its shortcut.
    sides: np.ndarray  # Shape: (tokens, 2 * P + 1). See `structure.predict`.

    @classmethod
    def of(cls, activations: Activations) -> "Reading":
        hidden, sides = np.hsplit(activations.output, [activations.shortcut.shape[1]])
        return cls(np.stack([hidden, activations.shortcut], 1), sides.copy())


class JointModel(NamedTuple):
    encoder: Encoder
    words: WordLayer
    pairs: PairLayer

    def read(self, japanese: np.ndarray) -> Reading:
        """Encode one sentence. Not a batch, since rounding would depend on what else is in it."""
        batch = Sentences.of(self.encoder, japanese, np.array([0, len(japanese)]))
        return Reading.of(forward(self.encoder, batch))

    def arrays(self) -> dict[str, np.ndarray]:
        """The parameters for storage, at half precision."""
        named = {name: array for part in self for name, array in part._asdict().items()}
        return {name: _as(array, np.float16) for name, array in named.items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "JointModel":
        def fields(names: Sequence[str]) -> list[np.ndarray]:
            return [_as(arrays[name], np.float32) for name in names]

        return cls(
            Encoder(*fields(Encoder._fields)),
            WordLayer(*fields(WordLayer._fields)),
            PairLayer(*fields(PairLayer._fields)),
        )


def _as(array: np.ndarray, precision: type) -> np.ndarray:
    return array.astype(precision) if array.dtype.kind == "f" else array


@vectorised_leaf
def log_probability(
    contexts: np.ndarray,
    histories: np.ndarray,
    output: np.ndarray,
    token: int,
    word: int,
    history: tuple[int, int, int],
) -> float:
    """The score of a word, given its history and source token. The caller adds the word's bias."""
    total = np.float32(0)
    for k in range(output.shape[1]):
        unit = contexts[token, 0, k] + histories[0, history[0], k]
        unit += histories[1, history[1], k] + histories[2, history[2], k]
        total += (max(unit, np.float32(0)) + contexts[token, 1, k]) * output[word, k]
    return float(total)
