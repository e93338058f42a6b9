"""Long work in a process of its own, so that no frame waits for it.

The standard pools will not do: one cannot drop a running job, and the other hangs if its worker is killed.
"""

import contextlib
import multiprocessing
from collections.abc import Callable
from typing import Any, NamedTuple

from bugbattle.session.worker import follow_parent

_PATIENCE = 1.5  # seconds for which an answer that is no longer wanted is waited for


class Job(NamedTuple):
    work: Callable[..., Any]
    arguments: tuple[Any, ...]


class Background:
    """Works through jobs one at a time, and keeps the answers for as long as they are wanted."""

    def __init__(self) -> None:
        self.answers: dict[Job, Any] = {}  # None for a job that failed
        self.failure = ""
        self._worker: _Worker | None = None
        self._wasted = 0.0

    def update(self, wanted: list[Job], seconds: float) -> bool:
        """Returns whether an answer has come."""
        arrived = self._collect(wanted)
        if self._worker and self._worker.job and self._worker.job not in wanted:
            self._wasted += seconds
            if self._wasted > _PATIENCE:
                self.close()
        self.answers = {job: self.answers[job] for job in wanted if job in self.answers}
        if job := next((job for job in wanted if job not in self.answers), None):
            self._worker = self._worker or _Worker()
            if self._worker.idle:
                self._worker.begin(job)
                self._wasted = 0
        return arrived

    def close(self) -> None:
        if self._worker:
            self._worker.end()
        self._worker = None

    def _collect(self, wanted: list[Job]) -> bool:
        if self._worker is None:
            return False
        job = self._worker.job
        try:
            reply = self._worker.reply()
        except (EOFError, OSError):
            # One that could not even start must fail a job too, or it would be started for ever.
            unanswered = (each for each in wanted if each not in self.answers)
            job, reply = job or next(unanswered, None), (None, "the process that does the work has stopped")
            self.close()
        if job and reply:
            self.answers[job], self.failure = reply[0], reply[1] or self.failure
        return bool(job and reply)


class _Worker:
    def __init__(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, far_end = spawn.Pipe()
        self._process = spawn.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()
        self.idle = False  # not until it listens: sending it a large map before then would block
        self.job: Job | None = None

    def begin(self, job: Job) -> None:
        self.idle, self.job = False, job
        with contextlib.suppress(OSError):  # if it has gone, `reply` will say so
            self._pipe.send(job)

    def reply(self) -> tuple[Any, str] | None:
        """An answer and what went wrong, if it has finished."""
        if not self._pipe.poll():
            return None
        reply: tuple[Any, str] = self._pipe.recv()
        self.idle, self.job = True, None
        return reply

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(pipe: Any) -> None:
    follow_parent()
    reply: tuple[Any, str] = None, ""
    with contextlib.suppress(EOFError, OSError):  # the window has gone
        while True:
            pipe.send(reply)
            work, arguments = pipe.recv()
            try:
                reply = work(*arguments), ""
            except Exception as error:  # whatever went wrong here, the player's work must outlive it
                reply = None, str(error) or type(error).__name__
