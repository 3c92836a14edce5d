"""Many pairs in a few flat arrays, which are cheap to keep and to send to another process."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from alignment.words.encoding import Encoded


@dataclass(frozen=True, slots=True)
class Ragged:
    """One or more flat arrays of one type, end to end."""

    values: np.ndarray
    starts: np.ndarray  # Shape: (arrays + 1,).

    @staticmethod
    def of(arrays: Sequence[np.ndarray]) -> "Ragged":
        # numpy would check the fields of each structured array against the first one's.
        values = np.frombuffer(bytearray().join(a.tobytes() for a in arrays), arrays[0].dtype)
        return Ragged(values, np.cumsum([0, *map(len, arrays)]))

    def __iter__(self) -> Iterator[np.ndarray]:
        return (self.values[start:end] for start, end in pairwise(self.starts.tolist()))


@dataclass(frozen=True, slots=True)
class Batch:
    """One or more encoded pairs."""

    japanese: Ragged
    english: Ragged
    lexical: Ragged

    @staticmethod
    def of(pairs: Iterable[Encoded]) -> "Batch":
        return Batch(*map(Ragged.of, zip(*pairs, strict=True)))

    def __iter__(self) -> Iterator[Encoded]:
        return map(Encoded, self.japanese, self.english, self.lexical)

    def __len__(self) -> int:
        return len(self.japanese.starts) - 1
