"""A Dask cluster as an `Executor`, with its failures as gleanery's errors."""

import logging
import pickle
import re
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import contextmanager
from typing import Any, TypeVar

from gleanery.cluster.envelopes import in_turn, seal
from gleanery.errors import GleaneryError, UsageError, missing_extra

R = TypeVar("R")

CONNECTING = 10
"""Seconds to wait for the scheduler."""
WITHOUT_WORKERS = 60
"""Seconds to wait while the cluster has no worker. One that died is back within a few."""

_GLANCE = 2  # seconds between looks at the cluster while a task takes long
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(\d{1,5})")
_log = logging.getLogger("gleanery")


class Cluster(Executor):
    """It connects at once. Shutting it down drops its tasks, and leaves the cluster running.

    Dask runs a task again if its worker dies, and the result is taken only once.
    """

    def __init__(self, address: str) -> None:
        self.address = address
        self.shares_files = False
        """Whether the workers can open the documents that are files, by the same paths."""
        self._client = _connect(address)
        try:
            self._executor = self._client.get_executor(pure=False)
            self.jobs = self._await_workers()
            self.ask_all(int)  # any task makes them compare their version with ours
        except BaseException:
            self.shutdown()
            raise

    def submit(self, fn: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        assert not kwargs
        sealed = seal(in_turn, (fn, *args), with_files=not self.shares_files)
        with self._translating():
            return _Result(self, self._executor.submit(pickle.loads, sealed))

    def ask_all(self, function: Callable[..., R], *arguments: object) -> list[R]:
        """The answer of each worker that is there now."""
        with self._translating():
            sealed = seal(function, arguments, with_files=False)
            answers = self._client.run(pickle.loads, sealed, on_error="return").values()
            for answer in answers:
                # An `OSError` is from a worker that has died since, which is no harm.
                if isinstance(answer, Exception) and not isinstance(answer, OSError):
                    raise answer
        return [pickle.loads(answer) for answer in answers if isinstance(answer, bytes)]

    def result_of(self, sealed: Future[bytes]) -> Any:
        while not wait([sealed], _GLANCE).done:
            self._await_workers()
        with self._translating():
            return pickle.loads(sealed.result())

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._client.close()

    def _await_workers(self) -> int:
        began, has_told = time.monotonic(), False
        with self._translating():
            while not (count := len(self._client.nthreads())):
                waited = time.monotonic() - began
                if waited > WITHOUT_WORKERS:
                    raise GleaneryError(
                        f"it has had no worker for {WITHOUT_WORKERS} seconds; "
                        f"start some with: dask worker {self.address} --nworkers auto --nthreads 1"
                    )
                if waited > _GLANCE and not has_told:
                    has_told = True
                    _log.warning("the cluster at %s has no worker; waiting for one", self.address)
                time.sleep(0.2)
        return count

    @contextmanager
    def _translating(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except UsageError:
            raise
        except GleaneryError as error:
            raise self._error(str(error)) from None
        except ImportError as error:
            raise self._error(
                f"a worker cannot import {error.name}; install gleanery on every machine, "
                "with the extras that it has here"
            ) from None
        except KilledWorker:
            raise self._error(
                "one task has killed several workers, perhaps for want of memory; "
                "raise their --memory-limit"
            ) from None
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise self._error("the connection to its scheduler was lost") from None
            raise

    def _error(self, message: str) -> GleaneryError:
        return GleaneryError(f"the cluster at {self.address}: {message}")


class _Result(Future[Any]):
    """Only `result` is of use; it is all that `Workers` asks of a future."""

    def __init__(self, cluster: Cluster, sealed: Future[bytes]) -> None:
        super().__init__()
        self._cluster, self._sealed = cluster, sealed

    def result(self, timeout: float | None = None) -> Any:
        return self._cluster.result_of(self._sealed)


def _connect(address: str) -> Any:
    if not (parts := _ADDRESS.fullmatch(address)) or not 0 < int(parts[1]) < 65536:
        raise UsageError(
            f"{address!r} is not the address of a Dask scheduler; write it as tcp://HOST:8786"
        )
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("--cluster", "cluster") from None
    # Dask logs a traceback for each failure that is reported here in a line, and warns of any
    # message above 10 MB, which a batch of pages often is.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", "Sending large graph", module="distributed")
    try:
        return Client(address, timeout=CONNECTING, set_as_default=False, name="gleanery")  # type: ignore[no-untyped-call]
    except Exception as error:
        said = " ".join(str(error).split())[:200] or type(error).__name__
        raise GleaneryError(
            f"no Dask scheduler answers at {address} ({said}); "
            "check the address, or start one with: dask scheduler"
        ) from None
