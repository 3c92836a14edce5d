"""Translating with a language model: ask, check, ask once more, and else fall back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from alignment.meaning.faults import Fault
from alignment.support.chunks import chunked
from corpora.provided import is_provided
from corpora.text.direction import Language, side_of, source_of
from ebmt.guiding.batch import BatchReplies
from ebmt.guiding.checks import GRAVE, REPLY, reply_faults
from ebmt.guiding.client import ChatClient
from ebmt.guiding.guidance import Guidance
from ebmt.guiding.guide import CONTEXT, Briefing, Guide
from ebmt.guiding.language_model import LanguageModel
from ebmt.guiding.phrases import aligned_phrases
from ebmt.guiding.prompts import request_for, translation_in
from ebmt.guiding.protection import protected
from ebmt.guiding.protocol import Reply, Request
from ebmt.models.glossary import Glossary
from ebmt.runtime.settings import CapSetting
from ebmt.translating.phrases import AlignedPhrase
from ebmt.translating.results import SentenceTranslation
from ebmt.verification.verifier import Verifier
from storage.base import Base

MODEL = "model"  # The kind of warning that says why a model's translation was not used.
Documents = Sequence[Sequence[str]]  # Each a list of sentences.

_BLOCK = 256  # Sentences whose evidence is held at once.
_DOUBTED, _SOUND = 0.49, 0.5  # The most confidence with a warning, and the least with none.


class _Attempt(NamedTuple):
    text: str
    faults: list[Fault]

    @property
    def grave(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.kind in GRAVE]


class GuidedModel:
    """A model with the memory that guides and checks it. Threads may share it.

    With no model, or one that has neither a URL nor replies, it gives only guidance and requests.
    """

    def __init__(
        self,
        base: Base,
        to: Language,
        glossary: Glossary,
        caps: CapSetting,
        model: LanguageModel | None,
    ) -> None:
        self._model = model or LanguageModel("none")
        self._guide = Guide(base, to, glossary, caps, self._model.with_background)
        self._lock = Lock()

    def guidance(self, text: str, context: Sequence[str], budget: int | None) -> Guidance:
        budget = self._model.budget if budget is None else budget
        return self._guide.briefings([(text, context)], budget)[0].guidance

    def verifier(self) -> Verifier:
        return self._guide.verifier()

    def requests(
        self, texts: Documents, shared: bool, is_new: Callable[[str], bool]
    ) -> list[list[Request]]:
        """The first requests for each text's new sentences. `shared` texts are one document."""
        blocks = self._briefings([list(chain(*texts))] if shared else texts, is_new)
        found = (request_for(each.guidance) for block in blocks for each in block)
        return [list(islice(found, sum(map(is_new, sentences)))) for sentences in texts]

    def translate(
        self,
        documents: Documents,
        is_new: Callable[[str], bool],
        engine: Callable[[list[list[str]]], list[SentenceTranslation]],
    ) -> Iterator[SentenceTranslation]:
        """Translate the new sentences, in order.

        The engine is given the whole of a document that needs it, so that it has its context.
        """
        blocks = self._briefings(documents, is_new)
        outcomes = (each for block in blocks for each in self._outcomes(block))
        new = [list(filter(is_new, document)) for document in documents]
        found = [list(islice(outcomes, len(document))) for document in new]
        needs_engine = [any(isinstance(each, Fault) for each in own) for own in found]
        spare = iter(engine([each for each, needs in zip(new, needs_engine, strict=True) if needs]))
        for own, needs in zip(found, needs_engine, strict=True):
            others = list(islice(spare, len(own) * needs))
            for number, outcome in enumerate(own):
                if isinstance(outcome, Fault):
                    yield replace(others[number], warnings=(outcome, *others[number].warnings))
                else:
                    yield outcome

    def close(self) -> None:
        self._guide.close()

    def _briefings(
        self, documents: Documents, is_new: Callable[[str], bool]
    ) -> Iterator[list[Briefing]]:
        """The new sentences' briefings, in blocks. Any sentence may be context for a later one."""
        sentences = [
            (text, worded[max(0, number - CONTEXT) : number])
            for document in documents
            for worded in [list(filter(str.strip, document))]
            for number, text in enumerate(worded)
            if is_new(text)
        ]
        blocks = chunked(sentences, _BLOCK)
        return (self._guide.briefings(block, self._model.budget) for block in blocks)

    @cached_property
    def _replier(self) -> BatchReplies | ChatClient:
        if self._model.replies is not None:
            return BatchReplies(Path(self._model.replies))
        if self._model.url is None:
            raise ValueError("give the model's URL, or its replies. There is no default host.")
        return ChatClient(self._model)

    def _outcomes(self, block: list[Briefing]) -> list[SentenceTranslation | Fault]:
        """For each sentence, the model's translation, or why there is none."""
        verifier = self._guide.verifier()
        attempts = self._attempts(block, [request_for(each.guidance) for each in block], verifier)
        if self._model.replies is None:
            faulty = [number for number, each in enumerate(attempts) if each.faults]
            requests = [request_for(block[n].guidance, *attempts[n]) for n in faulty]
            again = self._attempts([block[n] for n in faulty], requests, verifier)
            for number, second in zip(faulty, again, strict=True):
                attempts[number] = min(attempts[number], second, key=_badness)
        with self._lock:
            return [self._outcome(*each, verifier) for each in zip(block, attempts, strict=True)]

    def _attempts(
        self, block: list[Briefing], requests: list[Request], verifier: Verifier
    ) -> list[_Attempt]:
        replies = self._replier.replies(requests) if requests else []
        with self._lock:
            return [_judged(*each, verifier) for each in zip(block, replies, strict=True)]

    def _outcome(
        self, briefing: Briefing, attempt: _Attempt, verifier: Verifier
    ) -> SentenceTranslation | Fault:
        if attempt.grave:
            reasons = "; ".join(message for _, message in attempt.grave[:3])
            return Fault(MODEL, f"its translation was not used: {reasons}")
        phrases = aligned_phrases(briefing, attempt.text, verifier.lexicon)
        own = (each.pair for each in briefing.neighbours if not each.is_lent)
        side = source_of(self._guide.to)
        return SentenceTranslation(
            briefing.guidance.text,
            attempt.text,
            _confidence(phrases, attempt),
            warnings=tuple(attempt.faults),
            nearest=tuple(side_of(pair, side) for pair in own if not is_provided(pair)),
            by_model=True,
            phrases=phrases,
        )


def _judged(briefing: Briefing, reply: Reply, verifier: Verifier) -> _Attempt:
    if reply.failure:
        return _Attempt("", [Fault(REPLY, reply.failure)])
    text = translation_in(reply.text, protected(briefing.guidance.text))
    return _Attempt(text, reply_faults(briefing, text, verifier))


def _badness(attempt: _Attempt) -> tuple[bool, int]:
    return bool(attempt.grave), len(attempt.faults)


def _confidence(phrases: Sequence[AlignedPhrase], attempt: _Attempt) -> float:
    """A confidence that rises with the share that the memory bears out. It is not calibrated."""
    borne_out = sum(len(each.target) for each in phrases if each.example)
    share = borne_out / max(1, sum(len(each.target) for each in phrases))
    return _DOUBTED * (1 + share) / 2 if attempt.faults else _SOUND + _DOUBTED * share
