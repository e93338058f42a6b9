"""The end of a match of cards or Swarm, with its honors."""

from collections.abc import Sequence

from bugbattle.cards.rules.honors import Honor
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import PAPER, QUIET, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, all_of, msg, plural
from bugbattle.engine.result import Result
from bugbattle.session.session import Session

_ICONS = {"chain": "chain", "sums": "plus", "letters": "book", "patience": "heart"}


class HonorsResult(ResultScreen):
    def __init__(
        self,
        window: Window,
        session: Session,
        result: Result,
        honors: Sequence[Honor],
        headline: Text = "",
        teams: Sequence[int] = (),
    ) -> None:
        super().__init__(window, session, result, teams)
        self.honors, self._headline = honors, headline
        self.aside = 330 if honors else 0

    def headline(self) -> Text:
        return self._headline or super().headline()

    def draw_aside(self, ui: Ui, box: Box) -> None:
        if not self.honors:
            return
        heading, content = box.inset(0, 22).cut_right(26)[1].cut_top(32, gap=6)
        ui.text(msg("Honors"), heading, 24, weight=Weight.BLACK, align="center")
        looks = self.looks
        height = min(104, (content.h + 6) / len(self.honors) - 6)
        for honor, row in zip(self.honors, content.rows(len(self.honors), 6, height), strict=True):
            ui.rounded(row, PAPER, 14)
            medal, words = row.inset(8, 3).cut_left(52, gap=8)
            medal = medal.place(50, 65)
            ui.art("scene/medal", medal, looks[honor.seats[0]].tint)
            ui.icon(_ICONS[honor.kind], medal.at(0.5, 0.654), 20)
            title, who, feat = words.place(words.w, 63).rows(3)
            names = [looks[seat].name for seat in honor.seats]
            together = all_of(names)
            if len(names) > 1 and ui.measure(together, 19, Weight.BLACK) > who.w:
                together = plural("{n} player", "{n} players", len(names))
            ui.text(honor.title, title, 16, QUIET)
            ui.text(together, who, 19, weight=Weight.BLACK)
            ui.text(honor.feat, feat, 16, QUIET, Weight.BOLD)
