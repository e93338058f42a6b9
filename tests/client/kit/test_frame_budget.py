"""Idle work gives way to a slow frame, and is never starved."""

from types import SimpleNamespace

import pytest

from bugbattle.client.kit import frame_budget


@pytest.fixture
def steps_after(monkeypatch):
    """Draws a frame of so many milliseconds, and counts the steps of 1.1 ms that follow it."""
    clock, budget = SimpleNamespace(now=0.0), frame_budget.FrameBudget()
    monkeypatch.setattr(frame_budget, "time", SimpleNamespace(perf_counter=lambda: clock.now))

    def frame(milliseconds, *, for_input=True):
        taken = []

        def work():
            while True:
                clock.now += 0.0011
                yield taken.append(1)

        budget.refill()
        clock.now += milliseconds / 1000
        budget.drawn(for_input=for_input)
        budget.finish(work())
        return len(taken)

    return frame


@pytest.mark.parametrize("usual", [5, 40])
def test_a_frame_has_less_idle_work_the_slower_than_usual_it_is(steps_after, usual):
    for _ in range(200):
        steps_after(usual)
    assert [steps_after(usual + more) for more in (0, 1.5, 6, 0)] == [3, 2, 0, 3]


def test_frames_that_get_ever_slower_still_take_steps(steps_after):
    assert [steps_after(50 * frame) for frame in range(1, 9)] == [0, 0, 0, 1] * 2


@pytest.mark.parametrize(("usual", "steps"), [(2, 10), (8, 5), (40, 3)])
def test_a_frame_without_input_fills_the_time_until_the_next(steps_after, usual, steps):
    for _ in range(200):
        steps_after(usual)
    assert steps_after(usual + 0.05, for_input=False) == steps
