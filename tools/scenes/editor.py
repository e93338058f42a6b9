"""The gallery's scenes of the map editor."""

from collections.abc import Callable

import pygame

from bugbattle.client.war.board import preview
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.screen import Editor, open_editor
from bugbattle.engine.system.files import home
from tools.scenes.driver import Driver


def edit(driver: Driver, name: str, *labels: str) -> Editor:
    open_editor(driver.window, Document.open(name))
    for label in labels:
        driver.click(label)
    driver.wait()
    editor = driver.window.screens[1]
    assert isinstance(editor, Editor)
    return editor


def chooser(driver: Driver) -> None:
    driver.click("Editor")
    driver.wait(1.2)
    driver.hover((0, 0))


def map_with_errors(driver: Driver) -> None:
    at = edit(driver, "two-tables").commands.camera.to_screen
    driver.drag(at((410, 235), 95), at((290, 170), 95))
    driver.wait_until(lambda: "errors to mend" in driver.text, step=0.05)


def fairness(driver: Driver) -> None:
    editor = edit(driver, "four-desks", "Fairness", "Reach")
    driver.hover((0, 0))
    driver.wait_until(lambda: editor.analysis.travel_turns("non-climber"), step=0.05)


def photo(driver: Driver) -> None:
    editor = edit(driver, "bathroom-sink", "Map")
    home().mkdir(exist_ok=True)
    pygame.image.save(preview(editor.commands.map, (900, 620)), home() / "photo.png")
    editor.files.open(home() / "photo.png")


PLAYERS_TEXT = ("My table", "The Wall", "Bathroom Sink")  # names as they are stored in maps
SCENES: dict[str, Callable[[Driver], object]] = {
    "editor-chooser": chooser,
    "editor-props": lambda driver: edit(driver, "garden"),
    "editor-map": lambda driver: edit(driver, "wall", "Map"),
    "editor-mending": map_with_errors,
    "editor-fairness": fairness,
    "editor-photo": photo,
    "editor-help": lambda driver: edit(driver, "desk", "Help"),
}
