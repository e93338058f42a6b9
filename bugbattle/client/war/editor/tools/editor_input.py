"""The mouse and the keyboard on the board."""

from functools import partial

import pygame

from bugbattle.client.kit.box import Point
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.input.gestures import Gestures
from bugbattle.client.kit.input.inputs import COMMAND, DIRECTIONS, SHIFT, Input
from bugbattle.client.war.editor.edit_commands import ANGLE_STEP, GRID, EditCommands
from bugbattle.client.war.editor.tools.toolbox import TOOLS, Toolbox, ToolId
from bugbattle.war.mapping.props import Prop

ZOOM_STEP = 1.2

_PAN_STEP = 60


class EditorInput:
    def __init__(self, commands: EditCommands, toolbox: Toolbox, gestures: Gestures) -> None:
        self._commands, self._toolbox, self._gestures = commands, toolbox, gestures
        self.pointer: Point | None = None  # while it is on the board, or dragging from there
        self._panning = False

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
            if tool.pressed:  # the release was missed, for example over a dialog
                self.interrupt()
        self.pointer = event.pos if camera.box.holds(event.pos) or tool.pressed or self._panning else None
        if event.type == pygame.MOUSEMOTION and self._panning:
            camera.pan(*event.rel)
        elif event.type == pygame.MOUSEMOTION:
            tool.move(tool.locate(self.pointer) if self.pointer else None)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._panning = False
            if event.button == pygame.BUTTON_LEFT and tool.pressed:
                self._release(event.pos)
        elif self.pointer and event.button <= pygame.BUTTON_RIGHT:  # higher numbers are the wheel
            self._press(event.pos, event.button)
        return bool(was or self.pointer)

    def drop(self, prop: Prop, at: Point) -> None:
        """Place a prop that was dragged from the palette."""
        self._toolbox.pick_prop(prop)
        if self._commands.camera.box.holds(at):
            self._release(at)

    def hold(self, prop: Prop, at: Point) -> None:
        """Preview a prop while it is dragged from the palette."""
        camera = self._commands.camera
        self._toolbox.pick_prop(prop)
        tool = self._toolbox.tool
        tool.move(tool.locate(at) if camera.box.holds(at) else None)

    def key(self, event: pygame.Event) -> bool:
        """Returns whether the key was used."""
        if inputs.triggers(event, Input.DRAG_MAP):
            return True  # it is held for panning, and must not press a button
        keys = self._shortcuts() if event.mod & COMMAND else self._plain_keys(bool(event.mod & SHIFT))
        command = inputs.pick(event, keys)
        if command is None:
            return False
        self.run(command)
        return True

    def run(self, command: Callback) -> None:
        self.interrupt()
        command()
        self._deselect_tool_if_done()

    def pinch(self, about: Point, moved: Point, spread: float) -> None:
        self.interrupt()
        self._commands.camera.pan(*moved)
        self._commands.camera.zoom_by(spread, about)

    def interrupt(self) -> bool:
        """Cancel any drag, since it refers to the map as it was. Returns whether there was one."""
        tool = self._toolbox.tool
        dragging, tool.pressed, self._commands.preview = tool.pressed is not None, None, None
        return dragging

    def _shortcuts(self) -> dict[Input, Callback]:
        commands = self._commands
        return {
            Input.SELECT_ALL: commands.select_all,
            Input.COPY: commands.copy,
            Input.CUT: commands.cut,
            Input.PASTE: partial(commands.paste, self.pointer),
            Input.DUPLICATE: commands.duplicate,
        }

    def _plain_keys(self, shift: bool) -> dict[Input, Callback]:
        commands, tool, camera = self._commands, self._toolbox.tool, self._commands.camera
        closer, further = (partial(camera.zoom_by, ZOOM_STEP**way, self.pointer) for way in (1, -1))
        return {
            **{entry.hotkey: partial(self._toolbox.pick, tool_id) for tool_id, entry in TOOLS.items()},
            **{key: partial(self._arrow, *way, shift) for key, way in DIRECTIONS.items()},
            Input.SUBMIT: tool.enter,
            Input.DELETE_BEFORE: tool.erase,
            Input.DELETE_AFTER: tool.erase,
            Input.ZOOM_IN: closer,
            Input.ZOOM_OUT: further,
            Input.TURN_LEFT: partial(commands.turn, -ANGLE_STEP),
            Input.TURN_RIGHT: partial(commands.turn, ANGLE_STEP),
            Input.FIRST: partial(commands.restack, True),
            Input.LAST: partial(commands.restack, False),
            Input.FIT_MAP: camera.fit,
            Input.FLAT_VIEW: camera.toggle_flat,
            Input.SNAPPING: commands.toggle_snapping,
        }

    def _arrow(self, dx: int, dy: int, far: bool) -> None:
        commands = self._commands
        if commands.selection:
            step = GRID if far or commands.snapping else 1
            commands.nudge(dx * step, dy * step)
        else:
            commands.camera.pan(-dx * _PAN_STEP, -dy * _PAN_STEP)

    def _press(self, at: Point, button: int) -> None:
        if button != pygame.BUTTON_LEFT or inputs.is_held(Input.DRAG_MAP):
            self._panning = True
            return
        tool, double = self._toolbox.tool, self._gestures.double_click
        if not double or tool.takes_double_click:
            tool.press(tool.locate(at), double)

    def _release(self, at: Point) -> None:
        tool = self._toolbox.tool
        tool.release(tool.locate(at))
        self.interrupt()
        self._deselect_tool_if_done()

    def _deselect_tool_if_done(self) -> None:
        if self._toolbox.tool.done:
            self._toolbox.pick(ToolId.SELECT)
            self._gestures.end()
