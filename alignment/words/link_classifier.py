"""The second pass: small networks in a row, each judging links by the verdicts of the last."""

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

    def chances(self, units: Matrix) -> Matrix:
        return (1 + np.tanh((units @ self.output + self.output_bias) / 2)) / 2


def judge(candidates: Candidates, networks: Sequence[Network]) -> Candidates:
    """The candidates with better chances."""
    for network in networks:
        chances = np.zeros_like(candidates.chances)
        chances[tuple(candidates.cells.T)] = network.chances(network.units(inputs(candidates)))
        candidates = candidates._replace(chances=chances)
    return candidates


def inputs(candidates: Candidates) -> Matrix:
    """Shape: (candidates, features)."""
    pair, cells, features, _, chances = candidates
    context = context_features(pair.japanese, pair.english, cells, chances)
    return np.concatenate((features, context), axis=1)


@cache
def shipped_networks() -> list[Network]:
    """Fitted on Graham Neubig's word alignments of the Kyoto Free Translation Task."""
    with np.load(WEIGHTS) as stored:
        stacks = [stored[name].astype(np.float32) for name in Network._fields]
    return [Network(*arrays) for arrays in zip(*stacks, strict=True)]


def save_networks(networks: Sequence[Network], path: Path) -> None:
    stacks = (np.stack(arrays).astype(np.float16) for arrays in zip(*networks, strict=True))
    np.savez(path, allow_pickle=False, **dict(zip(Network._fields, stacks, strict=True)))
