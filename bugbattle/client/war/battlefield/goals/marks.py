"""What goals put on the table: a ring for each zone, and a marker over each bug and site that they name."""

import math

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import CREAM, GOOD, INK, NOTICE, SUN, WHITE
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.field.piece_view import PieceView
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.board import Camera
from bugbattle.engine.messages import Text, capitalized, content, msg
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model import missions
from bugbattle.war.model.maps import Zone
from bugbattle.war.model.state import Battle
from bugbattle.war.rules.tasks import has_taken

_DOT_SPACING = 11  # units between the dots of a ring
_MOST_DOTS = 240
_KEEP_OUT = "#8a4fc7"
_MARKERS: dict[type, tuple[str, str, str]] = {  # an icon, the color behind it and its own
    missions.Defeat: ("sword", NOTICE, WHITE),
    missions.Protect: ("heart", GOOD, WHITE),
    missions.Spare: ("heart", _KEEP_OUT, WHITE),
    missions.Escort: ("heart", GOOD, WHITE),
    missions.Guard: ("shield", SUN, INK),
}
_USUAL_MARKER = "flag", SUN, INK


def draw_zones(ui: Ui, camera: Camera, scene: BattleScene) -> None:
    """Under the pieces."""
    setup = scene.rules.setup
    avoided = [
        goal.task.zone
        for _, goal, status in scene.goals()
        if status == "open" and isinstance(goal.task, missions.Avoid)
    ]
    for seat, side in enumerate(setup.mission.sides if setup.mission else ()):
        if side.guards and scene.battle.army(seat):
            labelled = any(
                math.dist((zone.x, zone.y), (side.guards.x, side.guards.y)) < zone.radius for zone in avoided
            )
            _draw_ring(ui, camera, side.guards, NOTICE, "" if labelled else msg("Wild bugs guard this"))
    for _, goal, status in scene.goals():
        if status == "open" and isinstance(task := goal.task, missions.Reach | missions.Escort):
            ring = _draw_ring(ui, camera, task.zone, GOOD, _label(scene, task, for_medal=goal.bonus))
            ui.icon("flag", ring.center, min(ring.w * 0.45, 48), GOOD)
        elif status == "open" and isinstance(task, missions.Avoid):
            label = msg("For a medal, don’t stop here") if goal.bonus else msg("Don’t stop here")
            _draw_ring(ui, camera, task.zone, _KEEP_OUT, label)


def draw_markers(ui: Ui, pieces: PieceView, scene: BattleScene) -> None:
    """Over the pieces."""
    marked = {
        card: _MARKERS.get(type(goal.task), _USUAL_MARKER)
        for _, goal, status in reversed(scene.goals())
        if status == "open"
        for card in _named_cards(scene.battle, goal)
    }
    for card, (icon, fill, color) in marked.items():
        if box := pieces.boxes.get(card):
            at = box.at(0.9, 0.05)
            ui.disc(at, 24, fill, INK, 2)
            ui.icon(icon, at, 15, color)


def _named_cards(battle: Battle, goal: missions.Goal) -> list[Card]:
    match goal.task:
        case missions.Seize(sites):
            return [battle.sites[i] for i in sites if not has_taken(battle, goal.seat, battle.sites[i])]
        case missions.Hold(sites):
            return [battle.sites[index] for index in sites]
        case missions.Guard(site):
            return [battle.sites[site]]
        case missions.Defeat(ids) | missions.Protect(ids) | missions.Spare(ids):
            return [bug for bug in battle.bugs if bug.id in ids]
        case missions.Escort(id_) | missions.Cling(id_) | missions.Engage(id_):
            return [bug for bug in battle.bugs if bug.id == id_]
    return []


def _label(scene: BattleScene, task: missions.Reach | missions.Escort, *, for_medal: bool) -> Text:
    setup = scene.rules.setup
    if isinstance(task, missions.Reach) or not setup.start:
        return msg("For a medal, get here") if for_medal and setup.story else msg("Get here")
    name = setup.kinds[setup.start.bugs[task.bug].kind].name
    return capitalized(msg("{bug} goes here", bug=content(name)))


def _draw_ring(ui: Ui, camera: Camera, zone: Zone, color: str, label: Text) -> Box:
    """Dots, since a picture of a large ring would have to be rendered again at each zoom."""
    count = min(round(math.tau * zone.radius * camera.zoom / _DOT_SPACING) + 8, _MOST_DOTS)
    for angle in (math.tau * step / count for step in range(count)):
        point = zone.x + zone.radius * math.cos(angle), zone.y + zone.radius * math.sin(angle)
        if camera.relief.map.holds(*point, (0, 0)):
            ui.disc(camera.to_screen(point, zone.level), 10, color, WHITE, 1.8)
    across = 2 * zone.radius * camera.zoom
    ring = Box.around(
        camera.to_screen((zone.x, zone.y), zone.level), across, across * camera.relief.projection.depth
    )
    if label and camera.clear.holds(at := (ring.center[0], ring.y - 20)):
        ui.pill(label, at, 14, CREAM, INK)
    return ring
