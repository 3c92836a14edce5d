"""What one aligned pair shows about its chains: was the verb said, or condensed away, and how."""

from msgspec import Struct

from alignment.phrases import Correspondence, content_links, counterparts
from alignment.tree import TreePair
from cap.chains import Chain, chains
from cap.evidence import translates
from cap.nouns import Noun
from cap.rendering import Rendering, rendering_of


class Observation(Struct, frozen=True, array_like=True, gc=False):
    """One chain of one pair."""

    sentence: int
    key: str
    verb: str
    middle: str
    child: Noun
    parent: Noun
    rendering: Rendering | None  # None where the English says the verb.


def observe(pair: TreePair, sentence: int) -> list[Observation]:
    """The chains that are plainly said or plainly condensed. Doubtful ones count as neither."""
    found = list(chains(pair.japanese))
    partners = counterparts(pair) if found else {}
    observations = []
    for chain in found:
        said = is_said(pair, chain)
        rendering = None if said else condensed(pair, chain, partners)
        if rendering or (said and not chain.others):
            nouns = chain.child.noun, chain.parent.noun
            observations.append(
                Observation(sentence, chain.key, chain.verb, chain.middle, *nouns, rendering)
            )
    return observations


def is_said(pair: TreePair, chain: Chain) -> bool:
    """Whether some English word renders the VP, by its links or by the dictionary.

    A word that C or P links to as well is theirs: 影響力のある gives "influential".
    """
    tokens, links = pair.japanese.tokens, content_links(pair)
    verb = [j for j in pair.japanese.phrases[chain.predicate].tokens if not tokens[j].function]
    ends = {*chain.child.words, *chain.parent.words}
    if {e for j, e in links if j in verb} - {e for j, e in links if j in ends}:
        return True
    elsewhere = {e for j, e in links if j not in ends and j not in verb}
    words = [tokens[j] for j in verb]
    return any(
        translates(words, token)
        for e, token in enumerate(pair.english.tokens)
        if not token.function and e not in elsewhere
    )


def condensed(
    pair: TreePair, chain: Chain, partners: dict[int, Correspondence]
) -> Rendering | None:
    """How English joins C' to P' with no verb, if it does."""
    needed = (chain.child.phrase, chain.parent.phrase, *chain.others)
    if chain.negated or not all(phrase in partners for phrase in needed):
        return None
    return rendering_of(pair, chain, partners[chain.child.phrase], partners[chain.parent.phrase])
