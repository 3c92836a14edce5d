"""Observing an aligned pair's chains: whether each verb is said or condensed, and how."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from alignment.phrases import Correspondence, content_links, counterparts
from alignment.trees.tree import TreePair
from cap.chains import Chain, End, chains
from cap.evidence import glossed, may_name
from cap.junction import Junction, junction_of
from cap.marks import mark_of
from cap.nouns import Noun
from cap.rendering import Rendering, rendering_of

Partners = dict[int, Correspondence]

_PRONOUN_TAGS = ("W", "PRP")  # Aligners give the "who" of a relative clause to its verb.
_PATHS = frozenset({"over", "across", "along", "around", "into"})  # "across" may say 横切る.


class Observation(Struct, frozen=True, array_like=True, gc=False):
    """One chain of one pair."""

    sentence: int
    key: str
    verb: str
    middle: str
    child: Noun
    parent: Noun
    rendering: Rendering | None  # None where the English says the verb.
    doubtful: bool = False  # The links, the English parse and the dictionary do not all agree.
    has_position: bool = False  # See `Chain.position`.


def observe(pair: TreePair, sentence: int) -> list[Observation]:
    """The chains that are said and those that are condensed. Free translations are neither."""
    return [seen for _, seen in _observed_chains(pair, sentence)]


def condensed_chains(pair: TreePair) -> list[Chain]:
    """The chains whose verb the English leaves unsaid, the doubtful ones too."""
    return [chain for chain, seen in _observed_chains(pair, 0) if seen.rendering]


def unlink_unsaid(pair: TreePair) -> TreePair:
    """Remove each condensed verb's links to words that belong to C or P.

    Aligners give "conference" to 開かれた as well as to 会議. An ordinary example could then drop
    the verb while seeming to say it, whether CAPs were on, off or rejected.
    """
    links = set(pair.links)
    for chain in condensed_chains(pair):
        ends = {*chain.child.words, *chain.parent.words}
        theirs = {e for j, e in content_links(pair) if j in ends}
        links -= set(product(pair.japanese.phrases[chain.predicate].tokens, theirs))
    return pair.linked(tuple(sorted(links)))


def _observed_chains(pair: TreePair, sentence: int) -> Iterator[tuple[Chain, Observation]]:
    found = list(chains(pair.japanese))
    partners = counterparts(pair) if found else {}
    for chain in found:
        # The checks guard against the aligner. A user who marks the verb unsaid needs none.
        vouched = mark_of(pair.japanese.phrases[chain.predicate]) == "unsaid"
        saying = set() if vouched else _words_for_verb(pair, chain)
        junction = _junction(pair, chain, partners)
        if junction and not vouched and _may_say_verb(pair, chain, junction, saying):
            junction = None
        rendering = junction and rendering_of(pair, chain, junction)
        # A verb with further arguments is nearly always said, which tells nothing of one without.
        if rendering or (saying and not chain.others):
            is_plain = junction and rendering and _is_plain(pair, chain, junction, rendering)
            seen = Observation(
                sentence=sentence,
                key=chain.key,
                verb=chain.verb,
                middle=chain.middle,
                child=chain.child.noun,
                parent=chain.parent.noun,
                rendering=rendering,
                doubtful=bool(rendering) and not vouched and (bool(saying) or not is_plain),
                has_position=bool(chain.position),
            )
            yield chain, seen


def _words_for_verb(pair: TreePair, chain: Chain) -> set[int]:
    """The English tokens that may render the VP, by its links or by the dictionary.

    A word that C or P links to as well is theirs, unless the dictionary has it for the verb:
    影響力のある gives "influential". A preposition can say a verb too: 反対する is "against".
    """
    japanese, english, links = pair.japanese.tokens, pair.english.tokens, content_links(pair)
    verb = [j for j in pair.japanese.phrases[chain.predicate].tokens if not japanese[j].function]
    ends = {*chain.child.words, *chain.parent.words}
    own = {e for j, e in links if j in verb} - {e for j, e in links if j in ends}
    elsewhere = {e for j, e in links if j not in ends and j not in verb}
    listed = glossed([japanese[j] for j in verb])
    return {e for e in own if not english[e].tag.startswith(_PRONOUN_TAGS)} | {
        e
        for e, token in enumerate(english)
        if e not in elsewhere and (not token.function or token.tag == "IN") and listed(token)
    }


def _junction(pair: TreePair, chain: Chain, partners: Partners) -> Junction | None:
    """What joins C' to P', if the verb could be inferred and all its arguments are rendered."""
    needed = (chain.child.phrase, chain.parent.phrase, *chain.others)
    if not chain.may_be_inferred or not all(phrase in partners for phrase in needed):
        return None
    return junction_of(pair, chain, partners[chain.child.phrase], partners[chain.parent.phrase])


def _may_say_verb(pair: TreePair, chain: Chain, junction: Junction, saying: set[int]) -> bool:
    """Whether a word in or beside C' or P' may be the verb's."""
    phrases, owners = pair.english.phrases, pair.english.owners()
    child, parent = owners[junction.child], owners[junction.parent]
    near = {child, parent, phrases[child].parent, phrases[parent].parent}
    # The verb of the clause above is no word for this one if it is only "be".
    saying = {e for e in saying if pair.english.tokens[e].norm != "be"}
    return any(
        owners[e] in near or phrases[owners[e]].parent in (child, parent) for e in saying
    ) or _has_stray_modifier(pair, chain, child, parent)


def _has_stray_modifier(pair: TreePair, chain: Chain, child: int, parent: int) -> bool:
    """Whether P' has an adjective, or either has a verb, that no other Japanese word explains."""
    verb, links = pair.japanese.phrases[chain.predicate].tokens, content_links(pair)
    accounted = {e for _, e in links} - {e for j, e in links if j in verb}
    suspects = {child: ("VB",), parent: ("VB", "JJ")}
    return any(
        index != child
        and phrase.head not in accounted
        and pair.english.head(index).tag.startswith(suspects.get(phrase.parent, ()))
        for index, phrase in enumerate(pair.english.phrases)
    )


def _is_plain(pair: TreePair, chain: Chain, junction: Junction, how: Rendering) -> bool:
    """Whether both parses are safe, and the dictionary bears out C' and P'.

    An aligner that misses a verb has often missed its neighbours as well. A comma joins anything,
    and any noun may stand before another, so that must be all of C and lead straight to P'.
    """

    def is_borne_out(end: End, head: int, ending: str) -> bool:
        japanese, english = [pair.japanese.tokens[j] for j in end.words], pair.english.tokens[head]
        return may_name(japanese, english) or glossed(japanese, ending)(english)

    is_compound = how.child.nominal and not how.link
    leads = junction.child == junction.parent - len(how.parent.words)
    return (
        junction.is_clear
        and chain.others_are_oblique
        and not how.is_address
        and (bool(chain.position) or _PATHS.isdisjoint(how.link))
        and (not is_compound or (chain.child.is_bare and how.child.whole and leads))
        and is_borne_out(chain.child, junction.child, chain.middle)
        and is_borne_out(chain.parent, junction.parent, "")
    )
