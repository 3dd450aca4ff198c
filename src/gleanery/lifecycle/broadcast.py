"""Sending the same large value to a worker many times, and paying for it once."""

import pickle
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Broadcast(Generic[T]):
    """A value that is pickled only once, and that each process unpickles only once."""

    def __init__(self, value: T, packed: bytes | None = None) -> None:
        self.value = value
        self._packed = packed

    @staticmethod
    def made_by(make: Callable[..., T], *arguments: object) -> "Broadcast[T]":
        """A broadcast of `make(*arguments)`, for a value that is quicker to make than to pickle."""
        return Broadcast(make(*arguments), pickle.dumps((make, arguments)))

    def __reduce__(self) -> tuple[Any, ...]:
        if self._packed is None:
            self._packed = pickle.dumps((_same, (self.value,)))
        return _open, (self._packed,)


def _same(value: T) -> T:
    return value


@lru_cache(maxsize=256)
def _open(packed: bytes) -> Broadcast[Any]:
    make, arguments = pickle.loads(packed)
    return Broadcast(make(*arguments), packed)
