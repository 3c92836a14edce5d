"""The weights of the generator's features."""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ebmt.generator.features.names import Feature

WEIGHTS_FILE = Path(__file__).with_suffix(".json")  # Made by benchmarks/fit_defaults.py.
_FITTED = json.loads(WEIGHTS_FILE.read_bytes())
PRIOR_WEIGHTS: dict[str, float] = _FITTED["prior"]  # Where tuning starts.
UNTUNED_WEIGHTS: dict[str, float] = _FITTED["untuned"]  # For a base too small to tune.


def weight_vector(weights: Mapping[str, float] | None) -> np.ndarray:
    """Named weights as a vector over `Feature`. None means untuned; a missing one is the prior."""
    named = PRIOR_WEIGHTS | dict(UNTUNED_WEIGHTS if weights is None else weights)
    return np.array([named.get(feature.name.lower(), 0.0) for feature in Feature])


def named_weights(vector: np.ndarray) -> dict[str, float]:
    return {feature.name.lower(): round(float(vector[feature]), 4) for feature in Feature}
