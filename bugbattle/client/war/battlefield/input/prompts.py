"""The questions that a battle puts to the player: confirmations, bumps, and how to share out damage."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from bugbattle.client.common.seating import draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.controls import Callback, Control
from bugbattle.client.kit.input.inputs import Input
from bugbattle.client.kit.placing import clear_of
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, PAPER, QUIET, SUN, SUN_LIP, TEAL, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell import dialogs
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.board import pieces
from bugbattle.engine.messages import Text, all_of, capitalized, joined, msg, msg_in, plural
from bugbattle.war.analysis.fight_forecast import side_shares
from bugbattle.war.analysis.preview import Order, outcome
from bugbattle.war.geometry.contact import guards
from bugbattle.war.model.state import Answer, Battle, Bug, Pending, Share, Strike
from bugbattle.war.rules.fights import casualties, fight_of
from bugbattle.war.rules.moves import in_question

STANDING_ORDERS = msg("Standing orders")

_BUMP_WIDTH = 640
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

    text = plural(
        "You have {n} base that could still earn. Once a bug acts, none can until your next turn.",
        "You have {n} bases that could still earn. Once a bug acts, none can until your next turn.",
        count,
    )
    answers = [
        dialogs.Answer(msg("Go ahead"), go_ahead),
        dialogs.Answer(msg("Never ask"), never_ask),
        dialogs.Answer(msg("Use a base"), use_base),
    ]
    window.push(MessageDialog(window, msg("Bases come first"), text, answers))


def warn_of_unused_actions(window: Window, count: int, end_turn: Callback) -> None:
    text = plural(
        "You have {n} action left. Unused actions are lost.",
        "You have {n} actions left. Unused actions are lost.",
        count,
    )
    answers = [dialogs.Answer(msg("End turn"), end_turn), dialogs.Answer(msg("Keep playing"))]
    window.push(MessageDialog(window, msg("End your turn?"), text, answers))


def ask_to_resign(window: Window, name: str, resign: Callback, *, has_allies: bool) -> None:
    text = msg("Your bugs and artefact leave the table. You can keep watching.")
    if has_allies:
        text = joined(" ", [text, msg("Your team fights on without you.")])
    answers = [dialogs.Answer(msg("Resign"), resign), dialogs.Answer(msg("Fight on"))]
    window.push(MessageDialog(window, msg("{name}: resign?", name=name), text, answers))


def open_orders(window: Window) -> None:
    window.push(OrdersDialog(window))


def place_bump(ui: Ui, table: Box, text: BattleText, battle: Battle, box_of: Callable[[Bug], Box]) -> Box:
    """Where the question about a bump goes: away from the bugs that it is about. Both are then kept clear."""
    pending = battle.pending
    assert pending
    bugs = [
        box_of(bug).inset(-10, -26) for bug in (battle.bug(pending.move.bug), *in_question(battle, pending))
    ]
    room, height = table.inset(16), ui.height(_bump_story(text, battle, pending), _BUMP_WIDTH - 110) + 134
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
    seat, bug = pending.asking[0], battle.bug(pending.move.bug)
    story = _bump_story(text, battle, pending)
    ui.panel(panel, radius=22)
    ui.area("Question", panel)
    buttons, body = panel.inset(18, 14).cut_bottom(52, gap=10)
    avatar, body = body.cut_left(62, gap=12)
    heading, body = body.cut_top(36)
    draw_avatar(ui, text.look_of(seat), avatar.at(0.5, 0.4), 60, symbol=True)
    if seat == bug.owner:
        question, fight = (
            msg("{name}: attack?", name=text.name_of(seat)),
            msg_in("answer to a bump", "Attack"),
        )
    else:
        question, fight = msg("{name}: intercept?", name=text.name_of(seat)), msg("Intercept")
    ui.text(question, heading, 26, weight=Weight.BLACK)
    ui.paragraph(story, body._replace(h=body.h + 8))
    orders, no, yes = buttons.moved(0, -3).columns(3, 12)
    ui.button(
        STANDING_ORDERS,
        orders,
        partial(open_orders, window),
        size=18,
        tip=msg("Answer such questions once and for all."),
    )
    ui.button(no_fight_label(battle), no, partial(send, Answer(False)), hotkey=Input.NO)
    ui.button(fight, yes, partial(send, Answer(True)), primary=True, icon="sword", hotkey=Input.YES)


def no_fight_label(battle: Battle) -> Text:
    pending = battle.pending
    assert pending
    if pending.asking[0] != battle.bug(pending.move.bug).owner:
        return msg("Let it pass")
    return msg("Leave it") if pending.at_end else msg_in("answer to a bump", "Go on")


def _bump_story(text: BattleText, battle: Battle, pending: Pending) -> Text:
    """Who has met whom, and how a fight would end."""
    seat, bug = pending.asking[0], battle.bug(pending.move.bug)
    mover, enemies = text.bugs([bug], seat), text.bugs(in_question(battle, pending), seat)
    if pending.at_end:
        meeting = msg("{bug} ends its move touching {enemies}.", bug=mover, enemies=enemies)
    else:
        meeting = msg("{bug} bumps {enemies}.", bug=mover, enemies=enemies)
    forecast = text.forecast(battle, outcome(text.rules, battle, bug, None), seat)
    # Translators: {forecast} is a whole sentence, such as "Nobody dies."
    return joined("\n", [capitalized(meeting), msg("If they fight: {forecast}", forecast=forecast)])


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
    """Lets a player share out their fighters' attack. It starts with the best split."""

    def __init__(
        self, window: Window, text: BattleText, battle: Battle, seat: int, send: Callable[[Share], None]
    ) -> None:
        super().__init__(window)
        self.text, self.seat, self._send = text, seat, send
        self.kinds, self.fight = text.rules.kinds, fight_of(battle)
        self.own = [bug for bug in self.fight if bug.owner == seat]
        home = battle.sites[battle.artefact(seat)]
        self._guards_home = any(bug in self.fight for bug in guards(battle, home))
        self._allies = sorted({bug.owner for bug in self.fight if battle.allied(bug.owner, seat)} - {seat})
        self._best = side_shares(text.rules.setup, battle, seat)
        # Allies share out in secret too, so their part of the best split is assumed.
        self._support = [
            strike for ally in self._allies for strike in side_shares(text.rules.setup, battle, ally)
        ]
        self.striker = max(self.own, key=lambda bug: len(self.fight[bug]))
        self.points: Counter[tuple[int, int]] = Counter()
        self._use_best_split()

    @property
    def strikes(self) -> tuple[Strike, ...]:
        return tuple(Strike(*pair, points) for pair, points in self.points.items() if points)

    def back(self) -> None:
        """Escape does nothing, because the fight cannot be put off."""

    def draw(self, ui: Ui) -> None:
        rows = min(5, max(2, len(self.own), *(len(self.fight[bug]) for bug in self.own)))
        title = msg("{name}: share out your attack", name=self.text.name_of(self.seat))
        buttons, body = self.frame(ui, title, 860, 144 + rows * 78, closable=False).cut_bottom(56, gap=10)
        summary, body = body.cut_bottom(40, gap=6)
        left, right = body.cut_left(310, gap=24)
        for column, heading in (
            (left, msg("Your fighters")),
            (right, msg("Whom the {bug} strikes", bug=self.text.kind_of(self.striker))),
        ):
            ui.text(heading, column.cut_top(26)[0], 18, QUIET)
        for index, row in ui.listing("Fighters", left.cut_top(32)[1], len(self.own), 72, 6):
            self._draw_fighter(ui, self.own[index], row)
        opponents = self.fight[self.striker]
        for index, row in ui.listing("Opponents", right.cut_top(32)[1], len(opponents), 72, 6):
            self._draw_opponent(ui, opponents[index], row)
        verdict = self._verdict()
        if self._guards_home:
            verdict = joined(" ", [verdict, msg("Your artefact’s guards are in this fight.")])
        size = 21 if ui.measure(verdict, 21) < summary.w else 16
        ui.paragraph(verdict, summary, size, weight=Weight.EXTRA_BOLD, align="center", down=0.5)
        best, fight = buttons.place(540, buttons.h).columns(2, 16)
        ui.button(msg("Best split"), best, self._use_best_split, icon="hint")
        ui.button(msg("Fight!"), fight, self._finish, primary=True, icon="sword")

    def _verdict(self) -> Text:
        killed = self.text.bugs(casualties(self.kinds, self.fight, [*self.strikes, *self._support]))
        if not self._allies:
            return msg("This kills {bugs}.", bugs=killed) if killed else msg("This kills nobody.")
        names = all_of([self.text.name_of(ally) for ally in self._allies])
        if killed:
            return msg("With the likely strikes of {names}, this kills {bugs}.", names=names, bugs=killed)
        return msg("With the likely strikes of {names}, this kills nobody.", names=names)

    def _draw_fighter(self, ui: Ui, bug: Bug, row: Box) -> None:
        control = Control(f"Fighter {bug.id}", row, partial(setattr, self, "striker", bug))
        face = ui.pad(control, *((SUN, SUN_LIP) if bug == self.striker else (CREAM, EDGE)), radius=14)
        note = msg(
            "{points} of {attack} left to share",
            points=self._points_left(bug),
            attack=self.kinds[bug.kind].attack,
        )
        self._draw_bug(ui, bug, face, note)

    def _draw_opponent(self, ui: Ui, target: Bug, row: Box) -> None:
        ui.rounded(row, PAPER, 14)
        pair, defence = (self.striker.id, target.id), self.kinds[target.kind].defence
        taken = sum(each.points for each in (*self.strikes, *self._support) if each.target == target.id)
        stepper, facts = row.cut_right(160)
        if taken >= defence:
            note, color = msg("Takes {damage}, defence {defence}: dies", damage=taken, defence=defence), GOOD
        else:
            note, color = (
                msg("Takes {damage}, defence {defence}: survives", damage=taken, defence=defence),
                QUIET,
            )
        self._draw_bug(ui, target, facts, note, color)
        less, number, more = stepper.inset(8, 0).columns(3)
        none = None if self.points[pair] else msg("It takes no points from this bug.")
        spent = (
            None
            if self._points_left(self.striker)
            else msg("All this bug’s attack is shared out. Take a point back first.")
        )
        ui.icon_button(
            msg("One point less"),
            "minus",
            less.place(42, 42),
            partial(self.points.subtract, [pair]),
            refusal=none,
            repeats=True,
        )
        ui.text(str(self.points[pair]), number, 28, weight=Weight.BLACK, align="center")
        ui.icon_button(
            msg("One point more"),
            "plus",
            more.place(42, 42),
            partial(self.points.update, [pair]),
            refusal=spent,
            repeats=True,
        )

    def _draw_bug(self, ui: Ui, bug: Bug, box: Box, note: Text, color: str = QUIET) -> None:
        picture, words = box.inset(8, 4).cut_left(56, gap=10)
        pieces.draw_standing(ui, self.kinds[bug.kind], TEAMS[bug.owner], picture)
        name, below = words.inset(0, 6).rows(2)
        ui.text(capitalized(self.text.kind_of(bug)), name, 21, weight=Weight.BLACK)
        ui.text(note, below, 17, color)

    def _points_left(self, bug: Bug) -> int:
        return self.kinds[bug.kind].attack - sum(
            strike.points for strike in self.strikes if strike.bug == bug.id
        )

    def _use_best_split(self) -> None:
        self.points = Counter({(strike.bug, strike.target): strike.points for strike in self._best})

    def _finish(self) -> None:
        self.close()
        self._send(Share(self.strikes))


class LookAway(MessageDialog):
    """Shares are secret, so on a shared screen this hides the split until the others have turned away."""

    is_dialog = False

    def __init__(self, window: Window, name: str) -> None:
        text = msg("{name} shares out damage in secret. Everyone else, look away.", name=name)
        super().__init__(window, msg("No peeking"), text, [dialogs.Answer(msg("They are not looking"))])

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(TEAL)
        super().draw(ui)
