"""Counts of what Japanese verb phrases correspond to in English, as in the paper's table."""

from collections import Counter

from alignment.phrases import counterparts
from alignment.trees.tree import Tree, TreePair
from cap.chains import verb_phrases
from cap.observation import condensed_chains

VP, IN_CAP, NOTHING = "VP", "nothing within a CAP", "nothing otherwise"
NP_OR_PP, OTHER = "NP or PP", "other"
DESTINATIONS = (VP, IN_CAP, NOTHING, NP_OR_PP, OTHER)
IN_PAPER = {VP: 9779, IN_CAP: 1149, NOTHING: 6831 - 1149, NP_OR_PP: 716, OTHER: 319}


def vp_destinations(pair: TreePair) -> Counter[str]:
    """How many of the pair's Japanese VPs correspond to each of `DESTINATIONS`."""
    partners = counterparts(pair)
    in_caps = {chain.predicate for chain in condensed_chains(pair)}

    def destination(phrase: int) -> str:
        if phrase in in_caps:
            return IN_CAP
        return _category(pair.english, partners[phrase].english) if phrase in partners else NOTHING

    return Counter(map(destination, verb_phrases(pair.japanese)))


def _category(tree: Tree, phrase: int) -> str:
    tag = tree.head(phrase).tag
    if tag.startswith(("VB", "MD")) or tree.phrases[phrase].label == "acomp":
        return VP
    return NP_OR_PP if tag.startswith(("NN", "PRP", "CD")) else OTHER
