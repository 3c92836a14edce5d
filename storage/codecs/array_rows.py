"""A model's array as rows: a NumPy header, then its bytes in compressed pieces.

In pieces, an array is never in memory twice, and may outgrow SQLite's limit on a row.
Nothing is pickled, so opening a base runs no code.
"""

import io
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.lib import format as npy

from alignment.support.checksum import Compressor, Corrupt, verified, with_checksum

_PIECE = 1 << 18  # Bytes. One stays in the processor's cache from the read to the copy.
_COMPRESSOR = Compressor(level=1)


def pack_array(array: np.ndarray) -> Iterator[bytes]:
    array, header = np.asarray(array, order="C"), io.BytesIO()
    npy.write_array_header_2_0(header, npy.header_data_from_array_1_0(array))
    yield with_checksum(header.getvalue())
    yield from map(_COMPRESSOR.pack, _pieces(array))


def unpack_array(blobs: Iterable[bytes]) -> np.ndarray:
    blobs = iter(blobs)
    try:
        header = io.BytesIO(verified(next(blobs)))
        npy.read_magic(header)
        shape, _, dtype = npy.read_array_header_2_0(header)
        array = np.empty(shape, dtype)
        for piece, blob in zip(_pieces(array), blobs, strict=True):
            piece[:] = _COMPRESSOR.unpack(blob)
    except (TypeError, ValueError) as error:  # It holds objects, or a row is missing.
        raise Corrupt from error
    return array


def _pieces(array: np.ndarray) -> Iterator[memoryview]:
    data = array.reshape(-1).view(np.uint8).data
    return (data[start : start + _PIECE] for start in range(0, len(data), _PIECE))
