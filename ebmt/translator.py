"""`Translator`, the public API for translating texts and files."""

import logging
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, get_args

from corpora.files import UTF_8, Encodings, for_file
from corpora.text.direction import Language, checked, is_source
from corpora.text.languages import ENGLISH, JAPANESE
from corpora.text.markup import unwrap
from corpora.text.script import has_japanese
from ebmt.backgrounds import background_of
from ebmt.guiding.language_model import LanguageModel
from ebmt.models.english.folder import model_name
from ebmt.models.glossary import Terms
from ebmt.models.reverse_glossary import glossary_for
from ebmt.runtime.locations import PathLike
from ebmt.runtime.progress import Progress, silent
from ebmt.runtime.settings import CapSetting
from ebmt.starter import base_to_read
from ebmt.translating.english_segments import segment_english
from ebmt.translating.exact import exact_sources, exact_translation
from ebmt.translating.flagging import flagged
from ebmt.translating.into_japanese import IntoJapanese
from ebmt.translating.loading import load_libraries
from ebmt.translating.plurals import plural_form
from ebmt.translating.results import SentenceTranslation, Translation
from ebmt.translating.segments import Segment, segment
from storage.base import Base, BaseHolder, refuse_as_output
from storage.rows import match_text

if TYPE_CHECKING:
    from corpora.documents import Draft, Filled
    from corpora.documents.drafts import Form
    from ebmt.guiding.guidance import Guidance
    from ebmt.guiding.protocol import Request
    from ebmt.guiding.translating import GuidedModel
    from ebmt.translating.engine import Engine
    from ebmt.verification.verifier import Verifier

Warn = Callable[[Translation], None]  # Is given each segment of a file that has warnings.


