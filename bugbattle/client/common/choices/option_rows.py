"""A game's presets and options, as the setup screen and the lobby let a player change them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from bugbattle.client.common.people.seating import draw_avatar, looks_of
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.game import AnyGame
from bugbattle.engine.messages import Message, Text, english, joined, msg, msg_in, plural, sentence
from bugbattle.engine.options import SWITCH, Choice, Option, Value, by_seat, first_refusal, joined_by_seat
from bugbattle.engine.teams import TEAMS_OPTION
from bugbattle.session.table.seats import Seat

ROW = 46
CUSTOM = msg("Custom")  # shown for an option that names one of the host's files


def draw_presets(
    ui: Ui,
    box: Box,
    game: AnyGame,
    options: Sequence[Option],
    values: Mapping[str, Value],
    choose: Callable[[Mapping[str, Value]], object],
) -> None:
    presets = {name: preset for name, preset in game.presets.items() if preset.listed}
    current = next((name for name, preset in presets.items() if preset.holds(values)), "")
    labels = {name: preset.label for name, preset in presets.items()}
    ui.tabs(
        box,
        current,
        labels,
        lambda name: choose(presets[name].values),
        size=18 if box.w > 480 or len(presets) == 2 else 16,
        refusal=lambda name: first_refusal(options, presets[name].values),
    )


def as_shown(options: Sequence[Option], values: Mapping[str, Value]) -> list[Option]:
    """The options that get a row, with the labels that their choices have beside these values."""
    return [
        replace(option, choices=tuple(Choice(each.value, each.label_with(values)) for each in option.choices))
        for option in options
        if option.listed or values.get(option.id) != option.default
    ]


def value_label(option: Option, value: Value | Message) -> Text:
    if isinstance(value, Message):
        return value
    if option.several:
        return (
            joined(", ", map(str, by_seat(value)))
            if value and option.offers(value)
            else msg_in("times tables", "None")
        )
    if option.seats and any(numbers := option.numbers(value)):
        if option.id == TEAMS_OPTION:
            return plural("{n} team", "{n} teams", len(set(numbers) - {0}))
        return plural("{n} player", "{n} players", sum(map(bool, numbers)))
    unknown = option.choices[0].label if option.seats else str(value) if isinstance(value, int) else CUSTOM
    return next((choice.label for choice in option.choices if choice.value == value), unknown)


def draw_option(
    ui: Ui,
    window: Window,
    seats: Sequence[Seat],
    option: Option,
    values: Mapping[str, Value],
    row: Box,
    change: Callable[[Value], object],
) -> None:
    """An option with no effect is refused and not left out, so that no row moves under the pointer."""
    value: Value | Message = values.get(option.id, CUSTOM)
    idle = bool(option.needs) and not values.get(option.needs)
    if option.choices == SWITCH:
        ui.toggle(
            option.label, row, bool(value), change, tip=option.help, refusal=option.refusal_of(not value)
        )
    elif (option.seats or option.several) and not isinstance(value, Message):
        button, label = row.inset(8, 3).cut_right(150, gap=10)
        ui.text(option.label, label, 19)
        ui.button(
            value_label(option, "" if idle else value),
            button,
            lambda: window.push(
                BySeatDialog(window, seats, option, value, change)
                if option.seats
                else SeveralDialog(window, option, value, change)
            ),
            id=english(option.label),
            tip=None if idle else option.help,
            refusal=msg("That needs a reserve.") if idle else None,
            size=19,
        )
    else:
        names: dict[Any, Text] = {choice.value: choice.label for choice in option.choices}
        width = max(150, min(row.w * 0.56, 80 + max(ui.measure(name, 19) for name in names.values())))
        ui.choice(option.label, row, value, names, change, tip=option.help, width=width)


class SeveralDialog(Dialog):
    """Picks any of an option's choices. The change is made on closing."""

    def __init__(
        self, window: Window, option: Option, value: Value, change: Callable[[Value], object]
    ) -> None:
        super().__init__(window)
        self._option, self._change, self._picked = option, change, set[Value](by_seat(value))

    def draw(self, ui: Ui) -> None:
        done, content = self.frame(ui, self._option.label, 620, 330).cut_bottom(58, gap=16)
        about, grid = content.cut_top(56, gap=10)
        ui.paragraph(self._option.help, about, 19, QUIET, align="center")
        for choice, cell in zip(self._option.choices, grid.grid(6, 2, 12), strict=False):
            toggle = partial(self._picked.symmetric_difference_update, [choice.value])
            ui.button(
                choice.label, cell, toggle, primary=choice.value in self._picked, default=False, size=34
            )
        ui.button(msg("Done"), done.place(240, done.h), self.back, primary=True)

    def back(self) -> None:
        self.close_and(self._change, self._option.read(",".join(map(str, self._picked))))


class BySeatDialog(Dialog):
    """Sets an option for each player. The change is made on closing, so that the table sees no half of it."""

    def __init__(
        self,
        window: Window,
        seats: Sequence[Seat],
        option: Option,
        value: Value,
        change: Callable[[Value], object],
    ) -> None:
        super().__init__(window)
        self._seats, self._option, self._change = seats, option, change
        self._numbers = option.numbers(value)

    def draw(self, ui: Ui) -> None:
        option, shortcuts = self._option, self._shortcuts()
        height = 126 + 52 * len(self._seats) + 58 * bool(shortcuts)
        done, content = self.frame(ui, option.label, 620, height).cut_bottom(58, gap=16)
        about, content = content.cut_top(44, gap=8)
        ui.text(option.help, about, 19, QUIET, Weight.BOLD, "center")
        if shortcuts:
            line, content = content.cut_top(46, gap=12)
            for (label, numbers), box in zip(shortcuts, line.columns(len(shortcuts), 10), strict=True):
                ui.button(label, box, partial(setattr, self, "_numbers", numbers), size=18)
        names = {int(choice.value): choice.label for choice in option.choices}
        for seat, (look, row) in enumerate(
            zip(looks_of(self._seats), content.rows(len(self._seats)), strict=True)
        ):
            avatar, row = row.cut_left(46, gap=12)
            stepper, name = row.cut_right(220, gap=10)
            draw_avatar(ui, look, avatar.center, 46)
            ui.text(look.name or msg("Open seat"), name, 21, weight=Weight.BLACK)
            change = partial(self._numbers.__setitem__, seat)
            ui.choice("", stepper, self._numbers[seat], names, change, id=f"Seat {seat + 1}")
        ui.button(msg("Done"), done.place(240, done.h), self.back, primary=True, refusal=self._fault())

    def back(self) -> None:
        self.close()
        if fault := self._fault():
            self.window.toast(fault)
        else:
            self._change(joined_by_seat(self._numbers))

    def _fault(self) -> Text | None:
        fault = self._option.fault and self._option.fault(self._numbers)
        return fault and sentence(fault)

    def _shortcuts(self) -> list[tuple[Text, list[int]]]:
        if self._option.id != TEAMS_OPTION:
            return []
        seats = range(len(self._seats))
        against_bots = [2 if seat.bot and not seat.peer else 1 for seat in self._seats]
        return [
            (msg("No teams"), [0 for _ in seats]),
            (msg("Two teams"), [1 + seat % 2 for seat in seats]),
            *[(msg("People against bots"), against_bots)] * (len(set(against_bots)) == 2),
        ]
