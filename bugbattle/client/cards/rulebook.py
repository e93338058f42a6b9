"""The rules on three pages, for this match's deck and house rules."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bugbattle.cards.deck import Deck
from bugbattle.cards.examples import PowerCard, match_examples, power_cards, tables_rule
from bugbattle.cards.model import HouseRules
from bugbattle.cards.wording import explain, penalty_answers
from bugbattle.client.cards import faces
from bugbattle.client.kit.box import Box
from bugbattle.client.kit.input.inputs import Input, key_name
from bugbattle.client.kit.theme import INK, NOTICE, PAPER, QUIET, SUN, Weight
from bugbattle.client.kit.ui import Ui
from bugbattle.client.shell.dialogs import Dialog
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import Text, joined, msg, msg_in, plural


class Pages(NamedTuple):
    """What differs between the ways to play."""

    title: Text  # of the page with the steps
    steps: Sequence[tuple[Text, Text]]  # each a heading and its words
    keys: Sequence[tuple[Text, Text]]
    powers: Sequence[PowerCard]


_KEYS: dict[Input, Text] = {
    Input.DRAW_CARD: msg("Draw or take"),
    Input.END_TURN: msg("End turn"),
    Input.HINT: msg("Hint"),
    Input.TAKE_BACK: msg("Undo"),
    Input.SORT_HAND: msg_in("card game", "Sort"),
    Input.SHOW_LOG: msg("Recent plays"),
    Input.SHOW_RULES: msg("Rules"),
}


def _keys(*actions: Input) -> list[tuple[Text, Text]]:
    """The keys, and what each does."""
    return [
        (msg_in("keyboard", "Arrows, Tab"), msg_in("keyboard focus", "Move")),
        (msg_in("keyboard", "Enter, Space"), msg("Play or press")),
        *((key_name(action), _KEYS[action]) for action in actions),
        (msg_in("keyboard", "Esc"), msg("Menu")),
    ]


class Rulebook(Dialog):
    def __init__(
        self, window: Window, deck: Deck, house: HouseRules, pages: Pages, first: str = "matching"
    ) -> None:
        super().__init__(window)
        self.deck, self.house, self.pages, self.page = deck, house, pages, first

    def draw(self, ui: Ui) -> None:
        pages = {"matching": self._draw_matching, "turn": self._draw_turn, "powers": self._draw_powers}
        titles = {"matching": msg("Matching"), "turn": self.pages.title, "powers": msg("Powers")}
        if not self.pages.powers:
            del pages["powers"]
        tabs, content = self.frame(ui, msg("How to play"), 1140, 640).cut_top(50, gap=14)
        ui.tabs(
            tabs.place(560, tabs.h),
            self.page,
            {page: titles[page] for page in pages},
            partial(setattr, self, "page"),
            size=21,
        )
        pages[self.page](ui, content)

    def _draw_matching(self, ui: Ui, page: Box) -> None:
        examples = match_examples(self.deck, self.house)
        roomy = len(examples) < 6
        cells = page.grid(3, 2, 10) if roomy else page.grid(4, 3, 10)
        if len(cells) > len(examples):
            intro: list[Text] = [
                msg("A card can be played if it follows the top card in any one of these ways.")
            ]
            if self.house.tables and roomy:
                intro.append(tables_rule(self.house.tables))
            ui.paragraph(joined(" ", intro), cells.pop(0).inset(14), 22, down=0.5)
        for (reason, title, cards), cell in zip(examples, cells, strict=False):
            ui.rounded(cell, PAPER, 14)
            heading, rest = cell.inset(12, 8).cut_top(30)
            why, pair = rest.cut_bottom(28)
            in_play = self.house.allows(reason)
            ui.text(title, heading, 20, INK if in_play else QUIET, Weight.BLACK, "center")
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
                picture = faces.face(shown, ui.px(134)) if roomy else faces.tile(shown, 106, 100, ui.scale)
                ui.stamp(faces.lying(picture, 0, "plain" if in_play else "dim"), pair.at(across, 0.5))
            ui.icon("right" if in_play else "cross", pair.center, 22)
            words = explain(reason, card, top) if in_play else msg("Off in this match")
            ui.text(words, why, 18, QUIET if in_play else NOTICE, align="center")

    def _draw_turn(self, ui: Ui, page: Box) -> None:
        steps = self.pages.steps
        keys, page = page.cut_right(346, gap=22)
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
        bindings = self.pages.keys
        title, *rows = keys.inset(22, 14).rows(len(bindings) + 1, height=49)
        ui.text(msg_in("keyboard", "Keys"), title, 24, weight=Weight.BLACK)
        for (key, effect), row in zip(bindings, rows, strict=True):
            left, right = row.columns(2, 8)
            ui.text(key, left, 19, weight=Weight.BLACK)
            ui.text(effect, right, 19, QUIET)

    def _draw_powers(self, ui: Ui, page: Box) -> None:
        for (card, title, words), cell in zip(self.pages.powers, page.grid(3, 2, 10), strict=False):
            ui.rounded(cell, PAPER, 14)
            picture, rest = cell.inset(14).cut_left(150, gap=14)
            heading, body = rest.cut_top(40)
            faces.draw_card(ui, card, picture.center, 148)
            ui.paragraph(
                title, heading.inset(0, -6), 24 if len(str(title)) < 15 else 18, weight=Weight.BLACK, down=0.5
            )
            ui.paragraph(words, body, 19)


def card_rulebook(window: Window, deck: Deck, house: HouseRules) -> Rulebook:
    return Rulebook(
        window,
        deck,
        house,
        Pages(msg("Your turn"), _turn_steps(deck, house), _keys(*_KEYS), power_cards(deck)),
    )


def puzzle_rulebook(window: Window, deck: Deck, house: HouseRules) -> Rulebook:
    steps = (
        (msg("Lay all your cards"), msg("Each must follow the one before.")),
        (msg("Look ahead"), msg("A dead end costs a heart.")),
        (msg("Undo"), msg("You can take a card back, and try another order.")),
    )
    keys = _keys(Input.HINT, Input.TAKE_BACK, Input.SHOW_RULES)
    return Rulebook(window, deck, house, Pages(msg("The puzzle"), steps, keys, power_cards(deck)), "turn")


def _turn_steps(deck: Deck, house: HouseRules) -> list[tuple[Text, Text]]:
    steps: list[tuple[Text, Text]] = [
        (
            msg("Draw, if you like"),
            msg("You may draw one card before you play. If you play nothing, you must."),
        ),
        (
            msg("Play up to three cards"),
            msg("Each must follow the one before. A black or gold card lifts the limit.")
            if any(card.lifts_limit for card in deck)
            else msg("Each must follow the one before."),
        ),
        (
            msg("End your turn"),
            msg(
                "Your hand is topped up to {size} while your reserve lasts. Then the arrows show who is "
                "next.",
                size=house.hand_size,
            )
            if house.reserve
            else msg("Play goes on the way that the arrows point."),
        ),
    ]
    if any(card.sum for card in deck):
        cost = msg(
            "A card with a sum counts as its result. Trying a card that does not follow costs you a card."
        )
        steps.insert(2, (msg("Work it out first"), cost))
    if any(card.power == "penalty" for card in deck):
        steps.append((msg("Facing a penalty?"), _penalty_rule(deck, house)))
    if house.places:
        points = plural(
            "Play goes on until one side is left. The last scores 1, and each place above one more. "
            "Most points after {n} hand wins.",
            "Play goes on until one side is left. The last scores 1, and each place above one more. "
            "Most points after {n} hands wins.",
            house.hands_to_win,
        )
        return [*steps, (msg("Every place scores"), points)]
    winning = plural(
        "That wins the hand. The first to win {n} hand wins the match. "
        "If no one can go on, the fewest cards win.",
        "That wins the hand. The first to win {n} hands wins the match. "
        "If no one can go on, the fewest cards win.",
        house.hands_to_win,
    )
    return [*steps, (msg("Be first out of cards"), winning)]


def _penalty_rule(deck: Deck, house: HouseRules) -> Text:
    answers = penalty_answers(deck)
    if house.penalty_ends_turn:
        return msg(
            "Answer with {answers} that can be played. Or take the cards: then your turn is over.",
            answers=answers,
        )
    return msg(
        "Answer with {answers} that can be played. Or take the cards: then you have a normal turn.",
        answers=answers,
    )
