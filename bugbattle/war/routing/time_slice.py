"""Lets a screen break off a long search, and take it up again in the next frame.

Searches keep what they have found, so asking the same question again goes on from there. The answer is the
same however often it was interrupted.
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


def within(seconds: float, question: Callable[[], T]) -> T | None:
    """The answer, if it can be had in about this time."""
    token = _deadline.set(time.perf_counter() + seconds)
    try:
        return question()
    except _OutOfTime:
        return None
    finally:
        _deadline.reset(token)


def may_pause() -> None:
    """A search calls this after each step that it has safely kept, so that every try gets somewhere."""
    if time.perf_counter() > _deadline.get():
        raise _OutOfTime
