"""Learning CAPs from observed chains: fragment counts, context classes and reliability."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from cap.nouns import Noun
from cap.observation import Observation
from cap.pattern import Cap, Context
from cap.prototypes import THING
from cap.rendering import Rendering, Template, Wording

Fragment = tuple[str, str, str]  # (V, C, C') or (V, P, P').
Condensed = tuple[Observation, Rendering]

_PRIOR, _PRIOR_WEIGHT = 0.1, 2  # Most verbs are said.
_CORROBORATING_SHARE = 0.25
_CLASS_SHARE = 0.3  # How often a class of C must be condensed to be context by itself.
_CLASS_WORDS = 3  # With how many Cs, and how many Ps.
# So many instances show that a verb can be inferred, even if the corpus prefers to say it;
# and so many different Ps, that the kind of P does not matter.
_MANY = 8
_MANY_THINGS = 7  # So many different things as C show that the verb alone is context.


class _Variety(NamedTuple):
    """How many different nouns some chains have."""

    children: int
    things: int  # Among the children.
    parents: int
    parent_classes: int

    @staticmethod
    def of(own: list[Observation], pooled: list[Observation]) -> "_Variety":
        return _Variety(
            children=len({seen.child.norm for seen in pooled}),
            things=len({seen.child.head for seen in own if seen.child.category == THING}),
            parents=len({seen.parent.head for seen in pooled}),
            parent_classes=len({seen.parent.category for seen in pooled}),
        )


class _Reach(NamedTuple):
    """The fields of a `Cap` that take it beyond its context class."""

    by_class: bool
    any_child: bool
    any_parent: bool


def learn(
    observations: Iterable[Observation], ratio: float = 2.0, known: Iterable[Cap] = ()
) -> list[Cap]:
    """One CAP for each distinct condensed chain, commonest first within each key.

    `known` are CAPs learned earlier from other pairs. They are not returned, but they count
    towards the fragments and corroborate doubtful chains.
    """
    observed = defaultdict(list)
    for seen in observations:
        observed[seen.key].append(seen)
    earlier = [(cap, cap.rendering) for cap in known for _ in cap.sentences]
    support = Counter(cap.key for cap, _ in earlier)
    by_key = [_corroborated(chains, support[key]) for key, chains in sorted(observed.items())]
    condensed = [each for chains in by_key for each in _condensed(chains)]
    children = Counter(_fragment(seen, seen.child, how.child) for seen, how in condensed)
    children.update(_fragment(cap, cap.child_noun, how.child) for cap, how in earlier)
    parents = Counter(_fragment(seen, seen.parent, how.parent) for seen, how in condensed)
    parents.update(_fragment(cap, cap.parent_noun, how.parent) for cap, how in earlier)
    by_verb = defaultdict(list)
    for seen, how in condensed:
        by_verb[_verb_in_case(seen)].append((seen, how))
    varieties = {verb: _varieties(some) for verb, some in by_verb.items()}
    return [
        cap
        for chains in filter(_condensed, by_key)
        for cap in _caps(chains, varieties[_verb_in_case(chains[0])], children, parents, ratio)
    ]


def classify(parent_frequency: int, child_frequency: int, ratio: float) -> Context:
    """The context class: the side whose fragment is much the commoner, or else both."""
    if parent_frequency > ratio * child_frequency:
        return "P"
    return "C" if child_frequency > ratio * parent_frequency else "PC"


def _caps(
    chains: list[Observation],
    varieties: dict[Template, _Variety],
    children: Counter[Fragment],
    parents: Counter[Fragment],
    ratio: float,
) -> Iterator[Cap]:
    """The CAPs of one key."""
    for group in _distinct(_condensed(chains)):
        seen, how = group[0]
        child = children[_fragment(seen, seen.child, how.child)]
        parent = parents[_fragment(seen, seen.parent, how.parent)]
        variety = varieties[how.template]
        of_class = _of_class(seen, chains, variety)
        alike = [other for other in of_class if other.parent.is_like(seen.parent)]
        yield Cap(
            key=seen.key,
            verb=seen.verb,
            middle=seen.middle,
            child_noun=seen.child,
            parent_noun=seen.parent,
            rendering=how,
            context=classify(parent, child, ratio),
            child_frequency=child,
            parent_frequency=parent,
            reliability=_backed_off_share([chains, of_class, alike]),
            sentences=tuple(sorted({each.sentence for each, _ in group})),
            **_reach(group[0], chains, of_class, variety)._asdict(),
        )


def _of_class(seen: Observation, chains: list[Observation], variety: _Variety) -> list[Observation]:
    """The chains whose C is of this one's class. An unknown name is evidence for no other."""
    any_thing = variety.things >= _MANY_THINGS and seen.child.category == THING
    return [
        other
        for other in chains
        if other.child.category == seen.child.category
        and (any_thing or other.child.is_like(seen.child))
    ]


