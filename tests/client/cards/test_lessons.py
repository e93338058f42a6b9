from typing import get_args

import pygame
import pytest

from bugbattle.cards.deck import Power
from bugbattle.cards.lessons import lessons
from bugbattle.cards.model import SWITCHES, Play, Played
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.scenario import parse_step
from bugbattle.client.cards.table.control_ids import control_for
from bugbattle.client.menus.main import MainMenu
from bugbattle.client.swarm.lessons import CardCourse
from tests.support.speech import said_and_offered, without_clip

LESSONS = lessons()


def open_lesson(driver, title):
    driver.window.push(MainMenu(driver.window))
    driver.click("Learn")
    driver.click(title)
    return driver.screen


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_a_lesson_can_be_completed_with_the_mouse(driver, lesson):
    table = open_lesson(driver, lesson.title)
    while True:
        driver.wait_until(
            lambda: "Well done!" in driver.text or (table.ready and table.my_turn and table.overlay.wanted)
        )
        assert driver.blemishes() == []
        if not (action := table.overlay.wanted):
            break
        assert lesson.steps[table.latest.entries].say in driver.text
        driver.click(control_for(action))
        if isinstance(action, Play) and action.color:
            driver.click(action.color.capitalize())
        elif isinstance(action, Play) and action.target:
            driver.click(f"Jump to {table.name_of(action.target)}")
    assert lesson.moral in driver.text
    assert lesson.moral in str(driver.window.voice.recent[-1])
    assert without_clip(said_and_offered(driver)) == []
    assert driver.window.profiles.value.peek("Player 1").lessons == {lesson.id}
    driver.click("Next lesson")
    assert driver.screen.overlay.index == table.overlay.index + 1


def test_the_lessons_cover_every_match_rule_and_power():
    reasons, powers = set(), set()
    for lesson in LESSONS:
        rules = CardRules(lesson.position.setup())
        state, _ = rules.start(0)
        for step in lesson.steps:
            for event in rules.apply(state, state.table.turn.seat, parse_step(step.do)):
                if isinstance(event, Played) and event.seat == 0:
                    reasons |= set(event.reasons)
                    powers.add(rules.cards[event.play.card].power)
    assert reasons == {*SWITCHES, "wild", "king", "after-king"}
    assert powers >= set(get_args(Power))


def test_a_move_that_the_lesson_does_not_ask_for_is_refused_with_advice(driver):
    table = open_lesson(driver, "Grasshopper")
    driver.click("Draw")
    assert "this lesson asks for something else" in driver.text
    driver.click("green grasshopper")
    driver.click("Jump to Dot")
    assert "jump to Flit" in driver.text
    assert table.latest.entries == 0
    driver.click("Menu")
    driver.click("Leave")
    assert isinstance(driver.screen, CardCourse)


def test_enter_presses_what_the_hand_points_at_even_if_another_card_matches(driver):
    lesson = next(lesson for lesson in LESSONS if "reserve" in lesson.title)
    table = open_lesson(driver, lesson.title)
    for _ in lesson.steps:
        driver.wait_until(lambda: table.ready)
        driver.wait(0.1)
        driver.press(pygame.K_RETURN)
    assert table.overlay.wanted is None
