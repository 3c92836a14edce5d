"""Every check, over all the pairs of a file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from alignment.meaning.faults import Fault
from alignment.support.chunks import chunked
from alignment.words import Aligner
from corpora.pair import Pair
from corpora.text.direction import Language, without_codes
from corpora.text.languages import ENGLISH, JAPANESE
from corpora.text.markup import unwrap
from corpora.text.markup.grammar import codes
from corpora.text.script import has_japanese
from ebmt.models.caps import usable_caps
from ebmt.models.glossary import Glossary
from ebmt.runtime.progress import Advance
from ebmt.translating.checks import CODE, meaning_faults, tokenised
from ebmt.translating.flagging import COPIED
from ebmt.verification.conflicts import conflicts
from ebmt.verification.content import ADDITION, OMISSION, content_faults
from ebmt.verification.habits import adapted
from ebmt.verification.identifiers import identifier_faults
from ebmt.verification.licensing import without_licensed
from ebmt.verification.words import Words, content_words
from storage.queries.reader import Reader

Texts = tuple[str, str]  # Japanese and English.

_GRAMMAR = re.compile(r"\b(?:[Tt]he|an?|is|are|be|not|of|to|you) [A-Za-z]")
_BLOCK = 20_000  # The most pairs whose words are held at once.


@dataclass(frozen=True, slots=True)
class Finding:
    """Something in which a translation departs from its source, or from another translation."""

    line: int
    kind: str
    message: str
    pair: Pair
    to: Language = ENGLISH  # Which side of the pair is the translation.


class Verifier:
    """Checks pairs with a base's lexicon and CAPs. It holds those, so the base may be closed.

    `to` is the language of the translations. The glossary must be for that direction.
    """

    def __init__(self, reader: Reader, glossary: Glossary, to: Language = ENGLISH) -> None:
        self.lexicon = Aligner.from_arrays(reader.model("aligner")).lexicon
        self._caps = usable_caps(reader)
        self._glossary, self._to = glossary, to

    def findings(self, pairs: Sequence[Pair], advance: Advance = lambda _: None) -> list[Finding]:
        """All the findings, in the order of the pairs."""
        faults = {(pair.japanese, pair.english): list[Fault]() for pair in pairs}
        copies = [texts for texts in faults if self._to == JAPANESE and _is_copy(*texts)]
        faults |= {texts: [Fault(COPIED, "the English is left as it is")] for texts in copies}
        distinct = [texts for texts, found in faults.items() if not found]
        for block in chunked(distinct, len(distinct) // (len(distinct) // _BLOCK + 1) + 1):
            words = []
            for japanese, english in block:
                sentences = tokenised(japanese)
                found = meaning_faults(japanese, english, sentences, self._glossary, self._to)
                lost = identifier_faults(japanese, english, self._to)
                faults[japanese, english] = [*found, *(Fault(CODE, each) for each in lost)]
                words.append(content_words(sentences, unwrap(english)[0], self.lexicon))
                advance(1 / len(distinct))
            for texts, each in zip(block, adapted(words), strict=True):
                faults[texts] += self._content_faults(texts[0], each)
        return list(dict.fromkeys(_findings(pairs, faults, self._to)))

    def _content_faults(self, japanese: str, words: Words) -> list[Fault]:
        """Omissions and additions. Only a pair with Japanese to spare is parsed for CAPs."""
        faults = list(content_faults(words, self._to))
        spare = OMISSION if self._to == ENGLISH else ADDITION
        if self._caps.standing and any(fault.kind == spare for fault in faults):
            rest = content_faults(without_licensed(japanese, words, self._caps), self._to)
            unlicensed = [fault for fault in rest if fault.kind == spare]
            return unlicensed + [fault for fault in faults if fault.kind != spare]
        return faults


def _is_copy(japanese: str, english: str) -> bool:
    """Whether English prose stands for its own translation. A name or a keyword may: PDF, OK."""
    prose = without_codes(english, codes(english))
    return not has_japanese(japanese) and _GRAMMAR.search(prose) is not None


def _findings(
    pairs: Sequence[Pair], faults: dict[Texts, list[Fault]], to: Language
) -> Iterator[Finding]:
    for pair, conflict in zip(pairs, conflicts(pairs, to), strict=True):
        for kind, message in filter(None, [*faults[pair.japanese, pair.english], conflict]):
            yield Finding(pair.line, kind, message, pair, to)
