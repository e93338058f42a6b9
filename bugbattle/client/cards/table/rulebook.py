"""The rules on three pages, for this match's deck and house rules."""

from functools import partial

from bugbattle.cards.deck import Deck
from bugbattle.cards.examples import matching_pairs, power_cards
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import MATCH_RULES, explain, penalty_answers
from bugbattle.client.cards import faces
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.inputs import Input, key_name
from bugbattle.client.kit.theme import INK, NOTICE, PAPER, QUIET, SUN, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, msg, msg_in, plural

_PAGES = {"matching": msg("Matching"), "turn": msg("Your turn"), "powers": msg("Powers")}


def _keys() -> list[tuple[Text, Text]]:
    """The keys, and what each does."""
    return [
        (msg_in("keyboard", "Arrows, Tab"), msg_in("keyboard focus", "Move")),
        (msg_in("keyboard", "Enter, Space"), msg("Play or press")),
        (key_name(Input.DRAW_CARD), msg("Draw or take")),
        (key_name(Input.END_TURN), msg("End turn")),
        (key_name(Input.HINT), msg("Hint")),
        (key_name(Input.TAKE_BACK), msg("Undo")),
        (key_name(Input.SORT_HAND), msg_in("card game", "Sort")),
        (key_name(Input.SHOW_LOG), msg("Recent plays")),
        (key_name(Input.SHOW_RULES), msg("Rules")),
        (msg_in("keyboard", "Esc"), msg("Menu")),
    ]


class CardRulebook(Dialog):
    def __init__(self, window: Window, deck: Deck, house: HouseRules) -> None:
        super().__init__(window)
        self.deck, self.house = deck, house
        self.page = "matching"

    def draw(self, ui: Ui) -> None:
        pages = {"matching": self._draw_matching, "turn": self._draw_turn, "powers": self._draw_powers}
        if not any(card.power for card in self.deck):
            del pages["powers"]
        tabs, content = self.frame(ui, msg("How to play"), 1140, 640).cut_top(50, gap=14)
        ui.tabs(
            tabs.place(560, tabs.h),
            self.page,
            {page: _PAGES[page] for page in pages},
            partial(setattr, self, "page"),
            size=21,
        )
        pages[self.page](ui, content)

    def _draw_matching(self, ui: Ui, page: Box) -> None:
        intro, *cells = page.grid(4, 3, 10)
        ui.paragraph(
            msg("A card can be played if it follows the top card in any one of these ways."),
            intro.inset(14),
            22,
            down=0.5,
        )
        for (reason, cards), cell in zip(matching_pairs(self.deck).items(), cells, strict=True):
            ui.rounded(cell, PAPER, 14)
            heading, rest = cell.inset(12, 8).cut_top(30)
            why, pair = rest.cut_bottom(28)
            in_play = self.house.allows(reason)
            ui.text(MATCH_RULES[reason][0], heading, 20, INK if in_play else QUIET, Weight.BLACK, "center")
            if cards is None:
                ui.paragraph(
                    msg("No two cards of this deck match this way."),
                    rest,
                    18,
                    QUIET,
                    align="center",
                    down=0.4,
                )
                continue
            top, card = cards
            for shown, across in ((top, 0.22), (card, 0.78)):
                ui.stamp(
                    faces.lying(faces.tile(shown, 106, 100, ui.scale), 0, "plain" if in_play else "dim"),
                    pair.at(across, 0.5),
                )
            ui.icon("right" if in_play else "cross", pair.center, 22)
            words = explain(reason, card, top) if in_play else msg("Off in this match")
            ui.text(words, why, 18, QUIET if in_play else NOTICE, align="center")

    def _draw_turn(self, ui: Ui, page: Box) -> None:
        steps = self._turn_steps()
        keys, page = page.cut_right(330, gap=30)
        for number, ((heading, words), row) in enumerate(
            zip(steps, page.rows(len(steps), 6), strict=True), 1
        ):
            badge, row = row.inset(0, 8).cut_left(52, gap=16)
            badge = badge.cut_top(52)[0]
            ui.disc(badge.center, 52, SUN, INK)
            ui.text(str(number), badge, 28, weight=Weight.BLACK, align="center")
            title, body = row.cut_top(32)
            ui.text(heading, title, 24, weight=Weight.BLACK)
            ui.paragraph(words, body, 20)
        ui.rounded(keys, PAPER, 16)
        bindings = _keys()
        title, *rows = keys.inset(22, 14).rows(len(bindings) + 1)
        ui.text(msg_in("keyboard", "Keys"), title, 24, weight=Weight.BLACK)
        for (key, effect), row in zip(bindings, rows, strict=True):
            left, right = row.columns(2)
            ui.text(key, left, 19, weight=Weight.BLACK)
            ui.text(effect, right, 19, QUIET)

    def _turn_steps(self) -> list[tuple[Text, Text]]:
        steps: list[tuple[Text, Text]] = [
            (
                msg("Draw, if you like"),
                msg("You may draw one card before you play. If you play nothing, you must."),
            ),
            (
                msg("Play up to three cards"),
                msg("Each must follow the one before. A black or gold card lifts the limit."),
            ),
            (msg("End your turn"), msg("Play goes on the way that the arrows point.")),
        ]
        if any(card.power == "penalty" for card in self.deck):
            steps.append((msg("Facing a penalty?"), self._penalty_rule()))
        winning = plural(
            "That wins the hand. The first to win {n} hand wins the match. "
            "If no one can go on, the fewest cards win.",
            "That wins the hand. The first to win {n} hands wins the match. "
            "If no one can go on, the fewest cards win.",
            self.house.hands_to_win,
        )
        return [*steps, (msg("Be first out of cards"), winning)]

    def _penalty_rule(self) -> Text:
        answers = penalty_answers(self.deck)
        if self.house.penalty_ends_turn:
            return msg(
                "Answer with {answers} that can be played. Or take the cards: then your turn is over.",
                answers=answers,
            )
        return msg(
            "Answer with {answers} that can be played. Or take the cards: then you have a normal turn.",
            answers=answers,
        )

    def _draw_powers(self, ui: Ui, page: Box) -> None:
        for (card, title, words), cell in zip(power_cards(self.deck), page.grid(3, 2, 10), strict=False):
            ui.rounded(cell, PAPER, 14)
            picture, rest = cell.inset(14).cut_left(150, gap=14)
            heading, body = rest.cut_top(40)
            faces.draw_card(ui, card, picture.center, 148)
            ui.paragraph(
                title, heading.inset(0, -6), 24 if len(str(title)) < 15 else 18, weight=Weight.BLACK, down=0.5
            )
            ui.paragraph(words, body, 19)
