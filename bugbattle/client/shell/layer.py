"""What the window asks of each screen on its stack. Screens subclass `Screen`, which adds the window."""

from collections.abc import Iterator
from pathlib import Path

import pygame

from bugbattle.client.kit.ahead import RenderAhead
from bugbattle.client.kit.audio.sound import Sounds
from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input.controls import Callback, Controls
from bugbattle.client.kit.pads.gamepads import Gamepad
from bugbattle.client.kit.pads.prompts import Prompt
from bugbattle.client.kit.tweens import Tweens
from bugbattle.client.kit.ui import Ui
from bugbattle.engine.messages import Text


class Layer:
    is_dialog = False  # a dialog leaves the screens under it in view, darkened
    home_label: Text = ""  # if set, leaving a match that was started from this screen returns here
    extra_height = 0  # units that it needs beyond the window's LAYOUT
    music: str | None = "menu"  # its track in assets/music; a dialog keeps that of the screen under it
    stick_points = False  # it shows a map, so a pad's left stick moves a pointer, and its right one the view
    pinches = False  # it shows a map, which two fingers pan and zoom
    guided: bool | None = None  # whether the voice reads it; None leaves that to the screens under it

    def __init__(self, sounds: Sounds) -> None:
        self.controls = Controls(sounds)
        self.tweens = Tweens()
        self.ahead = RenderAhead()

    @property
    def unfinished(self) -> bool:
        """Whether sliced work is still under way, so that a later frame will show more."""
        return False

    @property
    def saves_a_match(self) -> bool:
        return False

    @property
    def narration(self) -> Text:
        """What the voice tells a player who cannot read, whenever it changes while this is on top."""
        return ""

    @property
    def pointer_home(self) -> Point | None:
        """Where the stick's pointer appears, if not on the control that has the focus."""
        return None

    @property
    def previews_taps(self) -> bool:
        """As `Tap.PREVIEWS`, for taps that no control takes."""
        return False

    def draw(self, ui: Ui) -> None:
        """Paint the whole screen, and register its controls."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Called several times a second while in view. Call `redraw` if anything has changed."""

    def keep_running(self) -> None:
        """Called as often as `update`, but also while another screen hides this one."""

    def idle_work(self) -> Iterator[object]:
        """Work that can wait, in small steps. After each frame, it gets what is left of the budget."""
        return iter(())

    def handle(self, event: pygame.Event) -> bool:
        """Take a mouse event that no control wanted, a key before the controls get it, or any other event.

        Mouse positions are in units. Return True to use the event up and have the screen drawn again.
        """
        return False

    def pinch(self, about: Point, moved: Point, spread: float) -> None:
        """Fingers have dragged the map this far, and zoomed it by this factor. It ends any other drag."""

    def uses_dropped(self, path: Path) -> bool:
        """Called for a file that is dropped while this is in view. Return True to keep it from the others."""
        return False

    def takes_paste(self) -> bool:
        """Called for the paste key. Return True to keep it from a text field, which holds only one line."""
        return False

    def takes_pad(self, event: pygame.Event) -> bool:
        """Gets each press of `event.pad` first, also under a dialog. Return True to use it up."""
        return False

    def pad_prompts(self, usual: list[Prompt]) -> list[Prompt]:
        """What the bar says that a pad's buttons do."""
        return usual

    def pad_unplugged(self, pad: Gamepad) -> None:
        """Called while in view."""

    def back(self) -> None:
        """Called for the Escape key."""

    def delays_quit(self, quitting: Callback) -> bool:
        """Called before the window closes. Return True to keep it open; call `quitting` to close it later."""
        return False

    def uncovered(self) -> None:
        """Called when the screen on top of this one has closed."""

    def closed(self) -> None:
        """Called once when the screen leaves the stack, also when the window closes."""
