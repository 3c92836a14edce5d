"""Scoring translations against references, and comparing two systems."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

from alignment.parsers import versions
from corpora.errors import DataError
from corpora.files import UTF_8, Encodings, read_lines
from corpora.memory import read_pairs
from corpora.memory.columns import ColumnChoices
from corpora.pair import Pair, documents_of
from ebmt.evaluation.clause_checks import Share, clause_checks, term_consistency
from ebmt.generator.features.weights import weight_vector
from ebmt.runtime.locations import PathLike
from ebmt.translating.results import Translation
from ebmt.translator import Translator
from storage.corrections import digest


@dataclass(frozen=True, slots=True)
class Score:
    score: float
    signature: str  # sacreBLEU's record of how it was computed.
    # In a comparison: the other system's score, the chance of so large a difference between
    # equally good systems, and half the width of this score's 95% interval.
    other: float | None = None
    p_value: float | None = None
    interval: float | None = None


@dataclass(frozen=True, slots=True)
class Evaluation:
    sentences: int
    scores: dict[str, Score]  # BLEU, chrF and TER.
    checks: dict[str, Share]  # Of clauses and terms.
    outputs: list[str]
    system: str  # A signature of what translated: see `signature`.


def evaluate(
    translator: Translator,
    test: PathLike,
    *,
    against: Translator | PathLike | None = None,
    context: bool = True,
    encoding: Encodings = UTF_8,
    columns: ColumnChoices = (),
    english_model: PathLike | None = None,
) -> Evaluation:
    """Translate the pairs in `test` and score them.

    `against` is another translator, or a file with one line of another system's output for each
    pair; the two are compared by paired bootstrap. With `context`, neighbouring rows of the same
    document share it. `english_model` is a folder with spaCy's en_core_web_sm.
    """
    path, skipped = Path(test), Counter[str]()
    pairs = list(read_pairs([path], encoding=encoding, columns=columns, skipped=skipped))
    if not pairs:
        raise DataError(f"{path}: no pairs to test on. Give Japanese with its English.")
    other = None
    if isinstance(against, Translator):
        other = _texts(translate_pairs(against, pairs, context=context))
    elif against is not None:
        other = [line.strip() for line in read_lines(Path(against), encoding)]
        if len(other) != len(pairs):
            raise DataError(
                f"{against}: {len(other):,} lines, but {path} has {len(pairs):,} pairs. "
                "Give one line of output for each pair."
            )
    translations = translate_pairs(translator, pairs, context=context)
    outputs, references = _texts(translations), [pair.english for pair in pairs]
    checks = clause_checks([pair.japanese for pair in pairs], outputs, references, english_model)
    rows = iter(translations)
    documents = [list(islice(rows, len(document))) for document in documents_of(pairs)]
    checks["term consistency"] = term_consistency(documents)
    if translator.model:  # The scores take in its fall-backs, which must not pass unseen.
        asked = [s.by_model for t in translations for s in t.sentences if not (s.match or s.copied)]
        checks["made by the model"] = Share(100 * fmean(asked) if asked else None, len(asked))
    scores = score(outputs, references, other)
    return Evaluation(len(pairs), scores, checks, outputs, signature(translator, context))


def signature(translator: Translator, context: bool) -> str:
    """All that decides a translator's output, in the form of sacreBLEU's signatures."""
    with translator.base.reading() as reader:
        parts = versions() | {
            "base": f"{reader.setting('build')}+{reader.setting('revision') or 0}",
            "pairs": reader.counts()["pairs"],
            "weights": digest(weight_vector(reader.setting("weights")).tolist())[:8],
            "polish": translator.polish or "no",
            "caps": translator.caps,
            "glossary": digest(repr(translator.terms))[:8] if translator.terms else "no",
            "context": "yes" if context else "no",
        }
    if model := translator.model:
        parts |= {"model": model.name or "batch", "budget": model.budget}
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def translate_pairs(
    translator: Translator, pairs: Sequence[Pair], *, context: bool = True
) -> list[Translation]:
    documents = documents_of(pairs) if context else [[pair.japanese] for pair in pairs]
    return [found for each in translator.translate_documents(documents) for found in each]


def _texts(translations: Sequence[Translation]) -> list[str]:
    return [translation.text for translation in translations]


def score(
    outputs: Sequence[str], references: Sequence[str], other: Sequence[str] | None = None
) -> dict[str, Score]:
    from sacrebleu.metrics import BLEU, CHRF, TER
    from sacrebleu.significance import PairedTest

    metrics = {"BLEU": BLEU(force=True), "chrF": CHRF(), "TER": TER()}
    if other is None:
        return {
            name: Score(
                metric.corpus_score(outputs, [references]).score, str(metric.get_signature())
            )
            for name, metric in metrics.items()
        }
    systems = [("other", other), ("ebmt", outputs)]
    results: Any
    signatures, results = PairedTest(systems, metrics, [references], test_type="bs")()
    return {
        name: Score(
            float(ours.score), str(signature), float(theirs.score), ours.p_value, float(ours.ci)
        )
        for name, (key, signature) in zip(metrics, signatures.items(), strict=True)
        for theirs, ours in [results[key]]
    }
