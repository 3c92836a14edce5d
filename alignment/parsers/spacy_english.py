"""English words, tags, lemmas and dependencies from spaCy."""

from collections.abc import Sequence
from functools import lru_cache, partial
from hashlib import blake2b
from os import fspath
from pathlib import Path
from typing import NamedTuple

from alignment.parsers.english_model import NAME, EnglishModel, locate
from alignment.parsers.shared import Shared
from corpora.errors import DataError


class Analysis(NamedTuple):
    lemma: str
    tag: str
    head: int
    label: str


def word_spans(text: str, model: EnglishModel = None) -> list[tuple[int, int]]:
    """Tokenise a text: the start and end of each word."""
    with _pipeline(model).borrow() as pipeline:
        words = pipeline.rules.tokenizer(text).to_array(["IDX", "LENGTH", "IS_SPACE"]).tolist()
    return [(start, start + length) for start, length, is_space in words if not is_space]


def analyse(sentences: Sequence[Sequence[str]], model: EnglishModel = None) -> list[list[Analysis]]:
    """Parse each sentence of words into one tree."""
    with _pipeline(model).borrow() as pipeline:
        return [
            list(map(Analysis, pipeline.lemmas(parse), parse.tags, parse.heads, parse.labels))
            for parse in pipeline.parser.parse(sentences)
        ]


class _Pipeline:
    """The model's rules (tokeniser, attribute ruler, lemmatiser) around its converted network."""

    def __init__(self, named: EnglishModel) -> None:
        import spacy

        from alignment.parsers.lemmas import Lemmas
        from alignment.parsers.parser import Parser

        model = locate(named)
        try:
            self.rules = spacy.load(model, exclude=["tok2vec", "tagger", "parser", "ner", "senter"])
            files = [Path(str(self.rules.path), name, "model") for name in ("tagger", "parser")]
            weights = b"".join(file.read_bytes() for file in files)
        except OSError as error:
            raise DataError(
                f"{model}: not a spaCy model with a tagger and a parser. Name the folder of "
                f"{NAME} that holds config.cfg."
            ) from error
        self.vocab = self.rules.vocab
        self.parser = Parser(model, f"en-{blake2b(weights, digest_size=8).hexdigest()}", self.vocab)
        self.lemmas = Lemmas(self.rules)


def _pipeline(model: EnglishModel) -> Shared[_Pipeline]:
    return _named_pipeline(fspath(model) if model else None)


@lru_cache(maxsize=2)
def _named_pipeline(name: str | None) -> Shared[_Pipeline]:
    return Shared(partial(_Pipeline, name))
