"""The gallery's scenes of the card game."""

from collections.abc import Sequence

import pygame

from bugbattle.cards.decks.library import standard_deck
from bugbattle.cards.game import CARDS
from bugbattle.cards.model import Setup, State
from bugbattle.cards.options import PRESETS
from bugbattle.client.cards import faces
from bugbattle.client.cards.coaching.questions import QuestionDialog
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.kit.theme import TEAL
from bugbattle.client.kit.ui import Ui
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.shell.screen import Screen
from bugbattle.client.shell.window import Window
from bugbattle.engine.matches.match import Match
from bugbattle.engine.options import Value
from bugbattle.engine.saves import Player
from tools.scenes import staging
from tools.scenes.driver import Driver
from tools.scenes.registry import Scene, Scenes

SCENES = Scenes()
NAMES = ("Player 1", "Dot", "Соня", "Flit", "Grandmother", "Zip", "Nib", "Glow")
# A card's face draws its species in three pieces, to highlight the first and last letters.
_INNER_LETTERS = sorted({card.species[1:-1] for card in standard_deck()})
PLAYERS_TEXT: tuple[str, ...] = (*NAMES, *_INNER_LETTERS)
HAND = (
    "red ant",
    "yellow butterfly",
    "yellow ladybug",
    "green grasshopper",
    "black spider",
    "gold dragonfly",
)


def card_table(
    driver: Driver, seats: int = 4, hand: Sequence[str] = HAND, people: int = 1, **options: Value
) -> CardTable:
    """A table at which seat 0 is to play on a green termite."""
    setup: Setup = CARDS.setup(seats, 3, options)
    state: State = Match(CARDS, setup, 3).state
    state.hands[0], state.table.discards, state.table.color = list(hand), ["green termite"], "green"
    bots = [Player(name, bot="normal") for name in NAMES[people:seats]]
    session = staging.staged(CARDS, setup, state, NAMES[:people], bots)
    table = CardTable(driver.window, session)
    driver.window.push(table)
    driver.wait(0.2)
    return table


SCENES.clicks("field-guide", "Field guide", "Centipede")

# The card table


@SCENES.add
def table(driver: Driver) -> None:
    card_table(driver)
    driver.hover("yellow butterfly")


SCENES.clicks("table-color", "black spider", after=card_table)
SCENES.clicks("table-jump", "green grasshopper", after=lambda driver: card_table(driver, 8))
SCENES.clicks("table-menu", "Menu", after=card_table)
SCENES.clicks("table-leave", "Play Bug Battle", "Start", "Menu", "Leave")
SCENES.clicks("table-cover", after=lambda driver: card_table(driver, 3, people=2))
SCENES.clicks("rules-matching", "Rules", after=card_table)
SCENES.clicks("rules-turn", "Rules", "Your turn", after=card_table)
SCENES.clicks("rules-powers", "Rules", "Powers", after=card_table)


@SCENES.add
def table_refusal(driver: Driver) -> None:
    card_table(driver, 2)
    driver.click("red ant")


@SCENES.add
def table_8_seats(driver: Driver) -> None:
    card_table(driver, 8, (*HAND, "brown water strider", "blue stag beetle"))
    for label in ("yellow butterfly", "yellow ladybug", "black spider", "Blue"):
        driver.click(label)
        driver.wait(1.5)
    driver.hover((0, 0))


SCENES.clicks("table-log", "Recent plays", after=table_8_seats)


@SCENES.add
def table_shout(driver: Driver) -> None:
    card_table(driver, 5)
    driver.click("gold dragonfly")
    driver.hover((0, 0))
    driver.wait(0.2)


@SCENES.add
def table_skipping(driver: Driver) -> None:
    card_table(driver, 5, ["black water strider", "brown water strider", "gold dragonfly", "red ant"])
    for label in ("gold dragonfly", "black water strider", "brown water strider", "End turn"):
        driver.click(label)
    driver.hover((0, 0))
    driver.wait(1)


@SCENES.add
def table_jumping(driver: Driver) -> None:
    card_table(driver)
    for label in ("green grasshopper", f"Jump to {NAMES[3]}", "End turn"):
        driver.click(label)
    driver.hover((0, 0))


@SCENES.add
def table_bot_playing(driver: Driver) -> None:
    table = card_table(driver, 6)
    driver.click("yellow butterfly")
    driver.click("End turn")
    driver.hover((0, 0))
    driver.wait_until(lambda: len(table.scene.table.discards) > 2 and table.scene.effects.flights, step=0.1)


@SCENES.add
def table_open_hands(driver: Driver) -> None:
    card_table(driver, 7, HAND, 1, **PRESETS["little-bugs"].values)
    driver.hover("Cards of Dot")


@SCENES.add
def table_hint(driver: Driver) -> None:
    card_table(driver, 3)
    driver.press(pygame.K_h)
    driver.wait_until(lambda: "Play the" in driver.text)


@SCENES.add
def table_16_cards(driver: Driver) -> None:
    card_table(driver, 3, [card.name for card in standard_deck()[::5]][:16])


@SCENES.add
def table_40_cards(driver: Driver) -> None:
    card_table(driver, 8, [card.name for card in standard_deck()[::2]][:40])


@SCENES.add
def table_hand_won(driver: Driver) -> None:
    card_table(driver, 4, ["green bee"], hands_to_win=2)
    driver.click("green bee")
    driver.wait_until(lambda: "wins the hand" in driver.text)


@SCENES.add
def result(driver: Driver) -> None:
    card_table(driver, 8, ["green bee"], hands_to_win=1)
    driver.click("green bee")
    driver.wait_until(lambda: isinstance(driver.screen, ResultScreen))
    driver.wait(1)


# Learning


@SCENES.add
def quiz_name(driver: Driver) -> None:
    learning = card_table(driver).tutor.profile.learning
    learning.name_cards = learning.give_reasons = True
    driver.click("yellow butterfly")


SCENES.clicks("quiz-name-wrong", "Firefly", after=quiz_name)
SCENES.clicks("quiz-sum", "Butterfly", "Go on", "1", after=quiz_name)


@SCENES.add
def quiz_why(driver: Driver) -> None:
    card_table(driver).tutor.profile.learning.give_reasons = True
    driver.click("green grasshopper")
    assert isinstance(driver.screen, QuestionDialog)


SCENES.clicks("lessons", "Learn")
SCENES.clicks("lesson", "Learn", "Grasshopper")


@SCENES.add
def lesson_done(driver: Driver) -> None:
    for label in ("Learn", "Times 2 and times 4", "yellow firefly", "red stag beetle"):
        driver.click(label)
    driver.wait_until(lambda: "Well done!" in driver.text)


class CardSheet(Screen):
    """A third of the deck."""

    def __init__(self, window: Window, third: int) -> None:
        super().__init__(window)
        self.cards = standard_deck()[32 * third :][:32]

    def draw(self, ui: Ui) -> None:
        ui.surface.fill(TEAL)
        cells = ui.box.inset(10).grid(8, 4, 8)
        for card, cell in zip(self.cards, cells, strict=False):
            faces.draw_card(ui, card, cell.center, min(cell.w, cell.h / faces.ASPECT))
        if len(self.cards) < len(cells):
            ui.stamp(faces.back(ui.px(cells[-1].h / faces.ASPECT)), cells[-1].center)


def _card_sheet(third: int) -> Scene:
    return lambda driver: driver.window.push(CardSheet(driver.window, third))


SCENES.update({f"cards-{third + 1}": _card_sheet(third) for third in range(3)})
