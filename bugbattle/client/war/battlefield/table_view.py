"""Draws the table from the bottom up: ground, shaded areas, the route, pieces, buttons and tooltips."""

import itertools
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.frame_budget import FrameBudget
from bugbattle.client.kit.placing import clear_of
from bugbattle.client.kit.theme import GLOW
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.field import marks, tape
from bugbattle.client.war.battlefield.field.piece_painter import Highlights
from bugbattle.client.war.battlefield.field.piece_view import PieceView
from bugbattle.client.war.battlefield.goals import marks as goal_marks
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.input.camera_input import CameraInput
from bugbattle.client.war.battlefield.input.hints import FOLLOW_HINT
from bugbattle.client.war.battlefield.input.phone_input import PhoneInput
from bugbattle.client.war.battlefield.input.table_input import TableInput
from bugbattle.client.war.battlefield.moments import on_table
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.client.war.battlefield.searches import TableSearches
from bugbattle.client.war.board import Scenery, describe, obstacle_at
from bugbattle.engine.messages import joined, msg
from bugbattle.war.analysis.preview import Target
from bugbattle.war.analysis.targets import Spot
from bugbattle.war.geometry.contact import Card, guards
from bugbattle.war.model.state import Site, Stop


class TableView:
    def __init__(
        self,
        scene: BattleScene,
        camera_input: CameraInput,
        battle_input: BattleInput,
        table_input: TableInput,
        phone_input: PhoneInput,
        searches: TableSearches,
        budget: FrameBudget,
    ) -> None:
        self._scene, self._searches, self._camera = scene, searches, camera_input.camera
        self._camera_input, self._battle_input, self._table_input = camera_input, battle_input, table_input
        self._phone_input = phone_input
        self._scenery = Scenery()
        self._trails = marks.Trails()
        self.pieces = PieceView(scene, self._camera, table_input.pick, budget)
        self.rough = False  # some of the ground's tiles were stretched in the latest frame

    @property
    def _aim(self) -> Aim | None:
        return self._battle_input.aim or self._phone_input.aim

    @property
    def opening(self) -> bool:
        return self._scenery.opening or self.pieces.opening

    @property
    def unfinished(self) -> bool:
        return self._scenery.unfinished or self.pieces.rough or self.pieces.sprites.zooming.rough

    def idle_work(self) -> Iterator[object]:
        return itertools.chain(self.pieces.idle_work(), self._scenery.idle_work())

    def draw_backdrop(self, ui: Ui, subject: Card) -> None:
        """For a close-up, which draws its subject itself: the ground and the buildings."""
        self._draw_ground(ui)
        self.pieces.draw_buildings(ui, but=subject)

    def _draw_ground(self, ui: Ui) -> None:
        self.rough = self._scenery.draw(ui, self._camera)

    def draw(self, ui: Ui, progress: float, draw_overlay_marks: Callable[[Ui], None]) -> None:
        camera, battle_input, scene = self._camera, self._battle_input, self._scene
        aim, ui.floating = self._aim, True  # labels on the table may lie over each other
        self._draw_ground(ui)
        for shade in self._searches.shades(aim):
            shade.draw(ui, camera)
        self._scenery.draw_labels(ui, camera)
        self._trails.draw(ui, camera, scene)
        goal_marks.draw_zones(ui, camera, scene)
        draw_overlay_marks(ui)
        if aim and aim.shown:
            marks.draw_route(ui, camera, aim, aim.shown)
        bases = battle_input.unused_bases() if battle_input.at_bases else []
        highlights = self._highlights(bases)
        self.pieces.draw(ui, highlights, progress)
        goal_marks.draw_markers(ui, self.pieces, scene)
        on_table.draw(ui, camera, scene, progress)
        for base in bases if not aim else ():
            self._draw_earn_button(ui, base)
        if battle_input.builder:
            battle_input.builder.draw_recruits(ui, self.pieces)
        if aim and aim.shown:
            marks.draw_outcome(ui, self.pieces, aim, aim.shown, steered=aim is self._phone_input.aim)
        if aim and aim.hinted and aim.hinted_stop and not aim.waypoints and not aim.mode:
            self._draw_hint_button(ui, aim.hinted, aim.hinted_stop)
        if self._camera_input.ruler:
            tape.draw_ruler(ui, camera, *self._camera_input.ruler, scene.rules.setup.step)
        self._draw_pointed(ui, highlights)
        ui.floating = False

    def _highlights(self, bases: list[int]) -> Highlights:
        aim, sites = self._aim, self._scene.battle.sites
        base = self._battle_input.base if self._phone_input.base is None else self._phone_input.base
        shop = None if base is None else sites[base]
        return Highlights(
            ready={*self._battle_input.ready_bugs(), *(sites[index] for index in bases)},
            selected=aim.bug if aim else shop,
            aiming=aim is not None,
            endangered=self._searches.endangered,
        )

    def _draw_pointed(self, ui: Ui, highlights: Highlights) -> None:
        aim, pointing = self._aim, ui.controls.pointing
        if pointing:
            self.pieces.draw_fan(ui, highlights)
        else:
            self.pieces.close_fan()
        if self._camera_input.measuring:
            ui.controls.all.clear()  # the ruler may start on a piece too
        elif pointing and not (aim and aim.shown):
            self._draw_tooltip(ui)

    def _draw_tooltip(self, ui: Ui) -> None:
        """About the site or the obstacle under the pointer."""
        card, ground = self.pieces.pointed, self._table_input.ground_at_pointer(ui.attended)
        if isinstance(card, Site):
            tip = self._scene.text.site_tip(card, guards(self._scene.battle, card))
            ui.tooltip(tip, self.pieces.with_fan(card))
        elif ground and (obstacle := obstacle_at(self._camera.relief.map, _inside(ground))):
            ui.tooltip(joined(": ", describe(obstacle)), Box.around(ui.controls.pointer, 20))

    def _draw_earn_button(self, ui: Ui, index: int) -> None:
        base = self._scene.battle.sites[index]
        site, clear = self.pieces.box_of(base), self._camera.clear
        if site.overlap(clear):
            x = site.center[0]
            sides = (x, site.y - 19), (site.right + 36, site.y + 20), (site.x - 36, site.y + 44)
            ui.button(
                f"+{base.tier}",
                _beside(sides, tuple(self.pieces.boxes.values()), clear),
                partial(self._battle_input.earn, index),
                primary=True,
                default=False,
                id=f"Earn at {index}",
                icon="coin",
                tip=msg("Use one action to earn, and open this base’s shop."),
                size=17,
            )

    def _draw_hint_button(self, ui: Ui, target: Target, stop: Stop) -> None:
        """It stands where the hinted move ends, and stays while the player tries other moves."""
        button = Box.around(self._camera.center_of(stop), 40).kept_in(self._camera.clear)
        ui.keep_clear(button)
        ui.glow(button, 20, GLOW, 5)
        follow = partial(self._battle_input.point, target)
        ui.icon_button(msg("Follow the hint"), "hint", button, follow, id=FOLLOW_HINT)


@lru_cache(maxsize=32)
def _beside(wishes: tuple[Point, ...], pieces: tuple[Box, ...], room: Box) -> Box:
    """A place for a base's button that covers no piece."""
    return clear_of(pieces, room, *(Box.around(wish, 64, 32) for wish in wishes))


def _inside(spot: Spot) -> Point:
    """A spot on a wall belongs to the obstacle behind it."""
    dx, dy = spot.wall or (0, 0)
    return spot.x - 2 * dx, spot.y - 2 * dy
