"""Sharing chunks of work among threads or an executor."""

import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any, Protocol, TypeVar

from snookerlab.common.checks import whole_number
from snookerlab.common.errors import SnookerError, quoted

Answer = TypeVar("Answer")

_ABANDONED: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)
_IN_FLIGHT = 64  # the most jobs submitted but not yet collected, which bounds memory use


class DaskClient(Protocol):
    """What is used of `dask.distributed.Client`, which is not itself an executor."""

    def get_executor(self, **options: Any) -> Any: ...

    def nthreads(self) -> Any: ...


AnyExecutor = Executor | DaskClient


@dataclass(frozen=True)
class Workers:
    """Who does the work: so many threads (by default one a core), or the caller's executor."""

    threads: int | None = None
    executor: AnyExecutor | None = None

    def __post_init__(self) -> None:
        if self.threads is not None:
            whole_number(self.threads, "threads", 1, 1024)
        if self.executor is not None and not hasattr(self.executor, "submit"):
            raise SnookerError(
                "executor must be a concurrent.futures executor or a Dask client, "
                f"not {quoted(self.executor)}."
            )
        if self.threads is not None and self.executor is not None:
            raise SnookerError("Give threads or executor, not both: an executor has its own size.")

    def share(self, count: int, least: int, most: int) -> int:
        """Return how many of `count` items to put in each job, so that every thread has work."""
        if self.executor is not None:
            return most
        threads = self.threads or cores()
        jobs = -(-count // (most * threads)) * threads
        return max(-(-count // max(jobs, 1)), least)

    def map(
        self,
        work: Callable[..., Answer],
        jobs: Iterable[tuple[Any, ...]],
        count: int,
        ahead: int = _IN_FLIGHT,
    ) -> Generator[Answer, None, None]:
        """Yield `work(*job)` for each of the `count` jobs, in order.

        An interrupt cancels the jobs not yet begun, and stops those on our own threads.
        """
        threads = self.threads or cores()
        # Nested jobs run serially: a worker that waited on its own pool could deadlock.
        alone = _ABANDONED.get() is not None
        if self.executor is None and (min(threads, count) <= 1 or alone):
            yield from (work(*job) for job in jobs)
            return
        executor: Any = self.executor
        abandoned = threading.Event()
        if executor is None:
            executor, work = (
                _pool(threads, os.getpid()),
                partial(run_until_abandoned, abandoned, work),
            )
        elif hasattr(executor, "get_executor"):  # a Dask client
            threads = sum(executor.nthreads().values())
            executor = executor.get_executor(pure=False)
        waiting: deque[Future[Answer]] = deque()
        try:
            for job in jobs:
                if not waiting and isinstance(executor, ProcessPoolExecutor):
                    _check_it_can_be_sent(job)
                waiting.append(executor.submit(work, *job))
                if len(waiting) >= max(ahead, 2 * threads):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            abandoned.set()
            for future in waiting:
                future.cancel()


def _check_it_can_be_sent(job: tuple[Any, ...]) -> None:
    try:
        pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise SnookerError(
            "A process pool cannot be sent a lambda, or a function defined inside another "
            f"({error}). Define it with def at the top of a module, or use threads or Dask."
        ) from None


def run_until_abandoned(
    abandoned: threading.Event, work: Callable[..., Answer], *job: Any
) -> Answer:
    """Run `work` with any nested jobs on this same thread, stopping once `abandoned` is set."""
    _ABANDONED.set(abandoned)
    return work(*job)


def stop_if_abandoned() -> None:
    """Raise if this job was abandoned.

    Ctrl-C reaches only the main thread, so workers must poll.
    """
    abandoned = _ABANDONED.get()
    if abandoned is not None and abandoned.is_set():
        raise CancelledError


def pause(seconds: float) -> None:
    """Sleep for `seconds`, but raise CancelledError at once if this thread's job is cancelled."""
    (_ABANDONED.get() or threading.Event()).wait(seconds)
    stop_if_abandoned()


@lru_cache(maxsize=4)
def _pool(threads: int, process: int) -> Executor:
    """A cached thread pool, as starting threads is slow. `process` gives each fork its own pool."""
    return ThreadPoolExecutor(threads, "snookerlab")


ALL_CORES = Workers()
ONE_THREAD = Workers(1)  # for code that is already running inside a worker


@cache
def cores() -> int:
    """The number of cores this process may use, which a container can limit."""
    import joblib

    return int(joblib.cpu_count())
