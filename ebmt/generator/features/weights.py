"""The weights of the generator's features."""

from collections.abc import Mapping

import numpy as np

from ebmt.generator.features.names import Feature

# Where tuning starts: about the mean of what several large corpora tune to.
DEFAULT_WEIGHTS = {
    "language_model": 0.26, "class_model": 0.15, "joint_model": 0.34,
    "fuzzy_word": 0.22, "fuzzy_ngrams": 0.25, "jump": 0.23,
    "repeated": -0.6, "opening": 1.3, "verb_first": 0.9, "silent_negation": -1.5, "verbless": -14.0,
    "tense": 0.4, "subject": 0.42, "polarity": 0.3, "connective": 0.05, "ending": 0.6, "mood": 0.15,
    "modal": 0.25, "aspect": 0.1, "voice": 0.3, "object": 0.25, "possessive": 0.05,
    "complementiser": 0.25,
    "words": 1.45, "unseen_words": 0.25, "order": 0.35, "unaligned_model": 0.25, "dropped": -0.55,
    "unsaid": -0.8, "lost_negation": -1.5, "added_negation": -1.0, "lost_brackets": -1.0,
    "consistency": 0.7,
    "forward": 0.28, "backward": 0.19, "lexical_backward": 0.05, "count": -0.02, "singleton": -0.45,
    "inserted": -0.2, "unaligned_english": -0.25, "swapped_slots": 0.15, "slot_mismatch": -0.35,
    "supported": 0.18, "similarity": 0.35, "closeness": 0.55, "learned": 0.6, "topical": 0.2,
    "swapped_join": -0.27, "sense_rank": 0.68, "looked_up_tokens": -0.2, "grammar_drop": -0.3,
    "cap_reliability": 0.5, "cap_count": 0.2, "frame_verb": 0.4, "frame_tokens": -0.08,
    "example": -0.08, "similar": -0.4, "added": -0.5, "cap": 0.5, "dictionary": -1.6, "name": -1.4,
    "romanised": -2.15, "literal": -0.5, "grammar": -1.2, "frame": -1.0, "join": -0.36,
}  # fmt: skip
# What differs for a base too small to tune: near what the starter base tunes to.
UNTUNED_WEIGHTS = {
    "language_model": 0.33, "fuzzy_word": 0.39, "fuzzy_ngrams": 0.12, "repeated": -1.33,
    "tense": 0.3, "subject": 0.59, "polarity": 0.42, "connective": 0.24,
    "modal": 0.17, "aspect": 0.18, "voice": 0.67, "object": -0.04, "complementiser": 0.43,
    "words": 1.8, "unseen_words": -1.46, "order": 0.48, "dropped": -1.35, "consistency": 3.0,
    "forward": 0.34, "backward": 0.12, "count": -0.24, "singleton": -0.56, "rare_pattern": -0.27,
    "inserted": 0.29, "one_slot": 0.28, "two_slots": -0.22, "slot_mismatch": -1.35,
    "similarity": 0.47, "closeness": 0.4, "swapped_join": -0.54, "sense_rank": 2.27,
    "looked_up_tokens": 0.38, "grammar_drop": -0.94, "frame_verb": 0.92, "frame_tokens": 0.07,
    "example": -0.25, "similar": -0.6, "cap": 2.0, "dictionary": -1.82, "romanised": -2.33,
    "literal": -0.61, "grammar": -1.45, "frame": -0.71, "join": -0.58, "verbless": -7.0,
}  # fmt: skip


def weight_vector(weights: Mapping[str, float] | None) -> np.ndarray:
    """In the order of `Feature`. A feature with no weight gets its default; None means untuned."""
    named = DEFAULT_WEIGHTS | dict(UNTUNED_WEIGHTS if weights is None else weights)
    return np.array([named.get(feature.name.lower(), 0.0) for feature in Feature])


def named_weights(vector: np.ndarray) -> dict[str, float]:
    return {feature.name.lower(): round(float(vector[feature]), 4) for feature in Feature}
