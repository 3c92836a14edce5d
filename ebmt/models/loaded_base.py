"""What a translator holds in memory of a base: its models, and what has changed since its build."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import cap
from alignment.examples import columns as c
from alignment.examples.columns import Bitext
from alignment.examples.encoding import encode_pair
from alignment.examples.vocabulary import Vocabulary
from alignment.trees.english_clauses import word_labels
from alignment.trees.tree import TreePair
from cap.rejections import JudgedCaps
from ebmt.models.added_terms import TAUGHT, Terms, terms_of
from ebmt.models.background import Background, lent_share
from ebmt.models.capitals import Capitals
from ebmt.models.clauses.model import ClauseModel
from ebmt.models.joint.model import JointModel
from ebmt.models.layer import Layer
from ebmt.models.remaining_verbs import RemainingVerbs
from ebmt.models.similarity import SimilarityIndex
from storage.base import Base
from storage.corrections import Corrections
from storage.queries.reader import Reader

_ADDED_NEIGHBOURS = 24


class Neighbour(NamedTuple):
    """A fuzzy match: a stored pair that is like an input, as arrays."""

    id: int
    japanese: np.ndarray
    english: np.ndarray
    added: bool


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
        self._revision = None
        self._added: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        self._terms: dict[int, Terms] = {}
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
        self._corrections = Corrections(reader)
        # A corrected pair is cut at translation time like an added one, so its links count at once.
        corrected = self._corrections.sentences()
        ids = sorted({*reader.sentence_ids(after=last_built), *corrected})
        for sentence, packed in reader.trees({*ids} - {*self._added} | {*corrected}).items():
            pair = TreePair.unpack(packed)
            self._added[sentence] = encode_pair(pair, self.vocabulary, word_labels(pair.english))
            self._terms[sentence] = terms_of(*self._added[sentence], self.vocabulary)
        self._added = {sentence: self._added[sentence] for sentence in ids}
        self._taught = {key: term for i in ids for key, term in self._terms[i].items()}
        self._added_index = SimilarityIndex.of(Bitext.of(list(self._added.values()), ids))
        self._revision = revision

    def added_neighbours(self, japanese: np.ndarray) -> list[Neighbour]:
        """The pairs added since the build that are most like an input."""
        nearest = self._added_index.nearest(japanese, _ADDED_NEIGHBOURS) if self._added else []
        return [Neighbour(sentence, *self._added[sentence], True) for sentence in nearest]

    def taught(self, japanese: np.ndarray) -> np.ndarray:
        """An array of TAUGHT: what the latest added pair with each token's word makes of it."""
        keys = japanese[:, c.WORD].tolist()
        return np.array([self._taught.get(key, (0, 0.0)) for key in keys], TAUGHT)

    def in_own_pairs(self, japanese: np.ndarray) -> np.ndarray:
        """Whether each token's word is in the user's pairs, built in or added since."""
        indexes = [self.own.index, self._added_index] if self._added else [self.own.index]
        return np.any([index.frequencies(japanese) for index in indexes], axis=0)

    def usable(self, caps: Sequence[cap.Cap]) -> JudgedCaps:
        """The CAPs that some remaining pair still shows, with the user's corrections."""
        size = len(self.removed)
        return self._corrections.judged(
            each for each in caps if not all(i < size and self.removed[i] for i in each.sentences)
        )


def _load_background(reader: Reader) -> LoadedBackground | None:
    background = Background.of(reader)
    if background is None or not background.path.exists():
        return None
    base = Base(background.path)
    with base.reading() as below:
        return LoadedBackground(
            base, Layer(below), ClauseModel.from_arrays(below.model("clauses")).verbs
        )
