"""The on-screen keyboard, for a gamepad or a finger. It types into a field of the screen under it."""

from collections.abc import Callable
from functools import partial

import pygame

from bugbattle.client.kit.audio.sound import Sounds
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input import inputs
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.input.editing import Caret
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.pads.prompts import Prompt
from bugbattle.client.kit.theme import FOCUS, INK, QUIET, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.layer import Layer
from bugbattle.engine.letters import boundaries
from bugbattle.engine.messages import english, msg, msg_in

# By the label of the key that leads to each. Letters are in the alphabet's order, which children know.
PAGES = {  # untranslated: the keys
    "abc": "abcdefghijklmnopqrstuvwxyz.-:'1234567890",
    "àé?!": "àáâäãåæçèéêëìíîïñòóôöõøùúûüßłš?!,_/@+=()",
    "абв": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґў.-",
}
_MORE = msg("More letters")
_COLUMNS, _ROWS = 10, 4
_PANEL = (820, 470)
_SIZE = 26  # of what has been typed


class Keyboard(Layer):
    is_dialog = True

    def __init__(self, sounds: Sounds, under: Layer, field_id: str, remove: Callable[[Layer], None]) -> None:
        super().__init__(sounds)
        self._under, self._field_id, self._close = under, field_id, partial(remove, self)
        self._page = 0
        self._capital = not self._value

    @property
    def _target(self) -> Control | None:
        """The screen under this one is still drawn, so its control holds the latest text."""
        return self._under.controls.all.get(self._field_id)

    @property
    def _value(self) -> str:
        target = self._target
        return target.field.value if target and target.field else ""

    def update(self, seconds: float) -> None:
        if not self._target:
            self._close()

    def back(self) -> None:
        self._close()

    def closed(self) -> None:
        self._under.controls.caret.move(len(self._value))

    def handle(self, event: pygame.Event) -> bool:
        """Deleting is no hotkey, since a hotkey does not repeat while it is held."""
        if deleting := event.type == pygame.KEYDOWN and inputs.triggers(event, Input.DELETE_BEFORE):
            self._delete()
        return deleting

    def pad_prompts(self, usual: list[Prompt]) -> list[Prompt]:
        return [
            Prompt.of(msg("Type"), Input.CONFIRM),
            Prompt.of(msg("Delete"), Input.DELETE_BEFORE),
            Prompt.of(msg("Capitals"), Input.CAPITALS),
            Prompt.of(msg("Done"), Input.BACK),
            *(
                [Prompt.of(msg_in("key", "Enter"), Input.START)]
                if self._target and self._target.press
                else []
            ),
        ]

    def draw(self, ui: Ui) -> None:
        panel = ui.box.inset(16).place(*_PANEL, down=1)
        ui.panel(panel, radius=24)
        line, keys = panel.inset(20).cut_top(54, gap=14)
        commands, keys = keys.cut_bottom(62, gap=10)
        self._draw_typed(ui, line)
        letters = list(PAGES.values())[self._page]
        for index, (letter, cell) in enumerate(zip(letters, keys.grid(_COLUMNS, _ROWS, 8), strict=True)):
            shown = letter.upper() if self._capital and len(letter.upper()) == 1 else letter
            id_ = f"Key {index + 1}"  # untranslated: an id
            ui.button(shown, cell, partial(self._type, shown), id=id_, size=30, repeats=True)
        self._draw_commands(ui, commands)

    def _draw_typed(self, ui: Ui, box: Box) -> None:
        """As much of the end as fits."""
        value, target, inner = self._value, self._target, box.inset(16, 0)
        ui.rounded(box, WHITE, 12, FOCUS, 2.5)
        if not value and target and target.label:
            ui.text(target.label, inner.inset(8, 0), 22, QUIET, Weight.BOLD)
        end = next(value[at:] for at in boundaries(value) if ui.measure(value[at:], _SIZE) <= inner.w)
        ui.text(end, inner, _SIZE)
        ui.rounded(Box(inner.x + ui.caret_at(end, len(end), _SIZE), box.y + 11, 2, box.h - 22), INK, 1)

    def _draw_commands(self, ui: Ui, row: Box) -> None:
        submits = bool(self._target and self._target.press)
        capitals, page, space, delete, done, *enter = row.columns(5 + submits, 8)
        button = partial(ui.button, size=20, repeats=True)
        switch = partial(setattr, self, "_capital", not self._capital)
        button(msg("Capitals"), capitals, switch, primary=self._capital, default=False, hotkey=Input.CAPITALS)
        following = (self._page + 1) % len(PAGES)
        button(list(PAGES)[following], page, partial(setattr, self, "_page", following), id=english(_MORE))
        ui.controls.all[english(_MORE)].label = _MORE
        button(msg_in("key", "Space"), space, partial(self._type, " "))
        button(msg("Delete"), delete, self._delete)
        button(msg("Done"), done, self._close, icon="check")
        for box in enter:
            button(msg_in("key", "Enter"), box, self._submit, icon="right", hotkey=Input.START)

    def _type(self, letter: str) -> None:
        if (target := self._target) and target.field:
            end = len(target.field.value)
            Caret(end, end).handle(pygame.Event(pygame.TEXTINPUT, text=letter), target.field)
        self._capital = False

    def _delete(self) -> None:
        if (target := self._target) and target.field and (value := target.field.value):
            target.field.change(value[: boundaries(value)[-2]])

    def _submit(self) -> None:
        target = self._target
        self._close()
        if target and target.press:
            target.press()
