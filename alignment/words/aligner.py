"""The word aligner: training on a corpus, and aligning single pairs afterwards."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignment.support.chunks import Spread, chunked
from alignment.trees.tree import Links, TreePair
from alignment.words.anchors import settle
from alignment.words.batches import Batch, Ragged
from alignment.words.choice import choose_links
from alignment.words.encoding import Encoded, Matrix, Records, encode
from alignment.words.features import association, find_candidates, strongest
from alignment.words.lexicon import NO_TALLY, Lexicon
from alignment.words.link_classifier import classify, shipped_networks
from alignment.words.training import Counted, learn_lexicon

_CHUNK = 500  # Pairs.
_FIRM = 0.4  # Evidence that explains a word in full.


class Aligner(NamedTuple):
    """A trained word aligner. It is immutable, so threads may share it."""

    lexicon: Lexicon

    def align(self, pair: TreePair) -> Links:
        """The links of a pair from outside the corpus."""
        encoded = encode(pair)
        return _links(pair, encoded, self.lexicon.matrix(encoded, NO_TALLY))

    def score(self, pair: TreePair) -> float:
        """A score from 0 to 1 of how well an aligned pair's content words explain each other.

        A link counts as far as lexical features or counts support it. One occurrence is discounted,
        as it may be this very pair. The side that is explained worse weighs more.
        """
        encoded = encode(pair)
        if encoded.is_empty or not pair.links:
            return 0.0
        counts = self.lexicon.matrix(encoded, NO_TALLY)
        counts[:-2, :-2] = np.maximum(counts[:-2, :-2] - 1, 0)
        evidence = np.maximum(association(counts), strongest(encoded.lexical_planes()))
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
    packed: Sequence[bytes],
    *,
    start: Aligner | None = None,
    processes: Spread = map,
    threads: Spread = map,
    advance: Callable[[float], None] = lambda _: None,
) -> tuple[Aligner, Iterator[Links]]:
    """Train on packed tree pairs and align them. `advance` is told each share of the training.

    The links are found as they are asked for. How the work is shared out changes nothing. The
    counts of `start` are added to the corpus's own.
    """
    chunks = chunked(packed, _CHUNK)
    batches = []
    for batch in processes(_encode_chunk, chunks):
        batches.append(batch)
        advance(0.5 / len(chunks))
    lexicon, counted = learn_lexicon(
        batches, threads, lambda share: advance(share / 2), start and start.lexicon
    )
    links = processes(_link_chunk, _tasks(chunks, counted, lexicon))
    return Aligner(lexicon), chain.from_iterable(links)


class _Task(NamedTuple):
    """Pairs to link, with their own counts: the whole lexicon is too large to send each time."""

    packed: Sequence[bytes]
    encoded: Batch
    counts: Ragged


def _tasks(
    chunks: Sequence[Sequence[bytes]], counted: list[Counted], lexicon: Lexicon
) -> Iterator[_Task]:
    """A task for each chunk. It empties `counted` as it goes, to free memory for the links."""
    for chunk in chunks:
        batch = counted.pop(0)
        yield _Task(chunk, batch.pairs, Ragged.of([each.ravel() for each in batch.counts(lexicon)]))


def _encode_chunk(packed: Sequence[bytes]) -> Batch:
    return Batch.of(map(encode, map(TreePair.unpack, packed)))


def _link_chunk(task: _Task) -> list[Links]:
    return [
        _links(TreePair.unpack(packed), encoded, counts.reshape(len(encoded.japanese) + 2, -1))
        for packed, encoded, counts in zip(*task, strict=True)
    ]


def _links(pair: TreePair, encoded: Encoded, counts: Matrix) -> Links:
    if encoded.is_empty:
        shape = len(pair.japanese.tokens), len(pair.english.tokens)
        return settle(pair, set(), np.broadcast_to(np.float32(0), shape))
    return choose_links(pair, classify(find_candidates(encoded, counts), shipped_networks()))


def _content_mean(words: Records, values: NDArray[np.float32]) -> float:
    content = values[words["function"] == 0]
    return float((content if len(content) else values).mean())
