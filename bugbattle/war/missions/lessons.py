"""Lessons and challenges: small missions, in which the text of a goal says what to do."""

import functools

from bugbattle.engine.content.reader import read_json
from bugbattle.engine.system.files import asset
from bugbattle.war.missions.position import WarPosition
from bugbattle.war.model.maps import FileStruct

FORMAT = 1
LEARNER = 0  # the player's seat


class WarLesson(FileStruct, frozen=True):
    id: str
    title: str
    picture: str  # a species
    position: WarPosition
    moral: str
    challenge: bool = False


class _LessonsFile(FileStruct, frozen=True):
    format: int
    lessons: tuple[WarLesson, ...]


@functools.cache
def lessons() -> tuple[WarLesson, ...]:
    """The shipped lessons. Each defines its own kinds of bug, so rebalancing a race cannot break it."""
    file: _LessonsFile = read_json(asset("lessons", "war.json"), _LessonsFile, FORMAT)
    return file.lessons
