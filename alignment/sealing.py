"""Stored bytes end in a checksum, so that damage is found before anything trusts them."""

import threading
from zlib import crc32

import zstandard

from corpora.errors import DataError


class Corrupt(DataError):
    def __str__(self) -> str:
        return "stored data is damaged. `ebmt check` tells how to mend a base."


def sealed(data: bytes, key: int = 0) -> bytes:
    """A row that is sealed with its key is also refused under any other."""
    return data + _checksum(data, key)


def unsealed(blob: bytes, key: int = 0) -> bytes:
    data = blob[:-4]
    if blob[-4:] != _checksum(data, key):
        raise Corrupt
    return data


def _checksum(data: bytes, key: int) -> bytes:
    return crc32(data, ~(key ^ key >> 32) & 0xFFFFFFFF).to_bytes(4, "little")


class Compressor(threading.local):
    """Sealed Zstandard. Each thread keeps its own contexts, which are slow to set up."""

    def __init__(self, level: int, dictionary: bytes = b"") -> None:
        known = zstandard.ZstdCompressionDict(dictionary) if dictionary else None
        self._packer = zstandard.ZstdCompressor(level, known, write_dict_id=False)
        self._unpacker = zstandard.ZstdDecompressor(known)

    def pack(self, data: bytes | memoryview) -> bytes:
        return sealed(self._packer.compress(data))

    def unpack(self, blob: bytes) -> bytes:
        return self._unpacker.decompress(unsealed(blob))
