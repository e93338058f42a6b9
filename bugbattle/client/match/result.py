"""The end of a match, for both games."""

import math
from collections.abc import Sequence
from functools import partial

from bugbattle.client.common.people.seating import Look, draw_avatar, looks_of, who_wins
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import NOTICE, PAPER, QUIET, SUN, SUN_LIP, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.celebration import Celebration
from bugbattle.client.match.lan.phones import leave_finished_match
from bugbattle.client.match.lan.standings import StandingsDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, joined, msg, sentence
from bugbattle.engine.result import Result
from bugbattle.engine.teams import team_name
from bugbattle.session.session import Session
from bugbattle.session.table.orders import ReturnToLobby
from bugbattle.session.table.seats import all_named

_ROW = 48


def outcome_aloud(session: Session, winners: Sequence[int]) -> Text:
    """A name is a sentence of its own, since only the system's voice can say it."""
    mine = set(session.my_seats)
    if len(mine) == 1 and mine <= set(winners):
        return msg("You win! Well done!")
    if not winners:
        return msg("Nobody wins. Well played!")
    names = [sentence(session.seats[seat].shown_name) for seat in winners]
    return joined(" ", [msg("We have a winner!"), *names, msg("Well played, everyone!")])


class ResultScreen(Celebration):
    """Lies over the finished match, which closes it when a rematch begins."""

    aside = 0  # the width that a game takes beside the standings, for `draw_aside`

    def __init__(self, window: Window, session: Session, result: Result, teams: Sequence[int] = ()) -> None:
        super().__init__(window)
        self.session, self.result, self._teams = session, result, teams
        if result.winners:
            self.throw_confetti()

    @property
    def narration(self) -> Text:
        return outcome_aloud(self.session, self.result.winners)

    def draw(self, ui: Ui) -> None:
        looks, scores = self.looks, self.result.scores
        columns = 1 if len(scores) <= 4 else 2
        rows = math.ceil(len(scores) / columns)
        waiting = self._waiting()
        note_height = 30 if waiting else 0
        whole = ui.box.place(760 + self.aside, 320 + rows * (_ROW + 6) + note_height).moved(0, 40)
        aside, panel = whole.cut_right(self.aside)
        self.draw_frame(ui, whole, panel.center[0], [looks[seat] for seat in self.result.winners])
        self.draw_aside(ui, aside)

        _, content = panel.inset(36, 28).cut_top(56)
        headline, content = content.cut_top(56)
        why, content = content.cut_top(54, gap=4)
        buttons, standings = content.cut_bottom(62, gap=22)
        note, standings = standings.cut_bottom(note_height)
        if waiting:
            ui.text(waiting, note.moved(0, 10), 20, NOTICE, align="center", icon="clock")
        ui.text(self.headline(), headline, 46, weight=Weight.BLACK, align="center")
        ui.paragraph(self.result.why, why, 20, QUIET, align="center", down=0.2)
        standings = standings.place(460, standings.h) if columns == 1 else standings
        cells = [cell for column in standings.columns(columns, 12) for cell in column.rows(rows, 6)]
        for seat, cell in zip(self.result.ranking, cells, strict=False):
            self._draw_standing(ui, seat, cell)

        self._draw_buttons(ui, buttons)

    def _waiting(self) -> Text:
        table = self.session.table
        if not (names := [person.name for person in table.queue]):
            return ""
        if table.could_seat_queue and not table.evening_over:
            return msg("Waiting: {names}. A rematch begins in the lobby.", names=all_named(names))
        return msg("Waiting: {names}", names=all_named(names))

    def _draw_buttons(self, ui: Ui, line: Box) -> None:
        """On the LAN the way on leads through the standings."""
        session, lan = self.session, not self.session.link.offline
        rematch = not (lan and session.table.evening_over)
        home, look, *onward = line.inset(-14 if lan else 0, 0).columns(2 + rematch + lan, 10 if lan else 14)
        leave = partial(leave_finished_match, self.window, session, self.window.go_home)
        ui.button(self.window.home.home_label or msg("Main menu"), home, leave, icon="home", size=22)
        ui.button(msg("See the table"), look, self.close, icon="eye", size=22)
        if rematch:
            theirs = lan and not session.hosting
            refusal = msg("Only the host can start a rematch. You will join it.") if theirs else None
            ui.button(
                msg("Rematch"),
                onward[0],
                self._rematch,
                primary=not lan,
                icon="again",
                refusal=refusal,
                size=22,
            )
        if lan:
            label = msg("Standings") if rematch else msg("The champion")
            ui.button(label, onward[-1], self._show_standings, primary=True, icon="cup", size=22)

    def draw_aside(self, ui: Ui, box: Box) -> None:
        """More that a game has to show of its match."""

    @property
    def looks(self) -> list[Look]:
        return looks_of(self.session.seats, self._teams)

    def headline(self) -> Text:
        winners = [self.looks[seat] for seat in self.result.winners]
        if winners and winners[0].team:
            return msg("{team} wins!", team=team_name(winners[0].team))
        words = who_wins([look.name for look in winners])
        return msg("{outcome}!", outcome=words) if self.result.winners else words

    def _draw_standing(self, ui: Ui, seat: int, row: Box) -> None:
        won = seat in self.result.winners
        ui.rounded(row, SUN if won else PAPER, 14, SUN_LIP if won else None)
        place, rest = row.inset(8, 0).cut_left(20, gap=4)
        avatar, rest = rest.cut_left(40, gap=4)
        score, name = rest.inset(4, 0).cut_right(ui.measure(self.result.score_text(seat), 20) + 2, gap=6)
        ui.text(str(self.result.places[seat]), place, 20, QUIET, Weight.BLACK, "center")
        draw_avatar(ui, self.looks[seat], avatar.center, 40)
        ui.text(self.session.seats[seat].shown_name, name, 21, weight=Weight.BLACK)
        ui.text(self.result.score_text(seat), score, 20, align="right")

    def _show_standings(self) -> None:
        self.window.push(StandingsDialog(self.window, self.session))

    def _rematch(self) -> None:
        session = self.session
        if refusal := session.order(ReturnToLobby()) if session.table.could_seat_queue else session.start():
            self.window.toast(refusal)
