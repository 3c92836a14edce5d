"""The models of a background, from which those of a base built over it are trained on."""

import secrets
from contextlib import closing
from typing import NamedTuple

import numpy as np

from alignment.examples.columns import Bitext
from alignment.examples.key_filter import key_filter
from alignment.examples.vocabulary import Vocabulary
from alignment.words import Aligner
from ebmt.models import ngram
from ebmt.models.background import Background
from ebmt.models.capitals import Capitals
from ebmt.models.clauses.model import ClauseModel
from ebmt.models.joint.model import JointModel
from ebmt.models.similarity import SimilarityIndex
from storage.base import Base

_TAKEN_SETTINGS = "weights", "confidence", "polish", "ratio", "versions", *Capitals._fields


class StartingPoint(NamedTuple):
    """Each is None where there is no background."""

    aligner: Aligner | None = None
    vocabulary: Vocabulary | None = None
    clauses: ClauseModel | None = None
    joint: JointModel | None = None

    @staticmethod
    def of(background: Background | None) -> "StartingPoint":
        if background is None:
            return StartingPoint()
        with closing(Base(background.path)) as base, base.reading() as reader:
            return StartingPoint(
                Aligner.from_arrays(reader.model("aligner")),
                Vocabulary.from_arrays(reader.model("vocabulary")),
                ClauseModel.from_arrays(reader.model("clauses")),
                JointModel.from_arrays(reader.model("joint")),
            )


def store_unchanged(base: Base, background: Background) -> None:
    """Fill an empty base as if from no pairs: the background's trained models, and no counts."""
    with closing(Base(background.path)) as below, below.reading() as reader:
        models = {name: reader.model(name) for name in StartingPoint._fields}
        settings = {name: reader.setting(name) for name in _TAKEN_SETTINGS}
    no_words = ngram.estimate(np.zeros(0, np.int32), np.zeros(2, np.int64))
    models |= {
        "ngrams": {"words": no_words, "classes": no_words},
        "similarity": SimilarityIndex.of(Bitext.of([], []))._asdict(),
        "filter": {"words": key_filter(np.zeros(0, np.int64))},
    }
    settings |= {"build": secrets.token_hex(8), "background": background._asdict()}
    with base.writing() as writer:
        for name, arrays in models.items():
            writer.put_model(name, arrays)
        for name, value in (settings | {"last_built": 0, "examples": 0}).items():
            writer.set(name, value)
