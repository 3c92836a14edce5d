"""What a translator holds in memory of a base: its models, and what has changed since its build."""

from collections.abc import Sequence

import numpy as np

import cap
from alignment.examples.columns import Bitext
from alignment.examples.encoding import encode_pair
from alignment.examples.vocabulary import Vocabulary
from alignment.tree import TreePair
from ebmt.corrections import Corrections
from ebmt.generator.similar import Neighbour
from ebmt.models.scorer import Scorer
from ebmt.models.structure import StructureModel
from ebmt.weights import weight_vector
from storage.reader import Reader
from storage.similarity import SimilarityIndex

_NEIGHBOURS, _ADDED_NEIGHBOURS = 8, 8


class Knowledge:
    def __init__(self, reader: Reader) -> None:
        self.build = reader.setting("build")
        self.weights = weight_vector(reader.setting("weights"))
        self.confidence = reader.setting("confidence")
        self.vocabulary = Vocabulary.from_arrays(reader.model("vocabulary"))
        self.filter = reader.model("filter")["words"]
        self.index = SimilarityIndex(**reader.model("similarity"))
        ngrams = reader.model("ngrams")
        self.words, self.classes = ngrams["words"], ngrams["classes"]
        self.structure = StructureModel(**reader.model("structure"))
        self.scorer = Scorer(**reader.model("scorer"))
        self.histories = self.scorer.history_vectors()
        self._revision = None
        self._added: dict[int, tuple[np.ndarray, np.ndarray]] = {}
        self.refresh(reader)

    def refresh(self, reader: Reader) -> None:
        """Take in the pairs that were added or removed since the last call."""
        revision = reader.setting("revision")
        if revision == self._revision:
            return
        last_built = reader.setting("last_built")
        gone = np.array(reader.removed(), np.int64)
        self.removed = np.zeros(gone.max(initial=0) + 1, np.bool_)
        self.removed[gone] = True
        self._corrections = Corrections(reader)
        # A corrected pair is cut on the spot like an added one, so its new links count at once.
        corrected = self._corrections.sentences()
        ids = sorted({*reader.sentence_ids(after=last_built), *corrected})
        for sentence, packed in reader.trees({*ids} - {*self._added} | {*corrected}).items():
            self._added[sentence] = encode_pair(TreePair.unpack(packed), self.vocabulary)
        self._added = {sentence: self._added[sentence] for sentence in ids}
        self._added_index = SimilarityIndex.of(Bitext.of(list(self._added.values()), ids))
        self._revision = revision

    def neighbours(self, reader: Reader, inputs: Sequence[np.ndarray]) -> list[list[Neighbour]]:
        """For each input, the most similar pairs of the build and of those added since."""
        nearest = [self.index.nearest(japanese, _NEIGHBOURS) for japanese in inputs]
        stored = reader.encodings({sentence for ids in nearest for sentence in ids})
        return [
            [
                Neighbour(sentence, *stored[sentence], False)
                for sentence in ids
                if sentence in stored
            ]
            + [
                Neighbour(sentence, *self._added[sentence], True)
                for sentence in self._added_index.nearest(japanese, _ADDED_NEIGHBOURS)
            ]
            for japanese, ids in zip(inputs, nearest, strict=True)
        ]

    def usable(self, caps: Sequence[cap.Cap]) -> list[cap.Cap]:
        """Those that some remaining pair still shows, as the user has corrected them."""
        size = len(self.removed)
        return self._corrections.caps(
            each for each in caps if not all(i < size and self.removed[i] for i in each.sentences)
        )
