"""Word links between the two trees of a pair."""

import zlib
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from alignment.dictionary import load_dictionary
from alignment.tree import Links, TreePair
from alignment.words.anchors import settle
from alignment.words.order import english_order


class Aligner:
    """How often each pair of words was linked in a corpus."""

    def __init__(self, counts: dict[int, int]) -> None:
        self._counts = counts

    def align(self, pair: TreePair) -> Links:
        """Link words that are each other's best match, then the unknown words in order."""
        japanese, english = pair.japanese.tokens, pair.english.tokens
        scores = np.zeros((len(japanese), len(english)), np.float32)
        for j, e in np.ndindex(scores.shape):
            scores[j, e] = self._counts.get(_key(japanese[j].norm, english[e].norm), 0)
        if not scores.size:
            return ()
        links = {(j, int(e)) for j, e in enumerate(scores.argmax(1)) if scores[j, e]}
        links = {(j, e) for j, e in links if scores[:, e].argmax() == j}
        rows = [j for j, word in enumerate(japanese) if not (word.function or scores[j].any())]
        columns = [e for e, word in enumerate(english) if not (word.function or scores[:, e].any())]
        return settle(pair, links | set(zip(rows, columns, strict=False)), scores)

    def score(self, pair: TreePair) -> float:
        """The share of tokens that are linked."""
        linked = sum(len(set(side)) for side in zip(*pair.links, strict=True))
        return linked / max(1, len(pair.japanese.tokens) + len(pair.english.tokens))

    def arrays(self) -> dict[str, np.ndarray]:
        return {"counts": np.array(list(self._counts.items()), np.uint32)}

    @staticmethod
    def from_arrays(arrays: dict[str, np.ndarray]) -> "Aligner":
        return Aligner(dict(arrays["counts"].tolist()))


def align_corpus(
    packed: Sequence[bytes], *, jobs: int = 1, progress: Callable[[float], None] | None = None
) -> tuple[Aligner, list[Links]]:
    """Learn from packed tree pairs, and give the links of each."""
    from thot import alignment as thot

    models = thot.EflomalAlignmentModel(), thot.EflomalAlignmentModel()
    lookup = load_dictionary().lookup
    sentences, entries = [], set()
    for pair in map(TreePair.unpack, packed):
        japanese = [pair.japanese.tokens[j].norm for j in english_order(pair.japanese)]
        english = [token.norm for token in pair.english.tokens]
        sentences.append((japanese or ["."], english or ["."]))
        entries |= {(w, g.text) for w in japanese for g in lookup(w) if g.text in english}
    sentences += [([word], [gloss]) for word, gloss in sorted(entries)]
    for model, step in zip(models, (1, -1), strict=True):
        model.seed, model.deterministic, model.emit_training_alignments = 1, True, True
        model.num_samplers, model.auto_iterations = 1, False
        model.set_iterations(4, 4, 12)
        for sides in sentences:
            model.add_sentence_pair(*sides[::step])
        model.start_training()
        for _ in range(model.scheduled_iterations):
            model.train()
        model.end_training()
    both = thot.SymmetrizedAlignmentModel(*models)
    both.heuristic = thot.SymmetrizationHeuristic.GROW_DIAG_FINAL_AND
    counts, aligned = Counter[int](), []
    for index, pair in enumerate(map(TreePair.unpack, packed)):
        order, tokens = english_order(pair.japanese), pair.english.tokens
        scores = np.zeros((len(order), len(tokens)), np.float32)
        if scores.size:
            scores[order] = both.get_training_alignment(index)[1].to_numpy()
        aligned.append(settle(pair, {(j, e) for j, e in np.argwhere(scores).tolist()}, scores))
        counts.update(_key(pair.japanese.tokens[j].norm, tokens[e].norm) for j, e in aligned[-1])
    return Aligner(counts), aligned


def _key(japanese: str, english: str) -> int:
    return zlib.crc32(f"{japanese}\0{english}".encode())
