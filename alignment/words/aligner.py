"""Learning from a corpus, and aligning one pair with what was learned."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from alignment.tree import Links, TreePair
from alignment.words.anchors import settle
from alignment.words.batches import Batches
from alignment.words.choice import choose_links
from alignment.words.encoding import Encoded, Records, encode
from alignment.words.features import association, find_candidates
from alignment.words.judge import judge, shipped_networks
from alignment.words.lexicon import NO_TALLY, Lexicon
from alignment.words.training import ROUNDS, learn_lexicon

_FIRM = 0.4  # Evidence that explains a word in full.


class Aligner(NamedTuple):
    """What a corpus taught about its words. It never changes, so threads may share it."""

    lexicon: Lexicon

    def align(self, pair: TreePair) -> Links:
        """The links of a pair from outside the corpus."""
        return _links(self.lexicon, pair, encode(pair), NO_TALLY)

    def score(self, pair: TreePair) -> float:
        """From 0 to 1, how well the content words of an aligned pair explain each other.

        A link counts as far as a clue or the corpus bears it out. One sighting is discounted, as
        it may be this very pair. The side that is explained worse weighs more.
        """
        encoded = encode(pair)
        if encoded.is_empty or not pair.links:
            return 0.0
        counts = self.lexicon.matrix(encoded, NO_TALLY)
        counts[:-2, :-2] = np.maximum(counts[:-2, :-2] - 1, 0)
        evidence = np.maximum(association(counts), encoded.clue_planes().max(2))
        explained, linked = np.zeros_like(evidence), tuple(np.transpose(pair.links))
        explained[linked] = np.minimum(evidence[linked] / _FIRM, 1)
        japanese = _content_mean(encoded.japanese, explained.max(1))
        return float(np.sqrt(japanese * _content_mean(encoded.english, explained.max(0))))

    def arrays(self) -> dict[str, NDArray[Any]]:
        """Plain arrays for storage, which hold no words."""
        return {"keys": self.lexicon.keys, "counts": self.lexicon.counts}

    @staticmethod
    def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> "Aligner":
        return Aligner(Lexicon(arrays["keys"], arrays["counts"]))


def align_corpus(
    packed: Sequence[bytes], *, jobs: int = 1, progress: Callable[[float], None] | None = None
) -> tuple[Aligner, list[Links]]:
    """Learn from packed tree pairs, and link the words of each. Any `jobs` gives the same result.

    `progress` is told the share of the work that is done.
    """
    batches = Batches(jobs, ROUNDS + 2, progress)
    pairs = batches.in_processes(_encode_packed, packed)
    lexicon, tallies = learn_lexicon(pairs, batches)
    with threadpool_limits(1):  # The matrices are too small to share out.
        links = batches.in_processes(partial(_packed_links, lexicon), packed, pairs, tallies)
    return Aligner(lexicon), links


def _encode_packed(packed: bytes) -> Encoded:
    return encode(TreePair.unpack(packed))


def _packed_links(lexicon: Lexicon, packed: bytes, encoded: Encoded, own: Records) -> Links:
    return _links(lexicon, TreePair.unpack(packed), encoded, own)


def _links(lexicon: Lexicon, pair: TreePair, encoded: Encoded, own: Records) -> Links:
    if encoded.is_empty:
        shape = len(pair.japanese.tokens), len(pair.english.tokens)
        return settle(pair, set(), np.broadcast_to(np.float32(0), shape))
    candidates = find_candidates(encoded, lexicon.matrix(encoded, own))
    return choose_links(pair, judge(candidates, shipped_networks()))


def _content_mean(words: Records, values: NDArray[np.float32]) -> float:
    content = values[words["function"] == 0]
    return float((content if len(content) else values).mean())
