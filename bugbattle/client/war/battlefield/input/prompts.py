"""The questions of a fight: attack, intercept, and how to share out damage."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from bugbattle.client.common.seating import draw_avatar
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.controls import Control
from bugbattle.client.kit.inputs import Input
from bugbattle.client.kit.theme import CREAM, EDGE, GOOD, PAPER, QUIET, SUN, SUN_LIP, TEAL, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell import dialogs
from bugbattle.client.shell.dialogs import Dialog, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.battle_text import BattleText
from bugbattle.client.war.board import pieces
from bugbattle.war.analysis.fight_forecast import best_shares
from bugbattle.war.analysis.preview import Order, outcome
from bugbattle.war.model.state import Answer, Battle, Bug, Share, Strike
from bugbattle.war.rules.fights import casualties, fight_of
from bugbattle.war.rules.moves import in_question

_ORDERS: dict[Order, str] = {"ask": "Ask me", "wins": "When it wins", "always": "Always", "never": "Never"}


def draw_bump(
    ui: Ui, room: Box, narrator: BattleText, battle: Battle, window: Window, do: Callable[[Answer], None]
) -> None:
    """The open question. It is no dialog, so that the table can still be looked over."""
    pending = battle.pending
    assert pending
    seat, bug = pending.asking[0], battle.bug(pending.move.bug)
    enemies, moving = in_question(battle, pending), seat == bug.owner
    how = "ends its move touching" if pending.at_end else "bumps"
    story = f"{narrator.bugs([bug], seat)} {how} {narrator.bugs(enemies, seat)}."
    forecast = narrator.fight(outcome(narrator.rules, battle, bug, None), seat)
    story = f"{story[0].upper()}{story[1:]}\nIf they fight: {forecast}"
    panel = room._replace(h=ui.height(story, room.w - 110) + 134)
    panel = panel.moved(0, room.h - panel.h) if room.y > ui.box.h / 2 else panel
    ui.panel(panel, radius=22)
    ui.area("Question", panel)
    buttons, body = panel.inset(18, 14).cut_bottom(52, gap=10)
    avatar, body = body.cut_left(62, gap=12)
    heading, body = body.cut_top(36)
    draw_avatar(ui, seat, avatar.at(0.5, 0.4), 60, symbol=True)
    fight, spare = (
        ("Attack", "Leave it" if pending.at_end else "Go on") if moving else ("Intercept", "Let it pass")
    )
    ui.text(f"{narrator.name_of(seat)}: {fight.lower()}?", heading, 26, weight=Weight.BLACK)
    ui.paragraph(story, body._replace(h=body.h + 8))
    orders, no, yes = buttons.moved(0, -3).columns(3, 12)
    ui.button(
        "Standing orders",
        orders,
        lambda: window.push(OrdersDialog(window)),
        size=18,
        tip="Answer such questions once and for all.",
    )
    ui.button(spare, no, partial(do, Answer(False)), hotkey=Input.NO)
    ui.button(fight, yes, partial(do, Answer(True)), primary=True, icon="sword", hotkey=Input.YES)


class OrdersDialog(Dialog):
    def draw(self, ui: Ui) -> None:
        settings = self.window.settings
        note, body = self.frame(ui, "Standing orders", 620, 290).cut_top(56, gap=10)
        ui.paragraph(
            "Orders answer for you, so that nobody has to wait. "
            "A fight “wins” when it costs the enemy more than it costs you.",
            note,
            18,
            QUIET,
            align="center",
        )
        attack, intercept, share, bases = body.rows(4, 6)
        ui.choice(
            "Attack when my bug bumps",
            attack,
            settings.attack_order,
            _ORDERS,
            partial(self._set, "attack_order"),
            width=230,
        )
        ui.choice(
            "Intercept bugs that pass",
            intercept,
            settings.intercept_order,
            _ORDERS,
            partial(self._set, "intercept_order"),
            width=230,
        )
        ui.toggle(
            "Share out damage even when one split is plainly best",
            share,
            settings.always_share,
            partial(self._set, "always_share"),
        )
        ui.toggle(
            "Ask before a move leaves bases unused",
            bases,
            settings.warn_of_bases,
            partial(self._set, "warn_of_bases"),
        )

    def _set(self, name: str, value: object) -> None:
        setattr(self.window.settings, name, value)
        self.window.save_settings()


class ShareDialog(Dialog):
    """Opens on the best split."""

    def __init__(
        self, window: Window, narrator: BattleText, battle: Battle, seat: int, do: Callable[[Share], None]
    ) -> None:
        super().__init__(window)
        self.narrator, self.seat, self._do = narrator, seat, do
        self.kinds, self.fight = narrator.rules.kinds, fight_of(battle)
        self.own = [bug for bug in self.fight if bug.owner == seat]
        self.striker = max(self.own, key=lambda bug: len(self.fight[bug]))
        self.points: Counter[tuple[int, int]] = Counter()
        self._best()

    @property
    def strikes(self) -> tuple[Strike, ...]:
        return tuple(Strike(*pair, points) for pair, points in self.points.items() if points)

    def back(self) -> None:
        """The fight cannot be put off."""

    def draw(self, ui: Ui) -> None:
        rows = min(5, max(2, len(self.own), *(len(self.fight[bug]) for bug in self.own)))
        title = f"{self.narrator.name_of(self.seat)}: share out your attack"
        buttons, body = self.frame(ui, title, 860, 144 + rows * 78, closable=False).cut_bottom(56, gap=10)
        summary, body = body.cut_bottom(40, gap=6)
        left, right = body.cut_left(310, gap=24)
        for column, heading in (
            (left, "Your fighters"),
            (right, f"Whom the {self.kinds[self.striker.kind].name} strikes"),
        ):
            ui.text(heading, column.cut_top(26)[0], 18, QUIET)
        for index, row in ui.listing("Fighters", left.cut_top(32)[1], len(self.own), 72, 6):
            self._draw_fighter(ui, self.own[index], row)
        opponents = self.fight[self.striker]
        for index, row in ui.listing("Opponents", right.cut_top(32)[1], len(opponents), 72, 6):
            self._draw_opponent(ui, opponents[index], row)
        killed = self.narrator.bugs(casualties(self.kinds, self.fight, self.strikes)) or "nobody"
        ui.text(f"This kills {killed}.", summary, 21, align="center")
        best, fight = buttons.place(540, buttons.h).columns(2, 16)
        ui.button("Best split", best, self._best, icon="hint")
        ui.button("Fight!", fight, self._finish, primary=True, icon="sword")

    def _draw_fighter(self, ui: Ui, bug: Bug, row: Box) -> None:
        control = Control(f"Fighter {bug.id}", row, partial(setattr, self, "striker", bug))
        face = ui.pad(control, *((SUN, SUN_LIP) if bug == self.striker else (CREAM, EDGE)), radius=14)
        self._draw_bug(ui, bug, face, f"{self._spare(bug)} of {self.kinds[bug.kind].attack} left to share")

    def _draw_opponent(self, ui: Ui, target: Bug, row: Box) -> None:
        ui.rounded(row, PAPER, 14)
        pair, defence = (self.striker.id, target.id), self.kinds[target.kind].defence
        taken = sum(points for (_, other), points in self.points.items() if other == target.id)
        stepper, facts = row.cut_right(160)
        dies = taken >= defence
        self._draw_bug(
            ui,
            target,
            facts,
            f"Takes {taken}, defence {defence}: {'dies' if dies else 'survives'}",
            GOOD if dies else QUIET,
        )
        less, number, more = stepper.inset(8, 0).columns(3)
        none = None if self.points[pair] else "It takes no points from this bug."
        spent = (
            None
            if self._spare(self.striker)
            else "All this bug’s attack is shared out. Take a point back first."
        )
        ui.icon_button(
            "One point less", "minus", less.place(42, 42), partial(self.points.subtract, [pair]), refusal=none
        )
        ui.text(str(self.points[pair]), number, 28, weight=Weight.BLACK, align="center")
        ui.icon_button(
            "One point more", "plus", more.place(42, 42), partial(self.points.update, [pair]), refusal=spent
        )

    def _draw_bug(self, ui: Ui, bug: Bug, box: Box, note: str, color: str = QUIET) -> None:
        picture, words = box.inset(8, 4).cut_left(56, gap=10)
        pieces.draw_piece(ui, self.kinds[bug.kind], TEAMS[bug.owner], picture)
        name, below = words.inset(0, 6).rows(2)
        ui.text(self.kinds[bug.kind].name.capitalize(), name, 21, weight=Weight.BLACK)
        ui.text(note, below, 17, color)

    def _spare(self, bug: Bug) -> int:
        return self.kinds[bug.kind].attack - sum(
            strike.points for strike in self.strikes if strike.bug == bug.id
        )

    def _best(self) -> None:
        best = best_shares(self.kinds, self.fight, self.seat)
        self.points = Counter({(strike.bug, strike.target): strike.points for strike in best})

    def _finish(self) -> None:
        self.close()
        self._do(Share(self.strikes))


class LookAway(MessageDialog):
    """Shares are secret, so on a shared screen this hides the split until the others have turned away."""

    is_dialog = False

    def __init__(self, window: Window, name: str) -> None:
        text = f"{name} shares out damage in secret. Everyone else, look away."
        super().__init__(window, "No peeking", text, [dialogs.Answer("They are not looking")])

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(TEAL)
        super().draw(ui)
