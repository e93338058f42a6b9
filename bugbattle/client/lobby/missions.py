"""The lobby's row for a mission that the table plays together."""

from collections.abc import Callable

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, content, msg, msg_in
from bugbattle.war.campaign import progress
from bugbattle.war.campaign.library import playable_together
from bugbattle.war.model.state import Setup


class MissionRow:
    def __init__(self, window: Window, host: str) -> None:
        record: progress.Record = window.profiles.value.missions_of(host)
        self._names: dict[str, Text] = {"": msg_in("mission", "None")}
        self._names |= {listed.id: content(listed.mission.name) for listed in playable_together(record)}

    def draw(self, ui: Ui, row: Box, setup: Setup, choose: Callable[[str], None]) -> None:
        id_ = (setup.story.id or setup.map.name) if setup.story else ""
        names = self._names if id_ in self._names else {**self._names, id_: content(setup.map.name)}
        refusal = None if len(names) > 1 else msg("Missions for two open as you play the campaign.")
        tip = msg("Play a mission together, against its bots.")
        ui.choice(msg("Mission"), row, id_, names, choose, width=row.w * 0.66, tip=tip, refusal=refusal)
