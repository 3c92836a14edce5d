"""`Guide`: making the guidance for sentences from one base."""

from collections.abc import Sequence
from itertools import accumulate
from threading import Lock
from typing import NamedTuple

import cap
from alignment.trees.japanese import parse_japanese
from alignment.words.lexicon import Lexicon
from corpora.errors import DataError
from corpora.text.direction import Language, source_of
from corpora.text.languages import ENGLISH, JAPANESE
from ebmt.backgrounds import opened_background
from ebmt.guiding.guidance import Guidance, Term, tokens_in
from ebmt.guiding.renderings import Candidate, candidates, confirmed
from ebmt.guiding.retrieval import Retriever, Stored
from ebmt.guiding.selection import selected
from ebmt.guiding.terms import terms_in
from ebmt.guiding.words import Words, words_of
from ebmt.models.background import open_background
from ebmt.models.caps import StackedCaps
from ebmt.models.glossary import Glossary
from ebmt.runtime.progress import silent
from ebmt.runtime.settings import CapSetting
from ebmt.verification.verifier import Verifier
from storage.base import Base
from storage.queries.reader import Reader

CONTEXT = 3  # The most earlier sentences in a prompt.
_CONTEXT_SHARE = 0.35  # Of the budget, at most.
_LONGEST = 5000  # Characters of Japanese.


class Briefing(NamedTuple):
    """A sentence's guidance, with all the evidence behind it, by which a reply is judged."""

    guidance: Guidance
    words: Words
    candidates: list[Candidate]
    neighbours: list[Stored]


class _Built(NamedTuple):
    """What is kept until the base is built again."""

    build: str
    verifier: Verifier
    caps: StackedCaps


class Guide:
    """Makes guidance from one base, and sees each change to it at once. Threads may share it.

    The background may be another client's memory, so it is searched only `with_background`.
    """

    def __init__(
        self, base: Base, to: Language, glossary: Glossary, caps: CapSetting, with_background: bool
    ) -> None:
        self.base, self.to, self.glossary, self._caps = base, to, glossary, caps
        self._retrievers = [Retriever(base, source_of(to))]
        if with_background and (below := opened_background(base, silent)):
            self._retrievers.append(Retriever(below, source_of(to), is_lent=True))
        self._built: _Built | None = None
        self._lock = Lock()

    def verifier(self) -> Verifier:
        """The verifier of the base's present build."""
        with self._lock, self.base.reading() as reader:
            return self._of_build(reader).verifier

    def briefings(
        self, sentences: Sequence[tuple[str, Sequence[str]]], budget: int
    ) -> list[Briefing]:
        """A briefing for each sentence, which is given with those before it in its document."""
        if self.to == ENGLISH and any(len(text) > _LONGEST for text, _ in sentences):
            raise DataError(f"the text is over {_LONGEST:,} characters. Give one sentence of it.")
        lexicon = self.verifier().lexicon
        with self._lock:
            words = [words_of(text, source_of(self.to)) for text, _ in sentences]
            return [
                self._briefing(*sentence, given, caps, budget, lexicon)
                for sentence, given, caps in zip(
                    sentences, words, self._applying(words), strict=True
                )
            ]

    def _briefing(
        self,
        text: str,
        before: Sequence[str],
        given: Words,
        caps: list[str],
        budget: int,
        lexicon: Lexicon,
    ) -> Briefing:
        """Fill the budget. Terms always go in, since a reply that lacks one is refused."""
        terms = terms_in(text, self.glossary)
        context = _fitting(before[::-1][:CONTEXT], int(budget * _CONTEXT_SHARE))[::-1]
        budget -= sum(map(tokens_in, (*terms, *context)))
        caps = _fitting(caps, budget)
        neighbours = _current([s for each in self._retrievers for s in each.neighbours(given)])
        neighbours = [each for each in neighbours if self._keeps(terms, each)]
        found = candidates(given, neighbours)
        free = [c for c in found if not any(t.source in given.between(*c.span) for t in terms)]
        sure = confirmed(given, free, self.to, lexicon)
        phrases, examples = selected(
            given, self.to, neighbours, sure, budget - sum(map(tokens_in, caps))
        )
        guidance = Guidance(text, self.to, terms, tuple(caps), phrases, examples, tuple(context))
        return Briefing(guidance, given, found, neighbours)

    def _keeps(self, terms: Sequence[Term], stored: Stored) -> bool:
        """Whether a pair obeys the glossary, or has none of these terms."""
        has_term = any(each.source.lower() in stored.source.text.lower() for each in terms)
        return not has_term or self.glossary.allows(stored.pair.japanese, stored.pair.english)

    def _applying(self, sentences: list[Words]) -> list[list[str]]:
        """For each sentence, the best CAP of each chain. CAPs apply only into English."""
        if self.to == JAPANESE or self._caps == "off":
            return [[] for _ in sentences]
        trees = parse_japanese([each.text for each in sentences])
        with self.base.reading() as reader:
            (stacked := self._of_build(reader).caps).refresh(reader)
            usable = stacked.usable(reader, {key for tree in trees for key in cap.keys(tree)})
        found = (usable.matches(tree, general=self._caps == "general") for tree in trees)
        return [list({m.predicate: m.cap.pattern for m in each[::-1]}.values()) for each in found]

    def _of_build(self, reader: Reader) -> _Built:
        if self._built is None or self._built.build != reader.setting("build"):
            verifier = Verifier(reader, self.glossary, self.to)
            caps = StackedCaps(reader, open_background(reader))
            self._built = _Built(reader.setting("build"), verifier, caps)
        return self._built

    def close(self) -> None:
        for each in self._retrievers[1:]:
            each.base.close()


def _fitting(texts: Sequence[str], budget: int) -> list[str]:
    """The longest prefix of the texts that fits the budget."""
    totals = accumulate(map(tokens_in, texts))
    return [text for text, total in zip(texts, totals, strict=True) if total <= budget]


def _current(neighbours: list[Stored]) -> list[Stored]:
    """One translation of each text: the user's over the background's, and then their latest."""
    ranked = sorted(neighbours, key=lambda each: (not each.is_lent, each.pair.standing, each.id))
    latest = set({each.pair.japanese: each for each in ranked}.values())
    return list({each.source.text: each for each in ranked if each in latest}.values())
