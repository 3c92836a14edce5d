"""The link classifier, or second pass: a cascade of small networks, each refining the last."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alignment.words.context import context_features
from alignment.words.encoding import Matrix
from alignment.words.features import Candidates

WEIGHTS = Path(__file__).with_name("weights.npz")


class Network(NamedTuple):
    """One hidden layer of rectified units, and a logistic output."""

    hidden: Matrix  # (features, units)
    hidden_bias: Matrix  # (units,)
    output: Matrix  # (units,)
    output_bias: Matrix  # (1,)

    def units(self, features: Matrix) -> Matrix:
        return np.maximum(features @ self.hidden + self.hidden_bias, 0)

    def probs(self, units: Matrix) -> Matrix:
        return (1 + np.tanh((units @ self.output + self.output_bias) / 2)) / 2


def classify(candidates: Candidates, networks: Sequence[Network]) -> Candidates:
    """The candidates with the probabilities that the last network gives them."""
    for network in networks:
        probs = np.zeros_like(candidates.probs)
        probs[tuple(candidates.cells.T)] = network.probs(network.units(inputs(candidates)))
        candidates = candidates._replace(probs=probs)
    return candidates


def inputs(candidates: Candidates) -> Matrix:
    """A network's input: own and context features. Shape: (candidates, features)."""
    pair = candidates.pair
    context = context_features(pair.japanese, pair.english, candidates.cells, candidates.probs)
    return np.concatenate((candidates.features, context), axis=1)


@cache
def shipped_networks() -> list[Network]:
    """The networks fitted on Graham Neubig's alignments of the Kyoto Free Translation Task."""
    with np.load(WEIGHTS) as stored:
        stacks = [stored[name].astype(np.float32) for name in Network._fields]
    return [Network(*arrays) for arrays in zip(*stacks, strict=True)]


def save_networks(networks: Sequence[Network], path: Path) -> None:
    stacks = (np.stack(arrays).astype(np.float16) for arrays in zip(*networks, strict=True))
    np.savez(path, allow_pickle=False, **dict(zip(Network._fields, stacks, strict=True)))
