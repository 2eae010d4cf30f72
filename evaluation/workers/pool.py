"""What any pool of workers does, and the pool of this machine's cores."""

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue
from typing import Any, TypeVar

from ...agents.search.budget import usable_cores
from ...rules.core import VoidmindError
from .child import Child, Died

Job = TypeVar("Job")
Result = TypeVar("Result")

AHEAD = 6  # jobs in flight for each worker, so that one slow job doesn't hold the others up
ATTEMPTS = 3


class Workers(ABC):
    is_remote = False

    @property
    @abstractmethod
    def count(self) -> int:
        """How many jobs can run at once."""

    def map(
        self, function: Callable[[Job], Result], jobs: Iterable[Job], head_start: float = 0.0
    ) -> Generator[Result, None, None]:
        """Each job's result, in the order of the jobs. An error in a job is raised here.

        Jobs are taken only a few ahead, so they may be endless. Without a cluster, those of the
        first `head_start` seconds run in this process, so that short work never waits for others
        to start.
        """
        jobs, flying = iter(jobs), deque()
        yield from self._here(function, jobs, head_start)
        try:
            for job in jobs:
                flying.append(self._submit(function, job))
                while len(flying) >= AHEAD * self.count:
                    yield self._result(flying[0])
                    flying.popleft()
            while flying:
                yield self._result(flying[0])
                flying.popleft()
        finally:
            self._abandon(list(flying))

    def _here(
        self, function: Callable[[Job], Result], jobs: Iterator[Job], seconds: float
    ) -> Iterable[Result]:
        return ()

    @abstractmethod
    def _submit(self, function: Callable[[Job], Any], job: Job) -> Any: ...

    @abstractmethod
    def _result(self, future: Any) -> Any: ...

    @abstractmethod
    def _abandon(self, futures: list[Any]) -> None: ...

    @abstractmethod
    def close(self) -> None: ...


class LocalWorkers(Workers):
    """A process for each core, started when first needed. One worker is this process itself."""

    def __init__(self, count: int | None = None) -> None:
        if count is not None and count < 1:
            raise VoidmindError(f"There must be at least 1 worker, not {count}.")
        self._children = [Child() for _ in range(count or usable_cores())]
        self._idle: LifoQueue[Child] = LifoQueue()
        for child in self._children:
            self._idle.put(child)
        self._threads = ThreadPoolExecutor(self.count, "voidmind-worker")

    @property
    def count(self) -> int:
        return len(self._children)

    def _here(
        self, function: Callable[[Job], Result], jobs: Iterator[Job], seconds: float
    ) -> Iterable[Result]:
        until = time.monotonic() + seconds
        if seconds or self.count == 1:
            for job in jobs:
                yield function(job)
                if self.count > 1 and time.monotonic() > until:
                    return

    def _submit(self, function: Callable[[Job], Any], job: Job) -> Any:
        return self._threads.submit(self._run, function, job)

    def _run(self, function: Callable[[Job], Result], job: Job) -> Result:
        child, deaths = self._idle.get(), []
        try:
            while len(deaths) < ATTEMPTS:
                try:
                    return child.call(function, job)
                except Died as death:
                    deaths.append(death)
        finally:
            self._idle.put(child)
        raise VoidmindError(
            f"A worker died {ATTEMPTS} times on one job ({deaths[-1]}). If memory ran out, use "
            "fewer workers."
        )

    def _result(self, future: Any) -> Any:
        return future.result()

    def _abandon(self, futures: list[Any]) -> None:
        for future in futures:
            future.cancel()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in self._children:
            child.close()
        self._threads.shutdown()