def _reach(
    condensed: Condensed, chains: list[Observation], of_class: list[Observation], variety: _Variety
) -> _Reach:
    """How far a CAP generalises beyond its context class."""
    seen, how = condensed
    if seen.has_position:  # In 机の上にある, the context is 上. The nouns hardly matter.
        is_usual = _backed_off_share([chains]) >= _CLASS_SHARE
        return _Reach(is_usual, any_child=is_usual, any_parent=is_usual)
    by_class = (
        min(variety.children, variety.parents) >= _CLASS_WORDS
        and _is_often_condensed(chains, of_class)
        and not (how.is_genitive or how.is_address)  # These never suit a whole class.
    )
    has_many_parents = variety.parents >= _MANY or variety.parent_classes >= _CLASS_WORDS
    # 欠陥のある is "faulty" whatever it describes.
    is_adjective = not how.child.nominal and seen.key.startswith("が ")
    any_child = by_class and variety.things >= _MANY_THINGS and seen.child.category == THING
    return _Reach(by_class, any_child, is_adjective or any_child or (by_class and has_many_parents))


def _is_often_condensed(chains: list[Observation], of_class: list[Observation]) -> bool:
    """Whether a class of C is often condensed. A lone instance may be a misclassified noun."""
    count = len(_condensed(of_class))
    return count >= _MANY or (count > 1 and _backed_off_share([chains, of_class]) >= _CLASS_SHARE)


def _corroborated(chains: list[Observation], earlier: int) -> list[Observation]:
    """The chains to learn from: doubtful ones only if their verb is often condensed.

    They count half towards that. Any word may happen to stand before a noun, so a doubtful
    premodifier must also be seen twice.
    """
    plain, condensed = [seen for seen in chains if not seen.doubtful], _condensed(chains)
    support = earlier + sum(0.5 if seen.doubtful else 1 for seen, _ in condensed)
    share = _smoothed(support, earlier + len(chains), _PRIOR)
    if support < _MANY and share < _CORROBORATING_SHARE:
        return plain
    counts = Counter(_fragment(seen, seen.child, how.child) for seen, how in condensed)
    return plain + [
        seen
        for seen, how in condensed
        if seen.doubtful and (how.link or counts[_fragment(seen, seen.child, how.child)] > 1)
    ]


def _condensed(chains: list[Observation]) -> list[Condensed]:
    return [(seen, seen.rendering) for seen in chains if seen.rendering]


def _verb_in_case(seen: Observation) -> str:
    """A key up to its verb. The nouns that fit a verb do not change with its tense."""
    return " ".join(seen.key.split()[: 2 + seen.has_position])


def _fragment(seen: Observation | Cap, noun: Noun, wording: Wording) -> Fragment:
    return seen.verb, noun.norm, wording.lemma


def _distinct(condensed: list[Condensed]) -> list[list[Condensed]]:
    groups = defaultdict(list)
    for seen, how in condensed:
        groups[seen.child.norm, seen.parent.norm, how].append((seen, how))
    return sorted(groups.values(), key=lambda group: -len(group))


def _varieties(condensed: list[Condensed]) -> dict[Template, _Variety]:
    """The variety of nouns that each template was seen with.

    "at the hall" is evidence for "in Tokyo" too, so templates that differ only in their link pool
    their nouns, if they were seen twice. Things are not pooled: each takes its own preposition.
    """
    by_template, by_shape = defaultdict(list), defaultdict(list)
    for seen, how in condensed:
        by_template[how.template].append(seen)
        by_shape[_shape(how.template)].append(seen)
    return {
        template: _Variety.of(own, by_shape[_shape(template)] if len(own) > 1 else own)
        for template, own in by_template.items()
    }


def _shape(template: Template) -> tuple[bool, bool]:
    return template.child_first, template.child_is_nominal


def _backed_off_share(groups: list[list[Observation]]) -> float:
    """The share condensed in the last of some nested sets, backing off to the wider ones."""
    counts = [(len(_condensed(group)), len(group)) for group in groups]
    share = _PRIOR
    for (condensed, total), (inner_condensed, inner_total) in pairwise([*counts, (0, 0)]):
        share = _smoothed(condensed - inner_condensed, total - inner_total, share)
    return share


def _smoothed(condensed: float, total: int, prior: float) -> float:
    return (condensed + _PRIOR_WEIGHT * prior) / (total + _PRIOR_WEIGHT)
