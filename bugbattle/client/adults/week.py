"""The dialog that sets a times table for some days."""

import datetime
from functools import partial

from bugbattle.cards.sums import TABLES
from bugbattle.client.adults.ticks import draw_ticks
from bugbattle.client.common.dates import day_name
from bugbattle.client.kit.theme import QUIET
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import msg, plural, sign

_WEEK, _LONGEST = 7, 42  # days


class WeekDialog(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._today, profiles = datetime.date.today(), window.profiles.value
        self._names = profiles.names
        self._ticked = {name for name in self._names if profiles.players[name].level}
        weeks = (profile.week for profile in profiles.players.values())
        self._table = next((week.table for week in weeks if week and week.table in TABLES), TABLES[0])
        self._until = self._today + datetime.timedelta(_WEEK - 1)

    def draw(self, ui: Ui) -> None:
        about, room = self.frame(ui, msg("Table of the week"), 1040, 560).cut_top(52, gap=8)
        tables, room = room.cut_top(54, gap=12)
        row, room = room.cut_top(46, gap=12)
        done, names = room.cut_bottom(58, gap=14)
        words = msg(
            "The ticked children stay at this times table, and a new card match offers it first. "
            "After the last day, each goes back to the level that they had."
        )
        ui.paragraph(words, about.inset(120, 0), 18, QUIET, align="center")
        titles = {table: msg("{sign} {number}", sign=sign("×"), number=table) for table in TABLES}
        ui.tabs(tables, self._table, titles, partial(setattr, self, "_table"), 22)
        days = [self._today + datetime.timedelta(ahead) for ahead in range(_LONGEST)]
        ui.choice(
            msg("Last day"),
            row.place(380, row.h, 0),
            self._until,
            {day: day_name(day) for day in days},
            partial(setattr, self, "_until"),
            width=240,
        )
        everyone, nobody = row.place(300, row.h, 1).columns(2, 10)
        ui.button(msg("Everyone"), everyone, partial(self._ticked.update, self._names))
        ui.button(msg("Nobody"), nobody, self._ticked.clear)
        draw_ticks(ui, names, self._names, self._ticked, {})
        ui.button(
            plural("Set it for {n} child", "Set it for {n} children", len(self._ticked)),
            done.place(380, done.h),
            self._set,
            id="Set it",
            primary=True,
            refusal=None if self._ticked else msg("Tick a name first."),
        )

    def _set(self) -> None:
        for name in self._ticked:
            self.window.profiles.value.of(name).begin_week(self._table, self._today, self._until)
        self.window.profiles.save()
        self.close()
