"""The base of everything that shows a LAN table: it draws from a snapshot, and sends orders."""

from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text
from bugbattle.session.lan.snapshot import TableSnapshot
from bugbattle.session.session import Session
from bugbattle.session.table.orders import Order
from bugbattle.session.table.seats import Seat
from bugbattle.session.table.state import TableState


class LanPanel:
    def __init__(self, window: Window, session: Session) -> None:
        self.window, self.session = window, session
        self.snapshot = TableSnapshot.of(session)

    @property
    def table(self) -> TableState:
        return self.snapshot.table

    def refresh(self) -> None:
        """Take a new snapshot. Call it before drawing."""
        self.snapshot = TableSnapshot.of(self.session)

    def still_seats(self, index: int, earlier: Seat) -> bool:
        """Whether this seat is there, and has the player that it had when a dialog was opened."""
        now = self.table.seats[index : index + 1]
        return [(seat.name, seat.peer) for seat in now] == [(earlier.name, earlier.peer)]

    def order(self, order: Order) -> bool:
        """Send an order, and say whether it went."""
        refusal = self.session.order(order)
        self.show_refusal(refusal)
        return refusal is None

    def show_refusal(self, refusal: Text | None) -> None:
        if refusal:
            self.window.sounds.play("refuse")
            self.window.toast(refusal)


def titled_panel(ui: Ui, panel: Box, title: Text) -> tuple[Box, Box]:
    """Draw a panel. Returns its heading's line, and the room below."""
    ui.panel(panel)
    heading, content = panel.inset(20, 16).cut_top(44, gap=8)
    ui.text(title, heading, 28, weight=Weight.BLACK)
    return heading, content
