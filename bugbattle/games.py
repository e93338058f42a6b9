"""The games in the box, by name."""

from bugbattle.cards.game import CARDS
from bugbattle.engine.game import AnyGame
from bugbattle.swarm.game import SWARM
from bugbattle.war.game import WAR

GAMES: dict[str, AnyGame] = {game.name: game for game in (CARDS, SWARM, WAR)}

# The main menu has two games. Swarm is one of the ways to play the first.
BOXED_GAMES = {game.name: game for game in (CARDS, WAR)}
CARD_GAMES = (CARDS.name, SWARM.name)
