"""The warnings of our own translations, and the confidence that they leave.

Besides the checks that any translation gets, a derivation shows what it guessed or dropped.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from alignment.meaning.faults import MODALITY, POLARITY, Fault
from corpora.text.direction import NAMES, Language, japanese_first, source_of
from corpora.text.languages import ENGLISH
from corpora.text.markup import code_spans, unwrap
from corpora.text.markup.arguments import is_printf, with_escaped_percents
from ebmt.models.glossary import Glossary
from ebmt.translating.checks import CODE, QUANTITY, meaning_faults, tokenised
from ebmt.translating.results import SentenceTranslation

if TYPE_CHECKING:
    from ebmt.generator.output.derivation import Derivation

MEANING, UNKNOWN, OMISSION, COPIED, LEFT = "meaning", "unknown", "omission", "copied", "left"
_GRAVE = frozenset({POLARITY, MODALITY, QUANTITY, CODE})
_HELD = 0.49  # The most confidence that a sentence with a grave warning can have.


def flagged(
    sentence: SentenceTranslation, glossary: Glossary, to: Language = ENGLISH
) -> SentenceTranslation:
    """The sentence with its warnings. A grave one lowers its confidence; none changes its text."""
    source, text, derivation = sentence.source, sentence.text, sentence.derivation
    if derivation:
        # A format string's percent signs are doubled only when its sentences are joined.
        escaped = with_escaped_percents(text, source) if is_printf(source) else text
        warnings = meaning_faults(source, escaped, [derivation.tree.tokens], glossary)
        warnings += _of_derivation(derivation, is_named=any(w.kind in _GRAVE for w in warnings))
    elif sentence.copied:
        message = f"text with no {NAMES[source_of(to)]} is left as it is"
        warnings = [Fault(COPIED, message)] * _has_letters(source)
    elif sentence.left:
        warnings = [*sentence.warnings, Fault(LEFT, "there is no translation into Japanese")]
    elif sentence.unknown:
        warnings = [Fault(UNKNOWN, "no translation was found, so the Japanese is left as it is")]
    else:
        japanese, english = japanese_first(source, text, to)
        warnings = meaning_faults(japanese, english, tokenised(japanese), glossary, to)
    if not warnings:
        return sentence
    is_grave = any(kind in _GRAVE or kind == MEANING for kind, _ in warnings)
    confidence = min(sentence.confidence, _HELD) if is_grave else sentence.confidence
    return replace(sentence, confidence=confidence, warnings=tuple(dict.fromkeys(warnings)))


def _of_derivation(derivation: "Derivation", *, is_named: bool) -> Iterator[Fault]:
    """The warnings that a derivation gives: unfaithful pieces, unknown words and omissions.

    `is_named` says that the text shows a grave fault, which an unfaithful piece would repeat.
    """
    for number in () if is_named else derivation.unfaithful:
        japanese, english = derivation.pattern(derivation.pieces[number])
        rendering = f'rendered as "{english}"' if english else "left unsaid"
        yield Fault(MEANING, f"{japanese} is {rendering}, which may change the meaning")
    for word in derivation.unknown:
        yield Fault(UNKNOWN, f"{word} is written by its sound")
    for phrase in derivation.dropped:
        yield Fault(OMISSION, f"{phrase} is left unsaid")


def _has_letters(text: str) -> bool:
    """Whether it has more than numbers, marks and codes, which need no translating."""
    plain = unwrap(text)[0]
    in_codes = sum(sum(map(str.isalpha, plain[start:end])) for start, end in code_spans(plain))
    return sum(map(str.isalpha, plain)) > in_codes
