"""What a translator holds in memory of a base: its models, and what has changed since its build."""

from typing import NamedTuple

import numpy as np

from alignment.examples.vocabulary import Vocabulary
from ebmt.models.added.layer import AddedLayer
from ebmt.models.added.terms import TYPED_TERMS, AddedTerms
from ebmt.models.background import lent_share, open_background
from ebmt.models.capitals import Capitals
from ebmt.models.caps import StackedCaps
from ebmt.models.clauses.model import ClauseModel
from ebmt.models.joint.model import JointModel
from ebmt.models.layer import Layer
from ebmt.models.remaining_verbs import RemainingVerbs
from storage.base import Base
from storage.corrections import Corrections
from storage.queries.reader import Reader


class LoadedBackground(NamedTuple):
    base: Base
    layer: Layer
    verbs: dict[str, list[tuple[str, float]]]  # See `ClauseModel`.


class LoadedBase:
    def __init__(self, reader: Reader) -> None:
        self.build = reader.setting("build")
        self.weights = reader.setting("weights")
        self.confidence = reader.setting("confidence")
        self.capitals = Capitals(*(bool(reader.setting(name)) for name in Capitals._fields))
        self.vocabulary = Vocabulary.from_arrays(reader.model("vocabulary"))
        self.own = Layer(reader)
        self.lent_share = lent_share(len(self.own.index.ids))
        self.background = _load_background(reader)
        self.joint = JointModel.from_arrays(reader.model("joint"))
        self.histories = self.joint.words.history_vectors()
        self.clauses = ClauseModel.from_arrays(reader.model("clauses"))
        self.caps = StackedCaps(reader, self.background.base if self.background else None)
        self._revision = None
        self.added = AddedLayer(self.vocabulary, AddedTerms.from_arrays(reader.model(TYPED_TERMS)))
        self.refresh(reader)

    def refresh(self, reader: Reader) -> None:
        """Take in the pairs that were added or removed since the last call."""
        revision = reader.setting("revision")
        if revision == self._revision:
            return
        last_built = reader.setting("last_built")
        gone = np.array(removed := reader.removed(), np.int64)
        self.removed = np.zeros(gone.max(initial=0) + 1, np.bool_)
        self.removed[gone] = True
        self.verbs = RemainingVerbs(self.clauses, self.own.index, removed)
        self.caps.refresh(reader)
        # A corrected pair is cut at translation time like an added one, so its links count at once.
        corrected = Corrections(reader).sentences()
        ids = sorted({*reader.sentence_ids(after=last_built), *corrected})
        self.added.update(reader, ids, corrected)
        self._revision = revision


def _load_background(reader: Reader) -> LoadedBackground | None:
    if (base := open_background(reader)) is None:
        return None
    with base.reading() as below:
        return LoadedBackground(
            base, Layer(below), ClauseModel.from_arrays(below.model("clauses")).verbs
        )
