"""What a base alone gives from English into Japanese: exact matches, and the nearest of the rest.

No Japanese is generated, so a sentence with no exact match is left.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from corpora.pair import Pair
from corpora.provided import is_provided
from ebmt.models.english_index import EnglishIndex
from ebmt.models.glossary import Glossary
from ebmt.translating.exact import exact_translation, overruled
from ebmt.translating.results import SentenceTranslation
from storage.base import Base
from storage.queries.reader import Reader
from storage.rows import Source, match_text, text_key

_NEAREST = 8


class IntoJapanese:
    """The look-up from English into Japanese, in place of `Engine`. Threads may share it."""

    def __init__(self, base: Base) -> None:
        self.index = EnglishIndex()
        self._base = base

    def exact(
        self, texts: Iterable[str], glossary: Glossary, alternatives: int
    ) -> dict[str, SentenceTranslation]:
        """The exact matches of these texts, less any that go against the glossary."""
        with self._base.reading() as reader:
            stored = self._turned_sources(reader, {text.strip() for text in texts})
        found = {}
        for text, sources in stored.items():
            if allowed := [s for s in sources if glossary.allows(s.pair.english, text)]:
                best = exact_translation(text, allowed, alternatives)
                found[text] = replace(best, match=best.match and _turned_source(best.match))
        return found

    def translate(
        self, documents: Sequence[Sequence[str]], alternatives: int
    ) -> Iterator[SentenceTranslation]:
        """Each sentence, left untranslated, with the user's English that is most like it."""
        for sentence in (sentence for document in documents for sentence in document):
            with self._base.reading() as reader:
                pairs = [each.pair for each in self.index.nearest(reader, sentence, _NEAREST)]
            nearest = tuple(pair.english for pair in pairs if not is_provided(pair))
            yield SentenceTranslation(sentence, "", 0.0, left=True, nearest=nearest)

    def _turned_sources(self, reader: Reader, texts: Iterable[str]) -> dict[str, list[Source]]:
        """As `exact_sources`, with the sides exchanged so that the same rules choose among them."""
        found = self.index.exact(reader, texts)
        keys = (text_key(source.pair.japanese) for sources in found.values() for source in sources)
        paragraphs = {n: list(map(_turned, each)) for n, each in reader.paragraphs(keys).items()}
        sentences = {each.japanese for paragraph in paragraphs.values() for each in paragraph}
        added = {
            match_text(text): [_turned(source.pair) for source in sources if source.pair.added]
            for text, sources in self.index.exact(reader, sentences).items()
        }
        return {
            text: [overruled(_turned_source(s), paragraphs.get(s.id, []), added) for s in sources]
            for text, sources in found.items()
        }


def _turned(pair: Pair) -> Pair:
    return replace(pair, japanese=pair.english, english=pair.japanese)


def _turned_source(source: Source) -> Source:
    return replace(source, pair=_turned(source.pair))
