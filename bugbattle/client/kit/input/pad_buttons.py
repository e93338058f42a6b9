"""A gamepad's buttons, under the names that SDL gives them on every make."""

from enum import Enum, auto

import pygame


class Pad(Enum):
    """A trigger, and each way in which a stick can be pushed, counts as a button."""

    A = auto()
    B = auto()
    X = auto()
    Y = auto()
    VIEW = auto()
    START = auto()
    LEFT_SHOULDER = auto()
    RIGHT_SHOULDER = auto()
    LEFT_TRIGGER = auto()
    RIGHT_TRIGGER = auto()
    LEFT = auto()
    RIGHT = auto()
    UP = auto()
    DOWN = auto()
    STICK_LEFT = auto()
    STICK_RIGHT = auto()
    STICK_UP = auto()
    STICK_DOWN = auto()
    LOOK_LEFT = auto()  # the right stick
    LOOK_RIGHT = auto()
    LOOK_UP = auto()
    LOOK_DOWN = auto()


STICK = (Pad.STICK_LEFT, Pad.STICK_RIGHT, Pad.STICK_UP, Pad.STICK_DOWN)
LOOK = (Pad.LOOK_LEFT, Pad.LOOK_RIGHT, Pad.LOOK_UP, Pad.LOOK_DOWN)


def pad_button(event: pygame.Event) -> Pad | None:
    """A pad's press reaches a screen as a key event with no key, so that one test serves both."""
    button: Pad | None = event.dict.get("pad_button")
    return button
