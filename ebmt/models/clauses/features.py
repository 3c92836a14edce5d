"""The hashed features of a clause and of each of its children, for the clause classifiers."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from alignment.examples.encoding import match_key
from alignment.trees.tags import is_negation, is_punctuation
from alignment.trees.tree import Token, Tree
from ebmt.models.clauses.splitting import Clause, particles

CLAUSE_FEATURES, CHILD_FEATURES = 56, 8  # Columns. -1 fills those that are not needed.


class Before(NamedTuple):
    """Features of the previous sentence of a document."""

    ending: str
    topic: str
    predicate: str

    @classmethod
    def of(cls, tree: Tree, main: Clause) -> "Before":
        topic = tree.head(main.subject) if main.subject >= 0 else None
        return cls(_ending(main.tail), topic.tag if topic else "", main.content[-1].norm)


def clause_features(tree: Tree, clauses: Sequence[Clause], before: Before | None) -> np.ndarray:
    """The features of each clause. Shape: (clauses, CLAUSE_FEATURES)."""
    endings = [_ending(clause.tail) for clause in clauses]
    main, rows = clauses[-1], []
    topic = tree.head(main.subject).norm if main.subject >= 0 else ""
    for number, clause in enumerate(clauses):
        phrase, head, ending = tree.phrases[clause.phrase], clause.content[-1], endings[number]
        verb, tail = match_key(head), [match_key(token) for token in clause.tail[:8]]
        place = phrase.label if phrase.parent >= 0 else "root"
        subject = tree.head(clause.subject) if clause.subject >= 0 else None
        said = "+" if subject else "-"
        asks = "".join(t.norm for t in tree.words(clause.asks)[:2]) if clause.asks >= 0 else ""
        above = tree.head(phrase.parent).norm if phrase.parent >= 0 else ""
        negations = sum(map(is_negation, (head, *clause.tail)))
        features = [
            f"place {place} {said}",
            f"verb {verb}",
            f"verb {verb} {place} {said}",
            f"verb {verb} {ending}",
            f"verb {verb} {tail[:2]}",
            f"tag {head.tag} {head.form} {place} {said}",
            f"tail {tail} {head.form}",
            f"ending {ending} {place} {said}",
            f"ending {ending} {head.tag[:3]} {bool(asks)}",
            f"marker {clause.marker} {place}",
            f"marker {clause.marker} {endings[clause.parent]}",
            f"negations {negations} {place}",
            f"asks {asks}",
            f"above {above} {ending[-3:]}",
            f"main {endings[-1]} {place} {said}",
            f"earlier {clauses[number - 1].marker if number else '^'} {place} {said}",
            f"earlier {endings[number - 1] if number else '^'}",
            f"subject {subject.norm if subject else '-' + topic} {place == 'root'}",
            f"subject {subject.tag + particles(tree, clause.subject) if subject else len(clauses)}",
            f"first {tree.tokens[0].norm} {place == 'root'}",
            *(f"has {word} {place == 'root'}" for word in dict.fromkeys(tail)),
            *(f"has {left} {right}" for left, right in pairwise(tail[:7])),
        ]
        if before and not subject:
            features += [f"before {name} {value}" for name, value in enumerate(before)]
        features += [f"before {before.ending[-2:]} {ending[-2:]}"] if before else []
        for child in clause.children[:-7:-1]:
            word, case = tree.head(child), particles(tree, child)
            features += [f"child {word.kind or word.norm} {case}", f"case {case} {word.tag} {said}"]
            features += [f"case {case} {verb}"]
        rows.append(_hashed(features, CLAUSE_FEATURES))
    return np.array(rows, np.int32)


def child_features(tree: Tree, clauses: Sequence[Clause], frames: Sequence[str]) -> np.ndarray:
    """The features of each child, given its clause's frame. Shape: (children, CHILD_FEATURES)."""
    rows, own = [], {clause.phrase: frame for clause, frame in zip(clauses, frames, strict=True)}
    for clause, frame in zip(clauses, frames, strict=True):
        head, cases = clause.content[-1], [particles(tree, child) for child in clause.children]
        for position, child in enumerate(clause.children):
            word, case, label = tree.head(child), cases[position], tree.phrases[child].label
            comma = tree.tokens[tree.phrases[child].end - 1].norm == "、"
            features = [
                f"{case} {label} {comma}",
                f"{case} word {word.norm}",
                f"{case} {word.tag} {child == clause.subject}",
                f"{case} verb {head.norm}",
                f"{case} frame {frame}",
                f"{case} own {own.get(child)}",
                f"{case} among {cases[:position][-1:]} {cases[position + 1 :][:2]}",
                f"{case} {head.tag[:3]} {tree.phrases[clause.phrase].label} {child == clause.asks}",
            ]
            rows.append(_hashed(features, CHILD_FEATURES))
    return np.array(rows, np.int32).reshape(-1, CHILD_FEATURES)


def _ending(tail: Iterable[Token]) -> str:
    return " ".join(
        [t.norm + t.form[:2] for t in tail if not is_punctuation(t) or t.norm in "?!"][-3:]
    )


def _hashed(features: list[str], width: int) -> list[int]:
    hashes = [crc32(feature.encode(errors="replace")) >> 2 for feature in features[:width]]
    return hashes + [-1] * (width - len(hashes))
