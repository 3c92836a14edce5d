"""From observed chains to CAPs: fragment counts, classes, and how far each can be trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from cap.nouns import Noun
from cap.observation import Observation
from cap.pattern import Cap, Context
from cap.rendering import Rendering, Wording

Fragment = tuple[str, str, str]  # (V, C, C') or (V, P, P').
Condensed = tuple[Observation, Rendering]

_PRIOR, _PRIOR_WEIGHT = 0.1, 2  # Most verbs are said.
_LEAST_RELIABILITY = 0.0
_CLASS_WORDS, _CLASS_SHARE = 3, 0.5


def learn(observations: Iterable[Observation], ratio: float = 2.0) -> list[Cap]:
    """One CAP for each distinct condensed chain, commonest first within each key."""
    by_key = defaultdict(list)
    for seen in observations:
        by_key[seen.key].append(seen)
    condensed = [each for chains in by_key.values() for each in _condensed(chains)]
    children = Counter(_fragment(seen, seen.child, how.child) for seen, how in condensed)
    parents = Counter(_fragment(seen, seen.parent, how.parent) for seen, how in condensed)
    caps = []
    for key, chains in sorted(by_key.items()):
        for group in _distinct(_condensed(chains)):
            seen, how = group[0]
            child = children[_fragment(seen, seen.child, how.child)]
            parent = parents[_fragment(seen, seen.parent, how.parent)]
            of_class = [other for other in chains if other.child.is_like(seen.child)]
            alike = [other for other in of_class if other.parent.is_like(seen.parent)]
            cap = Cap(
                key,
                seen.verb,
                seen.middle,
                seen.child,
                seen.parent,
                how,
                classify(parent, child, ratio),
                child,
                parent,
                _class_is_context(of_class, how),
                _share(alike, _share(of_class, _share(chains, _PRIOR))),
                tuple(sorted({each.sentence for each, _ in group})),
            )
            if cap.reliability >= _LEAST_RELIABILITY:
                caps.append(cap)
    return caps


def classify(parent_frequency: int, child_frequency: int, ratio: float) -> Context:
    """The side whose fragment is much the commoner is what lets a reader infer the verb."""
    if parent_frequency > ratio * child_frequency:
        return "P"
    return "C" if child_frequency > ratio * parent_frequency else "PC"


def _condensed(chains: list[Observation]) -> list[Condensed]:
    return [(seen, seen.rendering) for seen in chains if seen.rendering]


def _fragment(seen: Observation, noun: Noun, wording: Wording) -> Fragment:
    return seen.verb, noun.norm, wording.lemma


def _distinct(condensed: list[Condensed]) -> list[list[Condensed]]:
    groups = defaultdict(list)
    for seen, how in condensed:
        groups[seen.child.norm, seen.parent.norm, how].append((seen, how))
    return sorted(groups.values(), key=lambda group: -len(group))


def _class_is_context(of_class: list[Observation], how: Rendering) -> bool:
    """Whether Cs of one kind are mostly condensed, in this way with several Cs and several Ps."""
    same = [seen for seen, other in _condensed(of_class) if other.frame == how.frame]
    words = min(len({seen.child.norm for seen in same}), len({seen.parent.norm for seen in same}))
    return words >= _CLASS_WORDS and _share(of_class, _PRIOR) >= _CLASS_SHARE


def _share(chains: list[Observation], prior: float) -> float:
    return (len(_condensed(chains)) + _PRIOR_WEIGHT * prior) / (len(chains) + _PRIOR_WEIGHT)
