"""The packed form that all translation options share, whatever their origin."""

import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from alignment.examples import columns as c
from alignment.examples.records import EXAMPLE, SLOT_LINK, WORD, Origin
from alignment.support.kernels import kernel

OptionWord = tuple[int, int, int]  # Its id, link and frame tag, as in WORD.

_EXAMPLE = struct.Struct("<iiIIBBBBB3xB3x")
_WORD = struct.Struct("<iBBB")
assert (_EXAMPLE.size, _WORD.size) == (EXAMPLE.itemsize, WORD.itemsize)


class Options(NamedTuple):
    places: np.ndarray  # Shape: (options, 6). See `alignment.examples.patterns`.
    examples: np.ndarray  # Of EXAMPLE, one for each.
    words: np.ndarray  # Of WORD, end to end.

    @classmethod
    def joined(cls, parts: Sequence["Options"]) -> "Options":
        return cls(
            np.concatenate([part.places for part in parts]),
            np.frombuffer(
                bytearray().join(part.examples.view(np.uint8).data for part in parts), EXAMPLE
            ),
            np.frombuffer(bytearray().join(part.words.view(np.uint8).data for part in parts), WORD),
        )


class PackedOptions(NamedTuple):
    """The translation options of one pattern, as bytes, which can be cached and placed anywhere."""

    size: int
    examples: bytes
    words: bytes

    @classmethod
    def of(cls, packed: Iterable["PackedOptions"]) -> "PackedOptions":
        sizes, examples, words = zip(*packed, (0, b"", b""), strict=True)
        return cls(sum(sizes), b"".join(examples), b"".join(words))


def packed_option(
    origin: Origin,
    words: Sequence[OptionWord],
    *,
    head: int = -1,
    cost: float = 0.0,
    count: int = 1,
    unlinked: int = 0,
    pointer: int = 0,
) -> PackedOptions:
    """Pack one translation option, whose words all depend on the word at `head`."""
    tenths = min(255, round(10 * cost)), round(10 * np.log(count)) if count > 1 else 0
    example = _EXAMPLE.pack(
        pointer, pointer, unlinked, unlinked, len(words), origin, 255, 255, *tenths
    )
    packed = (
        _WORD.pack(word, link, head % len(words), frame_tag) for word, link, frame_tag in words
    )
    return PackedOptions(1, example, b"".join(packed))


def slot(number: int) -> OptionWord:
    return number, SLOT_LINK + number, 0


IN_ORDER = packed_option(Origin.JOIN, [slot(0), slot(1)])  # A straight join.


def place(start: int, end: int, *slots: tuple[int, int]) -> tuple[int, ...]:
    return (start, end, *(edge for span in slots for edge in span), end, end, end, end)[:6]


def placed_options(placed: Sequence[tuple[tuple[int, ...], PackedOptions]]) -> Options:
    """The options of a list of (place, packed options)."""
    places = np.array([where for where, _ in placed], np.int32).reshape(-1, 6)
    whole = PackedOptions.of(packed for _, packed in placed)
    return Options(
        places.repeat([packed.size for _, packed in placed], axis=0),
        np.frombuffer(whole.examples, EXAMPLE),
        np.frombuffer(whole.words, WORD),
    )


@kernel
def joins(japanese: np.ndarray, valid: np.ndarray) -> Options:
    """Glue rules: join each two adjacent spans that make a well-formed one, straight or swapped."""
    size = len(japanese)
    splits = [
        (i, k, j)
        for i in range(size)
        for j in range(i + 2, size + 1)
        if valid[i, j]
        for k in range(i + 1, j)
        if valid[i, k] and valid[k, j]
    ]
    places = np.empty((2 * len(splits), 6), np.int32)
    examples, words = np.zeros(2 * len(splits), EXAMPLE), np.zeros(4 * len(splits), WORD)
    for row in range(len(places)):
        (i, k, j), swapped = splits[row // 2], row % 2
        for column, edge in enumerate((i, j, i, k, k, j)):
            places[row, column] = edge
        examples[row].length, examples[row].origin = 2, Origin.JOIN.value
        # The right part is the head, unless it only carries on from the left part's head.
        follows = not japanese[k, c.FLAGS] & (c.STARTS_PHRASE | c.HEADS_PHRASE)
        head = 0 if follows and japanese[k, c.HEAD] < k else 1
        for position in range(2):
            word = words[2 * row + position]
            word.id, word.head = position ^ swapped, head ^ swapped
            word.link = SLOT_LINK + word.id
    return Options(places, examples, words)
