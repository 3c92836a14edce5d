"""The checks of meaning that any translation gets, ours or not."""

import re
from collections.abc import Sequence

from alignment.literals import quantity_faults
from alignment.meaning.faults import Fault, fact_faults
from alignment.trees.morphemes import tokens_of
from alignment.trees.punctuation import punctuated
from alignment.trees.tree import Token
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH
from corpora.text.markup import code_faults, unwrap
from corpora.text.sentences import split_japanese, split_long
from ebmt.models.glossary import Glossary
from ebmt.translating.reverse_checks import japanese_code_faults

QUANTITY, CODE, GLOSSARY = "quantity", "code", "glossary"
_ESCAPED_PERCENT = re.compile(r"(?<=\d)%%")


def tokenised(japanese: str) -> list[tuple[Token, ...]]:
    """The tokens of each sentence of a text, which needs no parser."""
    pieces = (
        piece
        for written in split_japanese(unwrap(japanese)[0])
        for sentence in split_japanese(punctuated(written))
        for piece in split_long(sentence)
    )
    return [tuple(tokens_of(piece)) for piece in pieces]


def meaning_faults(
    japanese: str,
    english: str,
    sentences: Sequence[tuple[Token, ...]],
    glossary: Glossary | None = None,
    to: Language = ENGLISH,
) -> list[Fault]:
    """Where the translation departs from its source. `sentences` are the Japanese, tokenised.

    `to` tells which of the two is the translation. The glossary must be for that direction.
    """
    found = fact_faults(sentences, unwrap(english)[0], to)
    quantities = quantity_faults(_unescaped(japanese), _unescaped(english), to)
    found += (Fault(QUANTITY, message) for message in quantities)
    broken = (code_faults if to == ENGLISH else japanese_code_faults)(japanese, english)
    found += (Fault(CODE, _as_clause(sentence)) for sentence in broken)
    terms = glossary.faults(japanese, english) if glossary else ()
    return found + [Fault(GLOSSARY, message) for message in terms]


def _unescaped(text: str) -> str:
    return _ESCAPED_PERCENT.sub("%", text)


def _as_clause(sentence: str) -> str:
    """The sentence with no capital or full stop, to stand in a line of warnings."""
    return sentence[0].lower() + sentence[1:].removesuffix(".")
