"""The engine of `--polish`. It translates as usual, then has the English model choose again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ebmt.generator.inputs import Input, inputs_of
from ebmt.generator.output.derivation import Derivation
from ebmt.generator.output.rendering import text_of
from ebmt.models.english.model import fetched_model
from ebmt.polishing.context import nearest_english
from ebmt.polishing.polisher import Polisher
from ebmt.translating import confidence
from ebmt.translating.alternatives import alternatives_to
from ebmt.translating.engine import Engine, unwrapped
from ebmt.translating.flagging import flagged
from ebmt.translating.results import SentenceTranslation
from ebmt.translating.term_voting import renderings, with_terms


class PolishingEngine(Engine):
    def _documents(
        self, documents: Sequence[Sequence[str]], alternatives: int
    ) -> list[SentenceTranslation]:
        plain = iter(super()._documents(documents, alternatives))
        return [
            translation
            for document in documents
            for translation in self._document(list(islice(plain, len(document))), alternatives)
        ]

    def _document(
        self, plain: Sequence[SentenceTranslation], alternatives: int
    ) -> Iterator[SentenceTranslation]:
        with self._base.reading() as reader:
            loaded = self._current(reader).loaded
        derivations = [each.derivation for each in plain if each.derivation]
        inputs = _with_agreed_terms(
            inputs_of(loaded, [each.tree for each in derivations]), derivations
        )
        earlier: list[str] = []
        for each in plain:
            if each.derivation:
                each = self._polished(each, next(inputs), earlier, alternatives)
                earlier.append(each.text)
            yield each

    def _polished(
        self, plain: SentenceTranslation, given: Input, earlier: Sequence[str], alternatives: int
    ) -> SentenceTranslation:
        """The best candidate that has no more warnings of any kind than the plain translation."""
        with self._base.reading() as reader:
            generator = self._current(reader)
            (problem,) = generator.problems(reader, [given], self._caps, self._glossary)
            nearest = nearest_english(reader, generator.loaded, given)
            polisher = Polisher(fetched_model(), reader.setting("polish"))
        if not (search := generator.search(problem, generator.weights)).succeeded:
            return plain
        loaded, wrappers, allowed = generator.loaded, unwrapped(plain.source)[1], self._kinds(plain)
        marked_up = [
            number
            for number, token in enumerate(given.tree.tokens)
            if any(wrapper.start <= token.start < wrapper.end for wrapper in wrappers)
        ]
        polished = polisher.polish(search, loaded.vocabulary, nearest, earlier, marked_up)
        for best, features in polished.ranked():
            text = text_of(best.tree, best.texts, best.links, wrappers)
            found = replace(plain, text=text, derivation=best)
            if self._kinds(found) <= allowed:
                measured = confidence.of_polish(features, polished.scores)
                shift = confidence.predict(polisher.confidence, measured)
                return replace(
                    found,
                    confidence=confidence.estimate(search, best, loaded.confidence, shift),
                    alternatives=alternatives_to(text, polished.search, wrappers, alternatives),
                )
        return plain

    def _kinds(self, translation: SentenceTranslation) -> Counter[str]:
        return Counter(kind for kind, _ in flagged(translation, self._glossary).warnings)


def _with_agreed_terms(
    inputs: Sequence[Input], derivations: Sequence[Derivation]
) -> Iterator[Input]:
    """The inputs of a document, held to each term that several of its sentences agree on."""
    votes = Counter(
        vote
        for each in derivations
        for vote in {(each.tree.tokens[n].norm, stem) for n, stem in renderings(each).items()}
    )
    agreed = {term: stem for (term, stem), count in reversed(votes.most_common()) if count > 1}
    return (with_terms(each, agreed) for each in inputs)
