"""Cutting work into chunks, and the type of what runs a function over them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Spread(Protocol):
    """A `map` that may use other threads or processes. Results come in order, and lazily."""

    def __call__(
        self, function: Callable[[Item], Result], chunks: Iterable[Item], /
    ) -> Iterator[Result]: ...


def chunked(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
