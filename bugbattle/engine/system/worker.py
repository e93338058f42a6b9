"""A process for long work, such as a bot's search, so that the window never waits for it.

The standard pools will not do: one cannot drop a running job, and the other hangs if its process is killed.
"""

import contextlib
import multiprocessing.connection
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_to_parent: list[Any] = []  # in a worker's process, its pipe


class JobFailed(Exception):
    """The job raised an error. Its traceback is in the notes."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class WorkerStopped(JobFailed):
    """The process ended before it answered."""


class Worker:
    """Runs jobs in order. Its process starts with the first job, and again after it has ended."""

    def __init__(self) -> None:
        self._process: _Process | None = None

    def submit(self, work: Callable[[*Ts], T], *arguments: *Ts) -> Future[T]:
        """`work` must be a function at the top level of a module. The future may raise JobFailed."""
        if self._process is None or not self._process.alive:
            self.kill()
            self._process = _Process()
        return self._process.submit(work, arguments)

    @property
    def progress(self) -> float:
        """What the running job last gave to `report_progress`."""
        return self._process.progress if self._process else 0

    def kill(self) -> None:
        """End the process at once. Unfinished jobs fail with WorkerStopped."""
        process, self._process = self._process, None
        if process:
            process.kill()


class _Process:
    def __init__(self) -> None:
        spawn = multiprocessing.get_context("spawn")  # a fork would copy the window and the sockets
        self._pipe, far_end = spawn.Pipe()
        self._child = spawn.Process(target=_serve, args=(far_end,), daemon=True)
        self._child.start()
        far_end.close()
        self._thread = ThreadPoolExecutor(1, "worker")  # sending a large job blocks until the child reads it
        self._broken = False
        self._started = False
        self.progress = 0.0

    @property
    def alive(self) -> bool:
        return not self._broken and self._child.is_alive()

    def submit(self, work: Callable[..., T], arguments: tuple[object, ...]) -> Future[T]:
        return self._thread.submit(self._call, work, arguments)

    def kill(self) -> None:
        self._child.kill()
        self._child.join()
        self._thread.shutdown()
        self._pipe.close()

    def _call(self, work: Callable[..., T], arguments: tuple[object, ...]) -> T:
        answer: T
        try:
            self._wait_for_start()
            self._pipe.send((work, arguments))
            while isinstance(reply := self._pipe.recv(), float):
                self.progress = reply
            (answer, failure), self.progress = reply, 0
        except (EOFError, OSError):
            self._broken = True
            raise WorkerStopped(msg("the process that does the work has stopped")) from None
        if failure:
            raise failure
        return answer

    def _wait_for_start(self) -> None:
        """On Windows, the pipe never breaks if the child ends before it has taken its end."""
        if not self._started:
            if self._child.sentinel in multiprocessing.connection.wait([self._pipe, self._child.sentinel]):
                raise EOFError
            self._started = self._pipe.recv()


def report_progress(share: float) -> None:
    """For a job to say how far it has got, from 0 to 1."""
    for pipe in _to_parent:
        pipe.send(float(share))


def follow_parent() -> None:
    """In a child process: leave Ctrl-C to the parent, and end with it even when it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _serve(pipe: Any) -> None:  # the pipe's class differs on Windows
    follow_parent()
    _to_parent.append(pipe)
    with contextlib.suppress(EOFError, OSError):  # the parent has gone
        pipe.send(True)  # it has started
        while True:
            pipe.send(_attempt(*pipe.recv()))


def _attempt(work: Callable[..., T], arguments: tuple[object, ...]) -> tuple[T | None, JobFailed | None]:
    try:
        return work(*arguments), None
    except Exception as error:  # the caller decides what a failure means, and the next job must still run
        cause = error.message if isinstance(error, UserError) else str(error) or type(error).__name__
        failure = JobFailed(cause)
        failure.add_note(traceback.format_exc())
        return None, failure
