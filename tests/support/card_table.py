"""Card tables for tests, and simple players that use only the mouse or only the keyboard."""

import pygame

from bugbattle.cards.game import CARDS
from bugbattle.cards.rules.rules import CardRules
from bugbattle.cards.scenario import CardPosition
from bugbattle.client.cards.table.prompts import ColorPrompt, PlayerPrompt
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.match.result import ResultScreen
from bugbattle.client.menus.main import MainMenu
from bugbattle.engine.codec import typed
from bugbattle.engine.saves import Player
from tools.scenes import staging

OTHER_HAND = ["brown stag beetle", "orange fly", "yellow cicada"]
PILE = ["brown earwig", "orange weevil", "yellow flea", "blue moth"]


def sit_down(driver, top, *hands, people=("Maya",), pile=PILE, **rules):
    """A table in this position, with bots in the seats after the people's."""
    hands = hands if len(hands) > 1 else (*hands, OTHER_HAND)
    setup = typed({"hands": hands, "top": top, "pile": pile, "rules": rules}, CardPosition).setup()
    state, _ = CardRules(setup).start(0)
    bots = [Player(f"Bot {seat}", bot="normal") for seat in range(len(people), len(hands))]
    window = driver.window
    window.push(MainMenu(window))
    window.push(CardTable(window, staging.staged(CARDS, setup, state, people, bots)))
    driver.wait(0.5)
    return window.top


def settle(driver, table):
    driver.wait_until(lambda: table.ready)


def next_move(driver, table):
    """Wait until there is something to press, and return its id; None once the result is shown."""

    def pressable():
        if isinstance(driver.screen, ColorPrompt | PlayerPrompt):
            return [driver.screen.controls.focused.id] if driver.controls else []
        if not table.ready or not table.on_top:
            return []
        wanted = ("Deal", "Show my cards", *table.view.playable, "Take the penalty", "End turn", "Draw")
        return [id_ for id_ in wanted if driver.can_press(id_)]

    driver.wait_until(lambda: isinstance(driver.screen, ResultScreen) or pressable(), step=5)
    return None if isinstance(driver.screen, ResultScreen) else pressable()[0]


def play_by_mouse(driver, table):
    while id_ := next_move(driver, table):
        driver.click(id_)


def play_by_keyboard(driver, table):
    while next_move(driver, table):
        driver.press(pygame.K_RETURN)  # the focus always rests on a sensible move
