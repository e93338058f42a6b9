"""Joining two dictionaries."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def by_key(a: dict[str, T], b: dict[str, T], join: Callable[[T, T], T]) -> dict[str, T]:
    return a | b | {key: join(a[key], b[key]) for key in a.keys() & b.keys() if a[key] != b[key]}
