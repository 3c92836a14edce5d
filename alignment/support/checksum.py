"""Checksums and compression for stored bytes, so that damage is found before they are used."""

import threading
from collections.abc import Iterable
from typing import Any
from zlib import crc32

import zstandard

from corpora.errors import DataError

_INTACT = crc32(bytes(4))  # The CRC of any bytes that end in their own.


class Corrupt(DataError):
    def __str__(self) -> str:
        return "stored data is damaged. `ebmt check` tells how to mend a base."


def with_checksum(data: bytes, key: int = 0) -> bytes:
    """The data with its CRC-32. One that covers a key is refused under any other key."""
    return data + crc32(data, seed_of(key)).to_bytes(4, "little")


def verified(blob: bytes, key: int = 0) -> bytes:
    verify([blob], [seed_of(key)])
    return blob[:-4]


def verify(blobs: Iterable[bytes], seeds: Iterable[int]) -> None:
    if set(map(crc32, blobs, seeds)) - {_INTACT}:
        raise Corrupt


def seed_of(key: Any) -> Any:
    """The initial value of a row's CRC, for a key or an array of keys."""
    return ~(key ^ key >> 32) & 0xFFFFFFFF


class Compressor(threading.local):
    """Zstandard with a checksum. Each thread keeps its own contexts, which are slow to set up."""

    def __init__(self, level: int, dictionary: bytes = b"") -> None:
        known = zstandard.ZstdCompressionDict(dictionary) if dictionary else None
        self._packer = zstandard.ZstdCompressor(level, known, write_dict_id=False)
        self._unpacker = zstandard.ZstdDecompressor(known)

    def pack(self, data: bytes | memoryview) -> bytes:
        return with_checksum(self._packer.compress(data))

    def unpack(self, blob: bytes) -> bytes:
        return self._unpacker.decompress(verified(blob))
