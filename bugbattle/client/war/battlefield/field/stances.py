"""How a bug stands or moves at one moment."""

import functools
import math

from bugbattle.client.kit.tweens import ease
from bugbattle.client.war.battlefield import effects, path
from bugbattle.client.war.battlefield.field.sprites import Stance
from bugbattle.client.war.battlefield.path import Stride
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import figures
from bugbattle.war.model.state import Bug

_STEP_LENGTH = 9  # millimeters for each picture of a walk

_perch = functools.lru_cache(maxsize=256)(path.perch)
_wall_beside = functools.lru_cache(maxsize=8)(path.wall_beside)


def at_rest(scene: BattleScene, bug: Bug, beat: int | None) -> Stance:
    """`beat` counts the moments at which idle bugs stir. With none, they keep still."""
    pose = figures.RESTING if beat is None else figures.STIRRING[(beat + bug.id) % len(figures.STIRRING)]
    if bug.id in scene.battle.turn.engaged:
        pose = figures.WINDING_UP
    left = scene.faces_left.get(bug.id, 2 * bug.x > scene.rules.setup.map.size[0])
    wall = None if bug.foot is None else _perch(scene.relief, bug.x, bug.y, bug.level, bug.size)
    return Stance((bug.x, bug.y, bug.level), left, pose, wall=wall, ground=bug.foot)


def animated(scene: BattleScene, bug: Bug, progress: float) -> Stance:
    stance = at_rest(scene, bug, None)
    match scene.effect:
        case effects.Travel(bug.id, stride):
            return _travelling(scene, bug, Stance(stance.at, stance.left, moving=True), stride, progress)
        case effects.Hatch(hatched) if hatched.id == bug.id:
            out = max(0, progress - 0.35) / 0.65
            x, y, z = stance.at
            hop = 40 * math.sin(math.pi * out)
            return stance._replace(at=(x, y + 26, z + hop), pose=figures.LEAPING, size=ease(2.5 * out))
        case effects.Vanish(bugs) if bug.id in bugs:
            opacity = 1 - ease(2.5 * progress - 1.5)
            return stance._replace(
                pose=figures.BEATEN, tilt=180 * ease(2 * progress), opacity=opacity, wall=None
            )
    return stance


def _travelling(scene: BattleScene, bug: Bug, stance: Stance, stride: Stride, progress: float) -> Stance:
    x, y, z = at = stride.at(progress * progress if stride.gait == "drop" else progress)
    forward, covered = -1 if stance.left else 1, progress * math.hypot(stride.run, stride.rise)
    walking = figures.WALKING[int(covered / _STEP_LENGTH) % len(figures.WALKING)]
    stance, low = stance._replace(at=at), min(stride.points[0][2], stride.points[-1][2])
    match stride.gait:
        case "crawl":
            return stance._replace(pose=walking)
        case "climb" | "drop":
            wall = _wall_beside(scene.relief, x, y, low)
            out_x, out_y = (side * min(bug.size) / 2 for side in (wall.facing if wall else (0, 0)))
            stance = stance._replace(at=(x + out_x, y + out_y, z), ground=low)
            if stride.gait == "drop":
                return stance._replace(pose=figures.BEATEN, tilt=forward * 360 * ease(progress))
            return stance._replace(pose=walking, wall=wall)
    below = min(z, max(scene.relief.level_at(x, y), low))
    if stride.gait == "jump":
        return stance._replace(pose=figures.LEAPING, tilt=forward * 50 * (progress - 0.5), ground=below)
    flapping = figures.FLYING[int(covered / _STEP_LENGTH / 2) % len(figures.FLYING)]
    return stance._replace(pose=flapping, ground=below)
