"""A Llama-type model's weights, written as an 8-bit ONNX graph that scores a prefix tree.

A few of such a model's activations are hundreds of times the rest, and would leave them no bits.
So all that is multiplied in 8 bits is first rotated, which spreads those out (Ashkboos and others,
"QuaRot", 2024). The weights undo the rotation, so only rounding changes the result.
"""

from collections.abc import Callable, Mapping
from math import gcd
from typing import Any

import numpy as np
from scipy.linalg import hadamard

from alignment.parsers.graph import Graph
from alignment.parsers.network import Floats
from ebmt.models.english.folder import LONGEST
from ebmt.runtime.progress import Advance

Weights = Callable[[str], Floats]  # By their name in the checkpoint, less ".weight".
EMBEDDINGS = "model.embed_tokens"
_BOUND = 4.0  # Normalised and rotated, a row's values are close to standard normal.
_BLOCK = 32  # The feed-forward layer's inner values are rotated at run time, this many together.


def graph_of(config: Mapping[str, Any], weights: Weights, advance: Advance) -> bytes:
    """The graph. It reads some new tokens, given the keys and values of earlier ones.

    Inputs: embeddings (new, width), positions (new, 1), an additive attention mask
    (new, earlier + new), the rows to predict from (wanted, 1), and each layer's cache
    (earlier, keys + values). Outputs: log probabilities (wanted, vocabulary), and each layer's
    cache for the new tokens.
    """
    builder = _Builder(config, weights)
    rows, caches, layers = builder.first_rows, [], config["num_hidden_layers"]
    for layer in range(layers):
        attended, cache = builder.attention(rows, f"model.layers.{layer}.")
        rows = builder.node("Add", rows, attended)
        rows = builder.node("Add", rows, builder.feed_forward(rows, f"model.layers.{layer}."))
        caches.append(cache)
        advance(1 / layers)
    return builder.to_bytes([builder.prediction(rows), *caches])


class _Builder(Graph):
    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        super().__init__()
        self._config, self._weights = config, weights
        width, self._heads = config["hidden_size"], config["num_attention_heads"]
        self._groups = config.get("num_key_value_heads") or self._heads
        self._size = config.get("head_dim") or width // self._heads
        drawn = np.random.default_rng(0).normal(size=(width, width))
        self._rotation = np.linalg.qr(drawn)[0].astype(np.float32)
        self.first_rows = self.node("MatMul", self.input(np.float32, width), self._rotation)
        self._positions = self._shaped(self.input(np.int64, 1), 1, -1)
        self._mask = self.input(np.float32, None)
        self._wanted = self._shaped(self.input(np.int64, 1), -1)
        speeds = config["rope_theta"] ** -np.linspace(0, 1, self._size // 2, endpoint=False)
        angles = np.outer(np.arange(LONGEST), speeds)
        self._waves = [self._constant(f(angles).astype(np.float32)) for f in (np.cos, np.sin)]

    def attention(self, rows: str, layer: str) -> tuple[str, str]:
        """Grouped-query attention's result, and the keys and values of these rows."""
        heads, groups, size = self._heads, self._groups, self._size
        query, key, value, out = (self._weights(f"{layer}self_attn.{x}_proj") for x in "qkvo")
        stacked = np.vstack([query / np.float32(size**0.5), key, value])
        (projected,) = self._read(rows, f"{layer}input_layernorm", stacked)
        turned = self.node(
            "RotaryEmbedding",
            self._shaped(self._columns(projected, 0, heads + groups), 1, -1, len(query) + len(key)),
            self._positions,
            *self._waves,
            domain="com.microsoft",
        )
        turned = self._shaped(turned, -1, len(query) + len(key))
        keys = self._columns(turned, heads, heads + groups)
        values = self._columns(projected, heads + groups, heads + 2 * groups)
        cache = self.node("Concat", keys, values, axis=1)
        whole = self.node("Concat", self.input(np.float32, 2 * len(key)), cache, axis=0)

        def by_head(source: str, first: int, count: int, order: list[int]) -> str:
            columns = self._columns(source, first, first + count)
            return self.node(
                "Transpose", self._shaped(columns, -1, groups, count // groups, size), perm=order
            )

        queries = by_head(turned, 0, heads, [1, 2, 0, 3])  # (groups, heads in each, new, size)
        scores = self.node("MatMul", queries, by_head(whole, 0, groups, [1, 2, 3, 0]))
        shares = self.node("Softmax", self.node("Add", scores, self._mask))
        mixed = self.node("MatMul", shares, by_head(whole, groups, groups, [1, 2, 0, 3]))
        mixed = self._shaped(self.node("Transpose", mixed, perm=[2, 0, 1, 3]), -1, len(query))
        return self.multiply_bytes(mixed, self._rotation.T @ out), cache

    def feed_forward(self, rows: str, layer: str) -> str:
        gate, up, down = (self._weights(f"{layer}mlp.{x}_proj") for x in ("gate", "up", "down"))
        gated, raised = self._read(rows, f"{layer}post_attention_layernorm", gate, up)
        gated = self.node("QuickGelu", gated, alpha=1.0, domain="com.microsoft")  # Which is SiLU.
        inner = self.node("Mul", gated, raised)
        block = gcd(len(up), _BLOCK)
        spread = (hadamard(block) / block**0.5).astype(np.float32)
        inner = self.node("MatMul", self._shaped(inner, -1, block), spread)
        down = (down.reshape(-1, block) @ spread).reshape(down.shape)
        return self.multiply_bytes(self._shaped(inner, -1, len(up)), self._rotation.T @ down)

    def prediction(self, rows: str) -> str:
        output = self._weights(EMBEDDINGS if self._config["tie_word_embeddings"] else "lm_head")
        wanted = self.node("Gather", rows, self._wanted)
        # What all tokens share changes no probability, and would take most of the bits.
        (logits,) = self._read(wanted, "model.norm", output - output.mean(axis=0))
        return self.node("LogSoftmax", logits)

    def _read(self, rows: str, norm: str, *matrices: Floats) -> list[str]:
        """RMS-normalise the rotated rows, and multiply by each matrix, which takes in the gain."""
        ones, epsilon = np.ones(len(self._rotation), np.float32), self._config["rms_norm_eps"]
        normal = self.node("SimplifiedLayerNormalization", rows, ones, epsilon=epsilon)
        undone = self._weights(norm)[:, None] * self._rotation
        return [self.multiply_bounded(normal, each @ undone, _BOUND) for each in matrices]

    def _columns(self, rows: str, first: int, end: int) -> str:
        """The columns of heads [first, end)."""
        bounds = np.array([[first * self._size], [end * self._size], [1]])
        return self.node("Slice", rows, *bounds)

    def _shaped(self, rows: str, *shape: int) -> str:
        return self.node("Reshape", rows, np.array(shape))
