"""The dialogs that collect and send records. The network is used only while one of them is open."""

from functools import partial

from bugbattle.client.adults.arrivals import Arrival, draw_arrivals, gather
from bugbattle.client.adults.records import file
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import GOOD, NOTICE, PAPER, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.errors import UserError
from bugbattle.engine.messages import Text, joined, msg, plural
from bugbattle.session.lan.collecting import (
    CODE_DIGITS,
    Collecting,
    Collector,
    NearbyCollectors,
    Sender,
    computer_name,
)
from bugbattle.session.lan.discovery import typed_address


class CollectDialog(Dialog):
    guided = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.collector: Collector[file.Players] | None = None
        self._gives_back = False
        self._arrivals: list[Arrival] = []

    def update(self, seconds: float) -> None:
        if self.collector and not self.collector.arrived.empty():
            self._arrivals.append(gather(self.window, *self.collector.arrived.get()))
            self.redraw()

    def closed(self) -> None:
        if self.collector:
            self.collector.close()
            while not self.collector.arrived.empty():  # their senders have been told that they arrived
                self.update(0)

    def draw(self, ui: Ui) -> None:
        title = msg("Collect on {computer}", computer=computer_name())
        button, content = self.frame(ui, title, 760, 540 if self.collector else 250).cut_bottom(58, gap=14)
        about, content = content.cut_top(56, gap=8)
        words = msg(
            "On each other computer, an adult opens Gather in the adults’ corner, "
            "chooses Send to another computer, and types the code that is shown here."
        )
        ui.paragraph(words, about, 19, QUIET, align="center")
        button = button.place(320, button.h)
        if not self.collector:
            row, note = content.cut_top(52, gap=4)
            label = msg("Give each of them this computer’s records too")
            ui.toggle(label, row, self._gives_back, partial(setattr, self, "_gives_back"))
            words = msg("They get every name, level and table of the week, and the work that is here now.")
            ui.paragraph(words, note.inset(8, 0), 17, QUIET)
            ui.button(msg("Start collecting"), button, self._start, primary=True, icon="lan")
            return
        code, content = content.cut_top(84)
        address, content = content.cut_top(28, gap=10)
        spaced = f"{self.collector.code[:3]} {self.collector.code[3:]}"
        ui.text(spaced, code, 64, weight=Weight.BLACK, align="center")
        words = msg(
            "If this computer is not listed there, type its address: {address}",
            address=self.collector.address,
        )
        ui.text(words, address, 17, QUIET, align="center")
        draw_arrivals(ui, content, self._arrivals, msg("Waiting for the other computers…"))
        ui.button(msg("Stop collecting"), button, self.close, primary=True, default=False)

    def _start(self) -> None:
        try:
            ours = file.packed(self.window.profiles.value.players) if self._gives_back else b""
            self.collector = Collector(file.unpacked, ours)
        except UserError as error:
            self.window.push(MessageDialog(self.window, msg("Collecting cannot start"), error.message))


class SendDialog(Dialog):
    """Raises UserError if the network cannot be used."""

    guided = False

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._nearby = NearbyCollectors()
        self._found: list[Collecting] = []
        self._address = ""
        self._note: Text = ""

    def update(self, seconds: float) -> None:
        if (found := self._nearby.found) != self._found:
            self._found, self._note = found, ""
            self.redraw()

    def closed(self) -> None:
        self._nearby.close()

    def draw(self, ui: Ui) -> None:
        note, content = self.frame(ui, msg("Send to which computer?"), 680, 400).cut_bottom(50, gap=8)
        typed, content = content.cut_bottom(50, gap=14)
        ui.rounded(content, PAPER, 14)
        if not self._found:
            words = msg("Looking… On the teacher’s computer, choose Collect on this computer, and start it.")
            ui.paragraph(words, content.inset(40, 10), 19, QUIET, align="center", down=0.5)
        for index, row in ui.listing("Computers", content.inset(14), len(self._found), 56, 8):
            to = self._found[index]
            label = msg("{computer} ({address})", computer=to.name, address=to.addresses[0].host)
            ui.button(label, row, partial(self._choose, to), id=f"computer.{index}", icon="lan", size=21)
        button, field = typed.cut_right(170, gap=12)
        change, hint = partial(setattr, self, "_address"), msg("Its address, if it is not listed")
        ui.field(msg("Address"), field, self._address, change, limit=80, hint=hint, submit=self._look)
        ui.button(msg("Look there"), button, self._look, size=20)
        ui.paragraph(self._note, note, 17, NOTICE, align="center")

    def _look(self) -> None:
        try:
            nearby = NearbyCollectors(typed_address(self._address))
        except UserError as error:
            self._note = error.message
        else:
            self._nearby.close()
            self._nearby = nearby
            self._note = msg("If it does not appear, check the address and that computer’s firewall.")

    def _choose(self, to: Collecting) -> None:
        self.close_and(self.window.push, ConsentDialog(self.window, to))


