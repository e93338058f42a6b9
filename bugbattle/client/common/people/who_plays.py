"""Picking a person by their avatar, and adding a new one."""

import math
from collections.abc import Callable, Iterable
from functools import partial

from bugbattle.client.common.people.avatar_dialog import draw_bugs
from bugbattle.client.common.people.gate import Gate
from bugbattle.client.common.people.players import look_of, play_as, player_name, refresh_players
from bugbattle.client.common.people.seating import draw_avatar
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Control
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, INK, QUIET, SUN, SUN_LIP, TINTS, WHITE, Weight
from bugbattle.client.kit.tips import Tip
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, capitalized, content, english, msg
from bugbattle.session.table.seats import MAX_NAME, fit_name, shortened, shown_as

WHO_IS_PLAYING = msg("Who is playing?")
_NEW, _FIND = msg("New player"), msg("Find my level")
_GAP = 10
_MOST_ROWS = 4


class WhoPlays(Dialog):
    """A child whose level is still to be found plays for it before `choose` is called."""

    adds = True  # whether it offers a new player, and to find a level

    def __init__(
        self,
        window: Window,
        choose: Callable[[str], object],
        title: Text = WHO_IS_PLAYING,
        *,
        current: str = "",
        taken: Iterable[str] = (),
    ) -> None:
        super().__init__(window)
        refresh_players(window)
        self._choose, self._title, self._current = choose, title, current.casefold()
        self._taken = {name.casefold() for name in taken}
        self._placing: str | None = None
        if self.adds and window.profiles.value.has_learners:
            self.guided = True  # a child may be taking over from an adult

    @property
    def narration(self) -> Text:
        if self._placing or not self.adds:
            return ""
        return msg("Who is playing? Pick your bug. If you are new, press the green plus.")

    def update(self, seconds: float) -> None:
        if self.on_top and self._placing:
            self.close_and(self._choose, self._placing)

    def draw(self, ui: Ui) -> None:
        names: list[str | None] = [*self.window.profiles.value.names, *[None] * self.adds]
        columns, side = (max(3, min(len(names), 5)), 200) if len(names) <= 10 else (7, 150)
        rows = math.ceil(len(names) / columns)
        height = min(rows, _MOST_ROWS - 0.4 * (rows > _MOST_ROWS)) * (side + _GAP) - _GAP
        room = self.frame(ui, self._title, columns * (side + _GAP) - _GAP, height)
        default = self._default_tile()
        for row, line in ui.listing("Players", room, rows, side, _GAP):
            if len(names) < columns:
                line = line.moved((columns - len(names)) * (side + _GAP) / 2, 0)
            for name, cell in zip(names[row * columns :], line.columns(columns, _GAP), strict=False):
                self._draw_tile(ui, cell, name, default=name == default)

    def add_player(self) -> None:
        self.window.push(NewPlayer(self.window, self._pick))

    def refusal(self, name: str) -> Text | None:
        is_taken = name.casefold() in self._taken
        return msg("{name} has a seat already.", name=shown_as(name)) if is_taken else None

    def _default_tile(self) -> str | None:
        """What Enter picks: the current player, or the first who is free. None is the tile for a new one."""
        names = self.window.profiles.value.names
        current = [name for name in names if name.casefold() == self._current]
        return next(iter(current or (name for name in names if not self.refusal(name))), None)

    def _draw_tile(self, ui: Ui, cell: Box, name: str | None, *, default: bool) -> None:
        if name is None:
            control = Control(english(_NEW), cell, self.add_player)
        else:
            control = Control(name, cell, partial(self._pick, name), self.refusal(name))
        is_current = name is not None and name.casefold() == self._current
        control.default = default
        face = ui.pad(control, *((SUN, SUN_LIP) if is_current else (CREAM, EDGE)), radius=20).inset(6)
        control.label = shown = shown_as(name) if name else _NEW
        label, picture = face.cut_bottom(38)
        if name is None:
            ui.disc(picture.center, picture.h * 0.7, GOOD, INK)
            ui.icon("plus", picture.center, picture.h * 0.4, WHITE)
        else:
            draw_avatar(
                ui, look_of(name, self.window.profiles.value.peek(name)), picture.center, picture.h - 2
            )
        draw_name(ui, shown, label, cell.h / 8, QUIET if control.refusal else INK)

    def _pick(self, name: str) -> None:
        if self.adds and self.window.profiles.value.peek(name).awaits_placement:
            self._placing = name
            self.window.push(self.window.routes.placement(name))
        else:
            self.close_and(self._choose, name)


