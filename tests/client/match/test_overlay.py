"""Both games' screens heed every part of an overlay."""

import pygame
import pytest

from bugbattle.cards import model as cards
from bugbattle.cards.game import CARDS
from bugbattle.cards.scenario import CardPosition
from bugbattle.client.cards.table.screen import CardTable
from bugbattle.client.match.overlay import Overlay
from bugbattle.client.war.battlefield.screen import Battlefield
from bugbattle.engine.matches.match import Match
from bugbattle.engine.saves import Player
from bugbattle.session.session import Session
from bugbattle.war.game import WAR
from bugbattle.war.model import state as war
from tests.support.war_positions import field

GAMES = {
    "cards": (CardTable, CARDS, CardPosition([["red ant", "red fly"], ["blue moth"]], "red bee").setup()),
    "war": (Battlefield, WAR, field(places=[(600, 400, 1)], bases={"0": {"owner": 0}}).rules.setup),
}
FIRST_ACTION = {"cards": cards.Play("red ant"), "war": war.Produce(0)}
END_TURN = {"cards": cards.End(), "war": war.EndTurn()}
EACH_GAME = pytest.mark.parametrize("name", GAMES)


def sit_down(driver, name, overlay):
    """With one action made, which could be taken back."""
    screen, game, setup = GAMES[name]
    session = Session.of_match(Match(game, setup, 0), [Player("Ann"), Player("Dot", "normal")])
    driver.window.push(screen(driver.window, session, overlay))
    assert driver.screen.act(0, FIRST_ACTION[name])
    driver.wait(5, step=1)
    return driver.screen


class Strict(Overlay):
    prompt, hint_refusal, undo_refusal = "Do as I say", "No hints here.", "No undo here."

    def refusal(self, action, usual):
        return "No ending here." if action in END_TURN.values() else usual

    def draw_marks(self, ui):
        ui.pill("Look here", ui.visible.center)


@EACH_GAME
def test_its_refusals_prompt_and_marks_are_shown(driver, name):
    screen = sit_down(driver, name, Strict())
    assert "Do as I say" in driver.text
    assert "Look here" in driver.text
    for key, refusal in ((pygame.K_h, "No hints"), (pygame.K_z, "No undo"), (pygame.K_e, "No ending")):
        driver.press(key)
        assert refusal in driver.text
    assert (screen.undo(), screen.latest.entries) == (False, 1)


@EACH_GAME
def test_its_hint_takes_the_place_of_the_bots(driver, name):
    overlay = Overlay()
    overlay.hint = lambda: END_TURN[name]
    sit_down(driver, name, overlay)
    driver.press(pygame.K_h)
    driver.wait(0.2)
    assert "End your turn" in driver.text