class Translator(BaseHolder):
    """Translates from one base, and sees each change to it at once. Threads may share it.

    `base` defaults to the user's own, or the general background, or else the starter base. If its
    background is missing, a warning is logged unless `quiet`. `glossary` is a file of terms, or
    a mapping from Japanese terms to their English, or to a `GlossaryEntry` that may forbid some.
    `to` is the target language. Without it, that is English, or what an XLIFF or PO file declares.
    With `polish`, the model of `get_english` chooses among each sentence's English translations.
    With a `model`, that translates what has no exact match, and the engine is its fall-back.
    """

    def __init__(
        self,
        base: PathLike | None = None,
        *,
        caps: CapSetting = "general",
        glossary: PathLike | Terms | None = None,
        to: Language | None = None,
        polish: bool = False,
        model: LanguageModel | None = None,
        quiet: bool = False,
        progress: Progress = silent,
    ) -> None:
        if caps not in get_args(CapSetting):
            raise ValueError(f"caps must be one of {get_args(CapSetting)}, not {caps!r}")
        self.to, self._follows_files = checked(to or ENGLISH), to is None
        self.polish = model_name() if polish else None  # The English model's name.
        if glossary is not None and not isinstance(glossary, Mapping):
            from corpora.glossary import read_glossary

            glossary = read_glossary(glossary)
        self.base = Base(base_to_read(base, progress))
        background = background_of(self.base, progress)
        self.lacks_background = bool(background and background.is_missing)
        if background and self.lacks_background and not quiet:
            logging.getLogger("ebmt").warning("%s: %s", self.base.path, background.how_to_get)
        self.caps, self.terms = caps, dict(glossary or {})
        self.glossary = glossary_for(self.terms, self.to)
        self._into_japanese, self._directions = IntoJapanese(self.base), {self.to: self}
        self.model, self._guides = model, dict[Language, "GuidedModel"]()
        self._lock = Lock()

    def into(self, to: Language) -> "Translator":
        """This translator, for either direction. The two share their base, and close together."""
        if checked(to) not in self._directions:
            other = copy(self)
            other.to, other.glossary = to, glossary_for(self.terms, to)
            self._directions[to] = other
        return self._directions[to]

    def translate(self, text: str, *, alternatives: int = 0) -> Translation:
        """Translate a text, whose sentences share their context."""
        return self.translate_all([text], alternatives=alternatives)[0]

    def translate_all(
        self, texts: Iterable[str], *, document: bool = False, alternatives: int = 0
    ) -> list[Translation]:
        """Translate texts, much faster than one by one. They share context only as a `document`."""
        documents = [list(texts)] if document else [[text] for text in texts]
        translated = self.translate_documents(documents, alternatives=alternatives)
        return [translation for each in translated for translation in each]

    def translate_documents(
        self, documents: Sequence[Sequence[str]], *, alternatives: int = 0
    ) -> list[list[Translation]]:
        """Translate documents, each a sequence of texts that share their context."""
        cut = [[self._segment(text) for text in document] for document in documents]
        return self._translated(cut, alternatives)

    def _segment(self, text: str, positional: bool = True) -> Segment:
        return (segment if self.to == ENGLISH else segment_english)(text, positional=positional)

    def _translated(self, cut: list[list[Segment]], alternatives: int) -> list[list[Translation]]:
        wholes = [whole for document in cut for whole in document]
        exact = self._exact((text for whole in wholes for text in whole.texts()), alternatives)
        sentences = [[s for whole in document for s in whole.sentences(exact)] for document in cut]
        is_new = partial(self._is_new, exact)
        new = [[sentence for sentence in each if is_new(sentence)] for each in sentences]
        engine = partial(self._generated, alternatives=alternatives)
        generated = (
            self._guided().translate(sentences, is_new, engine)
            if self.model and any(new)
            else iter(engine(new))
        )

        def result(sentence: str) -> SentenceTranslation:
            if is_new(sentence):
                return next(generated)
            copied = SentenceTranslation(sentence, sentence, 0.0, copied=True)
            return flagged(exact.get(sentence, copied), self.glossary, self.to)

        return [
            [
                _joined(whole, exact, list(map(result, whole.sentences(exact))), alternatives)
                for whole in document
            ]
            for document in cut
        ]

    def _is_new(self, exact: Container[str], sentence: str) -> bool:
        return sentence not in exact and is_source(unwrap(sentence)[0], self.to)

    def _generated(self, new: list[list[str]], alternatives: int) -> list[SentenceTranslation]:
        if not any(new):
            return []
        with self._lock:
            engine = self._engine if self.to == ENGLISH else self._into_japanese
            found = engine.translate(new, alternatives)
            return [flagged(each, self.glossary, self.to) for each in found]

    def guidance(
        self, text: str, *, context: Sequence[str] = (), budget: int | None = None
    ) -> "Guidance":
        """What a model's prompt holds for a sentence, after those of `context`. Nothing is sent."""
        return self._guided().guidance(text, context, budget)

    def verifier(self) -> "Verifier":
        """The checks of `verify`, for this direction and glossary."""
        return self._guided().verifier()

    def requests(
        self, texts: Sequence[str], shared: bool, forms: Sequence["Form"] = ()
    ) -> list[list["Request"]]:
        """For each text, what `drafts` would first ask the model. Nothing is sent."""
        cut = self._segments(texts, forms)
        exact = self._exact((text for whole in cut for text in whole.texts()), 0)
        sentences = [list(whole.sentences(exact)) for whole in cut]
        return self._guided().requests(sentences, shared, partial(self._is_new, exact))

    def _segments(self, texts: Sequence[str], forms: Sequence["Form"]) -> list[Segment]:
        positional = [form.positional for form in forms] or [True] * len(texts)
        return [self._segment(*each) for each in zip(texts, positional, strict=True)]

    def _guided(self) -> "GuidedModel":
        from ebmt.guiding.translating import GuidedModel

        with self._lock:
            if self.to not in self._guides:
                given = self.base, self.to, self.glossary, self.caps, self.model
                self._guides[self.to] = GuidedModel(*given)
        return self._guides[self.to]

    def close(self) -> None:
        for each in self._guides.values():
            each.close()
        super().close()

    def for_file(self, source: Path, encoding: str) -> "Translator":
        """This translator, in the direction in which it would translate a file."""
        from corpora.documents import declared_target

        return self.into((self._follows_files and declared_target(source, encoding)) or self.to)

    def translate_file(
        self,
        source: PathLike,
        target: PathLike,
        *,
        encoding: Encodings = UTF_8,
        min_confidence: float = 0.0,
        warn: Warn | None = None,
    ) -> "Filled":
        """Fill in XLIFF or PO, or translate text, HTML, Markdown, SRT, JSON or an Office file."""
        from corpora.documents import translate_file

        refuse_as_output(Path(target))
        encoding = for_file(encoding, Path(source), UTF_8)
        turned = self.for_file(Path(source), encoding)
        return translate_file(
            Path(source),
            Path(target),
            partial(turned.drafts, warn=warn),
            encoding=encoding,
            min_confidence=min_confidence,
            to=turned.to,
        )

    def drafts(
        self,
        texts: Sequence[str],
        shared: bool,
        forms: Sequence["Form"] = (),
        warn: Warn | None = None,
    ) -> list["Draft"]:
        """Translations as `corpora.documents` takes them."""
        from corpora.documents.drafts import Draft, Form

        forms = forms or [Form()] * len(texts)
        cut = self._segments(texts, forms)
        documents = self._translated([cut] if shared else [[whole] for whole in cut], 0)
        found = [
            self._for_count(each, singular=form.plural == "one") if form.plural else each
            for each, form in zip(chain(*documents), forms, strict=True)
        ]
        for each in found:
            if warn and each.warnings:
                warn(each)
        # A copy is no translation, so no threshold leaves it out.
        return [
            Draft(each.text, max(each.confidence, each.copied), each.note, each.match, each.exact)
            for each in found
        ]

    def explain(self, translation: Translation) -> str:
        """Both trees of each sentence, with the example and the source pair behind each piece."""
        from ebmt.translating.explanation import explain

        with self.base.reading() as reader:
            return explain(translation, reader)

    def _for_count(self, translation: Translation, *, singular: bool) -> Translation:
        """A memory made from a catalogue holds both plural forms, as alternatives."""
        if self.to == JAPANESE:  # It has one form for every count.
            return translation
        source = translation.source
        stored = self.translate(source, alternatives=4).alternatives if translation.exact else ()
        text = plural_form(source, [translation.text, *stored], singular=singular)
        return replace(translation, text=text)

    @cached_property
    def _engine(self) -> "Engine":
        load_libraries()
        if self.polish:
            from ebmt.translating.polishing import PolishingEngine

            return PolishingEngine(self.base, self.caps, self.glossary)
        from ebmt.translating.engine import Engine

        return Engine(self.base, self.caps, self.glossary)

    def _exact(self, texts: Iterable[str], alternatives: int) -> dict[str, SentenceTranslation]:
        """The exact matches of these texts, less any that go against the glossary."""
        if self.to == JAPANESE:
            return self._into_japanese.exact(texts, self.glossary, alternatives)
        wanted = {text.strip(): match_text(text) for text in texts if has_japanese(text)}
        if not wanted:
            return {}
        with self.base.reading() as reader:
            stored = exact_sources(reader, wanted)
        found = {}
        for text, key in wanted.items():
            sources = [s for s in stored.get(key, ()) if self.glossary.allows(text, s.pair.english)]
            if sources:
                found[text] = exact_translation(text, sources, alternatives)
        return found


def _joined(
    whole: Segment, known: Container[str], sentences: list[SentenceTranslation], alternatives: int
) -> Translation:
    def written(changed: int, other: str) -> str:
        texts = (other if n == changed else s.text for n, s in enumerate(sentences))
        return whole.joined(known, texts)

    if any(sentence.left for sentence in sentences):  # Half of it would pass for the whole.
        return Translation(whole.text, "", tuple(sentences))
    # Each alternative changes one sentence. Every sentence's best comes before any second best.
    changes = sorted(
        (rank, number, other)
        for number, sentence in enumerate(sentences)
        for rank, other in enumerate(sentence.alternatives)
    )
    others = tuple(written(number, other) for _, number, other in changes[:alternatives])
    return Translation(whole.text, written(-1, ""), tuple(sentences), others)
