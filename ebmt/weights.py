"""The weights of the generator's features."""

from collections.abc import Mapping

import numpy as np

from ebmt.generator.features import Feature

# Where tuning starts, and what a base too small to tune keeps.
DEFAULT_WEIGHTS = {
    "language_model": 0.26, "class_model": 0.15, "scorer": 0.34,
    "repeated": -0.4, "opening": 0.7, "verbless": -7.0,
    "tense": 0.4, "subject": 0.35, "polarity": 0.3, "connective": 0.08, "ending": 0.3, "mood": 0.15,
    "modal": 0.25, "aspect": 0.1, "voice": 0.3, "object": 0.25, "possessive": 0.05,
    "complementiser": 0.25,
    "words": 1.45, "unseen_words": 0.25, "order": 0.5, "silence": 0.25, "dropped": -0.55,
    "unsaid": -0.8, "lost_negation": -1.5, "added_negation": -1.0, "lost_brackets": -1.0,
    "consistency": 1.0,
    "forward": 0.28, "backward": 0.19, "lexical_backward": 0.05, "count": -0.02, "singleton": -0.45,
    "inserted": -0.2, "leaning": -0.18, "swapped_slots": 0.15, "slot_mismatch": -0.35,
    "supported": 0.18, "similarity": 0.35, "closeness": 0.55, "learned": 0.5, "topical": 0.2,
    "swapped_join": -0.27, "sense_rank": 0.68, "looked_up_tokens": -0.2, "grammar_drop": -0.3,
    "cap_reliability": 0.5, "cap_count": 0.2, "frame_verb": 0.4, "frame_tokens": -0.08,
    "example": -0.08, "similar": -0.4, "added": -0.2, "cap": 0.5, "dictionary": -1.6, "name": -1.4,
    "romanised": -2.15, "literal": -0.5, "grammar": -1.2, "frame": -1.0, "join": -0.36,
}  # fmt: skip


def weight_vector(weights: Mapping[str, float] | None) -> np.ndarray:
    """In the order of `Feature`. A feature that the base has no weight for gets its default."""
    named = DEFAULT_WEIGHTS | dict(weights or {})
    return np.array([named.get(feature.name.lower(), 0.0) for feature in Feature])


def named_weights(vector: np.ndarray) -> dict[str, float]:
    return {feature.name.lower(): round(float(vector[feature]), 4) for feature in Feature}
