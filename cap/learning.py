"""Learning CAPs from observed chains: fragment counts, context classes and reliability."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from cap.nouns import Noun
from cap.observation import Observation
from cap.pattern import Cap, Context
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


def learn(observations: Iterable[Observation], ratio: float = 2.0) -> list[Cap]:
    """One CAP for each distinct condensed chain, commonest first within each key."""
    observed = defaultdict(list)
    for seen in observations:
        observed[seen.key].append(seen)
    by_key = [_corroborated(chains) for _, chains in sorted(observed.items())]
    condensed = [each for chains in by_key for each in _condensed(chains)]
    children = Counter(_fragment(seen, seen.child, how.child) for seen, how in condensed)
    parents = Counter(_fragment(seen, seen.parent, how.parent) for seen, how in condensed)
    return [cap for chains in by_key for cap in _caps(chains, children, parents, ratio)]


def classify(parent_frequency: int, child_frequency: int, ratio: float) -> Context:
    """The context class: the side whose fragment is much the commoner, or else both."""
    if parent_frequency > ratio * child_frequency:
        return "P"
    return "C" if child_frequency > ratio * parent_frequency else "PC"


def _caps(
    chains: list[Observation], children: Counter[Fragment], parents: Counter[Fragment], ratio: float
) -> Iterator[Cap]:
    """The CAPs of one key."""
    varieties = _varieties(_condensed(chains))
    for group in _distinct(_condensed(chains)):
        seen, how = group[0]
        child = children[_fragment(seen, seen.child, how.child)]
        parent = parents[_fragment(seen, seen.parent, how.parent)]
        of_class = [other for other in chains if other.child.is_like(seen.child)]
        alike = [other for other in of_class if other.parent.is_like(seen.parent)]
        child_words, parent_words = varieties[how.template]
        by_class = (
            min(child_words, parent_words) >= _CLASS_WORDS
            and _is_often_condensed(chains, of_class)
            and not how.is_genitive  # "of" suits some pairs of words, never a whole class.
        )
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
            by_class=by_class,
            any_parent=by_class and parent_words >= _MANY,
            reliability=_backed_off_share([chains, of_class, alike]),
            sentences=tuple(sorted({each.sentence for each, _ in group})),
        )


def _is_often_condensed(chains: list[Observation], of_class: list[Observation]) -> bool:
    return (
        len(_condensed(of_class)) >= _MANY or _backed_off_share([chains, of_class]) >= _CLASS_SHARE
    )


def _corroborated(chains: list[Observation]) -> list[Observation]:
    """The chains to learn from: doubtful ones only if their verb is often condensed.

    They count half towards that. Any word may happen to stand before a noun, so a doubtful
    premodifier must also be seen twice.
    """
    plain, condensed = [seen for seen in chains if not seen.doubtful], _condensed(chains)
    support = sum(0.5 if seen.doubtful else 1 for seen, _ in condensed)
    if support < _MANY and _smoothed(support, len(chains), _PRIOR) < _CORROBORATING_SHARE:
        return plain
    counts = Counter(_fragment(seen, seen.child, how.child) for seen, how in condensed)
    return plain + [
        seen
        for seen, how in condensed
        if seen.doubtful and (how.link or counts[_fragment(seen, seen.child, how.child)] > 1)
    ]


def _condensed(chains: list[Observation]) -> list[Condensed]:
    return [(seen, seen.rendering) for seen in chains if seen.rendering]


def _fragment(seen: Observation, noun: Noun, wording: Wording) -> Fragment:
    return seen.verb, noun.norm, wording.lemma


def _distinct(condensed: list[Condensed]) -> list[list[Condensed]]:
    groups = defaultdict(list)
    for seen, how in condensed:
        groups[seen.child.norm, seen.parent.norm, how].append((seen, how))
    return sorted(groups.values(), key=lambda group: -len(group))


def _varieties(condensed: list[Condensed]) -> dict[Template, tuple[int, int]]:
    """The numbers of different Cs and of different Ps that each template was seen with."""
    children, parents = defaultdict(set), defaultdict(set)
    for seen, how in condensed:
        children[how.template].add(seen.child.norm)
        parents[how.template].add(seen.parent.head)
    return {template: (len(children[template]), len(parents[template])) for template in children}


def _backed_off_share(groups: list[list[Observation]]) -> float:
    """The share condensed in the last of some nested sets, backing off to the wider ones."""
    counts = [(len(_condensed(group)), len(group)) for group in groups]
    share = _PRIOR
    for (condensed, total), (inner_condensed, inner_total) in pairwise([*counts, (0, 0)]):
        share = _smoothed(condensed - inner_condensed, total - inner_total, share)
    return share


def _smoothed(condensed: float, total: int, prior: float) -> float:
    return (condensed + _PRIOR_WEIGHT * prior) / (total + _PRIOR_WEIGHT)
