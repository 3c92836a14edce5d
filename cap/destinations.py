"""What becomes of Japanese verb phrases in English, counted as in the paper's table."""

from collections import Counter

from alignment.phrases import counterparts
from alignment.tree import Tree, TreePair
from cap.chains import is_predicate
from cap.observation import observed_chains

VP, IN_CAP, NOTHING = "VP", "nothing within a CAP", "nothing otherwise"
NP_OR_PP, OTHER = "NP or PP", "other"
DESTINATIONS = (VP, IN_CAP, NOTHING, NP_OR_PP, OTHER)


def vp_destinations(pair: TreePair) -> Counter[str]:
    """How many of the pair's Japanese VPs correspond to each of `DESTINATIONS`."""
    partners = counterparts(pair)
    in_caps = {chain.predicate for chain, seen in observed_chains(pair, 0) if seen.rendering}

    def destination(phrase: int) -> str:
        if phrase in in_caps:
            return IN_CAP
        return _category(pair.english, partners[phrase].english) if phrase in partners else NOTHING

    return Counter(
        destination(phrase)
        for phrase, children in enumerate(pair.japanese.children())
        if is_predicate(pair.japanese, phrase, has_child=bool(children))
    )


def _category(tree: Tree, phrase: int) -> str:
    tag = tree.head(phrase).tag
    if tag.startswith(("VB", "MD")) or tree.phrases[phrase].label == "acomp":
        return VP
    return NP_OR_PP if tag.startswith(("NN", "PRP", "CD")) else OTHER
