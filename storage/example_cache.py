"""Keeping fetched examples in memory: most that one input needs, others needed before it."""

from itertools import count, repeat

import numpy as np

from alignment.examples.records import EXAMPLE, WORD, ExampleTable, starts_of
from alignment.support.kernels import leaf
from storage.queries.reader import Reader

_MOST_PATTERNS = 100_000  # Some 50 MB. The common ones are soon back after it is emptied.


class ExampleCache:
    """A cache of one build's examples, which never change. It is not thread-safe."""

    def __init__(self) -> None:
        self._empty()

    def example_table(self, reader: Reader, keys: np.ndarray) -> ExampleTable:
        """As `Reader.example_table` gives it, for keys that are sorted and distinct."""
        if len(self._numbers) > _MOST_PATTERNS:
            self._empty()
        numbers = self._find(keys)
        fetched = reader.example_table(keys[numbers < 0])
        numbers[np.searchsorted(keys, fetched.keys)] = self._keep(fetched)
        keys, numbers = keys[numbers >= 0], numbers[numbers >= 0]
        examples, starts = self._examples.take(numbers)
        words, _ = self._words.take(numbers)
        return ExampleTable(keys, starts, examples, starts_of(examples["length"]), words)

    def _empty(self) -> None:
        self._numbers: dict[int, int] = {}  # By key: which run of each store is the pattern's.
        self._examples, self._words = _Runs(EXAMPLE), _Runs(WORD)

    def _find(self, keys: np.ndarray) -> np.ndarray:
        return np.fromiter(map(self._numbers.get, keys.tolist(), repeat(-1)), np.int64, len(keys))

    def _keep(self, table: ExampleTable) -> np.ndarray:
        first = len(self._numbers)
        self._examples.extend(table.examples, table.starts)
        self._words.extend(table.words, table.word_starts[table.starts])
        self._numbers.update(zip(table.keys.tolist(), count(first)))
        return np.arange(first, len(self._numbers))


class _Runs:
    """Runs of records, numbered as they are added."""

    def __init__(self, dtype: np.dtype) -> None:
        self._dtype, self._data, self._starts = dtype, bytearray(), bytearray(8)

    def extend(self, records: np.ndarray, starts: np.ndarray) -> None:
        self._starts += (starts[1:] * records.itemsize + len(self._data)).data
        self._data += records.view(np.uint8).data

    def take(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """These runs end to end, and their offsets."""
        starts = np.frombuffer(self._starts, np.int64)
        offsets = starts_of(starts[numbers + 1] - starts[numbers])
        out = np.empty(offsets[-1], np.uint8)
        _copy(np.frombuffer(self._data, np.uint8), starts[numbers], out, offsets)
        return out.view(self._dtype), offsets // self._dtype.itemsize


@leaf
def _copy(data: np.ndarray, starts: np.ndarray, out: np.ndarray, offsets: np.ndarray) -> None:
    for run in range(len(starts)):
        source, target = data[starts[run] :], out[offsets[run] : offsets[run + 1]]
        for byte in range(len(target)):
            target[byte] = source[byte]
