"""Scoring many texts at once. They form a prefix tree, so that what they share is read once."""

import json
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from alignment.parsers.network import session
from alignment.support.chunks import chunked
from corpora.errors import DataError
from ebmt.models.english import folder as kept

_CHUNK = 96  # Tokens in a pass. Fewer wait on the weights; more attend to other branches in vain.
_HIDDEN = -1e9


class EnglishModel:
    """A converted model. Threads may share it."""

    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self.start: int = json.loads((folder / kept.CONFIG).read_bytes())["bos_token_id"]
        self.session = session(np.load(folder / kept.GRAPH, mmap_mode="r"))
        self.embeddings = np.load(folder / kept.EMBEDDINGS, mmap_mode="r")
        tokenizer = Tokenizer.from_file(str(folder / kept.TOKENIZER)).compile()
        self.tokens = lru_cache(1 << 16)(
            lambda text: tokenizer.encode(text, add_special_tokens=False).ids
        )


def fetched_model() -> EnglishModel:
    """The model that `ebmt get english` left. A process loads it once."""
    return _loaded(kept.english_folder(), kept.model_name())


@lru_cache(1)
def _loaded(folder: Path, name: str) -> EnglishModel:
    try:
        return EnglishModel(folder, name)
    except Exception as error:  # onnxruntime's errors share no base class.
        raise DataError(
            f"{folder}: the English model is damaged ({error}). Run `ebmt get english --force`."
        ) from error


class PrefixTree:
    """Texts that follow one context. A node is a token, and `root` is the context's last.

    A node is run through the model only once something follows it, and never twice.
    """

    def __init__(self, model: EnglishModel, context: Iterable[int]) -> None:
        self.model = model
        self._tokens, self._parents, self._depths = [model.start], [-1], [0]
        self._children: dict[tuple[int, int], int] = {}
        self._inner: dict[int, None] = {}  # The nodes that something follows, parents first.
        self._caches: dict[int, np.ndarray] = {}  # Shape: (layers, keys + values).
        self._predictions: dict[int, np.ndarray] = {}  # Shape: (vocabulary,).
        self.root = self.extend(0, context)

    @property
    def cost(self) -> int:
        """How many tokens the model has read, or must read, to score all the nodes."""
        return len(self._inner)

    def extend(self, node: int, tokens: Iterable[int]) -> int:
        """The node at the end of these tokens, if they follow `node`."""
        for token in tokens:
            child = self._children.setdefault((node, token), len(self._tokens))
            if child == len(self._tokens):
                self._tokens.append(token)
                self._parents.append(node)
                self._depths.append(self._depths[node] + 1)
                self._inner[node] = None
            node = child
        return node

    def log_probability(self, node: int, given: int) -> float:
        """That of the tokens after `given`, down to `node`. Extend the tree in full first."""
        if len(self._caches) < len(self._inner):
            for nodes in chunked([n for n in self._inner if n not in self._caches], _CHUNK):
                self._run(list(nodes))
        total = 0.0
        while node != given:
            total += self._predictions[self._parents[node]].item(self._tokens[node])
            node = self._parents[node]
        return total

    def _run(self, nodes: list[int]) -> None:
        earlier = self._ancestors(nodes)
        places = {node: place for place, node in enumerate(earlier + nodes)}
        mask = np.full((len(places), len(places)), _HIDDEN, np.float32)
        for node, place in places.items():
            mask[place] = mask[places.get(self._parents[node], place)]
            mask[place, place] = 0
        wanted = [row for row, node in enumerate(nodes) if node >= self.root]
        inputs = self.model.session.get_inputs()
        caches = np.empty((len(inputs) - 4, len(earlier), inputs[-1].shape[1]), np.float32)
        for place, node in enumerate(earlier):
            caches[:, place] = self._caches[node]
        feed = (
            self.model.embeddings[[self._tokens[node] for node in nodes]].astype(np.float32),
            np.array([[min(self._depths[node], kept.LONGEST - 1)] for node in nodes], np.int64),
            mask[len(earlier) :],
            np.array(wanted or [0], np.int64)[:, None],
            *caches,
        )
        predictions, *new = self.model.session.run(
            None, {each.name: value for each, value in zip(inputs, feed, strict=True)}
        )
        self._caches.update(zip(nodes, np.stack(new, axis=1), strict=True))
        self._predictions.update(zip((nodes[row] for row in wanted), predictions, strict=False))

    def _ancestors(self, nodes: list[int]) -> list[int]:
        """The other nodes that these attend to, parents first."""
        found = {-1, *nodes}
        for node in nodes:
            while (node := self._parents[node]) not in found:
                found.add(node)
        return sorted(found - {-1, *nodes})
