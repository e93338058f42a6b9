"""The window's loop: its pace, freeing closed screens, and effects that step down on a slow computer."""

import weakref

import pygame
import pytest

from bugbattle.client.shell.pacing import Pacer
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.slow_frames import SlowFrames

QUICK, SLOW = 0.01, 0.08


class Clock:
    now = 0.0

    def perf_counter(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Animation(Screen):
    """Its frames take the given times, and then it closes."""

    def __init__(self, window, clock, times):
        super().__init__(window)
        self.clock, self.times, self.reduced = clock, list(times), []

    def update(self, seconds):
        self.redraw()
        if not self.times:
            self.close()

    def draw(self, ui):
        self.clock.now += self.times.pop(0)
        self.reduced.append(self.window.reduced_motion)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr("bugbattle.client.shell.pacing.time", clock := Clock())
    return clock


@pytest.mark.parametrize(
    ("times", "steps_down"),
    [
        ([SLOW] * 100 + [QUICK] * 200, True),
        ([QUICK] * 300, False),
        ([2.0] * 20 + [QUICK] * 200, False),
        ([SLOW, QUICK] * 150, False),
    ],
)
def test_only_frames_that_stay_slow_reduce_motion_and_the_setting_is_left_alone(
    window, clock, times, steps_down
):
    window.push(screen := Animation(window, clock, times))
    window.run()
    assert (screen.reduced[0], screen.reduced[-1]) == (False, steps_down)
    assert not window.settings.reduced_motion


def test_the_long_frames_in_which_a_map_opens_are_not_judged(window, clock):
    class Opening(Animation):
        def update(self, seconds):
            self.window.budget.hurry()
            super().update(seconds)

    window.push(screen := Opening(window, clock, [SLOW] * 200))
    window.run()
    assert set(screen.reduced) == {False}


def test_frames_that_a_driver_steps_through_are_not_judged(driver, clock):
    driver.window.push(screen := Animation(driver.window, clock, [SLOW] * 200))
    driver.wait(15)
    assert set(screen.reduced) == {False}


def test_the_next_screen_gets_its_effects_back(window):
    frames, battle, cards = SlowFrames(), Screen(window), Screen(window)
    for _ in range(100):
        frames.note(battle, SLOW)
    assert frames.lasting
    frames.note(cards, SLOW)
    assert not frames.lasting


def test_a_waiting_screen_is_updated_less_often_at_rest_and_loses_no_time(window, clock):
    pygame.event.clear()
    pacer = Pacer()
    steps = [pacer.wait(busy=False)[0] for _ in range(100)]
    assert (steps[0], steps[-1], sum(steps)) == pytest.approx((0.05, 0.12, clock.now))
    pacer.note_activity()
    assert pacer.wait(busy=False)[0] == pytest.approx(0.05)


def test_an_animation_loses_little_to_a_stall_or_to_the_wait_before_its_input(window, clock):
    pacer = Pacer()
    assert pacer.wait(busy=True)[0] == pytest.approx(1 / 60)
    clock.now += 5
    assert pacer.wait(busy=True)[0] == 0.1
    clock.now += 0.12
    pygame.event.clear()
    pygame.event.post(event := pygame.Event(pygame.USEREVENT))
    assert pacer.wait(busy=False) == (0.05, [event])


def test_input_during_the_last_nap_gets_a_short_step_too(window, clock):
    pygame.event.clear()
    pacer, event, sleep = Pacer(), pygame.Event(pygame.USEREVENT), clock.sleep

    def sleep_until_input(seconds):
        sleep(seconds)
        if seconds and clock.now == pytest.approx(0.05):
            pygame.event.post(event)

    clock.sleep = sleep_until_input
    assert pacer.wait(busy=False)[1] == [event]


def test_a_closed_screen_is_freed_soon(window, clock):
    class Below(Animation):
        def draw(self, ui):
            super().draw(ui)
            freed.append(closed() is None)

    window.push(Below(window, clock, [QUICK] * 3))
    window.push(Animation(window, clock, [QUICK] * 3))
    window.top.itself, closed, freed = window.top, weakref.ref(window.top), []  # a cycle, as screens have
    window.run()
    assert freed[-1]
