"""The end of a match, for both games."""

import math
import random

from bugbattle.client.common.seating import Look, draw_avatar, looks_of, who_wins
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.theme import GLOW, PAPER, QUIET, SUN, SUN_LIP, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.session.table.orders import ReturnToLobby

_CONFETTI_SECONDS = 4.5
_ROW = 48


class ResultScreen(Dialog):
    """Lies over the finished match, which closes it when a rematch begins."""

    aside = 0  # the width that a game takes beside the standings, for `draw_aside`

    def __init__(self, window: Window, session: Session, result: Result) -> None:
        super().__init__(window)
        self.session, self.result = session, result
        cheerful = result.winner is not None and not window.settings.reduced_motion
        self._age = 0.0 if cheerful else _CONFETTI_SECONDS

    def update(self, seconds: float) -> None:
        if self._age < _CONFETTI_SECONDS:
            self._age += seconds
            self.redraw()

    def draw(self, ui: Ui) -> None:
        winner, scores = self.result.winner, self.result.scores
        columns = 1 if len(scores) <= 4 else 2
        rows = math.ceil(len(scores) / columns)
        whole = ui.box.place(760 + self.aside, 320 + rows * (_ROW + 6)).moved(0, 40)
        aside, panel = whole.cut_right(self.aside)
        crest = panel.at(0.5, 0)
        self._draw_confetti(ui)
        ui.art("scene/rays", Box.around(crest, 380), GLOW)
        ui.panel(whole, radius=26)
        self.draw_aside(ui, aside)
        if winner is None:
            ui.avatar("generic", TEAMS[-1], crest, 150)
        else:
            self._draw_winners(ui, crest)
            ui.art("card/king", Box.around((crest[0], crest[1] - 92), 76))

        _, content = panel.inset(36, 28).cut_top(56)
        headline, content = content.cut_top(56)
        why, content = content.cut_top(54, gap=4)
        buttons, standings = content.cut_bottom(62, gap=22)
        ui.text(self.headline(), headline, 46, weight=Weight.BLACK, align="center")
        ui.paragraph(self.result.why, why, 20, QUIET, align="center", down=0.2)
        standings = standings.place(460, standings.h) if columns == 1 else standings
        cells = [cell for column in standings.columns(columns, 12) for cell in column.rows(rows, 6)]
        for seat, cell in zip(self.result.ranking, cells, strict=False):
            self._draw_standing(ui, seat, cell)

        lan = not self.session.link.offline
        home, look, *lobby, again = buttons.inset(-14 if lan else 0, 0).columns(3 + lan, 10 if lan else 14)
        for box in lobby:
            ui.button(
                msg("Lobby"),
                box,
                self._return_to_lobby,
                icon="lan",
                refusal=self.session.order_refusal(ReturnToLobby()),
                size=22,
            )
        not_ours = (
            None if self.session.link.leading else msg("Only the host can start a rematch. You will join it.")
        )
        ui.button(
            self.window.home.home_label or msg("Main menu"), home, self.window.go_home, icon="home", size=22
        )
        ui.button(msg("See the table"), look, self.close, icon="eye", size=22)
        ui.button(msg("Rematch"), again, self._rematch, primary=True, icon="again", refusal=not_ours, size=22)

    def draw_aside(self, ui: Ui, box: Box) -> None:
        """More that a game has to show of its match."""

    @property
    def looks(self) -> list[Look]:
        return looks_of(self.session.seats)

    def headline(self) -> Text:
        words = who_wins([self.session.seats[seat].name for seat in self.result.winners])
        return msg("{outcome}!", outcome=words) if self.result.winners else words

    def _draw_winners(self, ui: Ui, crest: Point) -> None:
        """Side by side, with the first in the middle."""
        looks = self.looks
        for index, seat in reversed(list(enumerate(self.result.winners))):
            away = (index + 1) // 2
            at = crest[0] + (-1) ** index * (away * 84 + 30 * bool(away)), crest[1] + 8 * bool(away)
            draw_avatar(ui, looks[seat], at, 104 if away else 150)

    def _draw_standing(self, ui: Ui, seat: int, row: Box) -> None:
        won = seat in self.result.winners
        ui.rounded(row, SUN if won else PAPER, 14, SUN_LIP if won else None)
        place, rest = row.inset(8, 0).cut_left(20, gap=4)
        avatar, rest = rest.cut_left(40, gap=4)
        score, name = rest.inset(4, 0).cut_right(ui.measure(self.result.score_text(seat), 20) + 2, gap=6)
        ui.text(str(self.result.places[seat]), place, 20, QUIET, Weight.BLACK, "center")
        draw_avatar(ui, self.looks[seat], avatar.center, 40)
        ui.text(self.session.seats[seat].name, name, 21, weight=Weight.BLACK)
        ui.text(self.result.score_text(seat), score, 20, align="right")

    def _draw_confetti(self, ui: Ui) -> None:
        if self._age >= _CONFETTI_SECONDS:
            return
        scatter = random.Random(0)  # the same pieces in every frame
        for piece in range(110):
            across, delay, sway = scatter.random(), scatter.uniform(0, 1.8), scatter.uniform(2, 5)
            fallen = (self._age - delay) / scatter.uniform(1.8, 2.6)
            x, y = ui.box.at(across + math.sin(self._age * sway) / 90, fallen * 1.06 - 0.03)
            tint = TEAMS[piece % 4]
            ui.icon(tint.symbol, (x, y), 18 + piece % 3 * 6, tint.light)

    def _return_to_lobby(self) -> None:
        if refusal := self.session.order(ReturnToLobby()):
            self.window.toast(refusal)

    def _rematch(self) -> None:
        if refusal := self.session.start():
            self.window.toast(refusal)