class ConsentDialog(Dialog):
    guided = False

    def __init__(self, window: Window, to: Collecting) -> None:
        super().__init__(window)
        self._to, self._code = to, ""
        self._sender: Sender | None = None
        self._problem: Text = ""

    def update(self, seconds: float) -> None:
        if sender := self._sender:
            sender.update()
            self.redraw()
            if sender.done:
                self.close_and(self._tell, sender.handed_out)
            elif failure := sender.failure:
                self._problem = failure
                self.closed()

    def closed(self) -> None:
        if self._sender:
            self._sender.close()
            self._sender = None

    def draw(self, ui: Ui) -> None:
        buttons, content = self.frame(ui, msg("Send the records?"), 680, 310).cut_bottom(58, gap=8)
        about, content = content.cut_top(112, gap=8)
        words = plural(
            "The name, the level and all the work of {n} child will go to the computer {computer}. "
            "If it gives its own records back, they are gathered here. To agree, type the code it shows.",
            "The names, the levels and all the work of {n} children will go to the computer {computer}. "
            "If it gives its own records back, they are gathered here. To agree, type the code it shows.",
            len(self.window.profiles.value.players),
            computer=self._to.name,
        )
        ui.paragraph(words, about, 20, align="center")
        field, note = content.cut_top(54, gap=8)
        self._draw_progress(ui, field.place(240, field.h), note)
        send, cancel = buttons.place(540, buttons.h).columns(2, 16)
        ui.button(
            msg("Agree and send"),
            send,
            self._send,
            id="send",
            primary=True,
            default=False,
            refusal=self._fault(),
        )
        ui.button(msg("Cancel"), cancel, self.close)

    def _draw_progress(self, ui: Ui, field: Box, note: Box) -> None:
        change = partial(setattr, self, "_code")
        ui.field(msg("Code"), field, self._code, change, limit=12, submit=self._send, default=True)
        if self._sender:
            ui.meter(note.place(400, 16), self._sender.share, GOOD)
        else:
            ui.paragraph(self._problem, note, 17, NOTICE, align="center", down=0.5)

    @property
    def _digits(self) -> str:
        return "".join(str(int(char)) for char in self._code if char.isdecimal())

    def _fault(self) -> Text | None:
        if self._sender:
            return msg("The records are on their way.")
        if len(self._digits) != CODE_DIGITS:
            return msg("Type the {count} digits that the other computer shows.", count=CODE_DIGITS)
        return None

    def _send(self) -> None:
        if self._fault():
            self.controls.refuse("send")
            return
        try:
            self._sender = Sender(self._to, self._digits, file.packed(self.window.profiles.value.players))
        except UserError as error:
            self._problem = error.message

    def _tell(self, handed_out: bytes | None) -> None:
        lines: list[Text] = [msg("They have arrived at {computer}.", computer=self._to.name)]
        try:
            if handed_out:
                arrival = gather(self.window, self._to.name, file.unpacked(handed_out))
                lines += msg("Its records are gathered here too."), arrival.outcome
        except UserError as error:
            lines.append(msg("What it gave back was refused: {cause}.", cause=error.message))
        self.window.push(MessageDialog(self.window, msg("The records are sent"), joined("\n", lines)))
