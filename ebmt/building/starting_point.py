"""The models of a background, from which those of a base built over it are trained on."""

from contextlib import closing
from typing import NamedTuple

from alignment.examples.vocabulary import Vocabulary
from alignment.words import Aligner
from ebmt.models.background import Background
from ebmt.models.clauses.model import ClauseModel
from ebmt.models.joint.model import JointModel
from storage.base import Base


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
