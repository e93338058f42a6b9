"""The questions that a battle puts to the player: confirmations, bumps, and how to share out damage."""

from collections.abc import Callable
from functools import partial

from bugbattle.client.common.people.seating import draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.placing import clear_of, covered
from bugbattle.client.kit.theme import (
    CREAM,
    EDGE,
    GLOW,
    GOOD,
    PAPER,
    QUIET,
    SUN,
    SUN_LIP,
    TEAL,
    TEAMS,
    Weight,
)
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell import dialogs
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.battlefield.field.piece_view import PieceView
from bugbattle.client.war.board import pieces
from bugbattle.engine.messages import Text, capitalized, msg
from bugbattle.war.model.orders import Order
from bugbattle.war.model.state import Answer, Battle, Bug, Share
from bugbattle.war.planning.split import Split
from bugbattle.war.rules.moves import in_question
from bugbattle.war.wording import questions

STANDING_ORDERS = msg("Standing orders")

_BUMP_WIDTH = 640
_SHARE_WIDTH = 520  # leaves the middle of the window free
_SHARE_ROWS = 6  # of both lists together
_ORDERS: dict[Order, Text] = {
    "ask": msg("Ask me"),
    "wins": msg("When it wins"),
    "always": msg("Always"),
    "never": msg("Never"),
}


def warn_of_unused_bases(window: Window, count: int, go_ahead: Callback, use_base: Callback) -> None:
    def never_ask() -> None:
        window.settings.warn_of_bases = False
        window.save_settings()
        go_ahead()

    question = questions.unused_bases(count)
    answers = [
        dialogs.Answer(question.yes, go_ahead),
        dialogs.Answer(msg("Never ask"), never_ask),
        dialogs.Answer(question.no, use_base),
    ]
    window.push(MessageDialog(window, question.title, question.text, answers))


def warn_of_unused_actions(window: Window, count: int, end_turn: Callback) -> None:
    question = questions.unused_actions(count)
    answers = [dialogs.Answer(question.yes, end_turn), dialogs.Answer(question.no)]
    window.push(MessageDialog(window, question.title, question.text, answers))


def ask_to_resign(window: Window, name: Text, resign: Callback, *, has_allies: bool) -> None:
    question = questions.resigning(name, has_allies=has_allies)
    answers = [dialogs.Answer(question.yes, resign), dialogs.Answer(question.no)]
    window.push(MessageDialog(window, question.title, question.text, answers))


def open_orders(window: Window) -> None:
    window.push(OrdersDialog(window))


def place_bump(ui: Ui, table: Box, text: BattleText, battle: Battle, box_of: Callable[[Bug], Box]) -> Box:
    """Where the question about a bump goes: away from the bugs that it is about. Both are then kept clear."""
    pending = battle.pending
    assert pending
    bugs = [
        box_of(bug).inset(-10, -26) for bug in (battle.bug(pending.move.bug), *in_question(battle, pending))
    ]
    room, height = table.inset(16), ui.height(questions.bump(text, battle).text, _BUMP_WIDTH - 110) + 134
    ends = (1, 0) if bugs[0].y < table.center[1] else (0, 1)
    panel = clear_of(bugs, room, *(room.place(_BUMP_WIDTH, height, down=end) for end in ends))
    ui.keep_clear(panel, *bugs)
    return panel


def draw_bump(
    ui: Ui, panel: Box, text: BattleText, battle: Battle, window: Window, send: Callable[[Answer], None]
) -> None:
    """Asks whether to attack or intercept. It is not a dialog, so that the player can still pan and zoom."""
    pending = battle.pending
    assert pending
    seat, question = pending.asking[0], questions.bump(text, battle)
    ui.panel(panel, radius=22)
    ui.area("Question", panel)
    buttons, body = panel.inset(18, 14).cut_bottom(52, gap=10)
    avatar, body = body.cut_left(62, gap=12)
    heading, body = body.cut_top(36)
    draw_avatar(ui, text.look_of(seat), avatar.at(0.5, 0.4), 60, symbol=True)
    ui.text(question.title, heading, 26, weight=Weight.BLACK)
    ui.paragraph(question.text, body._replace(h=body.h + 8))
    orders, no, yes = buttons.moved(0, -3).columns(3, 12)
    ui.button(
        STANDING_ORDERS,
        orders,
        partial(open_orders, window),
        size=18,
        tip=msg("Answer such questions once and for all."),
    )
    ui.button(question.no, no, partial(send, Answer(False)), hotkey=Input.NO)
    ui.button(question.yes, yes, partial(send, Answer(True)), primary=True, icon="sword", hotkey=Input.YES)


class OrdersDialog(Dialog):
    def draw(self, ui: Ui) -> None:
        settings = self.window.settings
        note, body = self.frame(ui, STANDING_ORDERS, 620, 290).cut_top(56, gap=10)
        ui.paragraph(
            msg(
                "Orders answer for you, so that nobody has to wait. "
                "A fight “wins” when it costs the enemy more than it costs you."
            ),
            note,
            18,
            QUIET,
            align="center",
        )
        attack, intercept, share, bases = body.rows(4, 6)
        ui.choice(
            msg("Attack when my bug bumps"),
            attack,
            settings.attack_order,
            _ORDERS,
            partial(self._set, "attack_order"),
            width=230,
        )
        ui.choice(
            msg("Intercept bugs that pass"),
            intercept,
            settings.intercept_order,
            _ORDERS,
            partial(self._set, "intercept_order"),
            width=230,
        )
        ui.toggle(
            msg("Share out damage even when one split is plainly best"),
            share,
            settings.always_share,
            partial(self._set, "always_share"),
        )
        ui.toggle(
            msg("Ask before a move leaves bases unused"),
            bases,
            settings.warn_of_bases,
            partial(self._set, "warn_of_bases"),
        )

    def _set(self, name: str, value: object) -> None:
        setattr(self.window.settings, name, value)
        self.window.save_settings()


