"""Turning a trained spaCy pipeline into the arrays that `Network` and `Parser` run from."""

from collections.abc import Callable
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.attrs import intify_attr
from threadpoolctl import threadpool_limits

from alignment.parsers.graph import Graph
from alignment.parsers.network import Floats
from alignment.support.array_cache import Arrays
from corpora.errors import DataError

_UNUSED = [
    "attribute_ruler", "bunsetu_recognizer", "compound_splitter", "lemmatizer", "morphologizer",
    "ner", "senter",
]  # fmt: skip


def convert(model: str) -> Arrays:
    """Everything that parsing needs from the model with this name or folder."""
    nlp: Any = spacy.load(model, exclude=_UNUSED)
    if not _is_convolutional(nlp):
        raise DataError(
            f"{model}: not a parser with spaCy's standard convolutional encoder. "
            "Name a model such as en_core_web_sm."
        )
    tok2vec, parser = nlp.get_pipe("tok2vec").model, nlp.get_pipe("parser")
    embed, (_, lower, upper) = tok2vec.get_ref("embed"), parser.model.layers
    return {
        **_word_tables(embed, nlp.vocab.vectors),
        "embedder": _as_array(_embedder(embed)),
        "encoder": _as_array(_encoder(nlp)),
        "tags": np.array(nlp.pipe_labels.get("tagger", []), str),
        "moves": _as_array(parser.moves.to_bytes(exclude=["strings"])),
        "absent": lower.get_param("pad")[0],
        "lower_bias": lower.get_param("b"),
        "upper_weights": upper.get_param("W"),
        "upper_bias": upper.get_param("b"),
        "unseen_moves": np.array(sorted(parser.model.attrs["unseen_classes"]), np.int64),
    }


def _is_convolutional(nlp: Any) -> bool:
    if not {"tok2vec", "parser"} <= set(nlp.pipe_names):
        return False
    layers = nlp.get_pipe_config("tok2vec")["model"]
    embed, encode = layers.get("embed", {}), layers.get("encode", {})
    return (
        embed.get("@architectures") == "spacy.MultiHashEmbed.v2"
        and encode.get("@architectures") == "spacy.MaxoutWindowEncoder.v2"
        and encode["window_size"] == 1
        and bool(_layers(nlp.get_pipe("parser").model, "tok2vec-listener"))
    )


def _word_tables(embed: Any, vectors: Any) -> Arrays:
    """A hashed table for each attribute of a word, and the static vectors by sorted key."""
    (extractor,), hashed = _layers(embed, "extract_features"), _layers(embed, "hashembed")
    arrays = {f"table{column}": layer.get_param("E") for column, layer in enumerate(hashed)}
    arrays["attributes"] = np.array([intify_attr(name) for name in extractor.attrs["columns"]])
    arrays["seeds"] = np.array([layer.attrs["seed"] for layer in hashed])
    for layer in _layers(embed, "static_vectors"):
        keys = sorted(vectors.key2row)
        arrays["vector_keys"] = np.array(keys, np.uint64)
        arrays["vector_rows"] = np.array([vectors.key2row[key] for key in keys], np.int32)
        with threadpool_limits(1):
            arrays["vectors"] = vectors.data @ layer.get_param("W").T
    return arrays


def _embedder(embed: Any) -> bytes:
    """The graph that embeds a word. It runs once for each word type, so it stays in floats."""
    graph = Graph()
    (maxout,), (norm,) = _layers(embed, "maxout"), _layers(embed, "layernorm")
    rows = graph.input(np.float32, maxout.get_dim("nI"))
    return graph.to_bytes([_block(graph, graph.multiply, rows, maxout, norm)])


def _encoder(nlp: Any) -> bytes:
    """The graph from embeddings and windows to the parser's features and the tags' scores."""
    graph = Graph()
    rows = _convolutions(graph, nlp.get_pipe("tok2vec").model.get_ref("encode"))
    reader, lower, _ = nlp.get_pipe("parser").model.layers
    narrowed = _linear(graph, rows, *_layers(reader, "linear"))
    outputs = [graph.multiply(narrowed, lower.get_param("W").reshape(-1, lower.get_dim("nI")))]
    if nlp.has_pipe("tagger"):
        outputs.append(_linear(graph, rows, nlp.get_pipe("tagger").model.get_ref("softmax")))
    return graph.to_bytes(outputs)


def _convolutions(graph: Graph, encode: Any) -> str:
    width = encode.get_dim("nO")
    rows = graph.input(np.float32, width)
    for maxout, norm in zip(_layers(encode, "maxout"), _layers(encode, "layernorm"), strict=True):
        windows = graph.node("Gather", rows, graph.input(np.int64, 3))  # (rows, 3, width)
        change = _block(graph, graph.multiply_bytes, graph.node("Flatten", windows), maxout, norm)
        rows = graph.node("Add", graph.node("Gather", windows, np.int64(1), axis=1), change)
    return rows


def _block(
    graph: Graph, multiply: Callable[[str, Floats], str], rows: str, maxout: Any, norm: Any
) -> str:
    """Maxout, then layer normalisation."""
    width, pieces, inputs = maxout.get_param("W").shape
    weights = maxout.get_param("W").swapaxes(0, 1).reshape(-1, inputs)
    sums = graph.node("Add", multiply(rows, weights), maxout.get_param("b").T.ravel())
    best = graph.maxout(sums, pieces, width)
    return graph.normalise(best, norm.get_param("G"), norm.get_param("b"))


def _linear(graph: Graph, rows: str, layer: Any) -> str:
    return graph.node("Add", graph.multiply(rows, layer.get_param("W")), layer.get_param("b"))


def _layers(model: Any, name: str) -> list[Any]:
    return [layer for layer in model.walk(order="dfs_pre") if layer.name == name]


def _as_array(content: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(content, np.uint8)
