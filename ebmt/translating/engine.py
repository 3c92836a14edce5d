"""Generating sentences from a base. This loads numba, which an exact match does without."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from threadpoolctl import ThreadpoolController

from alignment.support.chunks import chunked
from alignment.trees.japanese import parse_japanese
from corpora.provided import PROVIDED
from corpora.text.markup import Wrapper, unwrap
from corpora.text.normalisation import normalise_prose
from ebmt.generator.decoding import Search
from ebmt.generator.generator import Generator
from ebmt.generator.inputs import Input, inputs_of
from ebmt.generator.output.rendering import text_of
from ebmt.models.glossary import Glossary
from ebmt.models.loaded_base import LoadedBase
from ebmt.runtime.settings import CapSetting
from ebmt.translating import confidence
from ebmt.translating.alternatives import alternatives_to
from ebmt.translating.results import SentenceTranslation
from ebmt.translating.term_voting import dissenters
from storage.base import Base
from storage.queries.reader import Reader
from storage.queries.searching import japanese_of

_BATCH = 128  # Sentences that share their trips to the base.


class Engine:
    """Parses and decodes documents against one base. It is not thread-safe."""

    def __init__(self, base: Base, caps: CapSetting, glossary: Glossary) -> None:
        self._base, self._caps, self._glossary = base, caps, glossary
        self._generator: Generator | None = None
        self._threads = ThreadpoolController()

    def translate(
        self, documents: Sequence[Sequence[str]], alternatives: int
    ) -> Iterator[SentenceTranslation]:
        """Translate the sentences of all the documents, in order."""
        batch: list[Sequence[str]] = []
        size = 0
        for number, document in enumerate(documents, 1):
            batch.append(document)
            size += len(document)
            if size >= _BATCH or number == len(documents):
                # The matrices are small: more threads only wait, and worse on a busy machine.
                with self._threads.limit(limits=1):
                    translated = self._documents(batch, alternatives)
                yield from translated
                batch, size = [], 0

    def _documents(
        self, documents: Sequence[Sequence[str]], alternatives: int
    ) -> list[SentenceTranslation]:
        """Translate each sentence, then again those that lose their document's vote on a term."""
        sentences = [sentence for document in documents for sentence in document]
        trees = parse_japanese([unwrapped(sentence)[0] for sentence in sentences])
        ranges = list(pairwise([0, *accumulate(map(len, documents))]))
        with self._base.reading() as reader:
            loaded = self._current(reader).loaded
        inputs = [each for start, end in ranges for each in inputs_of(loaded, trees[start:end])]
        found = list(self._generate(sentences, inputs, alternatives))
        again = {
            start + number: each
            for start, end in ranges
            if end - start > 1
            for number, each in dissenters(
                inputs[start:end], [each.derivation for each in found[start:end]]
            ).items()
        }
        retried = self._generate([sentences[n] for n in again], list(again.values()), alternatives)
        for number, translation in zip(again, retried, strict=True):
            found[number] = translation
        return found

    def _generate(
        self, sentences: Sequence[str], inputs: Sequence[Input], alternatives: int
    ) -> Iterator[SentenceTranslation]:
        for texts, batch in zip(chunked(sentences, _BATCH), chunked(inputs, _BATCH), strict=True):
            with self._base.reading() as reader:
                generator = self._current(reader)
                problems = generator.problems(reader, batch, self._caps, self._glossary)
                nearest = _nearest_texts(reader, generator.loaded, batch)
            for sentence, problem, similar in zip(texts, problems, nearest, strict=True):
                search = generator.search(problem, generator.weights)
                found = _translation(sentence, search, generator.loaded, alternatives)
                yield replace(found, nearest=similar)

    def _current(self, reader: Reader) -> Generator:
        """The generator, brought up to date with any change to the base."""
        if self._generator is None or self._generator.loaded.build != reader.setting("build"):
            self._generator = Generator(LoadedBase(reader))
        self._generator.loaded.refresh(reader)
        return self._generator


def unwrapped(sentence: str) -> tuple[str, list[Wrapper]]:
    """The plain text and its wrappers, normalised so that their offsets are the tree's."""
    return unwrap(normalise_prose(sentence))


def _nearest_texts(
    reader: Reader, loaded: LoadedBase, inputs: Sequence[Input]
) -> list[tuple[str, ...]]:
    """For each input, the Japanese of the user's own pairs among those that are most like it."""
    nearest = [
        each.nearest + [added.id for added in loaded.added.neighbours(each.japanese)]
        for each in inputs
    ]
    texts = japanese_of(reader, {i for ids in nearest for i in ids}, without_origins=PROVIDED)
    return [tuple(text for i in ids for text in texts.get(i, ())) for ids in nearest]


def _translation(
    sentence: str, search: Search, loaded: LoadedBase, alternatives: int
) -> SentenceTranslation:
    """The result of a search. If it failed, the sentence is copied with confidence 0."""
    if not search.succeeded:
        return SentenceTranslation(sentence, sentence, 0.0)
    best, wrappers = search.best(), unwrapped(sentence)[1]
    text = text_of(best.tree, best.texts, best.links, wrappers)
    others = alternatives_to(text, search, wrappers, alternatives)
    sure = confidence.estimate(search, best, loaded.confidence)
    return SentenceTranslation(sentence, text, sure, others, derivation=best)
