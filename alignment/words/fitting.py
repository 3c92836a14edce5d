"""Training the link classifier on pairs whose links are known."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from alignment.support.descent import Adam
from alignment.words.encoding import Matrix
from alignment.words.features import Candidates
from alignment.words.link_classifier import Network, classify, inputs

_STAGES, _UNITS = 3, 32
_STEPS, _BATCH = 4000, 512
_RATE, _DECAY = 0.01, 0.05


def fit(examples: Sequence[Candidates], truths: Sequence[NDArray[np.bool_]]) -> list[Network]:
    """Train one network for each stage. A truth is a matrix of its pair's links."""
    labels = np.concatenate(
        [truth[tuple(each.cells.T)] for each, truth in zip(examples, truths, strict=True)]
    )
    random, networks = np.random.default_rng(0), []
    for _ in range(_STAGES):
        network = _fit_one(np.concatenate([inputs(each) for each in examples]), labels, random)
        examples = [classify(each, [network]) for each in examples]
        networks.append(network)
    return networks


def _fit_one(features: Matrix, labels: NDArray[np.bool_], random: np.random.Generator) -> Network:
    """Minimise the log loss, at a learning rate that falls to zero."""
    shapes = (features.shape[1], _UNITS), _UNITS, _UNITS, 1
    network = Network(*(random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes))
    optimiser = Adam(network, _DECAY)
    for step in range(_STEPS):
        batch = random.integers(len(labels), size=_BATCH)
        gradients = _backward(network, features[batch], labels[batch])
        optimiser.descend(gradients, _RATE * (1 - step / _STEPS))
    return network


def _backward(network: Network, features: Matrix, labels: NDArray[np.bool_]) -> Network:
    units = network.units(features)
    errors = network.probs(units) - labels
    d_units = np.outer(errors, network.output) * (units > 0)
    return Network(features.T @ d_units, d_units.sum(0), errors @ units, errors.sum(keepdims=True))
