"""The checks of meaning that any translation gets, ours or not."""

from alignment.meaning.faults import Fault, fact_faults
from alignment.trees.morphemes import words_of
from alignment.trees.tree import Token
from corpora.text.markup import unwrap
from corpora.text.sentences import split_japanese, split_long


def tokenised(japanese: str) -> list[tuple[Token, ...]]:
    """The tokens of each sentence of a text, which needs no parser."""
    pieces = (p for sentence in split_japanese(unwrap(japanese)[0]) for p in split_long(sentence))
    return [tuple(token for unit in words_of(piece) for token in unit.tokens) for piece in pieces]


def meaning_faults(japanese: str, english: str, sentences: list[tuple[Token, ...]]) -> list[Fault]:
    """Where the English departs from the Japanese, whose tokens are given."""
    return fact_faults(sentences, unwrap(english)[0])
