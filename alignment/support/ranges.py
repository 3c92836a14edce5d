"""Index arithmetic for sequences that lie end to end in one array."""

import numpy as np


def range_indices(starts: np.ndarray | int, lengths: np.ndarray) -> np.ndarray:
    """The ranges [start, start + length), end to end. Shape: (sum of the lengths,)."""
    lengths = lengths.astype(np.int64)
    return np.arange(lengths.sum()) + (starts - (lengths.cumsum() - lengths)).repeat(lengths)
