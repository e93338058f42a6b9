"""What happens at one spot of the table: coins, a hatching egg, a base going up, a shout."""

import math

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.theme import SUN, TEAMS
from bugbattle.client.kit.tweens import ease
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield import effects
from bugbattle.client.war.battlefield.effects import Effect
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import Camera
from bugbattle.engine.messages import Text, capitalized

_MOST_COINS = 3  # that are seen to fly


def growth(effect: Effect | None, site: int, progress: float) -> float:
    """How much of its height a site's building has. A new one shoots up, a little too far at first."""
    if not (isinstance(effect, effects.Raise) and effect.site == site) or progress > 0.7:
        return 1
    return ease(progress / 0.45) + 0.2 * math.sin(math.pi * max(0, progress - 0.25) / 0.45)


def draw(ui: Ui, camera: Camera, scene: BattleScene, progress: float) -> None:
    size = max(camera.zoom, 0.7)

    match scene.effect:
        case effects.Earn(base, coins):
            x, y = camera.center_of(base)
            thrown = min(coins, _MOST_COINS)
            for coin in range(thrown):
                flight = min(1, max(0, 1.5 * progress - 0.2 * coin))
                across, up = (
                    (coin - (thrown - 1) / 2) * 34 * math.sin(math.pi * flight),
                    4 * flight * (1 - flight),
                )
                ui.icon("coin", (x + across * size, y - (40 + 50 * up) * size), 26 * size, SUN)
            _draw_rising(ui, camera, (x + 50 * size, y - 30 * size), f"+{coins}", progress)
        case effects.Hatch(bug):
            x, y = camera.to_screen((bug.x, bug.y + 26), bug.level)
            if progress < 0.42:
                egg = art.picture("scene/egg", (ui.px(48 * size),) * 2, TEAMS[bug.owner])
                ui.stamp(art.turned(egg, 18 * math.sin(38 * progress)), (x, y - 20 * size))
            else:
                draw_sparks(ui, (x, y - 24 * size), 60 * size, (progress - 0.42) / 0.58)
                _draw_rising(ui, camera, (x, y - 70 * size), capitalized(scene.text.kind_of(bug)), progress)
        case effects.Raise(index, label):
            x, y = camera.center_of(scene.battle.sites[index])
            for puff in (-1, -0.4, 0.4, 1):
                cloud = Box.around(
                    (x + puff * (24 + 34 * ease(progress)) * size, y + (22 - 12 * abs(puff)) * size),
                    40 * size,
                )
                ui.art("scene/dust", cloud, opacity=1 - ease(2 * progress - 0.9))
            draw_sparks(ui, (x, y - 40 * size), 70 * size, 1.6 * progress - 0.5)
            _draw_rising(ui, camera, (x, y - 76 * size), label, progress)
        case effects.Score(crumbs):
            for crumb in crumbs:
                x, y = camera.center_of(crumb)
                draw_sparks(ui, (x, y - 30 * size), 56 * size, progress)
                _draw_rising(ui, camera, (x, y - 70 * size), f"+{crumb.points}", progress)
        case effects.Shout(bug, text):
            x, y = camera.center_of(bug)
            _draw_rising(ui, camera, (x, y - 70 * size), text, progress)
        case effects.Travel(_, stride) if stride.gait in ("drop", "jump") and progress > 0.9:
            x, y, z = stride.points[-1]
            for side in (-1, 1):
                ui.art(
                    "scene/dust",
                    Box.around(camera.to_screen((x, y), z), 34 * size).moved(26 * side * size, 4),
                )


def draw_sparks(ui: Ui, center: Point, reach: float, progress: float, count: int = 7) -> None:
    """Stars that fly apart and fade, while `progress` is between 0 and 1."""
    for star in range(count if 0 < progress < 1 else 0):
        angle, distance = (
            math.tau * (star + 0.3) / count,
            reach * math.sqrt(progress) * (1 - 0.25 * (star % 2)),
        )
        at = center[0] + distance * math.cos(angle), center[1] + 0.8 * distance * math.sin(angle)
        ui.art("scene/star", Box.around(at, 4 * round(2 + reach / 30)), SUN, opacity=min(1, 3 - 3 * progress))


def _draw_rising(ui: Ui, camera: Camera, at: Point, text: Text, progress: float) -> None:
    room = Box.around((at[0], at[1] - 22 * ease(progress)), ui.measure(text, 30) + 16, 44).kept_in(
        camera.clear
    )
    ui.title(text, room.center, 28, SUN, opacity=min(1, 4 - 3.9 * progress))
