"""The rows that edit a mission's parts. A field's name decides its row, whichever part it is in."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.theme import CREAM, EDGE, PAPER, SUN, SUN_LIP, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.client.war.editor import names
from bugbattle.client.war.editor.dialogs.menu import Entry, Menu, MultipleMenu
from bugbattle.client.war.editor.form import TEXT, Column, Form
from bugbattle.client.war.editor.mission import kinds
from bugbattle.client.war.editor.mission.slot import Slot
from bugbattle.engine.messages import Text, capitalized, content, msg, msg_in, plural
from bugbattle.session.table.seats import ALL_AVATARS
from bugbattle.war.model import missions
from bugbattle.war.model.maps import Part
from bugbattle.war.model.mission_map import MissionMap
from bugbattle.war.model.races import drawn_as

_WIDGET = 176  # the width of a row's button or stepper
_NUMBERS = {"count": msg("How many"), "rounds": msg("Rounds"), "round": msg("Round"), "coins": msg("Coins")}
_REFERENCES = {
    "bug": msg("Bug"),
    "bugs": msg("Bugs"),
    "site": msg("Site"),
    "sites": msg("Sites"),
    "zone": msg("Zone"),
    "seat": msg("Side"),
    "goal": msg("Goal"),
    "speaker": msg("Speaker"),
}
_ALL = msg_in("of the bugs or sites", "All")
_MOST = 60  # that a stepper goes up to


class Rows:
    def __init__(self, ui: Ui, column: Column, window: Window, form: Form) -> None:
        self.ui, self.column, self.window, self.form = ui, column, window, form

    # Any value

    def toggle(self, slot: Slot, label: Text, tip: Text | None = None, refusal: Text | None = None) -> None:
        self.ui.toggle(label, self.column.row(), slot.value, slot.set, id=slot.id, tip=tip, refusal=refusal)

    def stepper(self, slot: Slot, label: Text, labels: Mapping[Any, Text], tip: Text | None = None) -> None:
        self.ui.choice(
            label, self.column.row(), slot.value, labels, slot.set, id=slot.id, width=_WIDGET, tip=tip
        )

    def number(
        self, slot: Slot, label: Text, most: int = _MOST, zero: Text | None = None, tip: Text | None = None
    ) -> None:
        """It can be 0 only if that has a label."""
        numbers = {number: str(number) for number in range(1, max(most, slot.value) + 1)}
        self.stepper(slot, label, {**({0: zero} if zero else {}), **numbers}, tip)

    def text(self, slot: Slot, hint: Text, limit: int) -> None:
        self.form.sentences(self.ui, slot.id, self.column, slot.value, slot.set, limit, hint)

    def menu(
        self, id_: str, label: Text, shown: Text, menu: Callable[[], Menu], refusal: Text | None = None
    ) -> None:
        button, caption = self.column.row().inset(8, 0).cut_right(_WIDGET, gap=8)
        self.ui.text(label, caption, TEXT + 2)
        self.ui.button(shown, button, lambda: self.window.push(menu()), id=id_, size=16, refusal=refusal)

    def button(
        self,
        label: Text,
        press: Callback,
        id_: str | None = None,
        icon: str = "plus",
        refusal: Text | None = None,
    ) -> None:
        self.ui.button(
            label, self.column.row(gap=10).inset(6, 0), press, id=id_, icon=icon, size=16, refusal=refusal
        )

    def header(
        self, id_: str, title: Text, press: Callback | None, remove: Callback | None, *, is_open: bool = False
    ) -> Box:
        """The first row of an item in a list. With `press`, the item folds."""
        row = self.column.row(gap=8).inset(4, 0)
        if remove:
            button, row = row.cut_right(row.h, gap=6)
            self.ui.icon_button(msg("Delete"), "bin", button, remove, id=f"{id_}:delete")
        if press:
            row = self.ui.pad(
                Control(id_, row, press), *((SUN, SUN_LIP) if is_open else (CREAM, EDGE)), radius=12
            )
            self.ui.icon("down" if is_open else "right", (row.right - 16, row.center[1]), 14)
        else:
            self.ui.rounded(row, PAPER, 12)
        self.ui.text(title, row.inset(10, 0).cut_right(18 * bool(press))[1], 16, weight=Weight.BLACK)
        return row

    # Tasks, conditions and effects

    def add(self, slot: Slot, label: Text, most: int, press: Callback, id_: str = "add") -> None:
        """The button under a list."""
        full = msg("There is room for at most {most}.", most=most) if len(slot.value) >= most else None
        self.button(label, press, f"{slot.id}:{id_}", refusal=full)

    def add_from(
        self,
        slot: Slot,
        label: Text,
        offers: kinds.Offers,
        most: int,
        add: Callable[[Any], None],
        id_: str = "add",
    ) -> None:
        """A button that asks for a kind, and calls `add` with a new part of that kind."""
        self.add(slot, label, most, lambda: self.window.push(self.kind_menu(slot, label, offers, add)), id_)

    def kind(self, slot: Slot, label: Text, offers: kinds.Offers) -> None:
        def change(part: object) -> None:
            if type(part) is not type(slot.value):
                slot.set(part)

        menu = partial(self.kind_menu, slot, label, offers, change)
        self.menu(slot.id, label, offers[type(slot.value)].label, menu)

    def fields(self, slot: Slot) -> None:
        """A row for each field of a part."""
        part = slot.value
        for field in part.__struct_fields__:
            if field in _NUMBERS:
                self.number(
                    slot / field, _NUMBERS[field], zero=_ALL if isinstance(part, missions.Seize) else None
                )
            elif field in _REFERENCES:
                self.reference(slot / field, may_be_empty=field not in kinds.required(type(part)))
            elif field == "text":
                self.text(slot / field, msg("What it says"), missions.MAX_LINE)
            else:
                self.text(slot / field, msg("Its name, if it has one"), missions.MAX_NICKNAME)

    def reference(self, slot: Slot, *, may_be_empty: bool = False) -> None:
        field, value = str(slot.path[-1]), slot.value
        label, entries = _REFERENCES[field], _entries(slot.mission, field.removesuffix("s"))
        if not field.endswith("s"):
            menu = partial(Menu, self.window, label, entries, [value], slot.set)
            self.menu(slot.id, label, _label_of(entries, value), menu)
            return

        def choose(values: Sequence[int]) -> None:
            if values or may_be_empty:
                slot.set(tuple(values[: missions.MAX_NAMED_BUGS]))
            else:
                self.window.toast(msg("Pick at least one."))

        shown: Text = plural("{n} picked", "{n} picked", len(value)) if value else _ALL
        shown = _label_of(entries, value[0]) if len(value) == 1 else shown
        title = msg("{things}: pick some, or none for all", things=label) if may_be_empty else label
        self.menu(slot.id, label, shown, partial(MultipleMenu, self.window, title, entries, value, choose))

    def kind_menu(self, slot: Slot, title: Text, offers: kinds.Offers, use: Callable[[Any], None]) -> Menu:
        entries, commands = kinds.entries(offers, slot.commands), slot.commands
        return Menu(
            self.window, title, entries, [type(slot.value)], lambda kind: use(kinds.new(kind, commands))
        )


def goal_title(mission: MissionMap, index: int) -> Text:
    goal = mission.goals[index]
    title = msg("{number}. {kind}", number=index + 1, kind=kinds.TASKS[type(goal.task)].label)
    if goal in mission.medals:
        return msg("{goal} (medal)", goal=title)
    return (
        title
        if goal in mission.players_goals
        else msg("{goal} (side {number})", goal=title, number=goal.seat + 1)
    )


def zone_entries(mission: MissionMap) -> list[Entry]:
    return [Entry(mission[part], names.name_of(mission, part)) for part in mission.parts("zones")]


def _entries(mission: MissionMap, sort: str) -> list[Entry]:
    every_kind = [kind for race in mission.races for kind in race.bugs]
    match sort:
        case "bug":
            return [
                Entry(
                    n,
                    names.name_of(mission, Part("bugs", n)),
                    names.side_name(mission, bug.seat),
                    drawn_as(bug.kind, every_kind),
                    TEAMS[bug.seat],
                )
                for n, bug in enumerate(mission.bugs)
            ]
        case "site":
            owners = [*map(mission.owner, range(len(mission.places))), *range(len(mission.starts))]
            return [
                Entry(n, names.site_name(mission, n), tint=None if owner is None else TEAMS[owner])
                for n, owner in enumerate(owners)
            ]
        case "seat":
            return [Entry(n, names.side_name(mission, n), tint=TEAMS[n]) for n in range(len(mission.sides))]
        case "goal":
            return [Entry(n, goal_title(mission, n)) for n in range(len(mission.goals))]
        case "speaker":
            species = dict.fromkeys([*(kind.name for kind in every_kind), *ALL_AVATARS])
            return [
                Entry(name, capitalized(content(name)), species=drawn_as(name, every_kind))
                for name in species
            ]
    return zone_entries(mission)


def _label_of(entries: Sequence[Entry], value: object) -> Text:
    return next((entry.label for entry in entries if entry.value == value), names.MISSING)
