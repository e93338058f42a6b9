"""The mouse and the keyboard on the board."""

import math
from functools import partial

import pygame

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.controls import Callback
from bugbattle.client.war.editor.edit_commands import ANGLE_STEP, GRID, EditCommands
from bugbattle.client.war.editor.tools.toolbox import SELECT, TOOLS, Toolbox
from bugbattle.war.geometry.cells import Vertex
from bugbattle.war.mapping.props import Prop

COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
ZOOM_STEP = 1.2

_ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_PAN_STEP = 60
_DOUBLE_CLICK = 0.4  # seconds


class EditorInput:
    def __init__(self, commands: EditCommands, toolbox: Toolbox) -> None:
        self._commands, self._toolbox = commands, toolbox
        self.pointer: Point | None = None  # while it is on the board, or dragging from there
        self._panning = False
        self._clicked: Point = (0, 0)
        self._since_click = math.inf

    @property
    def on_map(self) -> Vertex | None:
        return self._commands.camera.to_map(self.pointer) if self.pointer else None

    def update(self, seconds: float) -> None:
        self._since_click += seconds

    def mouse(self, event: pygame.Event) -> bool:
        """Returns whether the board has to be drawn again."""
        camera, tool = self._commands.camera, self._toolbox.tool
        if event.type == pygame.MOUSEWHEEL:
            if self.pointer:
                camera.zoom_by(ZOOM_STEP**event.precise_y, self.pointer)
            return True
        was = self.pointer
        if event.type == pygame.MOUSEMOTION and not any(event.buttons):
            self._panning = False
            if tool.pressed:  # the button came up where we could not see it, as over a dialog
                self.interrupt()
        self.pointer = event.pos if camera.box.holds(event.pos) or tool.pressed or self._panning else None
        if event.type == pygame.MOUSEMOTION and self._panning:
            camera.pan(*event.rel)
        elif event.type == pygame.MOUSEMOTION:
            tool.move(self.on_map)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._panning = False
            if event.button == pygame.BUTTON_LEFT and tool.pressed:
                self._release(camera.to_map(event.pos))
        elif self.pointer and event.button <= pygame.BUTTON_RIGHT:  # the wheel turns up as higher buttons
            self._press(event.pos, event.button)
        return bool(was or self.pointer)

    def drop(self, prop: Prop, at: Point) -> None:
        """A prop that was dragged from the palette."""
        self._toolbox.pick_prop(prop)
        if self._commands.camera.box.holds(at):
            self._release(self._commands.camera.to_map(at))

    def hold(self, prop: Prop, at: Point) -> None:
        """A prop on its way from the palette."""
        camera = self._commands.camera
        self._toolbox.pick_prop(prop)
        self._toolbox.tool.move(camera.to_map(at) if camera.box.holds(at) else None)

    def key(self, event: pygame.Event) -> bool:
        """Returns whether the key was used."""
        if event.key == pygame.K_SPACE:
            return True  # it is held for panning, and must not press a button
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        keys = self._shortcuts(shift) if event.mod & COMMAND else self._plain_keys(shift)
        if event.key not in keys:
            return False
        self.interrupt()
        keys[event.key]()
        self._put_away_if_done()
        return True

    def interrupt(self) -> bool:
        """Give up a drag, which was worked out on the map as it then was. Returns whether there was one."""
        tool = self._toolbox.tool
        dragging, tool.pressed, self._commands.trial = tool.pressed is not None, None, None
        return dragging

    def _shortcuts(self, shift: bool) -> dict[int, Callback]:
        commands = self._commands
        return {
            pygame.K_z: commands.document.redo if shift else commands.document.undo,
            pygame.K_y: commands.document.redo,
            pygame.K_a: commands.select_all,
            pygame.K_c: commands.copy,
            pygame.K_x: commands.cut,
            pygame.K_v: partial(commands.paste, self.on_map),
            pygame.K_d: commands.duplicate,
        }

    def _plain_keys(self, shift: bool) -> dict[int, Callback]:
        commands, tool, camera = self._commands, self._toolbox.tool, self._commands.camera
        closer, further = (partial(camera.zoom_by, ZOOM_STEP**way, self.pointer) for way in (1, -1))
        return {
            **{entry.key: partial(self._toolbox.pick, name) for name, entry in TOOLS.items()},
            **{key: partial(self._arrow, *way, shift) for key, way in _ARROWS.items()},
            **dict.fromkeys((pygame.K_RETURN, pygame.K_KP_ENTER), tool.enter),
            **dict.fromkeys((pygame.K_DELETE, pygame.K_BACKSPACE), tool.erase),
            **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), closer),
            **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), further),
            pygame.K_q: partial(commands.turn, -ANGLE_STEP),
            pygame.K_e: partial(commands.turn, ANGLE_STEP),
            pygame.K_HOME: partial(commands.restack, True),
            pygame.K_END: partial(commands.restack, False),
            pygame.K_f: camera.fit,
            pygame.K_g: commands.toggle_snapping,
        }

    def _arrow(self, dx: int, dy: int, far: bool) -> None:
        commands = self._commands
        if commands.selection:
            step = GRID if far or commands.snapping else 1
            commands.nudge(dx * step, dy * step)
        else:
            commands.camera.pan(-dx * _PAN_STEP, -dy * _PAN_STEP)

    def _press(self, at: Point, button: int) -> None:
        if button != pygame.BUTTON_LEFT or pygame.key.get_pressed()[pygame.K_SPACE]:
            self._panning = True
            return
        double = self._since_click < _DOUBLE_CLICK and math.dist(at, self._clicked) < 6
        self._clicked, self._since_click = at, math.inf if double else 0
        self._toolbox.tool.press(self._commands.camera.to_map(at), double)

    def _release(self, point: Vertex) -> None:
        self._toolbox.tool.release(point)
        self.interrupt()
        self._put_away_if_done()

    def _put_away_if_done(self) -> None:
        if self._toolbox.tool.done:
            self._toolbox.pick(SELECT)
            self._since_click = math.inf
