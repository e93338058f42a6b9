"""The bugs to put down: a side, a race, and its kinds."""

from functools import partial

from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, SUN, SUN_LIP, TEAMS
from bugbattle.client.war.board.pieces import draw_standing
from bugbattle.client.war.board.wording import bug_title
from bugbattle.client.war.editor import names
from bugbattle.client.war.editor.mission.rows import Rows
from bugbattle.client.war.editor.mission.slot import Slot
from bugbattle.client.war.editor.tools.toolbox import BugStamp, Toolbox
from bugbattle.engine.messages import content, msg
from bugbattle.war.campaign import rosters

_COLUMNS = 3


class BugsPanel:
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._seat = self._race = 0

    def draw(self, rows: Rows, root: Slot) -> None:
        ui, column, mission = rows.ui, rows.column, root.mission
        if not mission.sides:
            column.note(ui, msg("A bug belongs to a side, so put down a start first."))
            return
        races = rosters.races_on_offer(mission)
        seat, number = min(self._seat, len(mission.sides) - 1), min(self._race, len(races) - 1)
        sides = {each: names.side_name(mission, each) for each in range(len(mission.sides))}
        ui.choice("", column.row().inset(4, 0), seat, sides, self._pick_side, id="Side")
        titles = {each: content(race.name) for each, race in enumerate(races)}
        ui.choice(
            "", column.row(gap=10).inset(4, 0), number, titles, partial(setattr, self, "_race"), id="Race"
        )
        race = races[number]
        for first in range(0, len(race.bugs), _COLUMNS):
            cells = column.row(112, gap=8).inset(4, 0).columns(_COLUMNS, 6)
            for kind, cell in zip(race.bugs[first:], cells, strict=False):
                stamp = BugStamp(race, kind.name, seat)
                colors = (SUN, SUN_LIP) if self._toolbox.picked == stamp else (CREAM, EDGE)
                face = ui.pad(
                    Control(kind.name, cell, partial(self._toolbox.pick_bug, stamp)), *colors, radius=12
                )
                name, picture = face.inset(4).cut_top(18)
                ui.text(bug_title(kind), name, 14, align="center")
                draw_standing(ui, kind, TEAMS[seat], picture)
        musters = root / "sides" / seat / "musters"
        rows.toggle(musters, msg("Picks an army too"), msg("Besides the bugs that you put down."))

    def _pick_side(self, seat: int) -> None:
        self._seat = seat
        if isinstance(stamp := self._toolbox.picked, BugStamp):
            self._toolbox.pick_bug(stamp._replace(seat=seat))
