"""The CAPs of a stack: those built in, those of pairs added since, and the background's."""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import closing, nullcontext
from zlib import crc32

import numpy as np
from msgspec.structs import replace

import cap
from alignment.trees.tree import TreePair
from cap.nouns import Noun
from cap.rejections import JudgedCaps
from ebmt.models.background import open_background
from storage.base import Base
from storage.corrections import Corrections
from storage.queries.reader import Reader

SAID_CHAINS = "said_chains"  # The name of a model.

# A condensed chain is about twice as easily missed as a said one.
_SAID_PER_CONDENSED = 2


class StackedCaps:
    """Added pairs' CAPs are learned here and never stored, so removing a pair leaves no trace."""

    def __init__(self, reader: Reader, background: Base | None) -> None:
        self._background = background
        self._built_said = reader.model(SAID_CHAINS) or said_chains([])
        self._added: dict[int, list[cap.Observation]] = {}
        self._revision = ""
        self.refresh(reader)

    def refresh(self, reader: Reader) -> None:
        """Take in the pairs that were added, removed or corrected since the last call."""
        if (revision := reader.setting("revision")) == self._revision:
            return
        self._corrections = Corrections(reader)
        ids = reader.sentence_ids(after=reader.setting("last_built"))
        changed = {*ids} - {*self._added} | {*ids} & {*self._corrections.sentences()}
        for sentence, packed in reader.trees(changed).items():
            self._added[sentence] = cap.observe(TreePair.unpack(packed), sentence)
        self._added = {sentence: self._added[sentence] for sentence in ids}
        self._observations = [seen for each in self._added.values() for seen in each]
        self._removed = set(reader.removed())
        remaining = ~np.isin(self._built_said["sentences"], list(self._removed))
        self._said = Counter(self._built_said["sorts"][remaining].tolist())
        self._said.update(said_chains(self._observations)["sorts"].tolist())
        self._revision = revision

    def usable(self, reader: Reader, keys: Collection[str] | None = None) -> JudgedCaps:
        """The CAPs of every layer with these keys, or all, with the user's corrections."""
        return self._corrections.judged(self.stacked(reader, keys))

    def own(self, reader: Reader, keys: Collection[str] | None = None) -> list[cap.Cap]:
        """The user's CAPs that some remaining pair shows: those with these keys, or all."""
        added = [seen for seen in self._observations if keys is None or seen.key in keys]
        if not added:
            return self._built(reader, keys)
        # Fragments are counted by verb, which several keys share.
        known = self._built(reader, None)
        verbs = {seen.verb for seen in added}
        related = [seen for seen in self._observations if seen.verb in verbs]
        found = known + cap.learn(related, reader.setting("ratio"), known)
        return [each for each in found if keys is None or each.key in keys]

    def stacked(self, reader: Reader, keys: Collection[str] | None = None) -> list[cap.Cap]:
        """The user's CAPs, then the background's for chains whose verb the user seldom says."""
        own = self.own(reader, keys)
        condensed = Counter(_sort(c.key, c.child_noun) for c in own for _ in c.sentences)
        return own + [
            each
            for each in self._lent_caps(keys)
            for sort in [_sort(each.key, each.child_noun)]
            if self._said[sort] <= _SAID_PER_CONDENSED * condensed[sort]
        ]

    def _built(self, reader: Reader, keys: Collection[str] | None) -> list[cap.Cap]:
        return [each for each in reader.caps(keys) if not self._removed.issuperset(each.sentences)]

    def _lent_caps(self, keys: Collection[str] | None) -> list[cap.Cap]:
        """The background's, as its own user corrected them, with negative sentence ids."""
        if self._background is None or (keys is not None and not keys):
            return []
        with self._background.reading() as below:
            found = Corrections(below).caps(below.caps(keys))
        return [replace(each, sentences=tuple(-n for n in each.sentences)) for each in found]


def usable_caps(reader: Reader) -> JudgedCaps:
    """All the CAPs that a base would use now."""
    below = open_background(reader)
    with closing(below) if below else nullcontext():
        return StackedCaps(reader, below).usable(reader)


def own_caps(reader: Reader) -> list[cap.Cap]:
    """The CAPs of a base's own pairs, built in or added since, before the user's corrections."""
    return StackedCaps(reader, None).own(reader)


def said_chains(observations: Iterable[cap.Observation]) -> dict[str, np.ndarray]:
    """The sort and the sentence of each chain whose verb is said. Shapes: (chains,)."""
    said = [seen for seen in observations if not seen.rendering]
    return {
        "sorts": np.array([_sort(seen.key, seen.child) for seen in said], np.uint32),
        "sentences": np.array([seen.sentence for seen in said], np.int32),
    }


def _sort(key: str, child: Noun) -> int:
    """A hash of a chain's key and the class of its C."""
    return crc32(f"{key} {child.category}".encode(errors="replace"))
