import os
import time

import pytest

from bugbattle.client.shell.background import Background, Job

SUM = Job(sum, ((1, 2),))


@pytest.fixture
def background():
    background = Background()
    yield background
    background.close()


def finish(background, *jobs):
    for _ in range(6000):
        background.update(list(jobs), 0.1)
        if len(background.answers) == len(jobs):
            return list(background.answers.values())
        time.sleep(0.01)
    raise TimeoutError


@pytest.mark.parametrize(
    ("job", "cause"), [(Job(int, ("x",)), "invalid literal"), (Job(os._exit, (1,)), "has stopped")]
)
def test_a_job_that_fails_or_ends_its_process_is_reported_and_the_next_is_done(background, job, cause):
    assert finish(background, job, SUM) == [None, 3]
    assert cause in str(background.failure)


def test_a_long_job_that_is_no_longer_wanted_is_dropped(background):
    finish(background, SUM)
    background.update([Job(time.sleep, (3600,))], 0)
    assert finish(background, SUM) == [3]
