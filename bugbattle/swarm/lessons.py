"""Swarm's lessons, from assets/lessons/: a position, and the throws to make in it."""

import functools

from msgspec import Struct

from bugbattle.engine.content.reader import read_json
from bugbattle.engine.system.files import asset
from bugbattle.swarm.scenario import SwarmPosition

FORMAT = 1
LEARNER = 0


class SwarmLessonStep(Struct, forbid_unknown_fields=True):
    say: str
    do: str
    rival_first: str = ""  # a step that the rival takes while the learner's card is in the air


class SwarmLesson(Struct, forbid_unknown_fields=True):
    id: str
    title: str
    picture: str  # the name of the card whose bug is on the lesson's tile
    position: SwarmPosition
    steps: list[SwarmLessonStep]
    moral: str  # shown when the lesson is done


class _SwarmLessonFile(Struct):
    format: int
    lessons: tuple[SwarmLesson, ...]


@functools.cache
def lessons() -> tuple[SwarmLesson, ...]:
    file: _SwarmLessonFile = read_json(asset("lessons", "swarm.json"), _SwarmLessonFile, FORMAT)
    return file.lessons