class NewPlayer(Dialog):
    _has_picked = False

    def __init__(self, window: Window, added: Callable[[str], object]) -> None:
        super().__init__(window)
        self._added, self._typed, self._species = added, "", window.profiles.value.spare_avatar()

    @property
    def narration(self) -> Text:
        return msg("Type your name, or ask someone to help. Pick a bug. Then press the yellow button.")

    def draw(self, ui: Ui) -> None:
        field, body = self.frame(ui, _NEW, 860, 500).cut_top(56, gap=16)
        buttons, bugs = body.cut_bottom(60, gap=20)
        refusal = name_refusal(self.window, self._name)
        as_child = partial(self._add, child=True)
        ui.field(
            msg("Type your name"),
            field.place(420, field.h),
            self._typed,
            partial(setattr, self, "_typed"),
            limit=MAX_NAME,
            submit=partial(self.controls.refuse, english(_FIND)) if refusal else as_child,
            default=True,
        )
        tint = TINTS[self.window.profiles.value.spare_color(self._species)]
        draw_bugs(ui, bugs, self._species, tint, self._pick_bug, focus=False)
        child, adult = buttons.place(660, buttons.h).columns(2, 16)
        ui.button(_FIND, child, as_child, primary=True, default=False, icon="play", refusal=refusal)
        tip = None if refusal else msg("With no level: every card that matches is shown.")
        ui.button(msg("I am an adult"), adult, self._add_adult, icon="person", refusal=refusal, tip=tip)
        if self._has_picked and not refusal:
            point_at(ui, english(_FIND), 0.88)

    @property
    def _name(self) -> str:
        """A child who cannot type is named after their bug, until an adult renames them."""
        bug, known = str(capitalized(content(self._species))), self.window.profiles.value.names
        return shortened(self._typed) or fit_name(bug, 0, known)

    def _pick_bug(self, species: str) -> None:
        self._species, self._has_picked = species, True
        self.controls.focus(None)  # typing goes on in the field
        self.controls.caret.move(len(self._typed))

    def _add_adult(self) -> None:
        add = partial(self._add, child=False)
        if self.window.profiles.value.has_learners:
            self.window.push(Gate(self.window, add))
        else:
            add()

    def _add(self, *, child: bool) -> None:
        name = self._name
        self.window.profiles.value.add(name, child=child, avatar=self._species)
        self.window.profiles.save()
        self.close_and(self._added, name)


def name_refusal(window: Window, typed: str, own: str = "") -> Text | None:
    """Why a player cannot get this name. `own` is the one that they have."""
    if not (name := shortened(typed)):
        return msg("Type a name first.")
    if (known := window.profiles.value.known_as(name)) and known != own:
        return msg("There is a player called {name} already.", name=shown_as(known))
    return None


def draw_name(ui: Ui, name: Text, box: Box, size: float, color: str = INK) -> None:
    """A long name gets two lines, since classmates' names may differ only at the end."""
    if ui.measure(name, size * 0.85, Weight.BLACK) <= box.w:
        ui.text(name, box, size, color, Weight.BLACK, "center")
    else:
        ui.paragraph(name, box, min(size * 0.85, box.h / 2.7), color, Weight.BLACK, "center", down=0.5)


def draw_player_button(ui: Ui, window: Window, box: Box, then: Callable[[], object] = lambda: None) -> None:
    """Shows who is playing, and lets another take over."""
    name = player_name(window)
    control = Control(
        english(WHO_IS_PLAYING),
        box,
        partial(_ask_who_plays, window, then, name),
        tip=Tip(WHO_IS_PLAYING),
        label=WHO_IS_PLAYING,
    )
    picture, label = ui.pad(control, radius=box.h / 2).inset(6).cut_left(box.h - 12, gap=4)
    draw_avatar(ui, look_of(name, window.profiles.value.peek(name)), picture.center, picture.h)
    is_named = window.settings.name or window.profiles.value.known_as(name)
    draw_name(ui, shown_as(name) if is_named else WHO_IS_PLAYING, label.cut_right(10)[1], 22)


def once_named(window: Window, then: Callable[[], object]) -> None:
    """Ask who is playing first, if playing without a name would be a way around the children's levels."""
    if window.settings.name or not window.profiles.value.must_be_named(player_name(window)):
        then()
    else:
        _ask_who_plays(window, then)


def with_a_player(window: Window, then: Callable[[], object]) -> None:
    """Ask who is playing first, unless that is known. The first player goes straight to picking a bug."""
    profiles = window.profiles.value
    if window.settings.name and profiles.known_as(window.settings.name):
        then()
        return
    dialog = _ask_who_plays(window, then)
    if not profiles.players:
        dialog.add_player()


def _ask_who_plays(window: Window, then: Callable[[], object], current: str = "") -> WhoPlays:
    def choose(name: str) -> None:
        play_as(window, name)
        then()

    window.push(dialog := WhoPlays(window, choose, current=current))
    return dialog
