"""The editor's screen: it lays out the board and the panels, and passes on the input."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pygame
from PIL.Image import Image
from pygame import Surface

from bugbattle.client.common.history import draw_undo_and_redo
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.canvas import Canvas
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.input.inputs import DIRECTIONS, Input
from bugbattle.client.kit.theme import CREAM, INK, TEAL, Weight, mix
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.layer import Layer
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.client.war.campaign.overlay import MissionOverlay
from bugbattle.client.war.editor.analysis import MapAnalysis
from bugbattle.client.war.editor.carried import left_still
from bugbattle.client.war.editor.dialogs.help import HelpSheet
from bugbattle.client.war.editor.document import Document
from bugbattle.client.war.editor.edit_commands import GRID, EditCommands
from bugbattle.client.war.editor.files import FileCommands
from bugbattle.client.war.editor.panels.palette import PROPS_BY_CONTROL
from bugbattle.client.war.editor.panels.reports import draw_problems
from bugbattle.client.war.editor.panels.table_panel import SYMMETRIES
from bugbattle.client.war.editor.pen import Pen
from bugbattle.client.war.editor.side_panel import SidePanel, Tab
from bugbattle.client.war.editor.tools import touch_bar
from bugbattle.client.war.editor.tools.editor_input import ZOOM_STEP, EditorInput
from bugbattle.client.war.editor.tools.toolbox import Toolbox, ToolId
from bugbattle.client.war.editor.view import BoardView
from bugbattle.engine.errors import UserError
from bugbattle.engine.game import MIN_SEATS
from bugbattle.engine.matches.match import AnyMatch
from bugbattle.engine.messages import Text, content, msg, msg_in
from bugbattle.session.session import Session
from bugbattle.session.table.seats import ME, STAND_IN, MatchPlan, SeatRequest
from bugbattle.war.campaign import solutions
from bugbattle.war.campaign.progress import Medals
from bugbattle.war.game import WAR
from bugbattle.war.mapping.edits import Selection
from bugbattle.war.mapping.map_errors import Problem
from bugbattle.war.model.maps import Map, Symmetry
from bugbattle.war.model.mission_map import MissionMap

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


def open_editor(window: Window, start: Document | Image | Path | None = None) -> None:
    """Show the editor on a map, a photo or a dropped file; with none, it asks what to start from."""
    if isinstance(start, Path) and isinstance(window.home, Editor):
        window.home.take_dropped(start)
        return
    editor = Editor(window)
    window.push(editor)
    opening: Callback = editor.files.choose
    if isinstance(start, Document):
        editor.load(start)
        opening = editor.redraw
    elif isinstance(start, Path):
        opening = partial(editor.files.open, start)
    elif start:
        opening = partial(editor.files.trace, start)
    editor.files.offer_recovery(opening)


class Editor(Screen):
    home_label = msg("Editor")
    stick_points = True
    guided = False
    pinches = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.commands = EditCommands(self._refuse)
        self.files = FileCommands(window, self.commands, self.load)
        self.analysis = MapAnalysis(self.commands.map)
        self._toolbox = Toolbox(self.commands)
        self._input = EditorInput(self.commands, self._toolbox, window.gestures)
        self.controls.background_repeats = True  # the board has a use for double-clicks
        self._view = BoardView(self.commands, self.window.budget)
        self.panel = SidePanel(self, self.commands, self.files, self._toolbox, self._input.drop)
        self._form = self.panel.form
        self._wants_frame = False

    def load(self, document: Document) -> None:
        self.commands.load(document)
        self._toolbox.pick()
        self._view = BoardView(self.commands, self.window.budget)
        self.panel.reset()

    def take_dropped(self, path: Path) -> None:
        self.window.go_home()  # its dialogs may be about the map that is replaced
        self._form.finish()
        self.files.open(path)

    # Time and input

    @property
    def unfinished(self) -> bool:
        return self._view.unfinished

    def update(self, seconds: float) -> None:
        if self._view.opening:
            self.window.budget.hurry()
        self.files.update(seconds)
        changed = self.analysis.update(self.commands.map, seconds)
        if self.on_top and (drag := self.window.pads.look(seconds)):
            self.commands.camera.pan(*drag)
            self.redraw()
        if (self.panel.series and self.panel.series.update(seconds)) or changed or self._wants_frame:
            self.redraw()

    def idle_work(self) -> Iterator[None]:
        return self._view.idle_work()

    def handle(self, event: pygame.Event) -> bool:
        self._form.commit_if_left()
        placing, before = not isinstance(self._toolbox.picked, ToolId), self.commands.selection
        used = False
        if event.type in _MOUSE and not self._finger_is_on_a_button:
            used = self._input.mouse(event)
        elif event.type == pygame.KEYDOWN:
            used = self._key(event)
        if not placing:  # the palette stays open while props are being placed
            self._follow_selection(before)
        return used

    @property
    def _finger_is_on_a_button(self) -> bool:
        """The board then keeps its pointer, since the button may act on what was tapped last."""
        return self.controls.by_touch and bool(self.controls.hovered) and not self._toolbox.tool.pressed

    def pinch(self, about: Point, moved: Point, spread: float) -> None:
        self._input.pinch(about, moved, spread)

    def back(self) -> None:
        commands = self.commands
        if self._form.cancel() or self._input.interrupt():
            return
        if self._toolbox.picked is not ToolId.SELECT:
            self._toolbox.pick()
        elif commands.reshaping:
            commands.stop_reshaping()
        elif before := commands.selection:
            commands.document.select(())
            self._follow_selection(before)
        else:
            self._leave()

    def delays_quit(self, quitting: Callback) -> bool:
        self._form.finish()
        if unsaved := self.commands.document.unsaved:
            self.files.unless_unsaved(quitting)
        return unsaved

    def closed(self) -> None:
        self.files.close()
        self.analysis.close()
        self.panel.reset()

    def _key(self, event: pygame.Event) -> bool:
        focused = self.controls.focused
        if (focused and focused.field) or (
            self.controls.by_keyboard and inputs.triggers(event, Input.CONFIRM, *DIRECTIONS)
        ):
            return False  # the player is typing, or has tabbed to a control
        file_commands: dict[Input, Callback] = {
            Input.SAVE: self.files.save,
            Input.SAVE_COPY: partial(self.files.save, as_copy=True),
            Input.OPEN: self.files.choose,
        }
        if command := inputs.pick(event, file_commands):
            self._input.interrupt()
            command()
            return True
        return self._input.key(event)

    def _follow_selection(self, before: Selection) -> None:
        now = self.commands.selection
        if now != before and self.panel.tab in (Tab.PROPS, Tab.SELECTED):
            self.panel.tab = Tab.SELECTED if now else Tab.PROPS

    # Commands

    def _refuse(self, reason: Text) -> None:
        self.window.sounds.play("refuse")
        self.window.toast(reason)

    def _leave(self) -> None:
        self.files.unless_unsaved(self.close)

    def _show_problem(self, problem: Problem) -> None:
        if problem.entry and isinstance(self.commands.map, MissionMap):
            self.panel.open_item(Tab[problem.entry[0].upper()], problem.entry[1])
        elif not problem.parts and len(self.commands.map.starts) < MIN_SEATS:
            self._toolbox.pick(ToolId.START)
        elif set(problem.parts) <= set(self.commands.map.parts()):  # the problem may be from before an edit
            self._toolbox.pick()
            self.commands.reveal(problem.parts)
            usual = Tab.SIDES if isinstance(self.commands.map, MissionMap) else Tab.MAP
            self.panel.tab = Tab.SELECTED if problem.parts else usual

    def _test_game(self) -> None:
        self._input.interrupt()
        if path := self.files.for_battle("test"):
            try:
                self.window.push(self._test_screen(self.commands.map, path))
            except UserError as error:
                self._refuse(error.message)

    def _test_screen(self, map_: Map, path: Path) -> Layer:
        if not isinstance(map_, MissionMap):
            seats = [SeatRequest(ME), *[SeatRequest(STAND_IN)] * (len(map_.starts) - 1)]
            return self.window.routes.for_session(Session.offline(MatchPlan(WAR, seats, {"map": str(path)})))
        session = Session.offline(
            MatchPlan(WAR, [SeatRequest(ME)] * len(map_.players), {"mission": str(path)})
        )
        return Battlefield(self.window, session, MissionOverlay(session.table.setup, self._keep_solution))

    def _keep_solution(self, match: AnyMatch, medals: Medals) -> None:
        mission = self.commands.map
        assert isinstance(mission, MissionMap)
        was_saved = not self.commands.document.unsaved and self.commands.document.path
        self.commands.replace_map(solutions.with_solution(mission, match.seed, match.log, medals))
        if was_saved:
            self.files.save()
        else:
            self.window.toast(msg("Your solution is part of the mission now. Remember to save."))

    # Drawing

    def draw(self, ui: Ui) -> None:
        side, rest = ui.box.inset(12).cut_right(344, gap=10)
        problems, panel = side.cut_bottom(164, gap=10)
        ui.blit(_backdrop(ui.size, ui.scale, panel, problems))
        top, rest = rest.cut_top(46, gap=10)
        bottom, rest = rest.cut_bottom(38, gap=4)
        tools, board = rest.cut_left(68, gap=8)
        self._draw_board(ui, board)
        if self.controls.by_touch:  # over the board, which must not move under the first finger
            bar = board.inset(8, 0).cut_bottom(touch_bar.HEIGHT)[0]
            touch_bar.draw(ui, bar, self.commands, self._toolbox, self._input)
        else:
            self.commands.shift_locked = False
        self._draw_top(ui, top)
        self._toolbox.draw(ui, tools)
        self._draw_bottom(ui, bottom)
        self.panel.draw(ui, panel, self.analysis)
        draw_problems(ui, problems.inset(12), self.analysis, self._show_problem)
        self._form.commit_if_left()

    def _draw_board(self, ui: Ui, box: Box) -> None:
        commands, camera = self.commands, self.commands.camera
        camera.frame(box, ui.scale)
        if self.controls.dragging and (prop := PROPS_BY_CONTROL.get(self.controls.held or "")):
            self._input.hold(prop, self.controls.pointer)
        camera.show(commands.hidden.removed_from(left_still(commands.map, commands.shown.map)))
        with ui.clipped(box):
            pen = Pen(ui, camera)
            self._wants_frame = self._view.draw(
                pen, self.analysis.chart(commands.map), self.analysis.parts_with_errors(commands.map)
            )
            if camera.shows_all:
                ui.text(content(commands.map.name), box.inset(12, 4).cut_top(26)[0], 20, CREAM, Weight.BLACK)
            self._toolbox.tool.draw(pen)

    def _draw_top(self, ui: Ui, box: Box) -> None:
        commands, document, x = self.commands, self.commands.document, box.x

        def slot(width: float, gap: float = 8) -> Box:
            nonlocal x
            x += width + gap
            return Box(x - width - gap, box.y, width, box.h)

        def width_for(label: Text) -> float:
            return max(100, ui.measure(label, 17, Weight.BLACK) + 48)

        def set_symmetry(symmetry: Symmetry) -> None:
            commands.set_map(symmetry=symmetry)

        ui.icon_button(msg("Leave the editor"), "left", slot(46), self._leave)
        open_, save = msg_in("editor button", "Open"), msg("Save")
        ui.button(
            open_,
            slot(width_for(open_)),
            self.files.choose,
            icon="folder",
            tip=msg("Open a map, a mission or a campaign"),
            hotkey=Input.OPEN,
        )
        ui.button(
            save,
            slot(width_for(save), 16),
            self.files.save,
            icon="save",
            hotkey=Input.SAVE,
            primary=document.unsaved,
            default=False,
        )
        draw_undo_and_redo(ui, document.history, (slot(46, 6), slot(46, 16)), commands.undo, commands.redo)
        tip = msg("Whatever you put down or change is done for the other seats too.")
        ui.choice("", slot(256), commands.map.symmetry, SYMMETRIES, set_symmetry, id="Symmetry", tip=tip)
        help_button, rest = box.cut_right(46, gap=8)
        ui.button(
            msg("Test game"), rest.cut_right(150)[0], self._test_game, icon="play", hotkey=Input.TEST_GAME
        )
        ui.icon_button(
            msg("Help"),
            "help",
            help_button,
            lambda: self.window.push(HelpSheet(self.window)),
            hotkey=Input.HELP,
        )

    def _draw_bottom(self, ui: Ui, box: Box) -> None:
        commands, camera = self.commands, self.commands.camera
        buttons, rest = box.cut_right(4 * 38 + 18, gap=10)
        snap, hint = rest.cut_right(92, gap=8)
        tool = self._toolbox.tool
        words = tool.touch_hint() if self.controls.by_touch else tool.hint()
        ui.paragraph(words, hint, 15, CREAM, down=0.5)
        tip = msg("Snap to a {size} mm grid ({key})", size=GRID, key=inputs.key_name(Input.SNAPPING))
        icon = "check" if commands.snapping else None
        ui.button(
            msg_in("editor button", "Snap"),
            snap,
            commands.toggle_snapping,
            primary=commands.snapping,
            default=False,
            icon=icon,
            tip=tip,
        )
        view, further, closer, fit = buttons.columns(4, 6)
        zoom_out, zoom_in = (partial(camera.zoom_by, ZOOM_STEP**steps) for steps in (-1, 1))
        ui.icon_button(msg("From above"), "from-above", view, camera.toggle_flat, hotkey=Input.FLAT_VIEW)
        ui.icon_button(msg("Zoom out"), "minus", further, zoom_out, hotkey=Input.ZOOM_OUT, repeats=True)
        ui.icon_button(msg("Zoom in"), "plus", closer, zoom_in, hotkey=Input.ZOOM_IN, repeats=True)
        ui.icon_button(msg("Whole table"), "fit", fit, camera.fit, hotkey=Input.FIT_MAP)


@cached_picture(megabytes=1)
def _backdrop(size: tuple[int, int], scale: float, *panels: Box) -> Surface:
    """One opaque picture is far quicker to blit than large panels and their shadows."""
    canvas = Canvas(Surface(size).convert(), scale)
    canvas.surface.fill(mix(TEAL, INK, 0.42))
    for panel in panels:
        canvas.panel(panel)
    return canvas.surface
