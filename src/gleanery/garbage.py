"""Holding off the garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """For work whose objects last to its end, so that searching them on the way is waste."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def lasting() -> Iterator[None]:
    """For a command's imports: modules last as long as the process, and are never searched."""
    with uncollected():
        yield
        gc.freeze()
