"""What a lesson, a mission or a replay changes about a game's screen."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

import pygame

from bugbattle.cards.learning.tutor import Tutor
from bugbattle.client.common.decor import Decor
from bugbattle.client.common.people.seating import Look
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.pads.prompts import Prompt
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.screen import Screen
from bugbattle.engine.messages import Text
from bugbattle.engine.result import Result

S = TypeVar("S")


class MenuItem(NamedTuple):
    label: Text
    icon: str
    choose: Callback


class Overlay(Generic[S]):
    """This base class changes nothing, and is the overlay of a normal match.

    A method's `usual` is what the screen would do or say by itself.
    """

    screen: S  # set by the screen
    counts = True  # a real match: it has a result screen, goes into the profiles, and asks before leaving
    watching = False  # nobody at this screen can act
    has_panel = False  # `draw_panel` takes the place of the screen's log or advice, and says how it ended
    solo = False  # a puzzle: no other seat and no draw pile is shown, and the hand keeps its order
    extra_height = 0  # units that `draw` keeps for itself
    prompt: Text | None = None  # in place of the screen's few words on what to do now
    decor: Decor | None = None  # in place of the table and card back that the player has chosen
    hint_refusal: Text | None = None
    undo_refusal: Text | None = None

    @property
    def coached(self) -> bool:
        """Whether a learner's level shapes what they see, and their tries are noted."""
        return self.counts

    def people(self, usual: tuple[int, ...]) -> tuple[int, ...]:
        """The seats whose side the screen shows."""
        return usual

    def looks(self, usual: list[Look]) -> list[Look]:
        return usual

    def menu_items(self, usual: list[MenuItem]) -> list[MenuItem]:
        return usual

    def narration(self, usual: Text) -> Text:
        return usual

    def pad_prompts(self, usual: list[Prompt]) -> list[Prompt]:
        return usual

    def refusal(self, action: Any, usual: Text | None) -> Text | None:
        """Why the control for an action cannot be used."""
        return usual

    def act(self, action: Any, usual: Callable[[], Text | None]) -> Text | None:
        """Send a complete action. Returns why it was refused."""
        return usual()

    def hint(self) -> Any | None:
        """An action to suggest in place of the bot's."""
        return None

    def give_hint(self, usual: Callback) -> None:
        """For a press of the card table's Hint button."""
        usual()

    def set_up(self, tutor: Tutor) -> None:
        """Called for each new tutor of a seat at this screen."""

    def result_screen(self, result: Result, usual: Callable[[Result], Screen]) -> Screen:
        return usual(result)

    def update(self, seconds: float, usual: Callable[[float], None]) -> None:
        usual(seconds)

    def handle(self, event: pygame.Event) -> bool:
        """Gets an event before the screen does. Returns whether it was used."""
        return False

    def draw(self, ui: Ui, usual: Callable[[Ui], None]) -> None:
        usual(ui)

    def draw_actions(self, ui: Ui, room: Box, usual: Callback) -> None:
        """The buttons that end a turn."""
        usual()

    def draw_panel(self, ui: Ui, room: Box) -> None:
        """Called if `has_panel` is set."""

    def draw_marks(self, ui: Ui) -> None:
        """Draw on the table, under the pieces."""
