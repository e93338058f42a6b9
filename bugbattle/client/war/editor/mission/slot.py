"""A place in the mission that is being edited, such as the zone of its second goal."""

import contextlib
from typing import Any, NamedTuple

from msgspec.structs import replace

from bugbattle.client.war.editor.edit_commands import EditCommands
from bugbattle.engine.content.validation import FieldPath
from bugbattle.war.model.mission_map import MissionMap


class Slot(NamedTuple):
    """It holds no value, so a dialog or a text field can keep one while the mission changes."""

    commands: EditCommands
    path: FieldPath = ()

    def __truediv__(self, step: str | int) -> "Slot":
        return Slot(self.commands, (*self.path, step))

    @property
    def id(self) -> str:
        """For its control."""
        return ".".join(map(str, self.path))

    @property
    def mission(self) -> MissionMap:
        assert isinstance(self.commands.map, MissionMap)
        return self.commands.map

    @property
    def value(self) -> Any:
        value: Any = self.mission
        for step in self.path:
            value = value[step] if isinstance(step, int) else getattr(value, step)
        return value

    def set(self, value: object) -> None:
        """An undo step. Nothing happens if the slot has gone meanwhile."""
        with contextlib.suppress(IndexError, AttributeError):
            self.commands.replace_map(self.changed(self.mission, value))

    def changed(self, mission: MissionMap, value: object) -> MissionMap:
        """A mission with this value in the slot."""
        new: MissionMap = _replaced(mission, self.path, value)
        return new

    def update(self, **fields: object) -> None:
        self.set(replace(self.value, **fields))

    def append(self, item: object) -> None:
        self.set((*self.value, item))

    def remove(self, index: int) -> None:
        self.set(self.value[:index] + self.value[index + 1 :])


def _replaced(whole: Any, path: FieldPath, value: object) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return (*whole[:step], _replaced(whole[step], rest, value), *whole[step + 1 :])
    return replace(whole, **{step: _replaced(getattr(whole, step), rest, value)})
