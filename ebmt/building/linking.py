"""From parsed entries to stored, aligned pairs and the encoded parts of the corpus."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from alignment.support.chunks import Spread, chunked
from alignment.trees.tree import Links
from ebmt.building.corpus import Collector
from ebmt.building.encoding import Aligned, encode_chunk
from ebmt.runtime.progress import Advance
from storage.corrections import Corrections
from storage.queries.writer import Writer
from storage.rows import Entry

# Clauses train on runs of this many sentences. The first has no context, like many inputs.
_RUN = 4
_CHUNK = 125 * _RUN
_MOST_FOR_CLAUSES = 100_000  # Sentences. Of a larger corpus, the clause model sees an even sample.


def store_linked(
    writer: Writer,
    entries: Sequence[Entry],
    links: Iterable[Links],
    folds: Mapping[int, int],
    spread: Spread,
    advance: Advance,
) -> Collector:
    """Add the entries with their links, corrections and documents, a chunk at a time."""
    collector, documents = Collector(), _documents(entries)
    encode = partial(encode_chunk, Corrections(writer).pairs)
    sentences = _aligned(entries, links, documents, folds)

    def linked_trees() -> Iterator[bytes]:
        for packed, part in spread(encode, iter(lambda: list(islice(sentences, _CHUNK)), [])):
            collector.add(part)
            advance(len(packed) / len(documents))
            yield from packed

    trees = linked_trees()
    for some in chunked(entries, _CHUNK):
        writer.add([_with_trees(entry, trees) for entry in some])
    return collector


def _documents(entries: Iterable[Entry]) -> list[str]:
    """The name of each sentence's document, or ""."""
    return [
        _document(entry, number) for number, entry in enumerate(entries) for _ in entry.sentences
    ]


def _document(entry: Entry, number: int) -> str:
    """The name of an entry's document. A paragraph of no known document is one by itself."""
    if entry.pair.document:
        return f"{entry.pair.origin} {entry.pair.document}"
    return str(number) if len(entry.sentences) > 1 else ""


def _aligned(
    entries: Sequence[Entry],
    links: Iterable[Links],
    documents: Sequence[str],
    folds: Mapping[int, int],
) -> Iterator[Aligned]:
    stride = len(documents) // _MOST_FOR_CLAUSES + 1
    packed = (sentence.trees for entry in entries for sentence in entry.sentences)
    for index, (trees, found) in enumerate(zip(packed, links, strict=True)):
        fold, teaches = folds.get(index, 0), index // _RUN % stride == 0
        in_run = index % _RUN > 0 and folds.get(index - 1, 0) == fold
        follows = in_run and documents[index] == documents[index - 1] != ""
        yield Aligned(index + 1, trees, found, fold, teaches, follows)


def _with_trees(entry: Entry, trees: Iterator[bytes]) -> Entry:
    return replace(entry, sentences=tuple(replace(s, trees=next(trees)) for s in entry.sentences))
