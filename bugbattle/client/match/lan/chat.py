"""The chat. The host may limit it to ready-made phrases or switch it off, and anybody may hide it."""

from functools import partial

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import INK, QUIET, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.panel import LanPanel, titled_panel
from bugbattle.engine.messages import Text, msg, msg_in
from bugbattle.session.table.evening import ChatLine
from bugbattle.session.table.orders import MAX_LINE, PHRASES, Say
from bugbattle.session.table.seats import shown_as

_TEXT_SIZE = 18
_NAME_HEIGHT = 22


def wording(line: ChatLine) -> Text:
    """A ready-made phrase is translated. What somebody typed is not."""
    return PHRASES.get(line.text, line.text) if line.ready_made else line.text


class ChatPanel(LanPanel):
    _draft = ""

    def draw(self, ui: Ui, panel: Box) -> None:
        self.refresh()
        heading, content = titled_panel(ui, panel, msg("Chat"))
        shown = self.window.settings.chat
        switch = heading.place(146, 40, 1).moved(8, 0)
        ui.toggle(
            msg_in("chat switch", "Show"),
            switch,
            shown,
            self._show,
            tip=msg("Whether this computer shows any chat at all."),
        )
        if not shown or self.table.settings.chat == "off":
            why = (
                msg("The host has switched the chat off.")
                if shown
                else msg("The chat is hidden on this computer.")
            )
            ui.paragraph(why, content.inset(16, 0), 19, QUIET, align="center", down=0.4)
            return
        if self.table.settings.chat == "on":
            field, content = content.cut_bottom(44, gap=10)
            change = partial(setattr, self, "_draft")
            ui.field(msg("Say something"), field, self._draft, change, limit=MAX_LINE, submit=self._send)
        phrases, content = content.cut_bottom(122, gap=10)
        for (key, phrase), box in zip(PHRASES.items(), phrases.grid(2, 3, 7), strict=True):
            ui.button(phrase, box, partial(self.order, Say(key, ready_made=True)), size=17)
        self._draw_lines(ui, content)

    def _draw_lines(self, ui: Ui, room: Box) -> None:
        """The latest lines that fit, from the bottom up."""
        if not self.table.evening.chat:
            ui.paragraph(
                msg("Nobody has said anything yet."), room.inset(16, 0), 18, QUIET, align="center", down=0.5
            )
        for line in reversed(self.table.evening.chat):
            height = _NAME_HEIGHT + ui.height(wording(line), room.w, _TEXT_SIZE)
            if height > room.h:
                return
            box, room = room.cut_bottom(height, gap=6)
            name, words = box.cut_top(_NAME_HEIGHT)
            seats = self.table.seats_of(line.peer)
            ui.text(shown_as(line.name), name, 16, TEAMS[seats[0]].dark if seats else QUIET, Weight.BLACK)
            ui.paragraph(wording(line), words, _TEXT_SIZE, INK)

    def _show(self, shown: bool) -> None:
        self.window.settings.chat = shown
        self.window.save_settings()

    def _send(self) -> None:
        if self.order(Say(self._draft)):
            self._draft = ""
