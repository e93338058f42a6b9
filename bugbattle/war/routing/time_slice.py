"""Time slicing: lets a screen interrupt a long search, and resume it in the next frame.

Searches cache their progress, so calling the same search again resumes it. The result is the same however
often it was interrupted.
"""

import math
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

_deadline = ContextVar("deadline", default=math.inf)


class _OutOfTime(Exception):
    pass


def within(seconds: float, search: Callable[[], T]) -> T | None:
    """The search's result, or None if it needs more than about this time."""
    token = _deadline.set(time.perf_counter() + seconds)
    try:
        return search()
    except _OutOfTime:
        return None
    finally:
        _deadline.reset(token)


def may_pause() -> None:
    """A search calls this only after it has cached a step, so that every slice makes progress."""
    if time.perf_counter() > _deadline.get():
        raise _OutOfTime
