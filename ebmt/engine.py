"""Generating sentences from a base. This loads numba, which an exact match does without."""

from collections.abc import Iterator, Sequence

from alignment.japanese import parse_japanese
from corpora.markup import Wrapper, unwrap
from ebmt import confidence
from ebmt.generator.generator import Generator, Search
from ebmt.generator.rendering import text_of
from ebmt.glossary import Glossary
from ebmt.knowledge import Knowledge
from ebmt.parallel import chunked
from ebmt.results import SentenceTranslation
from ebmt.settings import CapSetting
from storage.base import Base
from storage.reader import Reader

_BATCH = 128  # Sentences that share their trips to the base.


class Engine:
    """Not for two threads at once."""

    def __init__(self, base: Base, caps: CapSetting, glossary: Glossary) -> None:
        self._base, self._caps, self._glossary = base, caps, glossary
        self._generator: Generator | None = None

    def translate(
        self, documents: Sequence[Sequence[str]], alternatives: int
    ) -> Iterator[SentenceTranslation]:
        """The sentences of all the documents, in order."""
        for batch in chunked([sentence for document in documents for sentence in document], _BATCH):
            unwrapped = [unwrap(sentence) for sentence in batch]
            trees = parse_japanese([plain for plain, _ in unwrapped])
            with self._base.reading() as reader:
                generator = self._current(reader)
                problems = generator.problems(reader, trees, self._caps, self._glossary)
            known = generator.knowledge
            for sentence, (_, wrappers), problem in zip(batch, unwrapped, problems, strict=True):
                search = generator.search(problem, known.weights)
                best = search.best()
                text = text_of(best.tree, best.texts, best.links, wrappers)
                others = _alternatives(search, wrappers, text, alternatives)
                sure = confidence.estimate(best, known.confidence)
                yield SentenceTranslation(sentence, text, sure, others, derivation=best)

    def _current(self, reader: Reader) -> Generator:
        """A generator that knows of every change to the base so far."""
        if self._generator is None or self._generator.knowledge.build != reader.setting("build"):
            self._generator = Generator(Knowledge(reader))
        self._generator.knowledge.refresh(reader)
        return self._generator


def _alternatives(
    search: Search, wrappers: list[Wrapper], best: str, count: int
) -> tuple[str, ...]:
    if not count:
        return ()
    paths = search.varied(min(2000, 60 + 20 * count))
    texts = (text_of(search.problem.tree, *search.words(path), wrappers) for path in paths)
    return tuple(text for text in dict.fromkeys(texts) if text != best)[:count]
