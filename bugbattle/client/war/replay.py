"""The battlefield, in a replay."""

from bugbattle.client.match.replay_viewer import ReplayViewer
from bugbattle.client.match.screen import MenuItem
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.engine.game import Result
from bugbattle.session.replay import Replay

_CLOSER = 2  # notches of the zoom


class BattleReplay(ReplayViewer, Battlefield):
    """Nothing on a battlefield is secret, so a seat's view is the one from its end of the table."""

    neutral_view = "Whole table"

    def __init__(self, window: Window, replay: Replay) -> None:
        replay.viewpoint = None
        super().__init__(window, replay)

    @property
    def people(self) -> tuple[int, ...]:
        return ()

    def forget(self) -> None:
        self.scene.log.clear()

    def menu_items(self) -> list[MenuItem]:
        return []

    def result_screen(self, result: Result) -> Screen:
        for view in self.replay.past_views():  # jumps have left gaps in the graph
            self.scene.note_standings(view.battle)
        return super().result_screen(result)

    def look_from(self, seat: int | None) -> None:
        self.replay.viewpoint = seat
        self.viewer.camera.fit()
        if seat is not None:
            home = self.scene.rules.setup.map.starts[seat].artefact
            self.viewer.zoom(_CLOSER)
            self.viewer.approach(home)
