"""The dialog that stays up while a table is being joined, and says what to try if that fails."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.lan.seats import SeatsPanel
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, msg
from bugbattle.session.lan import connect
from bugbattle.session.lan.discovery import Addresses
from bugbattle.session.lan.snapshot import TableSnapshot
from bugbattle.session.link import Access, Failure
from bugbattle.session.session import Session

MAX_CODE = 32

_WIDTH = 560
_TITLES: dict[str, Text] = {
    "unreachable": msg("The table does not answer"),
    "version": msg("The games differ"),
    "code": msg("What is the join code?"),
    "full": msg("No seat is free"),
}


class JoinDialog(Dialog):
    def __init__(
        self,
        window: Window,
        addresses: Addresses,
        enter: Callable[[Session], None],
        *,
        watch: bool,
        code: str = "",
    ) -> None:
        super().__init__(window)
        self._addresses, self._enter, self._watch = addresses, enter, watch
        self._wants_seat = not watch
        self._code = code
        self._session: Session | None = None
        self._failure: Failure | None = None
        self._join()

    def update(self, seconds: float) -> None:
        session = self._session
        if session is None:
            return
        snapshot = TableSnapshot.of(session)
        if snapshot.failure:
            self._failure = snapshot.failure
            self.closed()
            self.controls.focus(None)
            self.redraw()
        elif snapshot.seated:
            self._session = None
            self._enter(session)
            if self._wants_seat and self._watch:
                SeatsPanel(self.window, session).ask_for_seat()

    def closed(self) -> None:
        if self._session:
            self._session.close()
            self._session = None

    def draw(self, ui: Ui) -> None:
        cause, text = self._failure or ("", msg("Calling {address}…", address=str(self._addresses[0])))
        title = _TITLES.get(cause, msg("You cannot join")) if cause else msg("Joining the table")
        words = ui.height(text, _WIDTH, 21)
        content = self.frame(ui, title, _WIDTH, words + (150 if cause == "code" else 84), closable=False)
        ui.paragraph(text, content, 21, align="center")
        buttons, content = content.cut_bottom(58, gap=20)
        if not cause:
            ui.button(msg("Cancel"), buttons.place(260, buttons.h), self.close)
            return
        if cause == "code":
            field, change = content.place(320, 48, down=1), partial(setattr, self, "_code")
            ui.field(
                msg("Join code"), field, self._code, change, limit=MAX_CODE, submit=self._join, default=True
            )
        again, cancel = buttons.inset(12, 0).columns(2, 16)
        label = {"code": msg("Join"), "full": msg("Watch")}.get(cause, msg("Try again"))
        ui.button(label, again, self._join, primary=True)
        ui.button(msg("Cancel"), cancel, self.close)

    def _join(self) -> None:
        self._watch |= self._failure is not None and self._failure.cause == "full"
        self._failure = None
        try:
            access = Access(self.window.settings.name, self._code)
            self._session = connect.join(self._addresses, access, watch=self._watch)
        except UserError as error:
            self._failure = Failure("refused", error.message)
