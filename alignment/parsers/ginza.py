"""Japanese dependencies from GiNZA's weights."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING

from alignment.parsers.shared import Shared

if TYPE_CHECKING:
    from alignment.parsers.parser import Parser


def dependencies(sentences: Sequence[Sequence[str]]) -> list[tuple[list[int], list[str]]]:
    """For each sentence of mode C words, the head and the label of each word, as one tree."""
    with _PARSER.borrow() as parser:
        return [(parse.heads, parse.labels) for parse in parser.parse(sentences)]


def _load() -> "Parser":
    from spacy.attrs import IS_SPACE, SHAPE
    from spacy.lang.lex_attrs import word_shape
    from spacy.vocab import Vocab

    from alignment.parsers.parser import Parser

    # All that the model asks of a word. GiNZA's own vocabulary is most of its loading time.
    vocab = Vocab(lex_attr_getters={SHAPE: word_shape, IS_SPACE: str.isspace})
    return Parser("ja_ginza", f"ja-ginza-{version('ja-ginza')}", vocab)


_PARSER = Shared(_load)
