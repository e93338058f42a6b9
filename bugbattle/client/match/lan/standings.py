"""The points of an evening, and at its end the champion."""

from functools import partial

from bugbattle.client.common.emblems import icon_of
from bugbattle.client.common.people.seating import Look, draw_avatar, looks_of
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import INK, PAPER, QUIET, SUN, SUN_LIP, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.celebration import Celebration
from bugbattle.client.match.lan.panel import LanPanel
from bugbattle.client.shell.dialogs import Answer, MessageDialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, english, msg, plural
from bugbattle.games import GAMES
from bugbattle.session.session import Session
from bugbattle.session.table.evening import WIN_POINTS, Outcome, Standing, champions
from bugbattle.session.table.orders import EndEvening, ReturnToLobby
from bugbattle.session.table.seats import shown_as

_WIDTH = 800
_ROW = 42
_MOST_ROWS = 8
_COLUMN = 50
_MOST_COLUMNS = 7  # the latest matches; the total counts all
_HOW = plural(
    "A win gives {n} point. The others get one, and one more for each player behind them.",
    "A win gives {n} points. The others get one, and one more for each player behind them.",
    WIN_POINTS,
)


class StandingsDialog(Celebration):
    def __init__(self, window: Window, session: Session) -> None:
        super().__init__(window)
        self._lan = LanPanel(window, session)
        self._crowned = False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._lan.refresh()
        if not self._lan.table.evening.outcomes:  # a new evening has begun
            self.close()
        elif self._lan.table.evening_over and not self._crowned:
            self.throw_confetti()
            self.window.sounds.play("win")
        self._crowned = self._lan.table.evening_over

    def draw(self, ui: Ui) -> None:
        table = self._lan.table
        standings, outcomes = table.evening.standings, table.evening.outcomes[-_MOST_COLUMNS:]
        height = min(len(standings), _MOST_ROWS) * (_ROW + 4) + 132
        if table.evening_over:
            content = self._draw_champions(ui, [row.name for row in standings if row.place == 1], height)
        else:
            content = self.frame(ui, self._title(), _WIDTH, height)
        buttons, content = content.cut_bottom(58, gap=14)
        heading, content = content.cut_top(56, gap=4)
        scrolls = len(standings) > _MOST_ROWS
        self._draw_heading(ui, heading.cut_right(20 * scrolls)[1], outcomes)
        for index, row in ui.listing("Standings", content, len(standings), _ROW, gap=4):
            self._draw_row(ui, row, standings[index], outcomes)
        self._draw_buttons(ui, buttons)

    def _title(self) -> Text:
        played, planned = len(self._lan.table.evening.outcomes), self._lan.table.settings.matches
        if planned:
            return msg("After match {played} of {planned}", played=played, planned=planned)
        return plural("After {n} match", "After {n} matches", played)

    def _draw_champions(self, ui: Ui, names: list[str], height: float) -> Box:
        panel = ui.box.place(_WIDTH + 56, height + 146).moved(0, 62)
        self.draw_frame(ui, panel, panel.center[0], [self._look(name) for name in names])
        headline, content = panel.inset(28, 22).cut_top(54)[1].cut_top(48)
        words = champions(names)
        if ui.measure(words, 30, Weight.BLACK) > headline.w:
            words = plural("{n} champion!", "{n} champions!", len(names))
        ui.text(words, headline, 40, weight=Weight.BLACK, align="center")
        return content

    def _draw_heading(self, ui: Ui, line: Box, outcomes: tuple[Outcome, ...]) -> None:
        total, cells, _ = _columns(line, len(outcomes))
        ui.text(msg("Points"), total.place(total.w, 28, down=1), 18, QUIET, Weight.BLACK, "right")
        ui.area("Points", total, _HOW)
        first = len(self._lan.table.evening.outcomes) - len(outcomes) + 1
        for number, (outcome, cell) in enumerate(zip(outcomes, cells, strict=True), first):
            ui.icon(icon_of(outcome.game), cell.at(0.5, 0.28), 24, QUIET)
            ui.text(str(number), cell.place(cell.w, 28, down=1), 18, QUIET, Weight.BLACK, "center")
            title = GAMES[outcome.game].title if outcome.game in GAMES else outcome.game
            ui.area(f"Match {number}", cell, msg("Match {number}: {game}", number=number, game=title))

    def _draw_row(self, ui: Ui, row: Box, standing: Standing, outcomes: tuple[Outcome, ...]) -> None:
        leads = standing.place == 1
        ui.rounded(row, SUN if leads else PAPER, 14, SUN_LIP if leads else None)
        total, cells, rest = _columns(row, len(outcomes))
        place, rest = rest.cut_left(26, gap=4)
        avatar, name = rest.cut_left(40, gap=8)
        ui.text(str(standing.place), place, 20, QUIET, Weight.BLACK, "center")
        draw_avatar(ui, self._look(standing.name), avatar.center, 38)
        ui.text(shown_as(standing.name), name, 21, weight=Weight.BLACK)
        for outcome, cell in zip(outcomes, cells, strict=True):
            points = outcome.points.get(standing.name)
            won = points == WIN_POINTS
            shown = msg("–") if points is None else str(points)
            ui.text(shown, cell, 20, INK if won else QUIET, Weight.BLACK if won else Weight.BOLD, "center")
        ui.text(str(standing.points), total, 26, weight=Weight.BLACK, align="right")

    def _draw_buttons(self, ui: Ui, line: Box) -> None:
        lan, answers = self._lan, []
        if not (lan.table.evening_over or lan.snapshot.refusal(EndEvening())):
            answers.append(Answer(msg("End the evening"), self._ask_to_end))
        answers.append(Answer(msg("Close"), self.close))
        if lan.table.match and not lan.table.playing and lan.snapshot.hosting:
            label = msg("Lobby") if lan.table.evening_over else msg("Next match")
            answers.append(Answer(label, partial(lan.order, ReturnToLobby())))
        if not (lan.snapshot.hosting or lan.table.playing or lan.table.evening_over):
            line, note = line.cut_right(260, gap=14)
            words = msg("{name} starts the next match.", name=lan.table.shown_name(lan.table.host))
            ui.paragraph(words, note.inset(14, 0), 19, QUIET, down=0.5)
        boxes = line.place(min(line.w, 260 * len(answers)), line.h).columns(len(answers), 14)
        for answer, box in zip(answers, boxes, strict=True):
            assert answer.then
            ui.button(
                answer.label,
                box,
                answer.then,
                id=f"Standings: {english(answer.label)}",
                primary=answer is answers[-1],
                size=22,
            )

    def _ask_to_end(self) -> None:
        text = msg("Whoever leads is the champion. The next match begins with no points.")
        answers = [Answer(msg("End it"), partial(self._lan.order, EndEvening())), Answer(msg("Play on"))]
        self.window.push(MessageDialog(self.window, msg("End the evening?"), text, answers))

    def _look(self, name: str) -> Look:
        seated = (look for look in looks_of(self._lan.table.seats) if look.stored_name == name)
        gone = Look(shown_as(name), self._lan.table.evening.placings[name].avatar or "generic", TEAMS[-1])
        return next(seated, gone)


def _columns(row: Box, count: int) -> tuple[Box, list[Box], Box]:
    """The total, a cell for each match, and the room for the player."""
    total, rest = row.inset(14, 0).cut_right(70, gap=8)
    matches, rest = rest.cut_right(count * _COLUMN, gap=8)
    return total, matches.columns(count), rest
