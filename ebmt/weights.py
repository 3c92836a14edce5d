"""The weights of the generator's features."""

from collections.abc import Mapping

import numpy as np

from ebmt.generator.features import Feature

# Where tuning starts: about the mean of what several large corpora tune to.
DEFAULT_WEIGHTS = {
    "language_model": 0.26, "class_model": 0.15, "scorer": 0.34,
    "repeated": -0.6, "opening": 1.5, "verbless": -7.0,
    "tense": 0.4, "subject": 0.35, "polarity": 0.3, "connective": 0.08, "ending": 0.3, "mood": 0.15,
    "modal": 0.25, "aspect": 0.1, "voice": 0.3, "object": 0.25, "possessive": 0.05,
    "complementiser": 0.25,
    "words": 1.45, "unseen_words": 0.25, "order": 0.5, "silence": 0.25, "dropped": -0.55,
    "unsaid": -0.8, "lost_negation": -1.5, "added_negation": -1.0, "lost_brackets": -1.0,
    "consistency": 0.7,
    "forward": 0.28, "backward": 0.19, "lexical_backward": 0.05, "count": -0.02, "singleton": -0.45,
    "inserted": -0.2, "leaning": -0.18, "swapped_slots": 0.15, "slot_mismatch": -0.35,
    "supported": 0.18, "similarity": 0.35, "closeness": 0.55, "learned": 0.5, "topical": 0.2,
    "swapped_join": -0.27, "sense_rank": 0.68, "looked_up_tokens": -0.2, "grammar_drop": -0.3,
    "cap_reliability": 0.5, "cap_count": 0.2, "frame_verb": 0.4, "frame_tokens": -0.08,
    "example": -0.08, "similar": -0.4, "added": -0.2, "cap": 0.5, "dictionary": -1.6, "name": -1.4,
    "romanised": -2.15, "literal": -0.5, "grammar": -1.2, "frame": -1.0, "join": -0.36,
}  # fmt: skip
# What differs for a base too small to tune, which leans more on the dictionary and on frames.
UNTUNED_WEIGHTS = {
    "language_model": 0.32, "class_model": 0.21, "scorer": 0.22, "repeated": -1.0,
    "tense": 0.2, "subject": 0.6, "connective": 0.4, "voice": 0.55, "object": 0.1,
    "words": 1.75, "unseen_words": -0.5, "silence": 0.35, "dropped": -1.0,
    "forward": 0.33, "lexical_backward": 0.12, "singleton": -0.65, "inserted": 0.1, "leaning": -0.55,
    "slot_mismatch": -0.9, "similarity": 0.45, "closeness": 0.3, "swapped_join": -0.6,
    "sense_rank": 1.7, "grammar_drop": -1.2, "frame_verb": 0.85, "similar": -0.7, "literal": 0.0,
}  # fmt: skip


def weight_vector(weights: Mapping[str, float] | None) -> np.ndarray:
    """In the order of `Feature`. A feature with no weight gets its default; None means untuned."""
    named = DEFAULT_WEIGHTS | dict(UNTUNED_WEIGHTS if weights is None else weights)
    return np.array([named.get(feature.name.lower(), 0.0) for feature in Feature])


def named_weights(vector: np.ndarray) -> dict[str, float]:
    return {feature.name.lower(): round(float(vector[feature]), 4) for feature in Feature}
