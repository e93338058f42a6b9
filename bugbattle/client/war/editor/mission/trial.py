"""The panel that says whether a mission can be won, and how hard it is."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.common.people.seating import bot_title
from bugbattle.client.kit.theme import GOOD, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.war.campaign.medals import draw_medal, draw_medal_row
from bugbattle.client.war.editor.analysis import BattleSeries
from bugbattle.client.war.editor.form import Column
from bugbattle.client.war.editor.panels.reports import draw_series_button
from bugbattle.engine.messages import Text, joined, msg, plural
from bugbattle.war.bots.levels import LEVELS
from bugbattle.war.campaign import solutions
from bugbattle.war.model.mission_map import MissionMap

_LEVELS = {level: bot_title(level) for level in LEVELS}
_VERDICTS = (  # from this share of wins up
    (0.75, msg("For such a player it is easy.")),
    (0.5, msg("For such a player it is a fair fight.")),
    (0.2, msg("For such a player it is hard.")),
    (0.01, msg("For such a player it is very hard.")),
    (0, msg("It needs an idea that this bot lacks, or it cannot be won.")),
)


class TrialPanel:
    def __init__(self) -> None:
        self._level = "hard"

    def draw(
        self,
        ui: Ui,
        column: Column,
        mission: MissionMap,
        series: BattleSeries | None,
        begin: Callable[[str], None],
    ) -> None:
        self._draw_solutions(ui, column, mission)
        column.heading(ui, msg("How hard is it?"))
        running = msg("Stop the battles first.") if series and series.running else None
        ui.choice(
            msg("Played by"),
            column.row(),
            self._level,
            _LEVELS,
            partial(setattr, self, "_level"),
            width=176,
            refusal=running,
        )
        if (
            not draw_series_button(ui, column, series, partial(begin, self._level))
            or not series
            or not series.outcomes
        ):
            return
        wins = [medals for medals in series.outcomes if medals is not None]
        tally = plural(
            "Won {wins} of {n} battle.", "Won {wins} of {n} battles.", len(series.outcomes), wins=len(wins)
        )
        ui.text(tally, column.row(26).inset(8, 0), 19, weight=Weight.BLACK)
        assert isinstance(series.map, MissionMap)
        notes: list[Text] = [
            next(words for share, words in _VERDICTS if len(wins) >= share * len(series.outcomes))
        ]
        if solutions.fingerprint(series.map) != solutions.fingerprint(mission):
            notes.append(msg("The mission has changed since."))
        column.note(ui, joined(" ", notes))
        for medal in range(len(series.map.medals)):
            mark, words = column.row(26, gap=2).inset(8, 0).cut_left(24, gap=8)
            count = sum(medal in medals for medals in wins)
            draw_medal(ui, mark.center, 24, won=count > 0)
            ui.text(
                plural("Medal {number}: {n} time", "Medal {number}: {n} times", count, number=medal + 1),
                words,
                16,
            )

    def _draw_solutions(self, ui: Ui, column: Column, mission: MissionMap) -> None:
        found, row = solutions.current(mission), column.row(32).inset(8, 0)
        if found:
            ui.text(msg("Solvable"), row, 19, GOOD, Weight.BLACK, icon="check")
            shown = {medal for solution in found for medal in solution.medals}
            draw_medal_row(ui, (row.right - 45, row.center[1]), 28, len(mission.medals), shown)
            column.note(ui, msg("Your solution is part of the mission."))
        else:
            ui.text(msg("Not solved yet"), row, 19, QUIET, Weight.BLACK)
            stale = [msg("The mission has changed since you won it.")] if mission.solutions else []
            column.note(ui, joined(" ", [*stale, msg("Win a test game, and your solution is kept with it.")]))
