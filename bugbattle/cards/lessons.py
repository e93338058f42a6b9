"""The tutorial's lessons, from assets/lessons/: a position, and the moves to make in it."""

import functools

from msgspec import Struct

from bugbattle.cards.model import Action
from bugbattle.cards.scenario import CardPosition, parse_step
from bugbattle.engine.content.reader import read_json
from bugbattle.engine.files import asset

FORMAT = 1
LEARNER = 0


class CardLessonStep(Struct, forbid_unknown_fields=True):
    """One move, by whichever seat's turn it is. Its text is shown until a later step has text."""

    do: str
    say: str = ""


class CardLesson(Struct, forbid_unknown_fields=True):
    id: str
    title: str
    picture: str  # the name of the card whose bug is on the lesson's tile
    position: CardPosition
    steps: list[CardLessonStep]
    moral: str  # shown when the lesson is done

    def action_after(self, entries: int) -> Action | None:
        """The next move after this many; None once the lesson is over."""
        return parse_step(self.steps[entries].do) if entries < len(self.steps) else None

    def text_after(self, entries: int) -> str:
        return [step.say for step in self.steps[: entries + 1] if step.say][-1]


class _CardLessonFile(Struct):
    format: int
    lessons: tuple[CardLesson, ...]


@functools.cache
def lessons() -> tuple[CardLesson, ...]:
    file: _CardLessonFile = read_json(asset("lessons", "cards.json"), _CardLessonFile, FORMAT)
    return file.lessons
