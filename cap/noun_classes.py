"""The class of a common noun, from its last kanji, its English in the dictionary, and its vector.

Vectors alone put 医師 beside 病院, since they show a word's topic more than its class. So a linear
classifier, fitted to the prototypes, picks out the directions that tell classes apart.
"""

import re
from functools import cache, lru_cache
from importlib.metadata import version
from typing import NamedTuple
from zlib import crc32

import numpy as np

from alignment.lexicon import vectors
from alignment.lexicon.dictionary import load_dictionary
from alignment.support.array_cache import Arrays, cached_arrays
from cap.prototypes import ENDINGS, PEOPLE, PERSON, PROTOTYPES, THING

_FORMAT = 1  # Raise it when `_compile` changes.
_CLASSES = list(PROTOTYPES)
_LISTED = {noun: name for name, nouns in PROTOTYPES.items() for noun in nouns.split()}
_PEOPLE = frozenset(PEOPLE.split())
_BY_ENDING = {kanji: name for name, endings in ENDINGS.items() for kanji in endings}
_GLOSS_WEIGHTS = 0.35, 0.2, 0.1  # Of a noun's first glosses, if a prototype has the same.
_AGENT = re.compile(r"\w{3,}(ist|ian|man|men|person|er|or)")  # "pianist", but also "printer".
_RIDGE = 0.5
_LEAST_SCORE = 0.5


class _Classifier(NamedTuple):
    weights: np.ndarray  # Shape: (vectors.WIDTH, classes).
    glosses: np.ndarray  # The head word of each prototype's first gloss. Shape: (prototypes,).
    classes: np.ndarray  # One-hot. Shape: (prototypes, classes).


@lru_cache(1 << 14)
def noun_class(noun: str) -> str:
    """The class of a noun in its normalised form. With no clear evidence it is a thing."""
    if noun in _LISTED:
        return _LISTED[noun]
    heads = _gloss_heads(noun)
    if not _PEOPLE.isdisjoint(heads[:1]) or len(_PEOPLE.intersection(heads)) > 1:
        return PERSON
    if noun[-1] in _BY_ENDING:
        return _BY_ENDING[noun[-1]]
    known, vector = _classifier(), vectors.vector(noun)
    scores = np.zeros(len(_CLASSES)) if vector is None else vector @ known.weights
    for weight, head in zip(_GLOSS_WEIGHTS, heads, strict=False):
        if len(same := known.classes[known.glosses == head]):
            scores += weight * same.mean(0)
        elif _AGENT.fullmatch(head):
            scores[_CLASSES.index(PERSON)] += weight
    return _CLASSES[scores.argmax()] if scores.max() >= _LEAST_SCORE else THING


def _gloss_heads(noun: str) -> list[str]:
    """The head word of each of a noun's glosses: "officer" for "police officer"."""
    glosses = (gloss.text for gloss in load_dictionary().lookup(noun) if gloss.pos == "noun")
    return [text.lower().partition(" of ")[0].split()[-1] for text in glosses]


@cache
def _classifier() -> _Classifier:
    sources = load_dictionary().version, version("ja-ginza"), crc32(str(_LISTED).encode()), _FORMAT
    return _Classifier(**cached_arrays("-".join(map(str, ("noun-classes", *sources))), _compile))


def _compile() -> Arrays:
    """Ridge regression from the prototypes' vectors to their classes."""
    rows = vectors.at_rows(np.array([vectors.row_of(noun) for noun in _LISTED]))
    classes = np.eye(len(_CLASSES))[[_CLASSES.index(name) for name in _LISTED.values()]]
    weights = np.linalg.solve(rows.T @ rows + _RIDGE * np.eye(vectors.WIDTH), rows.T @ classes)
    glosses = [next(iter(_gloss_heads(noun)), "") for noun in _LISTED]
    return {"weights": weights, "glosses": np.array(glosses), "classes": classes}
