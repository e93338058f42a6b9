"""The panel about one player: their level, their learning options and their name."""

import datetime
from collections.abc import Callable
from functools import partial

from bugbattle.cards.learning.levels import LADDER, LEVELS
from bugbattle.client.adults.renaming import RenameDialog, ask_to_delete, ask_to_merge
from bugbattle.client.common.dates import day_name
from bugbattle.client.common.people.avatar_dialog import draw_avatar_button
from bugbattle.client.common.people.players import look_of
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.labels import columns_for
from bugbattle.client.kit.theme import CREAM, EDGE, QUIET, SUN, SUN_LIP, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, msg
from bugbattle.profiles.players import Profile
from bugbattle.session.table.seats import shown_as

_NO_LEVEL = msg("No level")
_OPTIONS = (
    (
        "name_cards",
        msg("Name each card"),
        msg("Cards hide their names, and the player picks the name to play one."),
    ),
    (
        "give_reasons",
        msg("Say why it matches"),
        msg("Before a card is played, the player picks what matches or finishes a sum."),
    ),
    ("highlights", msg("Show playable cards"), msg("Matches below the level glow. Without this, none does.")),
)


def level_in_words(profile: Profile) -> Text:
    if profile.awaits_placement:
        return msg("Level not found yet")
    return LEVELS[profile.level].title if profile.level in LEVELS else _NO_LEVEL


class PlayerPanel:
    """`show` is told the name under which the player goes on."""

    def __init__(self, window: Window, name: str, show: Callable[[str], object]) -> None:
        self._window, self._name, self._show = window, name, show
        self._profile = window.profiles.value.peek(name)

    def draw(self, ui: Ui, panel: Box) -> None:
        heading, room = panel.inset(22, 16).cut_top(60, gap=12)
        levels, room = room.cut_top(196, gap=12)
        holding, room = room.cut_top(48, gap=10)
        self._draw_heading(ui, heading)
        self._draw_levels(ui, levels)
        self._draw_holding(ui, holding)
        learning = self._profile.learning
        for (option, label, about), row in zip(_OPTIONS, room.rows(len(_OPTIONS), 4), strict=True):
            switch, words = row.cut_top(40)
            ui.toggle(label, switch, getattr(learning, option), partial(self._set, learning, option))
            ui.text(about, words.inset(8, 0).cut_top(20)[0], 17, QUIET, Weight.BOLD)

    def _draw_heading(self, ui: Ui, row: Box) -> None:
        window, name = self._window, self._name
        avatar, row = row.cut_left(60, gap=12)
        buttons, title = row.cut_right(400, gap=10)
        draw_avatar_button(
            ui, window, 0, look_of(name, self._profile), avatar, partial(self._set, self._profile, "avatar")
        )
        ui.text(shown_as(name), title, 28 if len(name) < 16 else 22, weight=Weight.BLACK)
        labels = msg("Rename"), msg("Merge"), msg("Delete")
        rename, merge, delete = columns_for(ui, labels, buttons.inset(0, 7), 19, 8)
        ui.button(
            msg("Rename"), rename, lambda: window.push(RenameDialog(window, name, self._show)), icon="pencil"
        )
        alone = msg("There is nobody to merge with.") if len(window.profiles.value.players) < 2 else None
        ui.button(
            msg("Merge"), merge, partial(ask_to_merge, window, name, self._show), icon="chain", refusal=alone
        )
        ui.button(msg("Delete"), delete, partial(ask_to_delete, window, name), icon="bin")

    def _draw_levels(self, ui: Ui, room: Box) -> None:
        titles = {"": _NO_LEVEL} | {level.id: level.title for level in LADDER}
        for (level, title), cell in zip(titles.items(), room.grid(6, 3, 6), strict=False):
            tip = None if level else Tip(msg("For an adult: every card that matches is shown."))
            control = Control(f"Level {level or 'none'}", cell, partial(self._set_level, level), tip=tip)
            face = ui.pad(control, *((SUN, SUN_LIP) if level == self._profile.level else (CREAM, EDGE)), 12)
            ui.paragraph(title, face.inset(6, 2), 16, weight=Weight.BLACK, align="center", down=0.5)

    def _draw_holding(self, ui: Ui, row: Box) -> None:
        profile, window = self._profile, self._window
        button, rest = row.cut_right(260, gap=30)
        if week := profile.week:
            words = msg("The table of the week holds until {day}.", day=day_name(week.until))
            ui.text(words, rest.inset(8, 0), 19)
            ui.button(msg("End it now"), button, self._end_week, icon="cross")
            return
        ui.toggle(
            msg("Stay at this level"),
            rest,
            profile.level_fixed and bool(profile.level),
            partial(self._set, profile, "level_fixed"),
            tip=msg("Otherwise the level moves as the child learns.") if profile.level else None,
            refusal=None if profile.level else msg("Pick a level first."),
        )
        ui.button(
            msg("Find the level"),
            button,
            lambda: window.push(window.routes.placement(self._name)),
            icon="search",
            tip=msg("A minute of riddles, for the child to answer."),
        )

    def _set(self, owner: object, field: str, value: object) -> None:
        setattr(owner, field, value)
        self._profile.decide(
            "avatar" if field == "avatar" else "level" if owner is self._profile else "learning"
        )
        self._window.profiles.save()

    def _set_level(self, level: str) -> None:
        self._profile.cancel_week()
        self._profile.set_level(level, datetime.date.today())
        self._set(self._profile, "level_fixed", self._profile.level_fixed and bool(level))

    def _end_week(self) -> None:
        self._profile.cancel_week()
        self._window.profiles.save()
