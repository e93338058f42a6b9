"""Lessons and challenges: a position, and goals to reach in it in any way that the rules allow."""

import functools
import math
from collections.abc import Mapping

from msgspec import field

from bugbattle.engine.content.reader import read_json
from bugbattle.engine.files import asset
from bugbattle.war.geometry.contact import guards
from bugbattle.war.missions.position import WarPosition
from bugbattle.war.model.maps import FileStruct, Point
from bugbattle.war.model.state import Battle

FORMAT = 1
LEARNER = 0  # the player's seat
FLAG_RADIUS = 45


class LessonStage(FileStruct, frozen=True):
    """An instruction, and the goals that must all hold to pass this stage. Bugs are given by name."""

    say: str
    flags: dict[str, Point] = field(default_factory=dict)  # where each of these bugs must stand
    clinging: tuple[str, ...] = ()
    engaged: tuple[str, ...] = ()
    dead: tuple[str, ...] = ()
    alive: tuple[str, ...] = ()
    round: int = 0  # the round that must have begun
    bases: int = 0  # this and the next two are the fewest that the learner must have
    bugs: int = 0
    guards: int = 0  # of the learner's artefact
    win: bool = False

    def met(self, ids: Mapping[str, int], battle: Battle) -> bool:
        if battle.ending:
            return battle.ending.winner == LEARNER
        home = battle.sites[battle.artefact(LEARNER)]
        bugs = {name: bug for name, id_ in ids.items() if (bug := battle.find(id_))}
        return (
            bugs.keys() >= {*self.flags, *self.clinging, *self.engaged, *self.alive}
            and all(math.dist((bugs[n].x, bugs[n].y), at) <= FLAG_RADIUS for n, at in self.flags.items())
            and all(bugs[name].foot is not None for name in self.clinging)
            and all(bugs[name].id in battle.turn.engaged for name in self.engaged)
            and bugs.keys().isdisjoint(self.dead)
            and battle.round >= self.round
            and len(battle.bases(LEARNER)) >= self.bases
            and len(battle.army(LEARNER)) >= self.bugs
            and len(guards(battle, home)) >= self.guards
            and not self.win
        )


class WarLesson(FileStruct, frozen=True):
    id: str
    title: str
    picture: str  # a species
    position: WarPosition
    stages: tuple[LessonStage, ...]
    turns: int  # how many the learner may take
    moral: str
    challenge: bool = False

    def lost(self, battle: Battle) -> bool:
        """Whether the learner has failed, given that the current stage is not met."""
        return battle.round > self.turns or battle.ending is not None


class _LessonsFile(FileStruct, frozen=True):
    format: int
    lessons: tuple[WarLesson, ...]


@functools.cache
def lessons() -> tuple[WarLesson, ...]:
    """The shipped lessons. Each defines its own kinds of bug, so rebalancing a race cannot break it."""
    file: _LessonsFile = read_json(asset("lessons", "war.json"), _LessonsFile, FORMAT)
    return file.lessons
