"""Options that are worked out only as they are asked for. A simulated fighter looks at one of some forty."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import tee
from typing import Any, TypeVar

T = TypeVar("T")


class Lazy(Sequence[T]):
    """The items of an iterable, each drawn from it once.

    >>> squares = Lazy(print("working") or n * n for n in (2, 3))
    >>> next(iter(squares)), next(iter(squares))
    working
    (4, 4)
    """

    def __init__(self, items: Iterable[T]) -> None:
        (self._start,) = tee(items, 1)

    def __iter__(self) -> Iterator[T]:
        return copy(self._start)

    def __getitem__(self, place: Any) -> Any:
        return [*iter(self)][place]

    def __len__(self) -> int:
        return sum(1 for _ in self)
