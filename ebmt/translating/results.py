"""What a translator returns."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from alignment.meaning.faults import Fault
from ebmt.translating.clause_summary import ClauseSummary, summarise
from ebmt.translating.phrases import AlignedPhrase
from storage.rows import Source, match_text

if TYPE_CHECKING:
    from ebmt.generator.output.derivation import Derivation

_NEAR = 50  # Percent. Any two sentences share a few particles and an ending.


@dataclass(frozen=True, slots=True)
class SentenceTranslation:
    """One sentence's translation: by the memory, the engine or a model, or else copied or left."""

    source: str
    text: str
    confidence: float = 1.0
    alternatives: tuple[str, ...] = ()
    match: Source | None = None
    derivation: "Derivation | None" = None
    warnings: tuple[Fault, ...] = ()
    copied: bool = False
    nearest: tuple[str, ...] = ()  # If it was generated: the stored sources that are most like it.
    left: bool = False  # Into Japanese: nothing could translate it, so it has no text.
    by_model: bool = False  # Whether the user's language model wrote it.
    phrases: tuple[AlignedPhrase, ...] = ()  # Of what it wrote, in order.

    @property
    def made_by(self) -> str:
        """Which of "memory" (an exact match), "model" and "engine". Empty if copied or left."""
        if self.copied or self.left:
            return ""
        return "memory" if self.match else "model" if self.by_model else "engine"

    @property
    def unknown(self) -> tuple[str, ...]:
        if self.derivation:
            return self.derivation.unknown
        return () if self.confidence or self.copied or self.left else (self.source,)


@dataclass(frozen=True, slots=True)
class Translation:
    """One text, which may hold several sentences."""

    source: str
    text: str
    sentences: tuple[SentenceTranslation, ...]
    alternatives: tuple[str, ...] = ()  # Other translations, best first, all distinct.

    @property
    def confidence(self) -> float:
        """The lowest confidence of its translated sentences. An exact match has 1, a copy 0."""
        translated = (sentence.confidence for sentence in self.sentences if not sentence.copied)
        return min(translated, default=0.0 if self.copied else 1.0)

    @property
    def copied(self) -> bool:
        """Whether it is the source again, which had nothing to translate."""
        return bool(self.source.strip()) and all(sentence.copied for sentence in self.sentences)

    @property
    def made_by(self) -> str:
        """What made its sentences. Where they differ it names each, as in "engine+model"."""
        makers = () if self.left else {sentence.made_by for sentence in self.sentences} - {""}
        return "+".join(sorted(makers))

    @property
    def left(self) -> bool:
        """Whether some sentence was left untranslated. The text is then empty."""
        return any(sentence.left for sentence in self.sentences)

    @property
    def warnings(self) -> list[Fault]:
        """The faults found in the translation, each with a `kind` and a `message`."""
        return list(dict.fromkeys(each for s in self.sentences for each in s.warnings))

    @property
    def exact(self) -> bool:
        """Whether it is all the user's own stored wording."""
        translated = [sentence for sentence in self.sentences if not sentence.copied]
        return bool(translated) and all(sentence.match for sentence in translated)

    @property
    def match(self) -> int:
        """The best fuzzy match in percent, or 0 if there is none. Only an exact one has 100."""
        if self.exact:
            return 100
        from ebmt.models.fuzzy_match import fuzzy_score, percent_of

        stored = {text for sentence in self.sentences for text in sentence.nearest}
        stored |= {sentence.source for sentence in self.sentences if sentence.match}
        source = match_text(self.source)
        best = max((fuzzy_score(source, match_text(text)) for text in stored), default=0.0)
        return min(percent_of(best), 99) if percent_of(best) >= _NEAR else 0

    @property
    def unknown(self) -> list[str]:
        """The words that were written by their sound, or left as they were."""
        return [word for sentence in self.sentences for word in sentence.unknown]

    @property
    def omitted(self) -> list[str]:
        """The phrases that the English leaves unsaid."""
        return [phrase for derivation in self._derivations for phrase in derivation.omitted]

    @property
    def clauses(self) -> list[ClauseSummary]:
        """Each generated clause's frame, tense, supplied pronouns and connective."""
        return [clause for derivation in self._derivations for clause in summarise(derivation)]

    @property
    def note(self) -> str:
        """What a reviewer should know, in a line."""
        rating = "exact match" if self.exact else f"confidence {self.confidence:.2f}"
        parts = [
            "not translated" if self.copied or self.left else rating,
            *([f"made by {self.made_by}"] if "model" in self.made_by else []),
            *([f"{match}% match"] if 0 < (match := self.match) < 100 else []),
            *(f"{k}: {m}" for k, m in self.warnings),
        ]
        dropped = {phrase for derivation in self._derivations for phrase in derivation.dropped}
        if condensed := [phrase for phrase in self.omitted if phrase not in dropped]:
            parts.append(f"left unsaid: {', '.join(condensed)}")
        return "ebmt: " + "; ".join(parts)

    def as_dict(self) -> dict[str, Any]:
        """A row of `translate --format jsonl`."""
        names = "source", "text", "confidence", "exact", "unknown", "omitted", "alternatives"
        clauses = [asdict(clause) for clause in self.clauses]
        return {name: getattr(self, name) for name in names} | {
            "clauses": clauses,
            "copied": self.copied,
            "left": self.left,
            "made_by": self.made_by,
            "match": self.match,
            "phrases": [each.as_dict() for s in self.sentences for each in s.phrases],
            "warnings": [each._asdict() for each in self.warnings],
        }

    @property
    def _derivations(self) -> list["Derivation"]:
        return [sentence.derivation for sentence in self.sentences if sentence.derivation]
