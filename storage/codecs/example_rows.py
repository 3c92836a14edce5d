"""The examples of a pattern as one row.

Most differ from the one before only by an unlinked word or two. So each field is guessed to be as
it was there, and a word that the row has had before is given by how far back that was.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from alignment.examples.records import EXAMPLE, WORD, ExampleTable, starts_of
from alignment.support.kernels import leaf, wide
from storage.codecs.bits import Rows, coded, read_rows, write_rows

_NUMBERS = 14, 5  # The most that are coded for an example, and for a word.
_BLANK = np.zeros(1, EXAMPLE)


def pack_table(table: ExampleTable) -> Iterator[tuple[int, bytes]]:
    """Each pattern's key and row. `origin` and `similarity`, which a look-up sets, are left out."""
    sizes = np.column_stack([np.diff(table.starts), np.diff(table.word_starts[table.starts])])
    return write_rows(table.keys, sizes, _NUMBERS, lambda rows: _code_table(rows, table, _BLANK))


def unpack_table(found: Sequence[Sequence]) -> ExampleTable:
    """The example table of (key, row) pairs, which are in order of key."""
    keys, sizes, rows = read_rows(found)
    examples, words = sizes.sum(axis=0)
    table = ExampleTable(
        keys,
        starts_of(sizes[:, 0]),
        np.zeros(examples, EXAMPLE),
        np.zeros(examples + 1, np.int64),
        np.zeros(words, WORD),
    )
    _code_table(rows, table, _BLANK)
    return table


@leaf
def _code_table(rows: Rows, table: ExampleTable, blank: np.ndarray) -> None:
    for row in range(len(table.keys)):
        first, end, before = table.starts[row], table.starts[row + 1], blank[0]
        for index in range(first, end):
            example = table.examples[index]
            _code_example(rows, row, example, before)
            table.word_starts[index + 1] = table.word_starts[index] + example.length
            before = example
        _code_words(rows, row, table.words[table.word_starts[first] : table.word_starts[end]])


@leaf
def _code_example(rows: Rows, row: int, it: np.void, before: np.void) -> None:
    it["first"] = coded(rows, row, it["first"], before["first"], 16)
    last = before["last"] if it["first"] == before["first"] else it["first"]
    it["last"] = coded(rows, row, it["last"], last, 16)
    it["length"] = coded(rows, row, it["length"], before["length"], 3)
    for slot in range(2):
        categories = it["categories"]
        categories[slot] = coded(rows, row, categories[slot], before["categories"][slot], 7)
    it["unlinked"] = coded(rows, row, it["unlinked"], before["unlinked"], 2)
    it["unsaid"] = coded(rows, row, it["unsaid"], before["unsaid"], 2)
    it["inserted"] = coded(rows, row, it["inserted"], 0, 1)
    it["forward"] = coded(rows, row, it["forward"], before["forward"], 4)
    it["backward"] = coded(rows, row, it["backward"], before["backward"], 5)
    it["lexical_forward"] = coded(rows, row, it["lexical_forward"], 0, 6)
    backward = before["lexical_backward"]
    it["lexical_backward"] = coded(rows, row, it["lexical_backward"], backward, 6)
    it["count"] = coded(rows, row, it["count"], before["count"], 3)
    it["total"] = coded(rows, row, it["total"], before["total"], 4)


@leaf
def _code_words(rows: Rows, row: int, words: np.ndarray) -> None:
    back = head = 0
    for at in range(len(words)):
        word = words[at]
        back = coded(rows, row, _repeat(words, at, back) if rows.writing else 0, back, 2)
        if back:
            earlier = words[at - back]
            word.id, word.link, word.frame_tag = earlier.id, earlier.link, earlier.frame_tag
        else:
            # A link's two flags go below its ordinal, which for a slot is also its id.
            link = coded(rows, row, wide(word.link) << 2 & 255 | word.link >> 6, 0, 3)
            word.link = link >> 2 | link << 6
            word.id = coded(rows, row, word.id, link >> 2, 9)
            word.frame_tag = coded(rows, row, word.frame_tag, 0, 6)
        word.head = head = coded(rows, row, word.head, head, 2)


@leaf
def _repeat(words: np.ndarray, at: int, back: int) -> int:
    """The distance back to the same word, or 0. It prefers `back`, which is cheapest to code."""
    if back and _same(words[at], words[at - back]):
        return back
    for distance in range(1, at + 1):
        if _same(words[at], words[at - distance]):
            return distance
    return 0


@leaf
def _same(word: np.void, other: np.void) -> bool:
    return (word["id"], word["link"], word["frame_tag"]) == (
        other["id"],
        other["link"],
        other["frame_tag"],
    )
