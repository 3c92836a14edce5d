"""A read-only hash table from text to byte records, laid out in flat arrays.

Nothing is read when it is opened, and worker processes share its pages.
"""

from collections.abc import Iterable, Iterator
from zlib import crc32

import numpy as np

from alignment.support.array_cache import Arrays


def pack_records(records: Iterable[tuple[Iterable[str], bytes]]) -> Arrays:
    """Lay out records, each given with the keys that should find it."""
    blob, offsets, key_hashes, owners = bytearray(), [0], [], []
    for number, (keys, record) in enumerate(records):
        blob += record
        offsets.append(len(blob))
        for key in keys:
            key_hashes.append(_hash(key))
            owners.append(number)
    hashes = np.array(key_hashes, np.uint32)
    bucket_count = len(hashes) + 1
    buckets = hashes % bucket_count
    order = np.argsort(buckets, kind="stable")
    sizes = np.bincount(buckets + 1, minlength=bucket_count + 1)
    return {
        "buckets": np.cumsum(sizes, dtype=np.uint32),  # (buckets + 1,) into hashes and owners
        "hashes": hashes[order],  # (keys,)
        "owners": np.array(owners, np.uint32)[order],  # (keys,) into offsets
        "offsets": np.array(offsets, np.uint32),  # (records + 1,) into blob
        "blob": np.frombuffer(blob, np.uint8),
    }


class RecordTable:
    """Reads the arrays of `pack_records` through memory views, which index faster than numpy."""

    def __init__(self, arrays: Arrays) -> None:
        self._buckets, self._hashes, self._owners, self._offsets, self._blob = (
            arrays[name].data for name in ("buckets", "hashes", "owners", "offsets", "blob")
        )
        self._bucket_count = len(self._buckets) - 1

    def candidates(self, key: str) -> list[memoryview]:
        """The key's records in their given order, with those of any key that has the same hash."""
        wanted = _hash(key)
        bucket = wanted % self._bucket_count
        return [
            self._record(self._owners[i])
            for i in range(self._buckets[bucket], self._buckets[bucket + 1])
            if self._hashes[i] == wanted
        ]

    def __iter__(self) -> Iterator[memoryview]:
        return map(self._record, range(len(self._offsets) - 1))

    def _record(self, number: int) -> memoryview:
        return self._blob[self._offsets[number] : self._offsets[number + 1]]


def _hash(key: str) -> int:
    return crc32(key.encode(errors="replace"))
