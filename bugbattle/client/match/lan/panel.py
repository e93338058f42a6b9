"""What the lobby's three panels have in common."""

from collections.abc import Hashable

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Order
from bugbattle.session.table.state import TableState


class Panel:
    def __init__(self, window: Window, session: Session) -> None:
        self.window, self.session = window, session

    @property
    def table(self) -> TableState:
        return self.session.table

    def order(self, order: Order) -> bool:
        return self.unless_refused(self.session.order(order))

    def unless_refused(self, refusal: Text | None) -> bool:
        if refusal:
            self.window.sounds.play("refuse")
            self.window.toast(refusal)
        return refusal is None


def titled(ui: Ui, panel: Box, title: str) -> tuple[Box, Box]:
    """Draw a panel. Returns its heading's line, and the room below."""
    ui.panel(panel)
    heading, content = panel.inset(20, 16).cut_top(44, gap=8)
    ui.text(title, heading, 28, weight=Weight.BLACK)
    return heading, content


def appearance(session: Session) -> Hashable:
    """Changes whenever a panel has to be drawn again."""
    table, link = session.table, session.link
    people = table.seats, tuple(table.guests.items()), table.leader, table.chat[-1:]
    return people, table.configurations, table.settings, table.playing, link.addresses
