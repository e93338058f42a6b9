"""The games in the box, by name."""

from bugbattle.cards.game import CARDS
from bugbattle.engine.game import AnyGame
from bugbattle.war.game import WAR

GAMES: dict[str, AnyGame] = {CARDS.name: CARDS, WAR.name: WAR}
