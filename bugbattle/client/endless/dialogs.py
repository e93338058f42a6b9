"""The explanation before a first run, and the result after each."""

from bugbattle.client.common.people.seating import Look
from bugbattle.client.endless.panels import draw_helper
from bugbattle.client.kit.input.controls import Callback
from bugbattle.client.kit.input.inputs import Input, key_name
from bugbattle.client.kit.theme import GOOD, INK, PAPER, QUIET, SUN, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.celebration import Celebration
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.endless.model import State
from bugbattle.endless.progress import Progress
from bugbattle.engine.messages import Text, figure, in_turn, msg

_LINES = {
    "chain": msg("Lay up to five cards. Each must match the one before, by color or by number."),
    "plus": msg("The cards’ numbers are points. Number matches raise the multiplier, and colors do not."),
    "check": msg("Score the chain. Its last card leads the next one."),
    "flag": msg("Reach the round’s target in three chains, and pick a helper bug."),
    "cards": msg("A swap replaces the cards in your hand. Lay the good ones first, to keep them."),
}


class Explanation(Dialog):
    @property
    def narration(self) -> Text:
        return in_turn(*_LINES.values())

    def draw(self, ui: Ui) -> None:
        content = self.frame(ui, msg("The endless chain"), 640, 68 * len(_LINES) + 116)
        button, rest = content.cut_bottom(58, gap=12)
        keys, lines = rest.cut_bottom(34, gap=12)
        for (icon, line), row in zip(_LINES.items(), lines.rows(len(_LINES)), strict=True):
            badge, words = row.cut_left(52, gap=16)
            ui.disc(badge.center, 52, SUN, INK)
            ui.icon(icon, badge.center, 28)
            ui.paragraph(line, words, 21, down=0.5)
        listed = msg(
            "Keys: arrows and Enter lay a card, {score} scores, {swap} swaps, {back} undoes a move.",
            score=key_name(Input.END_TURN),
            swap=key_name(Input.DRAW_CARD),
            back=key_name(Input.TAKE_BACK),
        )
        ui.text(listed, keys, 16, QUIET, Weight.BOLD, "center")
        ui.button(msg("Play"), button.place(240, button.h), self.close, primary=True, icon="play")


class RunOver(Celebration):
    def __init__(
        self, window: Window, state: State, progress: Progress, look: Look, again: Callback, leave: Callback
    ) -> None:
        super().__init__(window)
        self._state, self._progress, self._look, self._again, self._leave = (
            state,
            progress,
            look,
            again,
            leave,
        )
        self._is_record = state.total >= progress.best_score
        self._headline = msg("A new record!") if self._is_record else msg("The run is over.")
        window.sounds.play("win" if self._is_record else "hand-won")
        if self._is_record:
            self.throw_confetti()

    @property
    def narration(self) -> Text:
        return self._headline

    def back(self) -> None:
        self._leave()

    def draw(self, ui: Ui) -> None:
        state, progress = self._state, self._progress
        panel = ui.box.place(660, 540 if state.team else 456).moved(0, 50)
        self.draw_frame(ui, panel, panel.center[0], [self._look])
        buttons, rest = panel.inset(30, 28).cut_top(56)[1].cut_bottom(60, gap=18)
        headline, rest = rest.cut_top(42)
        total, rest = rest.cut_top(72)
        missed, rest = rest.cut_top(30, gap=14)
        figures, team = rest.cut_top(84, gap=14)
        ui.text(self._headline, headline, 32, GOOD if self._is_record else INK, Weight.BLACK, "center")
        ui.text(figure(state.total), total, 64, weight=Weight.BLACK, align="center")
        short = msg(
            "You were {missing} short in round {number}.",
            missing=figure(state.target - state.round_score),
            number=state.round,
        )
        ui.text(short, missed, 20, QUIET, align="center")
        shown = (
            (msg("Best chain"), state.best_chain),
            (msg("Record score"), progress.best_score),
            (msg("Record round"), progress.best_round),
        )
        for (label, value), cell in zip(shown, figures.columns(len(shown), 10), strict=True):
            ui.rounded(cell, PAPER, 14)
            name, number = cell.inset(8).cut_top(26)
            ui.text(label, name, 17, QUIET, align="center")
            ui.text(figure(value), number, 30, weight=Weight.BLACK, align="center")
        row = team.place(104 * len(state.team), team.h)
        for member, cell in zip(state.team, row.columns(len(state.team)) if state.team else (), strict=True):
            ui.area(member.species, cell, member.power)
            draw_helper(ui, member, cell.center, 70)
        again, leave = buttons.columns(2, 16)
        ui.button(msg("Play again"), again, lambda: self.close_and(self._again), primary=True, icon="again")
        ui.button(msg("Leave"), leave, self._leave, icon="home")
