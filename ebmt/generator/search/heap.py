"""A binary heap in an array. Numba's heapq needs lists, whose reference counts cost more."""

import numpy as np

from alignment.support.kernels import folded


@folded
def push(heap: np.ndarray, size: int, value: int) -> None:
    place = size
    while place and heap[(place - 1) >> 1] > value:
        heap[place], place = heap[(place - 1) >> 1], (place - 1) >> 1
    heap[place] = value


@folded
def pop(heap: np.ndarray, size: int) -> int:
    """Remove and return the least value. The gap sinks to a leaf, where the last value goes in."""
    least, place = heap[0], 0
    while 2 * place + 2 < size:
        child = 2 * place + 1 + (heap[2 * place + 2] < heap[2 * place + 1])
        heap[place], place = heap[child], child
    push(heap, place, heap[size - 1])
    return least
