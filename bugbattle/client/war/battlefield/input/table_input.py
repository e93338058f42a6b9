"""Mouse and keyboard events on the table, routed to the camera or to the battle."""

from collections.abc import Mapping

import pygame

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Controls
from bugbattle.client.kit.input.inputs import COMMAND, DIRECTIONS, Input
from bugbattle.client.kit.input.pad_buttons import pad_button
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.input.battle_input import BattleInput
from bugbattle.client.war.battlefield.input.camera_input import CameraInput
from bugbattle.client.war.board import obstacle_at
from bugbattle.war.analysis.preview import Target
from bugbattle.war.analysis.targets import Spot
from bugbattle.war.geometry.contact import Card
from bugbattle.war.model.state import Bug


class TableInput:
    def __init__(self, controls: Controls, camera_input: CameraInput, battle_input: BattleInput) -> None:
        self._controls, self._camera_input, self._battle_input = controls, camera_input, battle_input
        self._camera = camera_input.camera
        self._waypoint_key_down = False

    @property
    def _sets_waypoint(self) -> bool:
        aim = self._battle_input.aim
        return self._waypoint_key_down or bool(aim and aim.waypoint_next)

    def watch(self, event: pygame.Event) -> None:
        """Keep track of the held key, also while the table takes no input."""
        if inputs.triggers(event, Input.WAYPOINT) and not pad_button(event):
            self._waypoint_key_down = event.type == pygame.KEYDOWN
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._waypoint_key_down = False

    def handle(self, event: pygame.Event) -> bool:
        pointer, aim = self._controls.pointer, self._battle_input.aim
        self.watch(event)
        if self._camera_input.handle(event, pointer):
            return True
        if event.type == pygame.MOUSEBUTTONUP:
            if inputs.triggers(event, Input.DESELECT):
                self._battle_input.cancel()
            elif inputs.triggers(event, Input.AIM) and not self._camera_input.measuring:
                self._battle_input.point(self._spot_at(pointer), waypoint=self._sets_waypoint)
            return True
        if event.type == pygame.MOUSEMOTION:
            if aim:
                aim.cursor = None
            return self._camera.box.inset(-40).holds(pointer)
        if event.type != pygame.KEYDOWN or not aim:
            return False
        return self._waypoint_by_pad(event) if pad_button(event) else self._steer_by_key(aim, event)

    def pick(self, card: Card) -> None:
        if spot := self._waypoint_at_pointer():
            self._battle_input.point(spot, waypoint=True)
        else:
            self._battle_input.pick(card, waypoint=self._sets_waypoint)

    def ground_at_pointer(self, attended: str | None) -> Spot | None:
        """The spot under the mouse, unless it is on a control or moving the camera or ruler."""
        controls, camera_input = self._controls, self._camera_input
        busy = controls.by_keyboard or attended or camera_input.dragging or camera_input.measuring
        if busy or not self._camera.box.holds(controls.pointer):
            return None
        return self._spot_at(controls.pointer)

    def target(self, aim: Aim, attended: str | None, cards: Mapping[str, Card]) -> Target | None:
        """What the selected bug would go for, if the player clicked now."""
        if aim.cursor:
            return aim.cursor
        if attended in cards and (spot := self._waypoint_at_pointer()):
            return spot
        card, ground = cards.get(attended or ""), self.ground_at_pointer(attended)
        if aim.hinted and not (self._controls.pointing and (card or ground)):
            return aim.hinted
        if isinstance(card, Bug) and card.owner == aim.bug.owner:
            return None  # a click would select that bug instead
        return card or ground

    def _spot_at(self, pointer: Point) -> Spot:
        """Nothing can cling above a gap, so pointing into one means its mouth, and not a wall far down."""
        spot, mouth = self._camera.spot_at(pointer), self._camera.to_map(pointer)
        gap = obstacle_at(self._camera.relief.map, mouth) if spot.wall and spot.level < 0 else None
        return Spot(*mouth, gap.height) if gap and gap.unstable else spot

    def _waypoint_at_pointer(self) -> Spot | None:
        """A waypoint goes on the ground, also where a figure stands in front of it."""
        wanted = self._sets_waypoint and self._battle_input.aim and not self._controls.by_keyboard
        return self._spot_at(self._controls.pointer) if wanted else None

    def _waypoint_by_pad(self, event: pygame.Event) -> bool:
        """The stick aims, which leaves the d-pad free to go from target to target."""
        wanted = inputs.triggers(event, Input.WAYPOINT) and not (event.repeated or self._controls.by_keyboard)
        if wanted:
            self._battle_input.point(self._spot_at(self._controls.pointer), waypoint=True)
        return wanted

    def _steer_by_key(self, aim: Aim, event: pygame.Event) -> bool:
        focused = self._controls.focused
        if (direction := inputs.pick(event, DIRECTIONS)) and not (focused and focused.adjust):
            stride = 1 if event.mod & COMMAND else 12
            aim.nudge(*(stride * way for way in direction))
            self._camera_input.show(aim.cursor or (0, 0))
        elif aim.cursor and inputs.triggers(event, Input.CONFIRM):
            self._battle_input.point(aim.cursor, waypoint=self._sets_waypoint)
        else:
            aim.cursor = None if inputs.triggers(event, Input.NEXT, Input.PREVIOUS) else aim.cursor
            return False
        return True
