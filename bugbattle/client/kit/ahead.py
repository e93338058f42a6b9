"""Rendering pictures between frames, before the frame that needs them."""

from collections.abc import Callable, Hashable, Iterator
from typing import ParamSpec

P = ParamSpec("P")

_DONE = object()


class RenderAhead:
    """The jobs that a screen's latest frame asked for. One that is no longer asked for is dropped."""

    def __init__(self) -> None:
        self._before: dict[Hashable, Iterator[object]] = {}
        self._jobs: dict[Hashable, Iterator[object]] = {}

    def begin_frame(self) -> None:
        self._before, self._jobs = self._jobs, {}

    def want(self, render: Callable[P, Iterator[object]], *args: P.args, **kwargs: P.kwargs) -> None:
        """`render` fills the caches, a picture a step. It starts again only if its arguments change."""
        key = render, args, *kwargs.items()
        self._jobs[key] = self._before.get(key) or render(*args, **kwargs)

    def steps(self) -> Iterator[None]:
        """One step of each job. The newest comes first, since the older ones have had steps already."""
        for job in reversed(self._jobs.values()):
            if next(job, _DONE) is not _DONE:
                yield
