"""Options from the table of constructions, so that each has a faithful rendering on any base."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from alignment.examples.records import MOST_PATTERN_TOKENS, Origin
from alignment.examples.vocabulary import Vocabulary
from alignment.lexicon.inflection import inflect
from alignment.trees import tags
from alignment.trees.constructions import CAUSEE, PREFIX, Construction, constructions
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Tree
from ebmt.generator.options.fallbacks import WORD_FRAME_TAGS, Placed
from ebmt.generator.options.packing import OptionWord, PackedOptions, packed_option, place, slot
from ebmt.generator.options.verbs import VerbChoices, Verbs

_HOST, _CAUSEE, _VERB_FORMS = "X", "Y", ("VB", "VBN", "VBG")
# A slot may hold a verb in any form, so a frame or an example is the better choice.
_RANK_COST, _SLOT_COST, _HOSTLESS_COST = 0.3, 0.8, 2.0
_VERB_COST_SCALE = 0.3  # The weight of a dictionary sense's rank is on another scale.


class ConstructionOptions:
    """Makes the options of constructions, and caches them by entry."""

    def __init__(self, verbs: VerbChoices, vocabulary: Vocabulary) -> None:
        self._verbs, self._id = verbs, vocabulary.id
        self._alone = lru_cache(None)(self._without_host)
        self._around = lru_cache(None)(self._around_slots)
        self._inflected = lru_cache(1 << 14)(self._with_verbs)

    def options(self, tree: Tree, valid: np.ndarray) -> Iterator[Placed]:
        found, owners = constructions(tree.tokens), tree.owners()
        causees = {  # By where the rest of the clause starts.
            end: (tree.subtree_start(owners[start]), start)
            for start, end, entry in found
            if CAUSEE in entry.follows
        }
        for each in found:
            (start, end, entry), phrase = each, tree.phrases[owners[each.start]]
            english = entry.english or ("",) * entry.is_bound
            yield place(start, end), self._alone(english)
            if PREFIX in entry.follows:
                hosts = [(end, after) for after in range(end + 1, phrase.head + 2)]
            elif entry.is_bound:
                first = tree.subtree_start(owners[start])
                hosts = [(before, start) for before in range(first, phrase.start + 1)]
            else:
                continue
            for host in hosts:
                whole = min(start, host[0]), max(end, host[1])
                if host[0] < host[1] and valid[host] and valid[whole]:
                    yield place(*whole, host), self._around(english, (_HOST,))
                causee = causees.get(host[0])
                if causee and valid[host] and valid[causee] and valid[causee[0], end]:
                    yield (
                        place(causee[0], end, causee, host),
                        self._around(english, (_CAUSEE, _HOST)),
                    )
            if hosts and valid[whole] and not any(host[0] <= o.start < host[1] for o in found):
                yield from self._verb_options(tree, each, host, whole)

    def _verb_options(
        self, tree: Tree, construction: Construction, host: tuple[int, int], whole: tuple[int, int]
    ) -> Iterator[Placed]:
        """The renderings that inflect the host, if it is a verb with no more than する and た."""
        tokens, english = tree.tokens[slice(*host)], construction.entry.english
        if (
            any(form in text for text in english for form in _VERB_FORMS)
            and whole[1] - whole[0] <= MOST_PATTERN_TOKENS
            and all(t.norm in ("為る", "た") if t.function else not t.kind for t in tokens)
            and (content := [n for n, token in enumerate(tokens, host[0]) if not token.function])
        ):
            is_noun = tree.tokens[content[-1]].tag.startswith(tags.NOUN)
            verbs = self._verbs.of(tokens, is_action=is_noun) or ()
            links = construction.start - whole[0], content[-1] - whole[0]
            yield place(*whole), self._inflected(english, verbs, *links)

    def _without_host(self, english: tuple[str, ...]) -> PackedOptions:
        """The renderings that name no host; or else the first, less its host, as a last resort."""
        texts = [text for text in english if not {*text.split()} & {_HOST, *_VERB_FORMS}]
        ranked = [(text.split(), _RANK_COST * rank) for rank, text in enumerate(texts)]
        if english and not texts:
            words = [
                word for word in english[0].split() if word not in (_HOST, _CAUSEE, *_VERB_FORMS)
            ]
            ranked = [(words, _HOSTLESS_COST * bool(words))]
        return PackedOptions.of(
            packed_option(Origin.GRAMMAR, self._words(words, 0), cost=cost, unlinked=not words)
            for words, cost in ranked
        )

    def _around_slots(self, english: tuple[str, ...], slots: tuple[str, ...]) -> PackedOptions:
        """The renderings that name just these slots, which are in Japanese order."""
        return PackedOptions.of(
            packed_option(
                Origin.GRAMMAR,
                self._words(words, len(slots) - 1, slots),
                head=words.index(_HOST),
                cost=_SLOT_COST + _RANK_COST * rank,
            )
            for rank, words in enumerate(map(str.split, english))
            if {*words} & {_HOST, _CAUSEE} == {*slots} and len(words) > 1
        )

    def _with_verbs(
        self, english: tuple[str, ...], verbs: Verbs, link: int, verb_link: int
    ) -> PackedOptions:
        packed = []
        for rank, (*before, form) in enumerate(map(str.split, english)):
            for verb, cost in verbs if form in _VERB_FORMS else ():
                first, *rest = inflect(verb, form).split()
                own = [(self._id(first, form), verb_link, 0), *self._words(rest, verb_link)]
                words, cost = self._words(before, link) + own, _VERB_COST_SCALE * (rank + cost)
                packed.append(packed_option(Origin.GRAMMAR, words, head=len(before), cost=cost))
        return PackedOptions.of(packed)

    def _words(self, words: list[str], link: int, slots: tuple[str, ...] = ()) -> list[OptionWord]:
        texts = (JOIN + word if word == "," else word.replace("~", JOIN) for word in words)
        return [
            slot(slots.index(text))
            if text in slots
            else (self._id(text, "other"), link, WORD_FRAME_TAGS.get(text, 0))
            for text in texts
        ]
