"""The features that rank a polished sentence's candidates, and their weights."""

import json
from collections.abc import Mapping
from enum import IntEnum, auto
from pathlib import Path

import numpy as np


class Feature(IntEnum):
    DECODER = 0  # The decoder's score. Its weight is 1.
    # Of each word.
    ENGLISH = auto()  # The English model's log probability.
    WORDS = auto()
    TOKENS = auto()  # The English model's. A rare word has several, and a low probability.
    LETTERS = auto()
    # One for each kind of small change.
    OTHER_ARTICLE = auto()
    NO_ARTICLE = auto()
    NEW_ARTICLE = auto()
    PREPOSITION = auto()
    INFLECTION = auto()


OF_WORD = slice(Feature.ENGLISH, Feature.LETTERS + 1)
DEFAULTS_FILE = Path(__file__).with_name("defaults.json")  # Made by benchmarks/fit_polish.py.
DEFAULTS: dict[str, dict[str, float]] = json.loads(DEFAULTS_FILE.read_bytes())


def weight_vector(weights: Mapping[str, float]) -> np.ndarray:
    return np.array([weights[feature.name.lower()] for feature in Feature])


def named_weights(vector: np.ndarray) -> dict[str, float]:
    return {feature.name.lower(): round(float(vector[feature]), 4) for feature in Feature}
