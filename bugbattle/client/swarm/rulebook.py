"""Swarm's pages of the rulebook."""

from bugbattle.cards.examples import power_cards
from bugbattle.client.cards.rulebook import Pages, Rulebook
from bugbattle.client.kit.input.inputs import CARDS, PILES, Input, key_name
from bugbattle.client.shell.window import Window
from bugbattle.engine.messages import msg, msg_in
from bugbattle.swarm.model import Setup
from bugbattle.swarm.wording import power_text, steps


def swarm_rulebook(window: Window, setup: Setup) -> Rulebook:
    keys = (
        (" ".join(map(key_name, CARDS)), msg("Pick a card")),
        (" ".join(map(key_name, PILES[: setup.piles])), msg("Throw it")),
        (msg_in("keyboard", "Arrows, Tab"), msg_in("keyboard focus", "Move")),
        (msg_in("keyboard", "Enter, Space"), msg("Pick or throw")),
        (key_name(Input.HELP), msg("Rules")),
        (msg_in("keyboard", "Esc"), msg("Menu")),
    )
    pages = Pages(msg("The race"), steps(setup.deck, setup.house), keys, power_cards(setup.deck, power_text))
    return Rulebook(window, setup.deck, setup.house, pages, "turn")
