"""The dialog after a try with a card that does not match."""

from bugbattle.cards.deck import Card
from bugbattle.cards.learning.rows import caption
from bugbattle.cards.sums import Sum, sum_on
from bugbattle.cards.wording import equation
from bugbattle.client.cards import faces
from bugbattle.client.cards.coaching import arrays
from bugbattle.client.common.pointing_hand import point_at
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.theme import INK, NOTICE, PAPER, QUIET, WHITE, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, english, in_turn, msg


class Explanation(Dialog):
    def __init__(
        self, window: Window, top: Card, card: Card, why: Text, sum_: Sum | None, cost: Text
    ) -> None:
        super().__init__(window)
        self._cards, self._why, self._sum, self._cost = (top, card), why, sum_, cost

    @property
    def narration(self) -> Text:
        return in_turn(msg("Not this one."), self._why, equation(self._sum) if self._sum else "", self._cost)

    def draw(self, ui: Ui) -> None:
        footer, body = self.frame(ui, msg("Not this one"), 920 if self._sum else 520, 450).cut_bottom(
            58, gap=14
        )
        left, right = body.cut_left(420, gap=20) if self._sum else (body, body)
        why, pair = left.cut_bottom(84, gap=6)
        values, pair = pair.cut_bottom(30)
        for card, across in zip(self._cards, (0.23, 0.77), strict=True):
            faces.draw_card(ui, card, pair.at(across, 0.5), 168)
            if sum_ := sum_on(card):
                ui.text(
                    equation(sum_),
                    Box.around(values.at(across, 0.5), 190, 30),
                    22,
                    weight=Weight.BLACK,
                    align="center",
                )
        ui.disc(pair.center, 46, NOTICE, INK)
        ui.icon("skip", pair.center, 34, WHITE)  # a cross would read as "times"
        ui.paragraph(self._why, why, 21, align="center", down=0.5)
        if self._sum:
            draw_sum(ui, right, self._sum)
        button, cost = footer.cut_right(180, gap=16)
        ui.paragraph(self._cost, cost, 18, QUIET, down=0.5)
        ui.button(msg("Go on"), button, self.close, primary=True, icon="play")
        point_at(ui, english(msg("Go on")), 0.88)


def draw_sum(ui: Ui, box: Box, sum_: Sum) -> None:
    """With its result, and its picture."""
    ui.rounded(box, PAPER, 18)
    heading, rest = box.inset(12, 8).cut_top(44)
    words, picture = rest.cut_bottom(28, gap=2)
    ui.text(equation(sum_), heading, 36, weight=Weight.BLACK, align="center")
    arrays.draw_array(ui, picture, sum_)
    ui.text(caption(sum_), words, 19, QUIET, align="center")
