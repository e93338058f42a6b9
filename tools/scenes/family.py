"""The gallery's scenes of a class: who is playing, the adults' corner and Progress."""

import datetime
import random
from unittest import mock

from bugbattle.cards.learning.levels import LEVELS
from bugbattle.client.common.people.gate import Gate
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes

CLASS = (
    *("Ada", "Ben", "Cleo", "Dev", "Elif", "Finn", "Greta", "Hugo", "Ines", "Jonas", "Kofi", "Lena"),
    *("Maya", "Noor", "Omar", "Pia", "Quinn", "Rosa", "Sam B", "Sam K", "Tomás", "Uma", "Zoë"),
    "Maximilian Oberhauser",
)
SCENES = Scenes()
PLAYERS_TEXT: tuple[str, ...] = CLASS


def pass_gate(driver: Driver) -> None:
    gate = driver.screen
    assert isinstance(gate, Gate)
    driver.fill("Digits", "".join(map(str, reversed(gate.digits))))
    driver.click("OK")


def enter_corner(driver: Driver) -> None:
    driver.click("Adults")
    pass_gate(driver)


def add_player(driver: Driver, name: str) -> None:
    """From "Who is playing?", as somebody with no level."""
    driver.click("New player")
    driver.fill("Type your name", name)
    driver.click("I am an adult")
    if isinstance(driver.screen, Gate):
        pass_gate(driver)


def _enroll(driver: Driver) -> None:
    rng, today = random.Random(1), datetime.date.today()
    for name in CLASS:
        profile, skill = driver.window.profiles.value.add(name, child=True), rng.uniform(0.6, 1)
        profile.set_level("table-7", today)
        profile.seen = name != "Zoë"
        for ago in (9, 6, 2, 0):
            for fact in rng.sample(LEVELS["table-7"].facts, 17):
                day = today - datetime.timedelta(ago)
                profile.note(fact, day, right=rng.random() < skill, seconds=rng.uniform(1, 12) / skill)
    driver.window.settings.name = "Maya"
    driver.window.redraw()


def _corner(driver: Driver) -> None:
    _enroll(driver)
    enter_corner(driver)


SCENES.clicks("who-is-playing", "Who is playing?", after=_enroll)
SCENES.clicks("progress", "Progress", after=_enroll)
SCENES.clicks("adults-corner", after=_corner)
SCENES.clicks("adults-week", "Table of the week", "× 7", after=_corner)
SCENES.clicks("adults-grid", "Class grid", after=_corner)


@SCENES.add
def adults_names(driver: Driver) -> None:
    driver.window.profiles.value.add("Maya", child=True)
    enter_corner(driver)
    driver.click("Add names")
    with mock.patch("pygame.scrap.get_text", return_value="\n".join([*CLASS, "Ben"])):
        driver.click("Paste a list")
