"""The end of a battle, with a graph of how it went."""

from collections.abc import Callable

from pygame import Surface

from bugbattle.client.kit import art
from bugbattle.client.kit.box import Box, Point
from bugbattle.client.kit.cache import cached_picture
from bugbattle.client.kit.theme import PAPER, QUIET, TEAMS, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.shell.window import Window
from bugbattle.client.war.battlefield.scene import Strength
from bugbattle.engine.messages import Text, msg
from bugbattle.engine.result import Result
from bugbattle.session.session import Session
from bugbattle.war.model.state import Battle, Ending


class BattleResult(ResultScreen):
    aside = 420

    def __init__(
        self,
        window: Window,
        session: Session,
        result: Result,
        history: dict[int, list[Strength]],
        battle: Battle,
    ) -> None:
        super().__init__(window, session, result, battle.teams or ())
        self.history, self._battle = history, battle

    def headline(self) -> Text:
        """A mission that is failed with no enemy left has no winner, and is no draw either."""
        failed = self._battle.ending == Ending(None, "failed")
        return msg("Not this time") if failed else super().headline()

    def draw_aside(self, ui: Ui, box: Box) -> None:
        upper, lower = box.inset(0, 24).cut_right(30)[1].rows(2, 10)
        if self._battle.points:
            self._draw_graph(ui, upper, msg("Points"), lambda strength: strength.points)
            self._draw_graph(ui, lower, msg("Army, in coins"), lambda strength: strength.army)
        else:
            self._draw_graph(ui, upper, msg("Army, in coins"), lambda strength: strength.army)
            self._draw_graph(ui, lower, msg("Bases"), lambda strength: strength.bases)

    def _draw_graph(self, ui: Ui, box: Box, title: Text, value: Callable[[Strength], int]) -> None:
        heading, body = box.cut_top(28, gap=2)
        axis, paper = body.cut_bottom(22)
        ui.text(title, heading, 20, weight=Weight.BLACK)
        ui.rounded(paper, PAPER, 12)
        rounds, plot = sorted(self.history), paper.inset(18, 14).cut_left(22)[1]
        top = max(1, *(value(strength) for strengths in self.history.values() for strength in strengths))
        for number, down in ((top, 0), (0, 1)):
            ui.text(
                str(number),
                Box.around((paper.x + 19, plot.at(0, down)[1]), 34, 16),
                14,
                QUIET,
                align="center",
            )
        first = int(min(rounds[0], self.result.rounds))
        ui.text(msg("Round {number}", number=first), axis.inset(8, 0), 14, QUIET)
        ui.text(msg("The end"), axis.inset(8, 0), 14, QUIET, align="right")
        span = max(1, rounds[-1] - rounds[0])
        for seat in range(len(self.result.scores)):
            # Each seat's line is nudged a little, so that equal numbers do not hide each other.
            line = plot.moved(0, 1.5 * (seat - len(self.result.scores) / 2))
            points = [line.at((n - rounds[0]) / span, 1 - value(self.history[n][seat]) / top) for n in rounds]
            pixels = tuple(((x - paper.x) * ui.scale, (y - paper.y) * ui.scale) for x, y in points)
            ui.stamp(_line(pixels, ui.rect(paper).size, TEAMS[seat].main, 3.2 * ui.scale), paper.center)
            ui.symbol(TEAMS[seat], points[-1 - seat % min(len(points), 4)], 19)


@cached_picture(megabytes=40)
def _line(points: tuple[Point, ...], size: art.Size, color: str, width: float) -> Surface:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return art.shapes(
        f'<polyline points="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>', size
    )
