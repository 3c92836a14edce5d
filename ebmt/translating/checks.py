"""The checks of meaning that any translation gets, ours or not."""

import re
from collections.abc import Sequence

from alignment.literals import quantity_faults
from alignment.meaning.faults import Fault, fact_faults
from alignment.trees.morphemes import tokens_of
from alignment.trees.punctuation import punctuated
from alignment.trees.tree import Token
from corpora.text.markup import code_faults, unwrap
from corpora.text.sentences import split_japanese, split_long
from ebmt.models.glossary import Glossary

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
) -> list[Fault]:
    """Where the English departs from the Japanese, whose tokens are given."""
    messages = {
        QUANTITY: quantity_faults(
            *(_ESCAPED_PERCENT.sub("%", text) for text in (japanese, english))
        ),
        CODE: map(_as_clause, code_faults(japanese, english)),
        GLOSSARY: glossary.faults(japanese, english) if glossary else (),
    }
    others = (Fault(kind, message) for kind, found in messages.items() for message in found)
    return [*fact_faults(sentences, unwrap(english)[0]), *others]


def _as_clause(sentence: str) -> str:
    """A message follows its kind, and others may follow it on the same line."""
    return sentence[0].lower() + sentence[1:].removesuffix(".")
