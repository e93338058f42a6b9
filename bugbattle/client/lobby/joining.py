"""The dialog that stays up while a table is being called, and says what to try if that fails."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.session.lan import connect
from bugbattle.session.lan.discovery import Addresses
from bugbattle.session.link import Access, Failure
from bugbattle.session.session import Session

MAX_CODE = 32

_WIDTH = 560
_TITLES = {
    "unreachable": "The table does not answer",
    "version": "The games differ",
    "code": "What is the join code?",
    "full": "No seat is free",
}


class Joining(Dialog):
    def __init__(
        self, window: Window, addresses: Addresses, enter: Callable[[Session], None], *, watch: bool
    ) -> None:
        super().__init__(window)
        self._addresses, self._enter, self._watch = addresses, enter, watch
        self._code = ""
        self._session: Session | None = None
        self._failure: Failure | None = None
        self._call()

    def update(self, seconds: float) -> None:
        session = self._session
        if session and session.link.failure:
            self._failure = session.link.failure
            self.closed()
            self.controls.focus(None)
            self.redraw()
        elif session and session.link.seated and session.table.game:
            self._session = None
            self._enter(session)

    def closed(self) -> None:
        if self._session:
            self._session.close()
            self._session = None

    def draw(self, ui: Ui) -> None:
        cause, text = self._failure or ("", f"Calling {self._addresses[0]}…")
        title = _TITLES.get(cause, "You cannot join") if cause else "Joining the table"
        words = ui.height(text, _WIDTH, 21)
        content = self.frame(ui, title, _WIDTH, words + (150 if cause == "code" else 84), closable=False)
        ui.paragraph(text, content, 21, align="center")
        buttons, content = content.cut_bottom(58, gap=20)
        if not cause:
            ui.button("Cancel", buttons.place(260, buttons.h), self.close)
            return
        if cause == "code":
            field, change = content.place(320, 48, down=1), partial(setattr, self, "_code")
            ui.field("Join code", field, self._code, change, limit=MAX_CODE, submit=self._call, default=True)
        again, cancel = buttons.inset(12, 0).columns(2, 16)
        label = {"code": "Join", "full": "Watch"}.get(cause, "Try again")
        ui.button(label, again, self._call, primary=True)
        ui.button("Cancel", cancel, self.close)

    def _call(self) -> None:
        self._watch |= self._failure is not None and self._failure.cause == "full"
        self._failure = None
        try:
            access = Access(self.window.settings.name, self._code)
            self._session = connect.join(self._addresses, access, watch=self._watch)
        except UserError as error:
            self._failure = Failure("refused", str(error))
