import multiprocessing.connection
import operator
import os
import time

import pytest

from bugbattle.engine.system.worker import JobFailed, Worker, WorkerStopped, report_progress


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.kill()


def test_a_job_that_raises_is_reported_with_its_traceback_and_the_process_goes_on(worker):
    before, failing, after = worker.submit(os.getpid), worker.submit(int, "x"), worker.submit(os.getpid)
    with pytest.raises(JobFailed, match="invalid literal") as failure:
        failing.result()
    assert "Traceback" in failure.value.__notes__[0]
    assert before.result() == after.result() != os.getpid()


def stop_half_way():
    report_progress(0.5)
    time.sleep(3600)


def test_a_job_tells_its_progress_which_ends_with_it(worker):
    assert (worker.submit(report_progress, 1).result(), worker.progress) == (None, 0)
    job = worker.submit(stop_half_way)
    while not (worker.progress or job.done()):
        time.sleep(0.01)
    assert worker.progress == 0.5
    worker.kill()
    assert worker.progress == 0


def test_killing_it_fails_the_running_job_and_those_behind_it_and_the_next_gets_a_new_process(worker):
    first = worker.submit(os.getpid).result()
    unfinished = [worker.submit(time.sleep, 3600), worker.submit(len, bytes(5_000_000))]
    worker.kill()
    assert [type(job.exception()) for job in unfinished] == [WorkerStopped, WorkerStopped]
    assert worker.submit(os.getpid).result() != first


@pytest.mark.timeout(60)
@pytest.mark.parametrize("size", [1, 10**7], ids=["a small job", "one too large for the pipe"])
def test_a_worker_can_be_killed_before_it_has_started(size, monkeypatch):
    """On Windows the parent holds a copy of the pipe's far end, until the child has started and takes it."""
    copies, make_pipe = [], multiprocessing.connection.Pipe

    def pipe_as_on_windows(duplex):
        near, far = make_pipe(duplex)
        copies.append(os.dup(far.fileno()))
        return near, far

    if os.name != "nt":
        monkeypatch.setattr(multiprocessing.connection, "Pipe", pipe_as_on_windows)
    monkeypatch.setattr(
        "bugbattle.engine.system.worker._serve", operator.methodcaller("poll", None)
    )  # never starts
    worker = Worker()
    job = worker.submit(len, bytes(size))
    worker.kill()
    assert isinstance(job.exception(), WorkerStopped)
    for copy in copies:
        os.close(copy)