class ShareDialog(Dialog):
    """Lets a player share out their fighters' attack, beside the fight. It starts with the best split."""

    def __init__(
        self,
        window: Window,
        text: BattleText,
        battle: Battle,
        seat: int,
        table: PieceView,
        send: Callable[[Share], None],
    ) -> None:
        super().__init__(window)
        self.text, self.seat, self._table, self._send = text, seat, table, send
        self.split = split = Split(text, battle, seat)
        self.striker = max(split.own, key=lambda bug: len(split.fight[bug]))

    def back(self) -> None:
        """Escape does nothing, because the fight cannot be put off."""

    def draw(self, ui: Ui) -> None:
        own, opponents = self.split.own, self.split.fight[self.striker]
        most = max(len(self.split.fight[bug]) for bug in own)
        upper = min(len(own), max(2, _SHARE_ROWS - most))
        lower = min(most, _SHARE_ROWS - upper)
        panel = self._place(ui, 296 + (upper + lower) * 78)
        ui.panel(panel, radius=24)
        title, body = panel.inset(18, 16).cut_top(64)
        words = msg("{name}: share out your attack", name=self.text.name_of(self.seat))
        ui.paragraph(words, title, 24, weight=Weight.BLACK, align="center", down=0.5)
        heading, body = body.cut_top(26, gap=4)
        ui.text(msg("Your fighters"), heading, 18, QUIET)
        rows, body = body.cut_top(upper * 78)
        for index, row in ui.listing("Fighters", rows, len(own), 72, 6):
            self._draw_fighter(ui, own[index], row)
        heading, body = body.cut_top(26, gap=4)
        ui.text(msg("Whom the {bug} strikes", bug=self.text.kind_of(self.striker)), heading, 18, QUIET)
        rows, body = body.cut_top(lower * 78)
        for index, row in ui.listing("Opponents", rows, len(opponents), 72, 6):
            self._draw_opponent(ui, opponents[index], row)
        buttons, summary = body.cut_bottom(60, gap=6)
        verdict = self.split.verdict
        size = 20 if ui.height(verdict, summary.w, 20) < summary.h else 15
        ui.paragraph(verdict, summary, size, weight=Weight.EXTRA_BOLD, align="center", down=0.5)
        best, fight = buttons.cut_top(56)[0].columns(2, 12)
        ui.button(msg("Best split"), best, self.split.use_best, icon="hint")
        ui.button(msg("Fight!"), fight, self._finish, primary=True, icon="sword")

    def _place(self, ui: Ui, height: float) -> Box:
        """Lights the fighters on the darkened table, and returns the side of the window that they leave."""
        bugs = {*self.split.own, *(other for bug in self.split.own for other in self.split.fight[bug])}
        ui.floating = True
        for bug in sorted(bugs, key=lambda bug: (bug.y, bug.id)):
            self._table.draw_ghost(ui, bug, 1, GLOW if bug == self.striker else None)
        ui.floating = False
        fighters = [self._table.box_of(bug) for bug in bugs]
        ui.keep_clear(*fighters)
        sides = (ui.box.inset(10).place(_SHARE_WIDTH, height, across) for across in (1, 0))
        return min(sides, key=lambda side: covered(side.inset(-40), fighters))

    def _draw_fighter(self, ui: Ui, bug: Bug, row: Box) -> None:
        control = Control(f"Fighter {bug.id}", row, partial(setattr, self, "striker", bug))
        face = ui.pad(control, *((SUN, SUN_LIP) if bug == self.striker else (CREAM, EDGE)), radius=14)
        self._draw_bug(ui, bug, face, self.split.left_to_share(bug))

    def _draw_opponent(self, ui: Ui, target: Bug, row: Box) -> None:
        ui.rounded(row, PAPER, 14)
        split, pair = self.split, (self.striker, target)
        stepper, facts = row.cut_right(160)
        self._draw_bug(ui, target, facts, split.fate(target), GOOD if split.kills(target) else QUIET)
        less, number, more = stepper.inset(8, 0).columns(3)
        ui.icon_button(
            msg("One point less"),
            "minus",
            less.place(42, 42),
            partial(split.add, *pair, -1),
            refusal=split.refusal(*pair, -1),
            repeats=True,
        )
        ui.text(
            str(split.points[self.striker.id, target.id]), number, 28, weight=Weight.BLACK, align="center"
        )
        ui.icon_button(
            msg("One point more"),
            "plus",
            more.place(42, 42),
            partial(split.add, *pair, 1),
            refusal=split.refusal(*pair, 1),
            repeats=True,
        )

    def _draw_bug(self, ui: Ui, bug: Bug, box: Box, note: Text, color: str = QUIET) -> None:
        picture, words = box.inset(8, 4).cut_left(56, gap=10)
        pieces.draw_standing(ui, self.text.rules.kinds[bug.kind], TEAMS[bug.owner], picture)
        name, below = words.inset(0, 6).rows(2)
        ui.text(capitalized(self.text.kind_of(bug)), name, 21, weight=Weight.BLACK)
        ui.text(note, below, 17, color)

    def _finish(self) -> None:
        self.close()
        self._send(Share(self.split.strikes))


class LookAway(MessageDialog):
    """Shares are secret, so on a shared screen this hides the split until the others have turned away."""

    is_dialog = False

    def __init__(self, window: Window, name: Text) -> None:
        text = msg("{name} shares out damage in secret. Everyone else, look away.", name=name)
        super().__init__(window, msg("No peeking"), text, [dialogs.Answer(msg("They are not looking"))])

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(TEAL)
        super().draw(ui)
