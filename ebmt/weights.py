"""The weights of the generator's features."""

from collections.abc import Mapping

import numpy as np

from ebmt.generator.features import Feature

# Where tuning starts, and what a base too small to tune keeps.
DEFAULT_WEIGHTS = {
    "language_model": 0.25, "class_model": 0.1, "scorer": 0.4, "words": 1.3, "unseen_words": 0.5,
    "order": 0.35, "silence": 0.2, "dropped": -0.6, "lost_negation": -1.5, "added_negation": -1.5,
    "forward": 0.2, "backward": 0.15, "lexical_forward": 0.05, "lexical_backward": 0.1,
    "count": 0.05, "singleton": -0.2, "inserted": -0.5, "leaning": -0.1, "slot_mismatch": -0.2,
    "supported": 0.1, "similarity": 0.2, "closeness": 0.2, "learned": 0.3, "swapped_join": -0.1,
    "sense_rank": 0.5, "grammar_drop": -0.3, "cap_reliability": 0.5, "cap_count": 0.2,
    "example": -0.1, "similar": -0.3, "added": -0.3, "cap": 0.5, "dictionary": -1.5, "name": -1.5,
    "romanised": -2.0, "literal": -0.5, "grammar": -1.2, "join": -0.3,
    "repeated": -0.6, "opening": 0.3, "verbless": -2.0, "tense": 0.2, "subject": 0.2, "polarity": 0.3,
    "connective": 0.15, "mood": 0.2, "modal": 0.15, "aspect": 0.15, "voice": 0.15, "object": 0.1,
    "possessive": 0.1, "complementiser": 0.15, "ending": 0.3, "lost_brackets": -1.0,
    "consistency": 1.0, "topical": 0.1, "frame": -1.0, "frame_verb": 0.4,
}  # fmt: skip


def weight_vector(weights: Mapping[str, float] | None) -> np.ndarray:
    """In the order of `Feature`. A feature that the base has no weight for gets its default."""
    named = DEFAULT_WEIGHTS | dict(weights or {})
    return np.array([named.get(feature.name.lower(), 0.0) for feature in Feature])


def named_weights(vector: np.ndarray) -> dict[str, float]:
    return {feature.name.lower(): round(float(vector[feature]), 4) for feature in Feature}
