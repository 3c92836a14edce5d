"""`prompts` and `file_prompts`: a translator's requests to its model, as rows of a batch."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from corpora.documents import read_segments
from corpora.files import UTF_8, Encodings, for_file
from ebmt.guiding.batch import batch_rows
from ebmt.guiding.language_model import LanguageModel
from ebmt.runtime.locations import PathLike
from ebmt.translator import Translator

Row = dict[str, Any]


def prompts(translator: Translator, documents: Iterable[str | Sequence[str]]) -> Iterator[Row]:
    """The rows for documents, each a text or a sequence of texts that share their context."""
    listed = ([each] if isinstance(each, str) else each for each in documents)
    segments = (own for texts in listed for own in translator.requests(texts, True))
    return batch_rows(_model_of(translator), segments)


def file_prompts(
    translator: Translator, source: PathLike, *, encoding: Encodings = UTF_8
) -> Iterator[Row]:
    """The rows for all that `Translator.translate_file` would translate."""
    model, path = _model_of(translator), Path(source)
    encoding = for_file(encoding, path, UTF_8)
    turned = translator.for_file(path, encoding)
    batches, _ = read_segments(path, encoding, turned.to)
    segments = [own for batch in batches for own in turned.requests(*batch)]
    return batch_rows(model, segments)


def _model_of(translator: Translator) -> LanguageModel:
    if translator.model is None:
        raise ValueError("give the translator a model: Translator(model=LanguageModel(name)).")
    return translator.model
