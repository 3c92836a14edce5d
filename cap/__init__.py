"""Condensed Alignment Patterns: verbs that English leaves unsaid because a reader can infer them.

After Aramaki, Kurohashi, Kashioka and Tanaka, "Example-based Machine Translation without Saying
Inferable Predicate". Building calls `observe` on each pair and `learn` on all that it saw;
translating fetches the CAPs stored under `keys` and passes them to `matches`.
"""

from cap.chains import chain_predicates, keys
from cap.destinations import DESTINATIONS, vp_destinations
from cap.learning import learn
from cap.matching import CapMatch, matches
from cap.observation import Observation, observe, unlink_unsaid
from cap.pattern import Cap

__all__ = [
    "DESTINATIONS",
    "Cap",
    "CapMatch",
    "Observation",
    "chain_predicates",
    "keys",
    "learn",
    "matches",
    "observe",
    "unlink_unsaid",
    "vp_destinations",
]
