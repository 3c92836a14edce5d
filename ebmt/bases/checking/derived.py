"""Checks on what a rebuild makes again.

Unpacking verifies each row's checksum. Kernels check no bounds, so the numbers that they use as
indices are checked too.
"""

import numpy as np

from alignment.examples import columns as c
from alignment.examples.records import MOST_PATTERN_TOKENS, SLOT_LINK, UNALIGNED, ExampleTable
from alignment.examples.vocabulary import Vocabulary
from alignment.support.chunks import chunked
from alignment.words import Aligner
from ebmt.models.loaded_base import LoadedBase
from storage.queries.checking import example_keys
from storage.queries.reader import Reader

_ROWS = 5000  # Rows in memory at once.


def models_are_sound(reader: Reader) -> bool:
    """Whether every model loads: the aligner, and those of `LoadedBase`."""
    Aligner.from_arrays(reader.model("aligner"))
    index, last = LoadedBase(reader).own.index, reader.setting("last_built")
    return (
        len(index.starts) == len(index.terms) + 1
        and len(index.weights) == len(index.ids)
        and _within(index.starts, 0, len(index.postings) + 1)
        and _within(index.postings, 0, len(index.ids))
        and _within(index.ids, 1, last + 1)
    )


def examples_are_sound(reader: Reader) -> bool:
    words, last = _vocabulary_size(reader), reader.setting("last_built")
    tables = (reader.example_table(np.array(keys)) for keys in chunked(example_keys(reader), _ROWS))
    return all(_table_fits(table, words, last) for table in tables)


def encodings_are_sound(reader: Reader) -> bool:
    words = _vocabulary_size(reader)
    return all(
        _pair_fits(japanese, english, words)
        for ids in chunked(reader.sentence_ids(), _ROWS)
        for japanese, english in reader.encodings(ids).values()
    )


def caps_are_sound(reader: Reader) -> bool:
    last = reader.setting("last_built")
    return all(0 < sentence <= last for cap in reader.caps() for sentence in cap.sentences)


def _vocabulary_size(reader: Reader) -> int:
    return Vocabulary.from_arrays(reader.model("vocabulary")).known


def _table_fits(table: ExampleTable, words: int, last_sentence: int) -> bool:
    examples, links = table.examples, table.words["link"] % UNALIGNED
    return (
        _within(np.concatenate([examples["first"], examples["last"]]), 1, last_sentence + 1)
        and _within(table.words["id"], 0, words)
        and _within(table.words["head"], 0, examples["length"].repeat(examples["length"]))
        and _within(links % SLOT_LINK, 0, np.where(links < SLOT_LINK, MOST_PATTERN_TOKENS, 2))
    )


def _pair_fits(japanese: np.ndarray, english: np.ndarray, words: int) -> bool:
    return _within(english[:, c.WORD], 0, words) and all(
        _within(own[:, [c.HEAD, c.PARTNER]], -1, len(own))
        and _within(own[:, links], -1, len(other))
        for own, other, links in (
            (japanese, english, [c.LOW, c.HIGH]),
            (english, japanese, [c.LOW, c.HIGH, c.LINK]),
        )
    )


def _within(numbers: np.ndarray, low: int, end: int | np.ndarray) -> bool:
    return bool(((low <= numbers) & (numbers < end)).all())
