"""The tutorial's lessons, from assets/lessons/: a position, and the moves to make in it."""

import functools
import re
from typing import Protocol, TypeVar

import msgspec
from msgspec import Struct

from bugbattle.cards.deck import COLORS
from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.model import Action
from bugbattle.cards.scenario import CardPosition, parse_step
from bugbattle.engine.content.reader import read_json
from bugbattle.engine.messages import ENGLISH, SWAPS, Message
from bugbattle.engine.system.files import asset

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


class _Named(Protocol):
    id: str


L = TypeVar("L", bound=_Named)


def with_own_bugs(lesson: L) -> L:
    """With the bugs that the catalog swaps in, as "flea=bee", since other names match by other letters."""
    known = {card.species for card in standard_deck(ENGLISH)}
    pairs = re.findall(r"(\w[\w ]*?) *= *(\w[\w ]*\w)", str(Message(lesson.id, context=SWAPS)))
    swaps = {old: new for old, new in pairs if {old, new} <= known}
    if not swaps:
        return lesson
    card = re.compile(rf"\b({'|'.join(COLORS)}) ({'|'.join(swaps)})\b")

    def swapped(data: object, key: str = "") -> object:
        if isinstance(data, dict):
            return {name: swapped(each, name) for name, each in data.items()}
        if isinstance(data, list | tuple):
            return [swapped(each) for each in data]
        is_cards = isinstance(data, str) and key not in ("say", "title", "moral")
        return card.sub(lambda found: f"{found[1]} {swaps[found[2]]}", str(data)) if is_cards else data

    return msgspec.convert(swapped(msgspec.to_builtins(lesson)), type(lesson))
