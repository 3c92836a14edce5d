"""Clause checks: polarity, mood, tense, pronouns and connectives, which BLEU does not see."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from alignment.parsers.english_model import EnglishModel
from alignment.trees import tags
from alignment.trees.english import parse_english
from alignment.trees.english_clauses import word_labels
from alignment.trees.frames import QUESTION_OPENERS
from alignment.trees.morphemes import words_of
from alignment.trees.tags import is_negation
from alignment.trees.tree import Tree
from corpora.text.markup import unwrap
from corpora.text.sentences import split_long
from ebmt.translating.results import Translation
from ebmt.translating.term_voting import renderings


@dataclass(frozen=True, slots=True)
class Share:
    percent: float | None  # None where there are no cases.
    cases: int


class _English(NamedTuple):
    is_negative: bool
    has_question_mark: bool
    has_question_form: bool  # Inversion, or a question word in front.
    tense: str | None  # Of the main clause.
    has_finite_verb: bool
    subjects: Counter[str]
    connectives: Counter[str]


def clause_checks(
    sources: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[str],
    english_model: EnglishModel = None,
) -> dict[str, Share]:
    """Each check's share of cases. Polarity and mood count where source and reference agree."""
    rows = list(
        zip(
            map(_japanese, sources),
            _read(sources, outputs, english_model),
            _read(sources, references, english_model),
            strict=True,
        )
    )
    pairs = [(ours, theirs) for _, ours, theirs in rows]
    return {
        "negatives kept": _share(o.is_negative for (no, _), o, r in rows if no and r.is_negative),
        "positives made negative": _share(
            o.is_negative for (no, _), o, r in rows if not (no or r.is_negative)
        ),
        "questions in question form": _share(
            o.has_question_form for (_, asks), o, r in rows if asks and r.has_question_mark
        ),
        "statements made questions": _share(
            o.has_question_form or o.has_question_mark
            for (_, asks), o, r in rows
            if not (asks or r.has_question_mark)
        ),
        "main tense agrees": _share(o.tense == r.tense for o, r in pairs if r.tense),
        "has a finite verb": _share(o.has_finite_verb for o, r in pairs if r.has_finite_verb),
        **_overlap("subject pronoun", [(o.subjects, r.subjects) for o, r in pairs]),
        **_overlap("connective", [(o.connectives, r.connectives) for o, r in pairs]),
    }


def term_consistency(documents: Iterable[Sequence[Translation]]) -> Share:
    """Of the uses of nouns that recur in a document, those that have its commonest English."""
    cases = []
    for document in documents:
        uses = defaultdict[str, Counter[int]](Counter)
        for found in (s.derivation for each in document for s in each.sentences if s.derivation):
            for token, stem in renderings(found).items():
                uses[found.tree.tokens[token].norm][stem] += 1
        for stems in filter(lambda stems: stems.total() > 1, uses.values()):
            cases += [rank < max(stems.values()) for rank in range(stems.total())]
    return _share(cases)


def _japanese(text: str) -> tuple[bool, bool]:
    """Whether it has a negation, and whether it asks."""
    words = [word for piece in split_long(unwrap(text)[0]) for word in words_of(piece)]
    tokens = [token for word in words for token in word.tokens]
    asks = any(t.norm == "?" or (t.norm == "か" and t.tag == tags.FINAL_PARTICLE) for t in tokens)
    return any(map(is_negation, tokens)), asks


def _read(sources: Sequence[str], texts: Sequence[str], model: EnglishModel) -> list[_English]:
    plain = [
        (source, unwrap(text)[0].strip() or ".")
        for source, text in zip(sources, texts, strict=True)
    ]
    return [_english(tree) for tree in parse_english(plain, model)]


def _english(tree: Tree) -> _English:
    labels = word_labels(tree)
    root = next(phrase for phrase in tree.phrases if phrase.parent < 0)

    def values(name: str) -> Counter[str]:
        return Counter(shown[name] for shown in labels if name in shown)

    asks = any(token.text == "?" for token in tree.tokens)
    return _English(
        bool(values("polarity")),
        asks,
        "question" in values("mood") or (asks and _opens_question(tree)),
        next((labels[token]["tense"] for token in root.tokens if "tense" in labels[token]), None),
        bool(values("tense")),
        values("subject"),
        values("connective"),
    )


def _opens_question(tree: Tree) -> bool:
    """Whether the first words open a question. The parser misses "Is Tom still swimming?"."""
    first, *rest = (token for token in tree.tokens if token.norm not in ("not", "n't", '"'))
    has_subject = bool(rest) and rest[0].tag.startswith(("NN", "PRP", "DT", "EX"))
    return first.tag.startswith("W") or (first.text.lower() in QUESTION_OPENERS and has_subject)


def _share(cases: Iterable[bool]) -> Share:
    found = list(cases)
    return Share(round(100 * sum(found) / len(found), 1) if found else None, len(found))


def _overlap(name: str, pairs: Sequence[tuple[Counter[str], Counter[str]]]) -> dict[str, Share]:
    both = sum((ours & theirs).total() for ours, theirs in pairs)
    given, wanted = (sum(pair[side].total() for pair in pairs) for side in (0, 1))
    totals = {"precision": (both, given), "recall": (both, wanted), "F": (2 * both, given + wanted)}
    return {
        f"{name} {measure}": _share(rank < hits for rank in range(total))
        for measure, (hits, total) in totals.items()
    }
