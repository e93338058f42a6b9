"""The panel beside the board, and its tabs."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.screen import Screen
from bugbattle.client.war.editor.analysis import BattleSeries, MapAnalysis
from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.client.war.editor.files import FileCommands
from bugbattle.client.war.editor.form import Column, Form
from bugbattle.client.war.editor.mission.bugs import BugsPanel
from bugbattle.client.war.editor.mission.rows import Rows
from bugbattle.client.war.editor.mission.script import GoalsPanel, TriggersPanel, draw_story
from bugbattle.client.war.editor.mission.sides import SidesPanel
from bugbattle.client.war.editor.mission.slot import Slot
from bugbattle.client.war.editor.mission.trial import TrialPanel
from bugbattle.client.war.editor.panels.inspector import draw_inspector
from bugbattle.client.war.editor.panels.palette import draw_palette
from bugbattle.client.war.editor.panels.reports import draw_battles, draw_fairness
from bugbattle.client.war.editor.panels.table_panel import draw_table_panel
from bugbattle.client.war.editor.panels.things import draw_things
from bugbattle.client.war.editor.tools.toolbox import Toolbox
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.war import playtest
from bugbattle.war.mapping.props import Prop
from bugbattle.war.model.mission_map import MissionMap


class Tab(Enum):
    """The values are the ids of their scrolling areas."""

    PROPS = "Props"
    SELECTED = "Selected"
    LIST = "List"
    MAP = "Map"
    REPORT = "Report"
    BUGS = "Bugs"
    SIDES = "Sides"
    GOALS = "Goals"
    TRIGGERS = "Triggers"
    STORY = "Story"


_MAP_TABS: dict[Tab, Text] = {
    Tab.PROPS: msg_in("editor tab", "Props"),
    Tab.SELECTED: msg_in("editor tab", "Selected"),
    Tab.LIST: msg_in("editor tab", "List"),
    Tab.MAP: msg_in("editor tab", "Map"),
}
_MISSION_TABS: dict[Tab, Text] = {
    Tab.BUGS: msg_in("editor tab", "Bugs"),
    Tab.SIDES: msg_in("editor tab", "Sides"),
    Tab.GOALS: msg_in("editor tab", "Goals"),
    Tab.TRIGGERS: msg_in("editor tab", "Triggers"),
    Tab.STORY: msg_in("editor tab", "Story"),
}


class SidePanel:
    def __init__(
        self,
        screen: Screen,
        commands: EditCommands,
        files: FileCommands,
        toolbox: Toolbox,
        drop: Callable[[Prop, Point], None],
    ) -> None:
        self._screen, self._commands, self._files, self._toolbox, self._drop = (
            screen,
            commands,
            files,
            toolbox,
            drop,
        )
        self.form = Form(screen)
        self.tab = Tab.PROPS
        self.series: BattleSeries | None = None
        self._heights: dict[Tab, float] = {}  # of each tab's contents, as last drawn
        self._trial = TrialPanel()
        self._lists = {Tab.SIDES: SidesPanel(), Tab.GOALS: GoalsPanel(), Tab.TRIGGERS: TriggersPanel()}
        self._bugs = BugsPanel(toolbox)

    def reset(self) -> None:
        """For another map, or for leaving."""
        if self.series:
            self.series.stop()
        self.tab, self.series = Tab.PROPS, None

    def open_item(self, tab: Tab, index: int) -> None:
        self.tab, self._lists[tab].open = tab, index

    def draw(self, ui: Ui, panel: Box, analysis: MapAnalysis) -> None:
        upper, rest = panel.inset(12).cut_top(36, gap=5)
        lower, contents = rest.cut_top(36, gap=10)
        is_mission, show = isinstance(self._commands.map, MissionMap), partial(setattr, self, "tab")
        report = msg_in("editor tab", "Trial") if is_mission else msg_in("editor tab", "Fairness")
        ui.tabs(upper, self.tab, {**_MAP_TABS, Tab.REPORT: report}, show, 14.5)
        if is_mission:
            ui.tabs(lower, self.tab, _MISSION_TABS, show, 14.5)
        else:
            tip = msg("A copy of this map, with bugs, goals and a story.")
            ui.button(
                msg("Make a mission of it"),
                lower.inset(2, 1),
                self._files.make_mission,
                icon="flag",
                size=16,
                tip=tip,
            )
        for other in set(Tab) - {self.tab}:  # a hidden tab must not catch the mouse wheel
            ui.controls.scrolls.pop(other.value, None)
        height = self._heights.get(self.tab, 0)
        with ui.scrolling(self.tab.value, contents, height) as area:
            column = Column(area)
            self._draw_tab(ui, column, analysis)
        if column.used != height:
            self._heights[self.tab] = column.used
            self._screen.redraw()

    def _draw_tab(self, ui: Ui, column: Column, analysis: MapAnalysis) -> None:
        commands, map_ = self._commands, self._commands.map
        rows, root = Rows(ui, column, self._screen.window, self.form), Slot(commands)
        match self.tab:
            case Tab.PROPS:
                draw_palette(ui, column, self._toolbox, self._drop)
            case Tab.SELECTED:
                draw_inspector(ui, column, self.form, commands)
            case Tab.LIST:
                draw_things(ui, column, commands)
            case Tab.MAP:
                draw_table_panel(ui, column, self.form, commands, self._files)
            case Tab.REPORT if isinstance(map_, MissionMap):
                self._trial.draw(ui, column, map_, self.series, self._begin_trial)
            case Tab.REPORT:
                draw_fairness(ui, column, map_, analysis)
                draw_battles(ui, column, map_, self.series, self._begin_battles)
            case Tab.BUGS:
                self._bugs.draw(rows, root)
            case Tab.STORY:
                draw_story(rows, root)
            case _:
                self._lists[self.tab].draw(rows, root)

    def _begin_battles(self) -> None:
        if path := self._files.for_battle("series"):
            map_ = self._commands.map
            self.series = BattleSeries(map_, playtest.trial, path, len(map_.starts))

    def _begin_trial(self, level: str) -> None:
        if path := self._files.for_battle("series"):
            self.series = BattleSeries(self._commands.map, playtest.mission_trial, path, level)
