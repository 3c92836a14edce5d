import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from alignment.parsers.graph import Graph
from alignment.parsers.network import layer_windows, session


def byte_product(rows, weights):
    graph = Graph()
    name = graph.input(np.float32, rows.shape[1])
    content = graph.to_bytes([graph.multiply_bytes(name, weights)])
    return session(np.frombuffer(content, np.uint8)).run(None, {name: rows})[0]


def toy_layer(left, centre, right):
    """Exact, and not zero on padding, so that a wrong window shows."""
    return (3 * left + 5 * centre * centre + 7 * right + 11) % 1_000_003


@settings(derandomize=True)
@given(
    st.lists(st.lists(st.integers(1, 999), max_size=12), min_size=1, max_size=5),
    st.integers(1, 9),
)
def test_trimmed_padding_gives_what_full_padding_gives_each_sentence_alone(sentences, depth):
    expected = []
    for words in sentences:
        rows = np.pad(np.array(words, np.int64), depth)
        for _ in range(depth):
            rows = toy_layer(rows[:-2], rows[1:-1], rows[2:])
        expected += rows.tolist()

    rows = np.array([0, *(word for words in sentences for word in words)])
    for windows in layer_windows([len(words) for words in sentences], depth):
        rows = toy_layer(*rows[windows].T)

    assert rows[1:].tolist() == expected


def test_the_largest_bytes_multiply_without_overflow():
    weights = np.ones((32, 768), np.float32)

    assert byte_product(np.ones((8, 768), np.float32), weights) == pytest.approx(768, rel=1e-5)


def test_a_loud_row_leaves_a_quiet_one_as_it_was():
    random = np.random.default_rng(0)
    weights, quiet = random.standard_normal((2, 8, 96), np.float32)

    together = byte_product(np.vstack([quiet, 1000 * quiet, 0 * quiet]), weights)

    assert np.array_equal(together[:8], byte_product(quiet, weights))
    assert together[:8] == pytest.approx(quiet @ weights.T, abs=0.4)
    assert not together[16:].any()


def test_onnxruntime_keeps_no_record_of_the_user(tmp_path):
    code = (
        "import numpy as np; from alignment.parsers import graph, network; g = graph.Graph();"
        "content = g.to_bytes([g.node('Abs', g.input(np.float32, 1))]);"
        "network.session(np.frombuffer(content, np.uint8))"
    )
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    environment.pop("ORT_DISABLE_TELEMETRY", None)

    subprocess.run([sys.executable, "-c", code], env=environment, check=True)

    assert list(tmp_path.iterdir()) == []
