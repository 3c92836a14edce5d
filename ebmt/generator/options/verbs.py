"""The English verbs for a Japanese predicate, from the pairs and from the dictionary."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import islice
from math import log

from alignment.trees import tags
from alignment.trees.tree import Token
from ebmt.generator.options.glosses import senses_of, wordings
from ebmt.models.added.terms import AddedTerms
from ebmt.models.clauses.projection import predicate_name
from ebmt.models.domain import Domain

Verbs = tuple[tuple[str, float], ...]  # Bare English verbs, with their costs.

_WELL_KNOWN = 0.7  # The dictionary adds verbs until those seen are this likely together.
DICTIONARY_COST, _TAUGHT_COST = 2.5, 0.7
_SEEN_ONCE, _DOUBT = 0.5, 3.0  # Such a verb's share, and its cost if the dictionary lacks it.
_MOST_GLOSSES = 3


class VerbChoices:
    """Finds the verbs of predicates, and caches the dictionary's."""

    def __init__(
        self, domain: Domain, terms: AddedTerms, *layers: dict[str, list[tuple[str, float]]]
    ) -> None:
        self._terms, self._layers = terms, layers
        self._glosses = lru_cache(1 << 14)(partial(_dictionary_verbs, domain))

    def of(self, tokens: Sequence[Token], is_action: bool) -> Verbs | None:
        """None if the tokens end in neither a verb nor a noun that is used as one."""
        content = [token for token in tokens if not token.function and token.norm != "御"]
        if not content or not (is_action or content[-1].tag.startswith(tags.VERB)):
            return None
        name = predicate_name(content)
        known = [layer[name] for layer in self._layers if name in layer]
        seen, below = [*known, [], []][:2]
        costs = _costs(seen)
        if sum(share for _, share in seen) < _WELL_KNOWN:
            plain = tuple(Token(t.text, 0, t.lemma, t.norm, t.tag, "", t.reading) for t in content)
            glosses = self._glosses(plain, is_action)
            is_single = len(seen) == 1 and seen[0][1] <= _SEEN_ONCE
            if is_single and glosses and seen[0][0] not in glosses:  # Perhaps by a wrong link.
                costs = {verb: cost + _DOUBT for verb, cost in costs.items()} | _costs(below)
            costs = dict(islice(glosses.items(), _MOST_GLOSSES)) | costs
        if (term := self._terms.of(content)) and term.verb:
            costs[term.verb] = min(_TAUGHT_COST, costs.get(term.verb, _TAUGHT_COST))
        return tuple(costs.items())


def _costs(shares: list[tuple[str, float]]) -> dict[str, float]:
    return {verb: -log(share) for verb, share in shares}


def _dictionary_verbs(
    domain: Domain, content: tuple[Token, ...], is_action: bool
) -> dict[str, float]:
    senses = senses_of(content, is_action, domain)
    found = [each for each in wordings(content, senses, before_suru=is_action) if each.tag == "VB"]
    return {each.text: DICTIONARY_COST + each.cost for each in found}
