"""Arrays as the bytes that rows hold. Nothing is pickled, so opening a base runs no code."""

import io
import zlib
from collections.abc import Iterator, Sequence

import numpy as np

from alignment.examples.columns import ENGLISH_WIDTH, JAPANESE_WIDTH
from alignment.examples.records import EXAMPLE, WORD, Shelf, starts_of


def pack_array(array: np.ndarray) -> bytes:
    stream = io.BytesIO()
    np.save(stream, array, allow_pickle=False)
    return stream.getvalue()


def unpack_array(packed: bytes) -> np.ndarray:
    return np.load(io.BytesIO(packed), allow_pickle=False)


def pack_encoding(japanese: np.ndarray, english: np.ndarray) -> bytes:
    """Cutting reads none of the Japanese columns beyond the width of the English."""
    columns = np.concatenate([japanese[:, :ENGLISH_WIDTH], english]).T.astype("<i4")
    return len(japanese).to_bytes(4, "little") + zlib.compress(columns.tobytes(), 1)


def unpack_encoding(packed: bytes) -> tuple[np.ndarray, np.ndarray]:
    rows = np.frombuffer(zlib.decompress(packed[4:]), "<i4").reshape(ENGLISH_WIDTH, -1).T
    japanese = np.zeros((int.from_bytes(packed[:4], "little"), JAPANESE_WIDTH), np.int32)
    japanese[:, :ENGLISH_WIDTH] = rows[: len(japanese)]
    return japanese, rows[len(japanese) :]


def pack_shelf(shelf: Shelf) -> Iterator[tuple[int, bytes, bytes]]:
    """One row for each pattern."""
    records, words = shelf.examples.tobytes(), shelf.words.tobytes()
    record_at = (shelf.starts * EXAMPLE.itemsize).tolist()
    word_at = (shelf.word_starts[shelf.starts] * WORD.itemsize).tolist()
    for row, key in enumerate(shelf.keys.tolist()):
        yield (
            key,
            records[record_at[row] : record_at[row + 1]],
            words[word_at[row] : word_at[row + 1]],
        )


def unpack_shelf(rows: Sequence[Sequence]) -> Shelf:
    """From rows in order of key."""
    keys, records, words = zip(*rows, strict=True) if rows else ((), (), ())
    examples = np.frombuffer(bytearray().join(records), EXAMPLE)
    return Shelf(
        np.array(keys, np.int64),
        starts_of(np.fromiter(map(len, records), np.int64) // EXAMPLE.itemsize),
        examples,
        starts_of(examples["length"]),
        np.frombuffer(bytearray().join(words), WORD),
    )
