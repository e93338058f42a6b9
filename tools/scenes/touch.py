"""The gallery's scenes of a touch screen, and of changing keys."""

import pygame

from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.screen import open_editor
from bugbattle.war.library import shipped_maps
from tools.scenes.driver import Driver
from tools.scenes.registry import Scenes
from tools.scenes.war import skirmish

SCENES = Scenes()
PLAYERS_TEXT: tuple[str, ...] = ()


@SCENES.add
def touch_war(driver: Driver) -> None:
    screen, bug = skirmish(driver)
    driver.touch(bug, screen.camera_input.camera.on_ground((470, 600)))


@SCENES.add
def touch_editor(driver: Driver) -> None:
    open_editor(driver.window, Document(shipped_maps()["desk"], None))
    driver.touch("Whole table", "Shift")


@SCENES.add
def keys(driver: Driver) -> None:
    for control in ("Settings", "Change keys", "War of Bugs", "RULER"):
        driver.click(control)
    driver.press(pygame.K_t)
