"""Running a converted model's embedding and encoder in onnxruntime."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from thinc.api import NumpyOps

from alignment.parsers import UNSPACED
from alignment.support.array_cache import Arrays

Floats = NDArray[np.float32]


class Network:
    """A model's encoder, which gives each word its parser features and its tag."""

    def __init__(self, arrays: Arrays, vocab: Any) -> None:
        self._arrays, self._vocab = arrays, vocab
        self._embedder, self._encoder = session(arrays["embedder"]), session(arrays["encoder"])
        self._inputs = [item.name for item in self._encoder.get_inputs()]
        self._padding = np.zeros(self._encoder.get_inputs()[0].shape[1], np.float32)
        self._embeddings: dict[str, Floats] = {}

    def __call__(self, sentences: Sequence[Sequence[str]]) -> tuple[Floats, list[str]]:
        """Features (1 + words, places, width, pieces), and the tags if the model has a tagger.

        The first row of features stands for a place in the parser's state that holds no word.
        """
        windows = layer_windows([len(words) for words in sentences], len(self._inputs) - 1)
        embedded = self._embed([word for words in sentences for word in words])
        feed = dict(zip(self._inputs, [embedded, *windows], strict=True))
        flat, *scores = self._encoder.run(None, feed)
        features = flat.reshape(-1, *self._arrays["absent"].shape)
        features[0] = self._arrays["absent"]
        tags = self._arrays["tags"][scores[0][1:].argmax(axis=1)].tolist() if scores else []
        return features, tags

    def _embed(self, words: list[str]) -> Floats:
        """Shape: (1 + words, width), with the padding first."""
        if new := list({word for word in words if word not in self._embeddings}):
            feed = {self._embedder.get_inputs()[0].name: self._look_up(new)}
            self._embeddings.update(zip(new, self._embedder.run(None, feed)[0].copy(), strict=True))
        return np.array([self._padding, *map(self._embeddings.__getitem__, words)])

    def _look_up(self, words: list[str]) -> Floats:
        """Each word's rows of the hashed tables and its static vector, side by side."""
        ops, arrays = NumpyOps(), self._arrays
        spaces = [not word.endswith(UNSPACED) for word in words]
        doc = Doc(self._vocab, words=[word.removesuffix(UNSPACED) for word in words], spaces=spaces)
        parts = []
        for column, attribute in enumerate(arrays["attributes"].tolist()):
            table = arrays[f"table{column}"]
            hashes = ops.hash(doc.to_array(attribute), int(arrays["seeds"][column]))  # (words, 4)
            parts.append(table[hashes % len(table)].sum(axis=1))
        if "vectors" in arrays:
            keys, known = doc.to_array("ORTH"), arrays["vector_keys"]
            nearest = np.searchsorted(known[:-1], keys)
            is_known = known[nearest] == keys
            parts.append(arrays["vectors"][arrays["vector_rows"][nearest]] * is_known[:, None])
        return np.hstack(parts)


def layer_windows(lengths: Sequence[int], depth: int) -> list[NDArray[np.int64]]:
    """For each row of each layer, its three rows in the layer below. Shapes: (rows, 3).

    spaCy puts `depth` rows of padding between sentences and computes them like words. Half of
    that work can go: in layer k, padding more than k from a word still equals all other such
    padding, for which row 0 stands, and padding more than depth - k away can no longer reach one.
    Below the first layer and in the last, the rows are row 0 and the words.
    """
    margin = list(range(1, (depth + 1) // 2 + 1))
    layout = [0]
    for length in lengths:
        layout += margin[::-1] + [0] * length + margin
    distances = np.array(layout)
    windows, below = [], np.flatnonzero(distances == 0)
    for layer in range(1, depth + 1):
        rows = np.zeros(len(layout) + 1, np.int64)  # One spare, for both ends to fall on.
        rows[below] = np.arange(len(below))
        below = np.flatnonzero(distances <= min(layer, depth - layer))
        windows.append(rows[below[:, None] + (-1, 0, 1)])
    return windows


def session(graph: NDArray[np.uint8]) -> Any:
    """Load a graph to run on the calling thread alone."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Read when onnxruntime is imported.
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every shape of batch.
    return onnxruntime.InferenceSession(graph.tobytes(), options, ["CPUExecutionProvider"])
