"""The replay overlay for a battlefield."""

from bugbattle.client.match.overlay import MenuItem
from bugbattle.client.match.replay_overlay import ReplayOverlay
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.engine.messages import msg
from bugbattle.session.replay import Replay

_SEAT_ZOOM = 2  # notches closer than the whole table


class BattleReplay(ReplayOverlay[Battlefield]):
    """Nothing on a battlefield is secret, so a seat's view is the one from its end of the table."""

    neutral_view = msg("Whole table")

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay)
        replay.viewpoint = None

    def people(self, usual: tuple[int, ...]) -> tuple[int, ...]:
        return ()

    def menu_items(self, usual: list[MenuItem]) -> list[MenuItem]:
        return []

    def look_from(self, seat: int | None) -> None:
        self.replay.viewpoint, camera_input = seat, self.screen.camera_input
        camera_input.fit()
        if seat is not None:
            camera_input.zoom(_SEAT_ZOOM)
            camera_input.approach(self.screen.scene.rules.setup.map.starts[seat].artefact)
