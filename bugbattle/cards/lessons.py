"""The tutorial's lessons, from assets/lessons/: a position, and the moves to make in it."""

import functools

from msgspec import Struct

from bugbattle.cards.model import Action
from bugbattle.cards.scenario import Position, parse_step
from bugbattle.engine.content.reader import read_json
from bugbattle.engine.files import asset

FORMAT = 1
LEARNER = 0


class Step(Struct, forbid_unknown_fields=True):
    """One move, by whichever seat's turn it is. Its words stay up until a later step has others."""

    do: str
    say: str = ""


class Lesson(Struct, forbid_unknown_fields=True):
    id: str
    title: str
    picture: str  # a card
    position: Position
    steps: list[Step]
    moral: str

    def action_after(self, entries: int) -> Action | None:
        """The move that comes next; none once the lesson is over."""
        return parse_step(self.steps[entries].do) if entries < len(self.steps) else None

    def said_after(self, entries: int) -> str:
        return [step.say for step in self.steps[: entries + 1] if step.say][-1]


class _LessonFile(Struct):
    format: int
    lessons: tuple[Lesson, ...]


@functools.cache
def lessons() -> tuple[Lesson, ...]:
    file: _LessonFile = read_json(asset("lessons", "cards.json"), _LessonFile, FORMAT)
    return file.lessons
