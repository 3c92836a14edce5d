"""Fitting the second pass to pairs whose links are known."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from alignment.words.encoding import Matrix
from alignment.words.features import Candidates
from alignment.words.link_classifier import Network, inputs, judge

_STAGES, _UNITS = 3, 32
_STEPS, _BATCH = 4000, 512
_RATE, _DECAY = 0.01, 0.05


def fit(examples: Sequence[Candidates], truths: Sequence[NDArray[np.bool_]]) -> list[Network]:
    """Each truth is a matrix of its pair's links."""
    labels = np.concatenate(
        [truth[tuple(each.cells.T)] for each, truth in zip(examples, truths, strict=True)]
    )
    random, networks = np.random.default_rng(0), []
    for _ in range(_STAGES):
        network = _fit_one(np.concatenate([inputs(each) for each in examples]), labels, random)
        examples = [judge(each, [network]) for each in examples]
        networks.append(network)
    return networks


def _fit_one(features: Matrix, labels: NDArray[np.bool_], random: np.random.Generator) -> Network:
    """Minimise the log loss by Adam with weight decay, at a rate that falls to zero."""
    shapes = (features.shape[1], _UNITS), _UNITS, _UNITS, 1
    network = Network(*(random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes))
    moments = [np.zeros((2, *weights.shape), np.float32) for weights in network]
    for step in range(_STEPS):
        batch = random.integers(len(labels), size=_BATCH)
        rate = _RATE * (1 - step / _STEPS)
        slopes = _gradient(network, features[batch], labels[batch])
        for weights, slope, (mean, square) in zip(network, slopes, moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-6) + _DECAY * weights)
    return network


def _gradient(network: Network, features: Matrix, labels: NDArray[np.bool_]) -> Network:
    units = network.units(features)
    errors = (network.chances(units) - labels) / np.float32(len(labels))
    blame = np.outer(errors, network.output) * (units > 0)
    return Network(features.T @ blame, blame.sum(0), errors @ units, errors.sum(keepdims=True))
