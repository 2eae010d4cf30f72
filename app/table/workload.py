"""What the engine is busy with, and how much thinking may go on at once."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .errors import Refusal

MAX_SECONDS = 10.0  # for one suggestion
MAX_SIMULATIONS = 20_000
MAX_STUDY_SECONDS = 60.0  # to check or balance an encounter
THINKERS = 2

_thinkers = threading.BoundedSemaphore(THINKERS)
_job: ContextVar[object] = ContextVar("job", default=None)
_notes: dict[object, str] = {}


class _Compiling(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if _job.get() is not None:
            _notes[_job.get()] = record.getMessage()


logging.getLogger("voidmind.compile").addHandler(_Compiling())
logging.getLogger("voidmind.compile").setLevel(logging.INFO)


@contextmanager
def working() -> Iterator[None]:
    """Whatever is compiled within this is reported by `compiling`, until it ends."""
    token = _job.set(job := object())
    try:
        yield
    finally:
        _notes.pop(job, None)
        _job.reset(token)


def compiling() -> str:
    return next(reversed(list(_notes.values())), "")


@contextmanager
def thinking() -> Iterator[None]:
    if not _thinkers.acquire(timeout=2):
        raise Refusal(429, "The engine is busy with other requests. Ask again in a moment.")
    try:
        yield
    finally:
        _thinkers.release()
