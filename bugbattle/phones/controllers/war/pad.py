"""The touch pad's coordinates, and the things that a bug can be sent to."""

import math
from typing import NamedTuple

from bugbattle.engine.messages import Text, capitalized, msg
from bugbattle.war.analysis.targets import Spot
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.geometry.contact import Card, meets
from bugbattle.war.geometry.projection import TILTED
from bugbattle.war.model import missions
from bugbattle.war.model.state import Battle, Bug, Site
from bugbattle.war.rules.goals import goals_of
from bugbattle.war.rules.referee import MUSTER_RADIUS
from bugbattle.war.wording.battle import BattleWords

RIM = 1.25  # of the pad, in radii of its ring


class Pad(NamedTuple):
    """A direction on it is that direction on the big screen. Its ring, at 1, is `radius` away on the map."""

    center: Vertex
    radius: float

    def to_map(self, x: float, y: float) -> Vertex:
        dx, dy = _of_length(TILTED.to_map((x, y)), math.hypot(x, y) * self.radius)
        return self.center[0] + dx, self.center[1] + dy

    def to_pad(self, x: float, y: float) -> Vertex:
        """What is further away is on the rim."""
        way = x - self.center[0], y - self.center[1]
        across, down = _of_length(TILTED.to_plane(*way), min(math.hypot(*way) / self.radius, RIM))
        return round(across, 3), round(down, 3)


def muster_pad(home: Site) -> Pad:
    return Pad((home.x, home.y), MUSTER_RADIUS)


class Mark(NamedTuple):
    id: str
    target: Card | Spot
    label: Text

    @property
    def at(self) -> Vertex:
        return self.target.x, self.target.y

    @property
    def is_goal(self) -> bool:
        """An artefact or a mission's ring, which is worth heading for from any distance."""
        return isinstance(self.target, Spot) or (isinstance(self.target, Site) and self.target.is_artefact)


def marks_for(words: BattleWords, battle: Battle, bug: Bug) -> list[Mark]:
    """The nearest first. A site stands for the guards on its center, since to go for it is to attack them."""
    sites = [
        Mark(f"site-{index}", site, capitalized(words.site_name(site)))
        for index, site in enumerate(battle.sites)
        if (site.tier or site.owner is not None)
        and not (battle.allied(site.owner, bug.owner) and meets(bug, site))
    ]
    taken = {mark.at for mark in sites}
    enemies = [
        Mark(f"bug-{enemy.id}", enemy, words.bugs([enemy]))
        for enemy in battle.enemies(bug.owner)
        if (enemy.x, enemy.y) not in taken
    ]
    marks = [*sites, *enemies, *_rings(words.rules.setup.mission or None, battle, bug)]
    return sorted(marks, key=lambda mark: math.dist(mark.at, (bug.x, bug.y)))


def _rings(mission: missions.Mission | None, battle: Battle, bug: Bug) -> list[Mark]:
    """Those into which an open goal wants this bug."""
    if not (mission and battle.progress):
        return []
    return [
        Mark(f"goal-{index}", Spot(task.zone.x, task.zone.y, task.zone.level), msg("The ring"))
        for index, goal in goals_of(mission, battle, bug.owner).items()
        if battle.progress.goals[index] == "open"
        and isinstance(task := goal.task, missions.Reach | missions.Escort)
        and (isinstance(task, missions.Reach) or task.bug == bug.id)
    ]


def _of_length(way: Vertex, length: float) -> Vertex:
    scale = length / (math.hypot(*way) or 1)
    return way[0] * scale, way[1] * scale
