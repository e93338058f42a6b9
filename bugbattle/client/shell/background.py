"""Runs a screen's slow jobs in a worker process, and caches their results."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple

from bugbattle.engine.messages import Text
from bugbattle.engine.system.worker import JobFailed, Worker

_KILL_AFTER = 1.5  # seconds. Until then an unwanted job may finish, which is cheaper than a new process.


class Job(NamedTuple):
    work: Callable[..., Any]
    arguments: tuple[Any, ...]


class Background:
    """Works through jobs one at a time, and keeps the answers for as long as they are wanted."""

    def __init__(self) -> None:
        self.answers: dict[Job, Any] = {}  # None for a job that failed
        self.failure: Text = ""
        self._worker = Worker()
        self._running: tuple[Job, Future[Any]] | None = None
        self._unwanted_for = 0.0

    def update(self, wanted: list[Job], seconds: float) -> bool:
        """Returns whether an answer has come."""
        arrived = self._collect()
        if self._running and self._running[0] not in wanted:
            self._unwanted_for += seconds
            if self._unwanted_for > _KILL_AFTER:
                self.close()
        self.answers = {job: self.answers[job] for job in wanted if job in self.answers}
        if not self._running and (job := next((job for job in wanted if job not in self.answers), None)):
            self._running, self._unwanted_for = (job, self._worker.submit(job.work, *job.arguments)), 0
        return arrived

    def progress(self, job: Job) -> float:
        """How far it has got, if it is running and says so."""
        return self._worker.progress if self._running and self._running[0] == job else 0

    def close(self) -> None:
        self._worker.kill()
        self._running = None

    def _collect(self) -> bool:
        if not (self._running and self._running[1].done()):
            return False
        (job, answer), self._running = self._running, None
        try:
            self.answers[job] = answer.result()
        except JobFailed as failure:
            self.answers[job], self.failure = None, failure.message
        return True
