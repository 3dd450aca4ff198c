"""Where tasks run: in this process, in a pool of processes, or on any `Executor`.

A task is a pure function of its arguments, so one that a dead worker took with it is run again.
"""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import islice
from typing import Any, Generic, TypeVar

from gleanery.documents import Document
from gleanery.documents.archives import Bookmark
from gleanery.errors import GleaneryError, UsageError

T = TypeVar("T")
R = TypeVar("R")

_WORTH_A_POOL = 1.5  # seconds of work done here; a worker takes about half of one to start
_ATTEMPTS = 6
_CHUNK_BYTES = 4 << 20


class Workers:
    """With `jobs=None`, every core is used once the work has proved long enough to need it.

    An `executor` is used as it is, with `jobs` tasks at once, and is not shut down.
    """

    def __init__(self, jobs: int | None = 1, executor: Executor | None = None) -> None:
        if jobs is not None and jobs < 1:
            raise UsageError(f"jobs must be 1 or more, not {jobs}")
        self.jobs = jobs or _cores()
        self._executor = executor
        self._is_borrowed = executor is not None
        self._patience = _WORTH_A_POOL if jobs is None else 0.0
        self._waiting: dict[Task[Any], None] = {}

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._executor is not None and not self._is_borrowed:
            self._executor.shutdown(wait=exception[0] is None, cancel_futures=True)
            self._executor = None

    @property
    def is_parallel(self) -> bool:
        return self._is_borrowed or (self.jobs > 1 and self._patience <= 0)

    def submit(self, function: Callable[..., R], *arguments: object) -> "Task[R]":
        task = Task(self, function, arguments)
        if self.is_parallel:
            self._send(task)
        else:
            self._waiting[task] = None
        return task

    def map(
        self,
        items: Iterable[T],
        here: Callable[[T], R],
        there: Callable[[list[T]], "Task[list[R]]"],
        size: int,
    ) -> Iterator[tuple[T, R]]:
        """Each item with its result, in order: by `here`, or by a task for each `size` items."""
        stream = iter(items)
        while not self.is_parallel:
            for item in stream:
                yield item, self._timed(here, item)
                break
            else:
                return
        ahead: deque[tuple[list[T], Task[list[R]]]] = deque()
        while (chunk := _chunk(stream, size)) or ahead:
            if chunk:
                ahead.append((chunk, there(chunk)))
            if not chunk or len(ahead) > 3 * self.jobs:
                chunk, task = ahead.popleft()
                yield from zip(chunk, task.result(), strict=True)

    def result_of(self, task: "Task[R]") -> R:
        if self.is_parallel:
            while self._waiting:
                self._send(next(iter(self._waiting)))
        if task.future is None:
            del self._waiting[task]
            return self._timed(task.function, *task.arguments)
        for _ in range(_ATTEMPTS):
            try:
                return task.future.result()
            except BrokenExecutor as error:
                if self._is_borrowed:
                    raise GleaneryError(f"the workers have stopped: {error}") from error
                self._discard(task.executor)
                self._send(task)
        raise GleaneryError("worker processes keep dying, perhaps for want of memory; try one job")

    def _timed(self, function: Callable[..., R], *arguments: object) -> R:
        started = time.perf_counter()
        result = function(*arguments)
        self._patience -= time.perf_counter() - started
        return result

    def _send(self, task: "Task[Any]") -> None:
        self._waiting.pop(task, None)
        if self._executor is None:
            self._executor = _pool(self.jobs)
        task.executor = self._executor
        try:
            task.future = self._executor.submit(task.function, *task.arguments)
        except BrokenExecutor as error:
            task.future = Future()
            task.future.set_exception(error)

    def _discard(self, executor: Executor | None) -> None:
        if executor is not None and executor is self._executor:
            executor.shutdown(wait=False)
            self._executor = None


class Task(Generic[R]):
    def __init__(
        self, workers: Workers, function: Callable[..., R], arguments: tuple[object, ...]
    ) -> None:
        self._workers = workers
        self.function = function
        self.arguments = arguments
        self.future: Future[R] | None = None
        self.executor: Executor | None = None

    def result(self) -> R:
        """The task's result, once it is ready. It can be asked for once."""
        return self._workers.result_of(self)


def size_in_memory(item: object) -> int:
    """The bytes held by a document, or by the one that a tuple starts with; 0 for a file."""
    document = _document_of(item)
    if isinstance(document, Bookmark) and document.place:
        return document.place.size  # as if it were held, so that windows end at the same pages
    data = document.data if isinstance(document, Document) else None
    return len(data) if isinstance(data, bytes) else 0


def _document_of(item: object) -> object:
    return item[0] if isinstance(item, tuple) else item


def _chunk(stream: Iterator[T], size: int) -> list[T]:
    chunk, held = [], 0
    for item in islice(stream, size):
        chunk.append(item)
        if not isinstance(_document_of(item), Bookmark):
            held += size_in_memory(item)
        if held > _CHUNK_BYTES:
            break
    return chunk


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _pool(jobs: int) -> Executor:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    # Not forked: the progress bar and the database have threads and handles of their own.
    return ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_start_worker)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    from multiprocessing import parent_process

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
