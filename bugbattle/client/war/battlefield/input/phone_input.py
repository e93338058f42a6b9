"""Shows the bug or the base that a phone has selected, as if a mouse were pointing for it."""

from bugbattle.client.common.phones import phones_of
from bugbattle.client.war.battlefield.aim import Aim
from bugbattle.client.war.battlefield.input.camera_input import CameraInput
from bugbattle.client.war.battlefield.scene import BattleScene
from bugbattle.phones.controllers.war.controller import WarController
from bugbattle.phones.controllers.war.steering import Steering
from bugbattle.session.session import Session
from bugbattle.war.analysis.preview import Target
from bugbattle.war.model.state import Bug, Stop

_AIMING_ZOOM = 1.4  # units per millimeter, to be read from a sofa


class PhoneInput:
    """It reads only a turn's selection, which is no secret. Armies and shares stay on the phone."""

    def __init__(self, session: Session, scene: BattleScene, camera_input: CameraInput) -> None:
        self._session, self._scene, self._camera_input = session, scene, camera_input
        self.aim: Aim | None = None
        self.target: Target | None = None
        self.base: int | None = None
        self._stop: Stop | None = None  # where the move would end
        self._zoom_before: float | None = None  # to which the camera returns when the phone's turn is over
        self._seat: int | None = None  # that the camera has moved in for

    def update(self, entries: int | None) -> bool:
        """`entries` is how many the table shows, if it is at rest. Returns whether anything has changed."""
        room, before = phones_of(self._session), (self.aim, self.target, self.base)
        phone = room.controller_of(self._scene.battle.turn.seat) if room else None
        if isinstance(phone, WarController) and phone.latest.entries == entries:
            self.base = phone.base
            self._copy(phone.steering)
        else:
            self.aim = self.target = self.base = None
        if self._zoom_before and self._scene.battle.turn.seat != self._seat:
            camera = self._camera_input.camera
            camera.zoom_by(self._zoom_before / camera.zoom)
            self._zoom_before = None
            return True
        if changed := (self.aim, self.target, self.base) != before:
            self._look()
        return changed

    def _copy(self, steering: Steering | None) -> None:
        battle = self._scene.battle
        if not steering:
            self.aim = self.target = None
            return
        if not (self.aim and self.aim.bug == steering.bug and self.aim.battle is battle):
            self.aim, self.target, self._stop = Aim(self._scene.rules, battle, steering.bug), None, None
            self._move_in(steering.bug)
        if not steering.is_behind:  # or this screen would search for the same route a second time
            self.aim.waypoints, self.aim.mode, self.aim.cling = (
                [*steering.waypoints],
                steering.mode,
                steering.cling,
            )
            self.target = steering.forecast.target if steering.forecast else None
            self._stop = steering.forecast.preview.stop if steering.forecast else None

    def _move_in(self, bug: Bug) -> None:
        camera = self._camera_input.camera
        self._zoom_before, self._seat = self._zoom_before or camera.zoom, bug.owner
        fitting = self._camera_input.zoom_to_fit(self._scene.rules.mobilities[bug.kind].reach)
        camera.zoom_by(max(self._zoom_before, min(_AIMING_ZOOM, fitting)) / camera.zoom)
        self._camera_input.approach((bug.x, bug.y))

    def _look(self) -> None:
        """The phone cannot move the camera, so it follows even if somebody has taken hold of it."""
        if self.aim:
            bug, stop = self.aim.bug, self._stop or self.aim.bug
            self._camera_input.show_both((bug.x, bug.y), (stop.x, stop.y))
        elif self.base is not None:
            site = self._scene.battle.sites[self.base]
            self._camera_input.show((site.x, site.y))
