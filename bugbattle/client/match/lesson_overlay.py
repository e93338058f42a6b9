"""What the lessons of both games share: restarting, going on, and being remembered as done."""

from functools import partial
from typing import TypeVar

from bugbattle.client.common.course import Course
from bugbattle.client.match.overlay import MenuItem, Overlay
from bugbattle.client.match.screen import AnyMatchScreen
from bugbattle.engine.messages import msg

S = TypeVar("S", bound=AnyMatchScreen)

START_AGAIN = msg("Start again")


class LessonOverlay(Overlay[S]):
    counts = False
    has_panel = True

    def __init__(self, course: Course, index: int) -> None:
        self.course, self.index, self.decor = course, index, course.decor
        self.solved: bool | None = None  # None while it is being played

    @property
    def is_last(self) -> bool:
        return self.index + 1 == len(self.course.tiles)

    def finish(self, *, solved: bool) -> None:
        window, self.solved = self.screen.window, solved
        window.sounds.play("right" if solved else "wrong")
        if solved:
            self.course.note_done(self.index)
        window.redraw()

    def go_to(self, index: int) -> None:
        self.screen.window.replace(self.screen, self.course.lesson_screen(index))

    def menu_items(self, usual: list[MenuItem]) -> list[MenuItem]:
        return [MenuItem(START_AGAIN, "again", partial(self.go_to, self.index))]
